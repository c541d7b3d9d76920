/* The target's headers on WebSocket handshakes, which Chromium does not hold as it does requests.
 * See agent/page/sockets.js. */
#include "agent/driver/cdp/browser.h"
#include "agent/driver/page_script.h"
#include "common/net/origin.h"

#define SIGNAL_PATH "/.agent-qa-socket/"

void cdp_watch_sockets(Web *web, const char *session)
{
    g_autofree char *origin = web->target->n_headers > 0 ? origin_of(web->target->url) : NULL;
    if (origin == NULL)
        return;
    g_autofree char *path = g_strconcat(SIGNAL_PATH, session, NULL);
    g_autofree char *source =
        page_script_expression("announceSockets", json_pack("[s s]", origin, path));
    cdp_send(web, session, "Page.addScriptToEvaluateOnNewDocument",
             json_pack("{ss}", "source", source));
}

gboolean cdp_is_socket_signal(const char *url)
{
    return strstr(url, SIGNAL_PATH) != NULL;
}

void cdp_obey_socket_signal(Web *web, const char *url)
{
    g_auto(GStrv) words = g_strsplit(strstr(url, SIGNAL_PATH) + strlen(SIGNAL_PATH), "/", 2);
    if (g_strv_length(words) < 2 || !g_hash_table_contains(CDP(web)->sessions, words[0]))
        return;
    const PbTarget *target = web->target;
    json_t *headers = json_object();
    for (gsize i = 0; g_str_equal(words[1], "on") && i < target->n_headers; i++)
        json_object_set_new(headers, target->headers[i]->name,
                            json_string(target->headers[i]->value));
    cdp_send(web, words[0], "Network.setExtraHTTPHeaders", json_pack("{so}", "headers", headers));
}
