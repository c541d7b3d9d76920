/* Starts WebKit. Its server holds one session, so each session has a server and a browser of its
 * own, and only the X server stays warm. */
#include "agent/driver/webkit/webkit_driver.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/random.h>
#include <unistd.h>

#include "agent/driver/web/slots.h"
#include "agent/driver/webdriver/server.h"
#include "agent/driver/webkit/browser.h"
#include "agent/driver/webkit/headers.h"
#include "agent/driver/webkit/session.h"
#include "common/clock.h"
#include "common/files.h"
#include "common/net/origin.h"

/* The pointer rests in the middle of the screen. Windows begin past it, so nothing is hovered. */
#define SCREEN "3840x2160x24"
#define CORNER_X (3840 / 2 + 1)
#define CORNER_Y (2160 / 2 + 1)
#define KEY_BYTES 16
#define MEASURE \
    "return [innerWidth, innerHeight, navigator.language," \
    "Intl.DateTimeFormat().resolvedOptions().timeZone]"

static gboolean require(const char *program, GError **error)
{
    g_autofree char *path = g_find_program_in_path(program);
    return path != NULL ||
           fail(error, QA_ERROR_UNAVAILABLE,
                "WebKit needs %s on PATH. Install it (agent-qa install-browsers --webkit)",
                program);
}

static gboolean probe(const PbBrowser *browser, GError **error)
{
    if (browser->headed && g_getenv("DISPLAY") == NULL && g_getenv("WAYLAND_DISPLAY") == NULL)
        return fail(error, QA_ERROR_UNAVAILABLE,
                    "a windowed WebKit needs a display. Set DISPLAY, or run headless");
    return require("WebKitWebDriver", error) && (browser->headed || require("Xvfb", error));
}

static char *display_key_path(const WebKit *webkit)
{
    return g_build_filename(webkit->web.scratch->path, "display-key", NULL);
}

/* Without a key, any process of the machine could watch the display, and type on it. The file is
 * one entry for any host and display, as in Xau(3). */
static gboolean write_display_key(const char *path, GError **error)
{
    char entry[] = "\xff\xff\0\0\0\0\0\x12MIT-MAGIC-COOKIE-1\0\x10................";
    gsize size = sizeof entry - 1;
    return getrandom(entry + size - KEY_BYTES, KEY_BYTES, 0) == KEY_BYTES
               ? write_file(path, entry, (gssize)size, error)
               : fail_with_errno(error, "make", "a key for Xvfb");
}

/* Xvfb finds a free display itself, and writes its number once it is ready. With no socket file, a
 * kill leaves nothing behind. */
static gboolean start_screen(WebKit *webkit, gint64 deadline_us, GError **error)
{
    g_autofree char *key = display_key_path(webkit);
    if (!write_display_key(key, error))
        return FALSE;
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return fail_with_errno(error, "start", "Xvfb");
    const char *const argv[] = {"Xvfb",     "-displayfd", "1",   "-screen",   "0",
                                SCREEN,     "-nolisten",  "tcp", "-nolisten", "unix",
                                "-noreset", "-auth",      key,   NULL};
    const int fds[] = {-1, ends[1]};
    webkit->screen = process_start(&(ProcessSpec){.argv = argv, .fds = fds, .fd_count = 2}, error);
    close(ends[1]);
    char number[16] = "";
    struct pollfd ready = {ends[0], POLLIN};
    for (gsize size = 0; size < sizeof number - 1 && strchr(number, '\n') == NULL; size++)
        if (poll(&ready, 1, (int)MAX(-elapsed_ms(deadline_us), 0)) != 1 ||
            read(ends[0], number + size, 1) != 1)
            break;
    close(ends[0]);
    webkit->display = g_strconcat(":", g_strchomp(number), NULL);
    return webkit->screen != NULL &&
           (*number != '\0' ||
            fail(error, QA_ERROR_UNAVAILABLE, "Xvfb did not start. Check that it runs by hand"));
}

/* Returns: (transfer full): the value of BROWSER_SETTINGS. */
static char *settings_of(const WebKit *webkit, const char *home, const char *journal)
{
    const PbBrowser *browser = webkit->web.browser;
    const PbTarget *target = webkit->web.target;
    g_autofree char *origin = origin_of(target->url);
    g_autoptr(GUri) proxy = requests_proxy(&webkit->web, NULL);
    g_autoptr(json_t) settings = json_pack(
        "{ss ss si si si si ss ss ss s{ss* ss ss} s{ss* ss*}}", "journal", journal, "downloads",
        home, "x", browser->headed ? 0 : CORNER_X, "y", browser->headed ? 0 : CORNER_Y, "width",
        (int)browser->width, "height", (int)browser->height, "locale",
        *browser->locale != '\0' ? browser->locale : "en-US", "timezone", browser->timezone,
        "userAgent", browser->user_agent, "site", "origin", origin, "user", target->http_user,
        "password", target->http_password, "proxy", "user",
        proxy != NULL ? g_uri_get_user(proxy) : NULL, "password",
        proxy != NULL ? g_uri_get_password(proxy) : NULL);
    return json_write(settings);
}

