/* Cookies, and whole states in Playwright's storage-state form. An origin's storage is reached
 * through a hidden tab, whose requests never leave the browser. */
#include "agent/driver/cdp/browser.h"
#include "common/origin.h"

static json_t *in_context(const CdpDriver *cdp)
{
    return json_pack("{ss}", "browserContextId", cdp->context);
}

static json_t *run_at_origin(Tab *tab, const char *origin, const char *method, json_t *arguments,
                             gint64 deadline_us, GError **error)
{
    g_autoptr(json_t) owned = arguments;
    frame_expect_load(tab->top);
    g_autoptr(json_t) opened =
        tab_call(tab, "Page.navigate", json_pack("{ss}", "url", origin), deadline_us, error);
    while (opened != NULL && frame_is_loading(tab->top) &&
           browser_wait(tab->cdp, deadline_us, error))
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
static json_t *visit_origins(CdpDriver *cdp, const char *method, const json_t *given,
                             gint64 deadline_us, GError **error)
{
    g_autoptr(json_t) answers = json_array();
    g_autoptr(GList) keys = g_list_sort(g_hash_table_get_keys(cdp->origins), compare_texts);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (const GList *key = keys; key != NULL; key = key->next)
        g_strv_builder_add(builder, key->data);
    g_auto(GStrv) origins = g_strv_builder_end(builder);
    Tab *tab = *origins != NULL ? tab_open(cdp, TRUE, deadline_us, error) : NULL;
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

static json_t *copy_cookie(const json_t *cookie)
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

char *storage_save(CdpDriver *cdp, gint64 deadline_us, GError **error)
{
    g_autoptr(json_t) found =
        browser_call(cdp, "Storage.getCookies", in_context(cdp), deadline_us, error);
    json_t *origins =
        found != NULL ? visit_origins(cdp, "readStorage", NULL, deadline_us, error) : NULL;
    if (origins == NULL)
        return NULL;
    json_t *cookies = json_array(), *cookie = NULL;
    gsize i = 0;
    json_array_foreach (json_at(found, "cookies"), i, cookie) {
        json_t *copy = copy_cookie(cookie);
        if (json_at(copy, "sameSite") == NULL)
            json_object_set_new(copy, "sameSite", json_string("Lax"));
        if (json_at(cookie, "partitionKey") != NULL) {
            json_object_set(copy, "partitionKey", json_at(cookie, "partitionKey.topLevelSite"));
            json_object_set(copy, "_crHasCrossSiteAncestor",
                            json_at(cookie, "partitionKey.hasCrossSiteAncestor"));
        }
        json_array_append_new(cookies, copy);
    }
    g_autoptr(json_t) state = json_pack("{so so}", "cookies", cookies, "origins", origins);
    g_autoptr(json_t) tidied = with_integers(state);
    return json_write(tidied);
}

gboolean storage_clear_cookies(CdpDriver *cdp, gint64 deadline_us, GError **error)
{
    return succeeded(
        browser_call(cdp, "Storage.clearCookies", in_context(cdp), deadline_us, error));
}

static gboolean load_cookies(CdpDriver *cdp, const json_t *cookies, gint64 deadline_us,
                             GError **error)
{
    json_t *copies = json_array(), *cookie = NULL;
    gsize i = 0;
    json_array_foreach (cookies, i, cookie) {
        json_t *copy = copy_cookie(cookie);
        if (json_number_at(copy, "expires") < 0)
            json_object_del(copy, "expires");
        /* Other browsers save "None" for no attribute, and Chromium would drop the cookie. */
        if (!json_flag_at(copy, "secure") && g_str_equal(json_text_at(copy, "sameSite"), "None"))
            json_object_del(copy, "sameSite");
        if (*json_text_at(cookie, "partitionKey") != '\0')
            json_object_set_new(
                copy, "partitionKey",
                json_pack("{ss sb}", "topLevelSite", json_text_at(cookie, "partitionKey"),
                          "hasCrossSiteAncestor",
                          !json_is_false(json_at(cookie, "_crHasCrossSiteAncestor"))));
        json_array_append_new(copies, copy);
    }
    json_t *params = in_context(cdp);
    json_object_set_new(params, "cookies", copies);
    return succeeded(browser_call(cdp, "Storage.setCookies", params, deadline_us, error));
}

gboolean storage_load(CdpDriver *cdp, const char *text, gsize length, gint64 deadline_us,
                      GError **error)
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
        g_hash_table_add(cdp->origins, origin);
    }
    return storage_clear_cookies(cdp, deadline_us, error) &&
           load_cookies(cdp, json_at(state, "cookies"), deadline_us, error) &&
           succeeded(visit_origins(cdp, "writeStorage", by_origin, deadline_us, error));
}

gboolean storage_read_cookie(CdpDriver *cdp, const char *name, char **value, gint64 deadline_us,
                             GError **error)
{
    g_autoptr(json_t) found =
        tab_call(cdp->tab, "Network.getCookies", json_pack("{s[s]}", "urls", cdp->tab->top->url),
                 deadline_us, error);
    json_t *cookie = NULL;
    gsize i = 0;
    json_array_foreach (json_at(found, "cookies"), i, cookie) {
        if (*value == NULL && g_str_equal(json_text_at(cookie, "name"), name))
            *value = g_strdup(json_text_at(cookie, "value"));
    }
    return found != NULL;
}

gboolean storage_set_cookies(CdpDriver *cdp, const PbAction *action, gint64 deadline_us,
                             GError **error)
{
    g_autofree char *origin = origin_of(cdp->tab->top->url);
    if (origin == NULL)
        return fail(error, QA_ERROR_INVALID, "a cookie needs an open page to belong to");
    for (gsize i = 0; i < action->n_pairs; i++) {
        const PbPair *pair = action->pairs[i];
        g_autoptr(json_t) result = tab_call(cdp->tab, "Network.setCookie",
                                            json_pack("{ss ss ss ss}", "name", pair->name, "value",
                                                      pair->value, "url", origin, "path", "/"),
                                            deadline_us, error);
        if (result == NULL && !error_is(*error, QA_ERROR_INTERNAL))
            return FALSE;
        g_clear_error(error);
        if (!json_flag_at(result, "success"))
            return fail(error, QA_ERROR_INVALID,
                        "the browser refused the name or value of the cookie \"%s\"", pair->name);
    }
    return TRUE;
}
