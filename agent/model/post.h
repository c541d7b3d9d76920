#pragma once

#include <gio/gio.h>

#include "common/json.h"

/* Tries again while the server is busy, as late as its Retry-After asks. Follows no redirect.
 * Returns: (transfer full): the body of a 200 reply. */
json_t *post_json(const char *url, char *const *headers, const json_t *request, gint64 deadline_us,
                  GCancellable *cancellable, GError **error);