static GStrv environment_of(const WebKit *webkit, const char *home, const char *journal)
{
    static const char *const own[] = {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME",
                                      "WEBKIT_DISABLE_COMPOSITING_MODE"};
    g_autofree char *for_browser = settings_of(webkit, home, journal);
    g_autofree char *key = webkit->display != NULL ? display_key_path(webkit) : NULL;
    GStrv environment = scratch_environment(webkit->web.scratch);
    for (gsize i = 0; i < G_N_ELEMENTS(own); i++)
        environment = g_environ_unsetenv(environment, own[i]);
    const char *const settings[][2] = {
        {"HOME", home},
        {BROWSER_SETTINGS, for_browser},
        {"NO_AT_BRIDGE", "1"},
        {"GSETTINGS_BACKEND", "memory"},
        {"DISPLAY", webkit->display},
        {"XAUTHORITY", key},
        {"GDK_BACKEND", webkit->display != NULL ? "x11" : NULL},
        {"DBUS_SESSION_BUS_ADDRESS", webkit->display != NULL ? "disabled:" : NULL},
        /* Xvfb has no graphics card. Without compositing, though, a screenshot never comes. */
        {"WEBKIT_SKIA_ENABLE_CPU_RENDERING", webkit->display != NULL ? "1" : NULL},
        {"MESA_SHADER_CACHE_DIR", webkit->web.scratch->path},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(settings); i++)
        if (settings[i][1] != NULL)
            environment = g_environ_setenv(environment, settings[i][0], settings[i][1], TRUE);
    return environment;
}

/* The server's own waits for a page would hang on a download, so the driver does the waiting. */
static json_t *capabilities_of(const Web *web)
{
    /* The second stays the same program even if an upgrade has replaced its file, but Landlock
     * hides it. */
    g_autofree char *program = web->scratch->confinement != NULL
                                   ? g_file_read_link("/proc/self/exe", NULL)
                                   : g_strdup_printf("/proc/%d/exe", getpid());
    json_t *capabilities = json_pack("{ss ss sb s{sn} s{ss s[]}}", "pageLoadStrategy", "none",
                                     "unhandledPromptBehavior", "ignore", "acceptInsecureCerts",
                                     web->target->ignore_https_errors, "timeouts", "script",
                                     "webkitgtk:browserOptions", "binary", program, "args");
    g_autoptr(GUri) proxy = requests_proxy(web, NULL);
    if (proxy != NULL) {
        g_autofree char *address =
            g_strdup_printf("%s:%d", g_uri_get_host(proxy), g_uri_get_port(proxy));
        json_object_set_new(capabilities, "proxy",
                            json_pack("{ss ss ss}", "proxyType", "manual", "httpProxy", address,
                                      "sslProxy", address));
    }
    return capabilities;
}

static gboolean check_target(const Web *web, GError **error)
{
    g_autoptr(GUri) proxy = requests_proxy(web, error);
    if (*error != NULL)
        return FALSE;
    if (proxy != NULL &&
        (g_uri_get_port(proxy) < 0 || !g_str_equal(g_uri_get_scheme(proxy), "http")))
        return web_refuse(web, "use a proxy other than http://HOST:PORT", error);
    return TRUE;
}

static gboolean open_context(Web *web, gint64 deadline_us, GError **error)
{
    WebKit *webkit = (WebKit *)web;
    webkit->titles = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autofree char *home = g_build_filename(web->driver.folder, "home", NULL), *url = NULL;
    g_autofree char *journal = g_build_filename(web->driver.folder, "journal", NULL);
    if ((webkit->journal = fopen(journal, "w+e")) == NULL)
        return fail_with_errno(error, "create", journal);
    g_auto(GStrv) environment = environment_of(webkit, home, journal);
    if (!webkit_arrange_headers(web, &environment, error))
        return FALSE;
    const char *const argv[] = {"WebKitWebDriver", "--host=127.0.0.1", NULL};
    ProcessSpec spec = {argv, (const char *const *)environment};
    confinement_apply_to(web->scratch->confinement, &spec);
    if (!check_target(web, error) || !make_folder(home, 0700, error) ||
        (webkit->server =
             webdriver_server_start(&spec, &url, web->cancellable, deadline_us, error)) == NULL)
        return FALSE;
    webkit->client = webdriver_new("WebKit", url, NULL, 0);
    webkit->client->cancellable = web->cancellable;
    g_autoptr(json_t) capabilities = capabilities_of(web);
    if (webdriver_start(webkit->client, capabilities, deadline_us, error))
        return TRUE;
    webkit_read_journal(webkit);
    if (webkit->last_problem == NULL)
        return FALSE;
    g_clear_error(error);
    return fail(error, QA_ERROR_UNAVAILABLE, "WebKit did not start: %s", webkit->last_problem);
}

