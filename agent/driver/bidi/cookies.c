#include "agent/driver/bidi/session.h"

/* Without it, Firefox answers for every user context. */
static json_t *in_partition(const Web *web)
{
    return json_pack("{s{ss ss}}", "partition", "type", "storageKey", "userContext",
                     BIDI(web)->user_context);
}

static json_t *as_stored(const json_t *cookie)
{
    const char *same_site = json_text_at(cookie, "sameSite");
    gboolean secure = json_flag_at(cookie, "secure");
    return json_pack("{ss ss ss ss sf sb sb ss}", "name", json_text_at(cookie, "name"), "value",
                     json_text_at(cookie, "value.value"), "domain", json_text_at(cookie, "domain"),
                     "path", json_text_at(cookie, "path"), "expires",
                     json_at(cookie, "expiry") != NULL ? json_number_at(cookie, "expiry") : -1.0,
                     "httpOnly", json_flag_at(cookie, "httpOnly"), "secure", secure, "sameSite",
                     g_str_equal(same_site, "strict")           ? "Strict"
                     : g_str_equal(same_site, "none") && secure ? "None"
                                                                : "Lax");
}

json_t *bidi_read_cookies(Web *web, gint64 deadline_us, GError **error)
{
    g_autoptr(json_t) found =
        bidi_call(web, "storage.getCookies", in_partition(web), deadline_us, error);
    json_t *cookies = found != NULL ? json_array() : NULL, *cookie = NULL;
    gsize i = 0;
    json_array_foreach (json_at(found, "cookies"), i, cookie) {
        json_array_append_new(cookies, as_stored(cookie));
    }
    return cookies;
}

static json_t *as_sent(const json_t *cookie)
{
    g_autoptr(GUri) url = g_uri_parse(json_text_at(cookie, "url"), G_URI_FLAGS_NONE, NULL);
    g_autofree char *same_site = g_ascii_strdown(json_text_at(cookie, "sameSite"), -1);
    json_t *expires = json_at(cookie, "expires");
    return json_pack(
        "{ss s{ss ss} ss* sO* sb sb ss* so*}", "name", json_text_at(cookie, "name"), "value",
        "type", "string", "value", json_text_at(cookie, "value"), "domain",
        url != NULL ? g_uri_get_host(url) : json_text_at(cookie, "domain"), "path",
        json_at(cookie, "path"), "httpOnly", json_flag_at(cookie, "httpOnly"), "secure",
        json_flag_at(cookie, "secure"), "sameSite", *same_site != '\0' ? same_site : NULL, "expiry",
        expires != NULL ? json_integer((json_int_t)CLAMP(json_number_value(expires), 0, 1e12))
                        : NULL);
}

gboolean bidi_write_cookies(Web *web, const json_t *cookies, gint64 deadline_us, GError **error)
{
    for (gsize i = 0; i < json_array_size(cookies); i++) {
        json_t *params = in_partition(web);
        json_object_set_new(params, "cookie", as_sent(json_array_get(cookies, i)));
        if (!succeeded(bidi_call(web, "storage.setCookie", params, deadline_us, error)))
            return FALSE;
    }
    return TRUE;
}

gboolean bidi_clear_cookies(Web *web, gint64 deadline_us, GError **error)
{
    return succeeded(
        bidi_call(web, "storage.deleteCookies", in_partition(web), deadline_us, error));
}
