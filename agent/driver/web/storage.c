/* Cookies, and whole states in Playwright's storage-state form. An origin's storage is reached
 * through a hidden tab, whose requests never leave the browser. */
#include "agent/driver/web/web.h"
#include "common/net/origin.h"

static json_t *run_at_origin(Tab *tab, const char *origin, const char *method, json_t *arguments,
                             gint64 deadline_us, GError **error)
{
    g_autoptr(json_t) owned = arguments;
    frame_expect_load(tab->top);
    gboolean opened = tab->web->protocol->navigate(tab, origin, deadline_us, error);
    while (opened && frame_is_loading(tab->top) && web_wait(tab->web, deadline_us, error))
        ;
    json_t *answer = *error == NULL
                         ? frame_run(tab->top, method, g_steal_pointer(&owned), deadline_us, error)
                         : NULL;
    if (answer == NULL)
        g_prefix_error(error, "cannot reach the storage of %s: ", origin);
    return answer;
}

static int compare_texts(gconstpointer first, gconstpointer second)
{
    return strcmp(first, second);
}

/* Calls @method at each known origin, with that origin's member of @given.
 * Returns: (transfer full): the answers that name their origin. */
static json_t *visit_origins(Web *web, const char *method, const json_t *given, gint64 deadline_us,
                             GError **error)
{
    g_autoptr(json_t) answers = json_array();
    g_autoptr(GList) keys = g_list_sort(g_hash_table_get_keys(web->origins), compare_texts);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (const GList *key = keys; key != NULL; key = key->next)
        g_strv_builder_add(builder, key->data);
    g_auto(GStrv) origins = g_strv_builder_end(builder);
    Tab *tab = *origins != NULL ? tab_open(web, TRUE, deadline_us, error) : NULL;
    for (GStrv origin = origins; *error == NULL && *origin != NULL; origin++) {
        g_autoptr(json_t) answer =
            run_at_origin(tab, *origin, method, json_pack("[O*]", json_object_get(given, *origin)),
                          deadline_us, error);
        if (json_at(answer, "origin") != NULL)
            json_array_append(answers, answer);
    }
    if (tab != NULL)
        tab_close(tab, deadline_us, NULL);
    return *error == NULL ? g_steal_pointer(&answers) : NULL;
}

json_t *cookie_copy(const json_t *cookie)
{
    static const char *const members[] = {"name",    "value",    "url",    "domain",  "path",
                                          "expires", "httpOnly", "secure", "sameSite"};
    json_t *copy = json_object();
    for (gsize i = 0; i < G_N_ELEMENTS(members); i++)
        if (json_at(cookie, members[i]) != NULL)
            json_object_set(copy, members[i], json_at(cookie, members[i]));
    return copy;
}

/* Whole numbers were parsed as reals, and would be written as "1.0".
 * Returns: (transfer full) */
static json_t *with_integers(json_t *value) /* NOLINT(misc-no-recursion) */
{
    double number = json_real_value(value);
    if (json_is_real(value) && ABS(number) < 1e15 && number == (double)(json_int_t)number)
        return json_integer((json_int_t)number);
    for (gsize i = 0; i < json_array_size(value); i++)
        json_array_set_new(value, i, with_integers(json_array_get(value, i)));
    for (void *at = json_object_iter(value); at != NULL; at = json_object_iter_next(value, at))
        json_object_iter_set_new(value, at, with_integers(json_object_iter_value(at)));
    return json_incref(value);
}

char *storage_save(Web *web, gint64 deadline_us, GError **error)
{
    g_autoptr(json_t) cookies = web->protocol->read_cookies(web, deadline_us, error);
    json_t *origins =
        cookies != NULL ? visit_origins(web, "readStorage", NULL, deadline_us, error) : NULL;
    if (origins == NULL)
        return NULL;
    g_autoptr(json_t) state = json_pack("{sO so}", "cookies", cookies, "origins", origins);
    g_autoptr(json_t) tidied = with_integers(state);
    return json_write(tidied);
}

/* Returns: (transfer full): the cookies, without what a browser would stumble on. */
static json_t *tidy_cookies(const json_t *cookies)
{
    json_t *copies = json_array(), *cookie = NULL;
    gsize i = 0;
    json_array_foreach (cookies, i, cookie) {
        json_t *copy = json_deep_copy(cookie);
        if (json_number_at(copy, "expires") < 0)
            json_object_del(copy, "expires");
        /* Some browsers save "None" for no attribute, and others would then drop the cookie. */
        if (!json_flag_at(copy, "secure") && g_str_equal(json_text_at(copy, "sameSite"), "None"))
            json_object_del(copy, "sameSite");
        json_array_append_new(copies, copy);
    }
    return copies;
}

