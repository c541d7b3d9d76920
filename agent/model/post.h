#pragma once

#include "common/net/http.h"

/* Tries again while the server is busy, as late as it asks and the deadline allows. A refused key
 * is UNAUTHENTICATED, and any other refusal of the request INVALID.
 * Returns: (transfer full): a 200 reply. */
HttpReply *post_patiently(const HttpRequest *request, GError **error);
