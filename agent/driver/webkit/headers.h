/* Has WebKit load the module in headers/, which sends a target's headers. */
#pragma once

#include "agent/driver/web/web.h"

/* Adds to @environment what the browser needs for that, if the target has any. */
gboolean webkit_arrange_headers(const Web *web, GStrv *environment, GError **error);
