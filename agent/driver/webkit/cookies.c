/* Cookies. The protocol reads and deletes only those of the current page, so each origin that the
 * session has seen is visited in a hidden tab. */
#include "agent/driver/webkit/session.h"
#include "common/net/origin.h"

/* Adds the page's cookies to @found, by what makes each unique. With none, it deletes them. */
static gboolean visit_page(Tab *tab, json_t *found, gint64 deadline_us, GError **error)
{
    g_autoptr(json_t) cookies = webkit_call(tab->top, "/cookie", NULL, deadline_us, error);
    if (cookies == NULL || found == NULL)
        return cookies != NULL &&
               webdriver_delete(WEBKIT_OF(tab)->client, "/cookie", deadline_us, error);
    for (gsize i = 0; i < json_array_size(cookies); i++) {
        const json_t *cookie = json_array_get(cookies, i);
        json_t *copy = cookie_copy(cookie), *expiry = json_at(cookie, "expiry");
        json_object_set_new(copy, "expires", expiry != NULL ? json_incref(expiry) : json_real(-1));
        g_autofree char *key =
            g_strjoin("\n", json_text_at(cookie, "domain"), json_text_at(cookie, "path"),
                      json_text_at(cookie, "name"), NULL);
        json_object_set_new(found, key, copy);
    }
    return TRUE;
}

static gboolean visit_origins(Web *web, json_t *found, gint64 deadline_us, GError **error)
{
    g_autofree char *here = origin_of(web->tab->top->url);
    g_autoptr(GPtrArray) others = g_ptr_array_new_with_free_func(g_free);
    GHashTableIter origins;
    g_hash_table_iter_init(&origins, web->origins);
    for (gpointer origin; g_hash_table_iter_next(&origins, &origin, NULL);)
        if (g_strcmp0(origin, here) != 0)
            g_ptr_array_add(others, g_strdup(origin));
    if (here != NULL && !visit_page(web->tab, found, deadline_us, error))
        return FALSE;
    Tab *tab = others->len > 0 ? tab_open(web, TRUE, deadline_us, error) : NULL;
    for (guint i = 0; *error == NULL && i < others->len; i++)
        if (webkit_navigate(tab, others->pdata[i], deadline_us, error))
            visit_page(tab, found, deadline_us, error);
    if (tab != NULL)
        tab_close(tab, deadline_us, NULL);
    return *error == NULL;
}

json_t *webkit_read_cookies(Web *web, gint64 deadline_us, GError **error)
{
    g_autoptr(json_t) found = json_object();
    if (!visit_origins(web, found, deadline_us, error))
        return NULL;
    json_t *cookies = json_array(), *cookie = NULL;
    const char *key = NULL;
    json_object_foreach (found, key, cookie)
        json_array_append(cookies, cookie);
    return cookies;
}

gboolean webkit_clear_cookies(Web *web, gint64 deadline_us, GError **error)
{
    return visit_origins(web, NULL, deadline_us, error);
}

gboolean webkit_write_cookies(Web *web, const json_t *cookies, gint64 deadline_us, GError **error)
{
    for (gsize i = 0; i < json_array_size(cookies); i++) {
        const json_t *cookie = json_array_get(cookies, i);
        json_t *copy = cookie_copy(cookie);
        json_object_del(copy, "expires");
        if (json_number_at(cookie, "expires") > 0)
            json_object_set_new(copy, "expiry",
                                json_integer((json_int_t)json_number_at(cookie, "expires")));
        if (!succeeded(webkit_call(web->tab->top, "/cookie", json_pack("{so}", "cookie", copy),
                                   deadline_us, error)))
            return FALSE;
    }
    return TRUE;
}
