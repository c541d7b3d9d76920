/* A test's requests share the browser's cookies, both ways. */
#pragma once

#include <curl/curl.h>

#include "agent/runner/errands/running_errand.h"

/* Returns: (transfer full): what @curl then holds, for cookies_take_back(). */
json_t *cookies_lend(const RunningErrand *run, CURL *curl, GError **error);
/* Gives the browser what the response changed. */
gboolean cookies_take_back(const RunningErrand *run, CURL *curl, json_t *lent, GError **error);
