/* What to connect to. Connecting opens the session, so no request is made here. */
#include "plugins/browserstack/browserstack.h"

#define LISTED_PLAYWRIGHT_VERSIONS "^1\\.(59|6[0-3])\\."
#define NEWEST_LISTED_PLAYWRIGHT "1.63.0"
#define MAX_NAME_BYTES 255
#define SESSION_DETAILS "browserstack_executor: {\"action\": \"getSessionDetails\"}"

/* The first of each engine is its default. */
static const struct {
    const char *engine, *browser;
} browsers[] = {
    {"chromium", "chrome"},
    {"chromium", "edge"},
    {"chromium", "playwright-chromium"},
    {"firefox", "playwright-firefox"},
    {"webkit", "playwright-webkit"},
};

static const char *choose_browser(Call *call)
{
    const char *engine = json_text_at(call->params, "session.engine");
    const char *wanted = json_text_at(call->settings, "browser");
    for (gsize i = 0; i < G_N_ELEMENTS(browsers); i++)
        if (g_str_equal(browsers[i].engine, engine) &&
            (*wanted == '\0' || g_str_equal(browsers[i].browser, wanted)))
            return browsers[i].browser;
    call_fail(call, "refused", "settings.browser", "%s is not a %s browser, which the test needs",
              wanted, engine);
    return NULL;
}

/* The host's driver speaks to older servers too, so it need not be refused for its own version. */
static const char *playwright_version(const Call *call)
{
    const char *ours = json_text_at(call->start, "host.playwrightVersion");
    return g_regex_match_simple(LISTED_PLAYWRIGHT_VERSIONS, ours, 0, 0) ? ours
                                                                        : NEWEST_LISTED_PLAYWRIGHT;
}

/* It travels in a URL, whose length is limited. Returns: (transfer full) (nullable) */
static char *session_name(const Call *call)
{
    const char *name = json_string_value(json_at(call->params, "run.testName"));
    gsize length = name != NULL ? MIN(strlen(name), MAX_NAME_BYTES) : 0;
    const char *end = name;
    g_utf8_validate_len(name, length, &end);
    return g_strndup(name, end - name);
}

/* Returns: (transfer none) */
static json_t *start_handle(Call *call, const char *kind, const char *tunnel)
{
    g_autofree char *id = g_uuid_string_random(), *name = session_name(call);
    json_t *build = json_at(call->settings, "build");
    call->handle = json_pack("{ss ss sO* ss* ss*}", "kind", kind, "id", id, "build",
                             build != NULL ? build : json_at(call->start, "runFacts.runId"), "name",
                             name, "tunnel", json_flag_at(call->options, "local") ? tunnel : NULL);
    return call->handle;
}

static json_t *web_session(Call *call, const char *browser, const char *tunnel)
{
    json_t *handle = start_handle(call, "web", tunnel);
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *started = g_date_time_format_iso8601(now);
    json_object_set_new(handle, "startedAt", json_string(started));

    const json_t *settings = call->settings;
    /* clang-format off */
    g_autoptr(json_t) capabilities = json_pack("{sO sO ss sO* sO sO* sO* sO sO sO* ss* ss}",
        "os", json_at(settings, "os"),
        "os_version", json_at(settings, "osVersion"),
        "browser", browser,
        "browser_version", json_at(settings, "browserVersion"),
        "project", json_at(settings, "project"),
        "build", json_at(handle, "build"),
        "name", json_at(handle, "name"),
        "browserstack.username", json_at(call->options, "username"),
        "browserstack.accessKey", json_at(call->options, "accessKey"),
        "browserstack.local", tunnel != NULL ? json_true() : NULL,
        "browserstack.localIdentifier", tunnel,
        "client.playwrightVersion", playwright_version(call));
    /* clang-format on */
    json_object_update(capabilities, json_at(settings, "extra"));
    /* The record is looked up by what was really sent. */
    json_object_set(handle, "build", json_at(capabilities, "build"));
    json_object_set(handle, "name", json_at(capabilities, "name"));

    g_autofree char *text = json_write(capabilities);
    g_autoptr(GString) url = g_string_new(json_text_at(call->options, "playwrightUrl"));
    g_string_append(url, strchr(url->str, '?') != NULL ? "&caps=" : "?caps=");
    g_string_append_uri_escaped(url, text, NULL, FALSE);
    return json_pack("{ss ss s[s] ss}", "protocol", "playwright", "url", url->str, "mask", url->str,
                     "identify", SESSION_DETAILS);
}

static json_t *device_session(Call *call, const char *tunnel)
{
    json_t *handle = start_handle(call, "device", tunnel);
    /* clang-format off */
    json_t *options = json_pack("{sO sO* sO* sO sO sO sO* ss*}",
        "projectName", json_at(call->settings, "project"),
        "buildName", json_at(handle, "build"),
        "sessionName", json_at(handle, "name"),
        "appiumVersion", json_at(call->settings, "appiumVersion"),
        "userName", json_at(call->options, "username"),
        "accessKey", json_at(call->options, "accessKey"),
        "local", tunnel != NULL ? json_true() : NULL,
        "localIdentifier", tunnel);
    /* clang-format on */
    json_object_update(options, json_at(call->settings, "extra"));
    json_object_set(options, "appiumVersion",
                    json_at(call->params, "session.capabilities.bstack:options.appiumVersion"));
    json_object_set(handle, "platform", json_at(call->params, "session.platform"));
    json_object_set(handle, "appiumVersion", json_at(options, "appiumVersion"));
    return json_pack("{ss sO s{so} s[]}", "protocol", "appium", "url",
                     json_at(call->options, "hubUrl"), "capabilities", "bstack:options", options,
                     "mask");
}

json_t *acquire_session(Call *call)
{
    gboolean is_web = g_str_equal(json_text_at(call->params, "session.platform"), "web");
    const char *browser = is_web ? choose_browser(call) : NULL, *tunnel = NULL;
    if ((is_web && browser == NULL) || !tunnel_prepare(call, &tunnel))
        return NULL;
    return is_web ? web_session(call, browser, tunnel) : device_session(call, tunnel);
}
