#pragma once

#include <curl/curl.h>
#include <glib.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CURL, curl_easy_cleanup)

/* Returns: (transfer none): this thread's handle, with no options set and its connections kept. */
CURL *fresh_curl_handle(void);
