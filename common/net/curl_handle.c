#include "common/net/curl_handle.h"

#include <glib.h>

static void free_handle(gpointer curl)
{
    curl_easy_cleanup(curl);
}

CURL *fresh_curl_handle(void)
{
    static GPrivate handle = G_PRIVATE_INIT(free_handle);
    if (g_private_get(&handle) == NULL)
        g_private_set(&handle, curl_easy_init());
    curl_easy_reset(g_private_get(&handle));
    if (g_getenv("SSL_CERT_FILE") != NULL)
        curl_easy_setopt(g_private_get(&handle), CURLOPT_CAINFO, g_getenv("SSL_CERT_FILE"));
    return g_private_get(&handle);
}
