#pragma once

#include <curl/curl.h>

/* Returns: (transfer none): this thread's handle, with no options set and its connections kept. */
CURL *fresh_curl_handle(void);
