#include "agent/runner/errands/api/cookies.h"

#include "agent/runner/act/actions.h"

#define HTTP_ONLY "#HttpOnly_"

/* The columns of a line in curl's jar. */
enum {
    DOMAIN,
    SUBDOMAINS,
    PATH,
    SECURE,
    EXPIRES,
    NAME,
    VALUE,
    COLUMNS
};

static gboolean has_browser(const Session *session)
{
    return session->driver != NULL && g_str_equal(session->job->spec->target->platform, "web");
}

static void lend_each(CURL *curl, const json_t *cookies)
{
    for (gsize i = 0; i < json_array_size(cookies); i++) {
        const json_t *cookie = json_array_get(cookies, i);
        const char *domain = json_text_at(cookie, "domain");
        g_autofree char *line = g_strdup_printf(
            "%s%s\t%s\t%s\t%s\t%.0f\t%s\t%s", json_flag_at(cookie, "httpOnly") ? HTTP_ONLY : "",
            domain, *domain == '.' ? "TRUE" : "FALSE", json_text_at(cookie, "path"),
            json_flag_at(cookie, "secure") ? "TRUE" : "FALSE",
            MAX(json_number_at(cookie, "expires"), 0), json_text_at(cookie, "name"),
            json_text_at(cookie, "value"));
        curl_easy_setopt(curl, CURLOPT_COOKIELIST, line);
    }
}

/* Returns: (transfer full): each cookie, by what identifies it. */
static json_t *read_jar(CURL *curl)
{
    json_t *jar = json_object();
    struct curl_slist *lines = NULL;
    curl_easy_getinfo(curl, CURLINFO_COOKIELIST, &lines);
    for (const struct curl_slist *line = lines; line != NULL; line = line->next) {
        gboolean http_only = g_str_has_prefix(line->data, HTTP_ONLY);
        g_auto(GStrv) parts = g_strsplit(line->data + http_only * strlen(HTTP_ONLY), "\t", COLUMNS);
        if (g_strv_length(parts) < COLUMNS)
            continue;
        double expires = g_ascii_strtod(parts[EXPIRES], NULL);
        g_autofree char *key = g_strjoin("\t", parts[DOMAIN], parts[PATH], parts[NAME], NULL);
        json_object_set_new(jar, key,
                            json_pack("{ss ss ss ss so* sb sb ss}", "name", parts[NAME], "value",
                                      parts[VALUE], "domain", parts[DOMAIN], "path", parts[PATH],
                                      "expires", expires > 0 ? json_real(expires) : NULL,
                                      "httpOnly", http_only, "secure", *parts[SECURE] == 'T',
                                      "sameSite", "Lax"));
    }
    curl_slist_free_all(lines);
    return jar;
}

json_t *cookies_lend(const RunningErrand *run, CURL *curl, GError **error)
{
    const Session *session = run->test->session;
    const PbAuthState *state = run->job->auth_state;
    curl_easy_setopt(curl, CURLOPT_COOKIEFILE, "");
    g_autoptr(json_t) held = has_browser(session) ? errand_inspect(run, "cookies", "", "", error)
                             : state != NULL ? json_loadb((const char *)state->storage_state.data,
                                                          state->storage_state.len, 0, NULL)
                                             : NULL;
    lend_each(curl, json_at(held, "cookies"));
    lend_each(curl, session->cookies);
    json_t *jar = *error == NULL ? read_jar(curl) : NULL, *cookie = NULL;
    const char *key = NULL;
    json_object_foreach (jar, key, cookie)
        credentials_learn(run->job->credentials, json_text_at(cookie, "value"));
    return jar;
}

gboolean cookies_take_back(const RunningErrand *run, CURL *curl, json_t *lent, GError **error)
{
    Session *session = run->test->session;
    g_autoptr(json_t) jar = read_jar(curl);
    if (session->cookies == NULL)
        session->cookies = json_array();
    const char *key = NULL;
    json_t *cookie = NULL;
    json_object_foreach (jar, key, cookie)
        if (!json_equal(cookie, json_object_get(lent, key)))
            json_array_append(session->cookies, cookie);
    json_object_foreach (lent, key, cookie) {
        json_object_set_new(cookie, "expires", json_real(1));
        if (json_object_get(jar, key) == NULL)
            json_array_append(session->cookies, cookie);
    }
    return !has_browser(session) || g_cancellable_is_cancelled(run->job->port->cancellable) ||
           test_give_cookies(run->test, error);
}