gboolean storage_load(Web *web, const char *text, gsize length, gint64 deadline_us, GError **error)
{
    /* The parser's own message would quote the state. */
    g_autoptr(json_t) state = json_parse(text, length, NULL);
    if (!json_is_array(json_at(state, "cookies")) && !json_is_array(json_at(state, "origins")))
        return fail(error, QA_ERROR_INVALID,
                    "it is not storage-state JSON, with cookies and origins");
    g_autoptr(json_t) by_origin = json_object();
    json_t *stored = NULL;
    gsize i = 0;
    json_array_foreach (json_at(state, "origins"), i, stored) {
        char *origin = origin_of(json_text_at(stored, "origin"));
        if (origin == NULL)
            continue;
        json_object_set(by_origin, origin, stored);
        g_hash_table_add(web->origins, origin);
    }
    g_autoptr(json_t) cookies = tidy_cookies(json_at(state, "cookies"));
    return web->protocol->write_cookies(web, cookies, deadline_us, error) &&
           succeeded(visit_origins(web, "writeStorage", by_origin, deadline_us, error));
}

static gboolean is_sent_to(const json_t *cookie, GUri *page)
{
    const char *domain = json_text_at(cookie, "domain"), *path = json_text_at(cookie, "path");
    g_autofree char *host = g_ascii_strdown(g_uri_get_host(page), -1);
    g_autofree char *dotted = g_strconcat(".", host, NULL);
    g_autofree char *bracketed = g_strconcat("[", host, "]", NULL);
    g_autofree char *folder = g_strconcat(path, g_str_has_suffix(path, "/") ? "" : "/", NULL);
    g_autofree char *page_folder = g_strconcat(g_uri_get_path(page), "/", NULL);
    return (*domain == '.' ? g_str_has_suffix(dotted, domain)
                           : g_str_equal(host, domain) || g_str_equal(bracketed, domain)) &&
           g_str_has_prefix(page_folder, folder) &&
           (!json_flag_at(cookie, "secure") || g_str_equal(g_uri_get_scheme(page), "https") ||
            host_is_loopback(host));
}

/* Returns: (transfer full) (nullable): the current page's address, if it can have cookies. */
static GUri *parse_page(const Web *web)
{
    const char *url = web->tab->top->url;
    g_autofree char *origin = origin_of(url);
    return origin != NULL ? g_uri_parse(url, G_URI_FLAGS_PARSE_RELAXED | G_URI_FLAGS_ENCODED, NULL)
                          : NULL;
}

gboolean storage_read_cookie(Web *web, const char *name, char **value, gint64 deadline_us,
                             GError **error)
{
    g_autoptr(json_t) cookies = web->protocol->read_cookies(web, deadline_us, error);
    g_autoptr(GUri) page = parse_page(web);
    json_t *cookie = NULL;
    const json_t *nearest = NULL;
    gsize i = 0;
    json_array_foreach (cookies, i, cookie) {
        if (page != NULL && g_str_equal(json_text_at(cookie, "name"), name) &&
            is_sent_to(cookie, page) &&
            strlen(json_text_at(cookie, "path")) > strlen(json_text_at(nearest, "path")))
            nearest = cookie;
    }
    if (nearest != NULL)
        *value = g_strdup(json_text_at(nearest, "value"));
    return cookies != NULL;
}

static gboolean set_cookie(Web *web, GUri *page, const PbPair *pair, gint64 deadline_us,
                           GError **error)
{
    const char *host = g_uri_get_host(page);
    g_autofree char *domain = g_strdup_printf(strchr(host, ':') != NULL ? "[%s]" : "%s", host);
    g_autoptr(json_t) cookies =
        json_pack("[{ss ss ss ss sb}]", "name", pair->name, "value", pair->value, "domain", domain,
                  "path", "/", "secure", g_str_equal(g_uri_get_scheme(page), "https"));
    if (!web->protocol->write_cookies(web, cookies, deadline_us, error) &&
        !error_is(*error, QA_ERROR_INTERNAL))
        return FALSE;
    /* A browser may also drop a cookie without a word. */
    g_autofree char *kept = NULL;
    if (*error == NULL && !storage_read_cookie(web, pair->name, &kept, deadline_us, error))
        return FALSE;
    g_clear_error(error);
    return kept != NULL ||
           fail(error, QA_ERROR_INVALID,
                "the browser refused the name or value of the cookie \"%s\"", pair->name);
}

gboolean storage_set_cookies(Web *web, const PbAction *action, gint64 deadline_us, GError **error)
{
    g_autoptr(GUri) page = parse_page(web);
    if (page == NULL)
        return fail(error, QA_ERROR_INVALID, "a cookie needs an open page to belong to");
    for (gsize i = 0; i < action->n_pairs; i++)
        if (!set_cookie(web, page, action->pairs[i], deadline_us, error))
            return FALSE;
    return TRUE;
}
