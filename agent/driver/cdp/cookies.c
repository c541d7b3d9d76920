#include "agent/driver/cdp/browser.h"

json_t *cdp_read_cookies(Web *web, gint64 deadline_us, GError **error)
{
    g_autoptr(json_t) found =
        cdp_call(web, "Storage.getCookies", cdp_in_context(web, json_object()), deadline_us, error);
    if (found == NULL)
        return NULL;
    json_t *cookies = json_array(), *cookie = NULL;
    gsize i = 0;
    json_array_foreach (json_at(found, "cookies"), i, cookie) {
        json_t *copy = cookie_copy(cookie);
        if (json_at(copy, "sameSite") == NULL)
            json_object_set_new(copy, "sameSite", json_string("Lax"));
        if (json_at(cookie, "partitionKey") != NULL) {
            json_object_set(copy, "partitionKey", json_at(cookie, "partitionKey.topLevelSite"));
            json_object_set(copy, "_crHasCrossSiteAncestor",
                            json_at(cookie, "partitionKey.hasCrossSiteAncestor"));
        }
        json_array_append_new(cookies, copy);
    }
    return cookies;
}

gboolean cdp_write_cookies(Web *web, const json_t *cookies, gint64 deadline_us, GError **error)
{
    json_t *copies = json_array(), *cookie = NULL;
    gsize i = 0;
    json_array_foreach (cookies, i, cookie) {
        json_t *copy = cookie_copy(cookie);
        if (*json_text_at(cookie, "partitionKey") != '\0')
            json_object_set_new(
                copy, "partitionKey",
                json_pack("{ss sb}", "topLevelSite", json_text_at(cookie, "partitionKey"),
                          "hasCrossSiteAncestor",
                          !json_is_false(json_at(cookie, "_crHasCrossSiteAncestor"))));
        json_array_append_new(copies, copy);
    }
    json_t *params = cdp_in_context(web, json_pack("{so}", "cookies", copies));
    return succeeded(cdp_call(web, "Storage.setCookies", params, deadline_us, error));
}

gboolean cdp_clear_cookies(Web *web, gint64 deadline_us, GError **error)
{
    return succeeded(cdp_call(web, "Storage.clearCookies", cdp_in_context(web, json_object()),
                              deadline_us, error));
}
