/* A browser's sign-in. Its cookie holds the token, sealed, so that the cookie is good for nothing
 * but the dashboard, any replica takes it, and revoking the token ends it. */
#pragma once

#include "coordinator/web/pages.h"

/* Returns: (transfer full). Cookies are shared between the ports of a host. */
char *session_cookie_name(const Coordinator *coordinator);

/* Returns: (transfer full) (nullable): the token, unless @cookie is not ours or has expired. */
char *session_token(const Coordinator *coordinator, const char *cookie);

Page api_sign_in, api_sign_out;