static gboolean confirm_setting(Web *web, const char *key, const char *wanted, const json_t *found,
                                GError **error)
{
    g_autofree char *what = g_strdup_printf("use the %s \"%s\"", key, wanted);
    return *wanted == '\0' ||
           (json_is_string(found) && g_ascii_strcasecmp(json_string_value(found), wanted) == 0) ||
           web_refuse(web, what, error);
}

static gboolean confirm_context(Web *web, gint64 deadline_us, GError **error)
{
    const PbBrowser *browser = web->browser;
    g_autoptr(json_t) found =
        webkit_call(web->tab->top, "/execute/sync",
                    json_pack("{ss s[]}", "script", MEASURE, "args"), deadline_us, error);
    if (found == NULL)
        return FALSE;
    /* A desktop may not allow the window. */
    double width = json_number_value(json_array_get(found, 0));
    double height = json_number_value(json_array_get(found, 1));
    if (width != browser->width || height != browser->height)
        return fail(error, QA_ERROR_UNSUPPORTED,
                    "WebKit cannot show a viewport of %u x %u here; the nearest is %.0f x %.0f",
                    browser->width, browser->height, width, height);
    return confirm_setting(web, "locale", browser->locale, json_array_get(found, 2), error) &&
           confirm_setting(web, "timezone", browser->timezone, json_array_get(found, 3), error);
}

/* The browser keeps nothing, so it is simply killed with its server. */
static gboolean close_context(Web *web, G_GNUC_UNUSED gint64 deadline_us)
{
    WebKit *webkit = (WebKit *)web;
    g_clear_pointer(&webkit->server, process_free);
    g_clear_pointer(&webkit->client, webdriver_free);
    g_clear_pointer(&webkit->titles, g_hash_table_unref);
    g_clear_pointer(&webkit->journal, fclose);
    g_clear_pointer(&webkit->last_dialog, json_decref);
    g_clear_pointer(&webkit->last_problem, g_free);
    webkit->began_download = webkit->took_focus = FALSE;
    webkit->focus_holder = NULL;
    webkit->current_tab = NULL;
    webkit->current_frame = NULL;
    return webkit->screen == NULL || !process_wait(webkit->screen, deadline_in_ms(0), &(int){0});
}

static const WebProtocol protocol = {
    .title = "WebKit",
    .captures_late = TRUE,
    .open_context = open_context,
    .confirm_context = confirm_context,
    .close_context = close_context,
    .refresh = webkit_refresh,
    .evaluate = webkit_evaluate,
    .find_element = webkit_find_element,
    .find_frame = webkit_find_frame,
    .run_script = webkit_run_script,
    .open_tab = webkit_open_tab,
    .close_tab = webkit_close_tab,
    .raise_tab = webkit_raise_tab,
    .read_title = webkit_read_title,
    .answer_dialog = webkit_answer_dialog,
    .navigate = webkit_navigate,
    .traverse = webkit_traverse,
    .pointer = webkit_pointer,
    .keys = webkit_keys,
    .allow_focus = webkit_allow_focus,
    .give_files = webkit_give_files,
    .capture = webkit_capture,
    .read_cookies = webkit_read_cookies,
    .write_cookies = webkit_write_cookies,
    .clear_cookies = webkit_clear_cookies,
};

static void quit(Driver *driver)
{
    WebKit *webkit = (WebKit *)driver;
    close_context(&webkit->web, NO_WAIT);
    g_clear_pointer(&webkit->screen, process_free);
    web_clear(&webkit->web);
    g_free(webkit->display);
    g_free(webkit);
}

static Driver *launch(const PbBrowser *browser, gint64 deadline_us, GError **error)
{
    g_autofree char *program = g_find_program_in_path("WebKitWebDriver");
    WebKit *webkit = g_new0(WebKit, 1);
    if (web_init(&webkit->web, &webkit_driver_ops, &protocol, program, browser->headed, error) &&
        probe(browser, error) && (browser->headed || start_screen(webkit, deadline_us, error)))
        return &webkit->web.driver;
    quit(&webkit->web.driver);
    return NULL;
}

const DriverOps webkit_driver_ops = {
    .name = "webkit",
    .probe = probe,
    .launch = launch,
    .quit = quit,
    WEB_DRIVER_SLOTS,
};
