/* Starts WebKit. Its server holds one session, so each session has a server and a browser of its
 * own, and only the X server stays warm. */
#include "agent/driver/webdriver/webkit_driver.h"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include "agent/driver/web/slots.h"
#include "agent/driver/webdriver/server.h"
#include "agent/driver/webdriver/webkit.h"
#include "common/clock.h"
#include "common/files.h"

/* Without a window manager, the window under the pointer has the focus, and the pointer rests in
 * the middle of the screen. The window's corner goes there, so that nothing in a page is hovered.
 */
#define SCREEN "3840x2160x24"
#define CORNER_X (3840 / 2 - 2)
#define CORNER_Y (2160 / 2 - 2)
#define RESIZE_TIMEOUT_MS 3000
#define MEASURE \
    "return [innerWidth, innerHeight, outerWidth, outerHeight, navigator.language," \
    "Intl.DateTimeFormat().resolvedOptions().timeZone]"

static gboolean require(const char *program, const char *package, GError **error)
{
    g_autofree char *path = g_find_program_in_path(program);
    return path != NULL ||
           fail(error, QA_ERROR_UNAVAILABLE, "WebKit needs %s on PATH. Install it (apt install %s)",
                program, package);
}

static gboolean probe(const PbBrowser *browser, GError **error)
{
    if (browser->headed && g_getenv("DISPLAY") == NULL && g_getenv("WAYLAND_DISPLAY") == NULL)
        return fail(error, QA_ERROR_UNAVAILABLE,
                    "a windowed WebKit needs a display. Set DISPLAY, or run headless");
    return require("WebKitWebDriver", "webkit2gtk-driver", error) &&
           (browser->headed || require("Xvfb", "xvfb", error));
}

/* Xvfb finds a free display itself, and writes its number once it is ready. With no socket file, a
 * kill leaves nothing behind. */
static gboolean start_screen(WebKit *webkit, gint64 deadline_us, GError **error)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return fail_with_errno(error, "start", "Xvfb");
    const char *const argv[] = {"Xvfb", "-displayfd", "1",    "-screen",  "0", SCREEN, "-nolisten",
                                "tcp",  "-nolisten",  "unix", "-noreset", NULL};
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

static GStrv environment_of(const WebKit *webkit, const char *home)
{
    static const char *const own[] = {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME",
                                      "LC_ALL", "LANGUAGE"};
    const char *locale = webkit->web.browser->locale;
    g_autofree char *language =
        g_strdelimit(g_strdup(*locale != '\0' ? locale : "en-US"), "-", '_');
    GStrv environment = scratch_environment(webkit->web.scratch);
    for (gsize i = 0; i < G_N_ELEMENTS(own); i++)
        environment = g_environ_unsetenv(environment, own[i]);
    const char *const settings[][2] = {
        {"HOME", home},
        {"LANGUAGE", language},
        {"NO_AT_BRIDGE", "1"},
        {"GSETTINGS_BACKEND", "memory"},
        {"DISPLAY", webkit->display},
        {"GDK_BACKEND", webkit->display != NULL ? "x11" : NULL},
        {"DBUS_SESSION_BUS_ADDRESS", webkit->display != NULL ? "disabled:" : NULL},
        {"WEBKIT_DISABLE_COMPOSITING_MODE", webkit->display != NULL ? "1" : NULL},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(settings); i++)
        if (settings[i][1] != NULL)
            environment = g_environ_setenv(environment, settings[i][0], settings[i][1], TRUE);
    return environment;
}

static void add_option(json_t *options, const char *name, const char *value)
{
    g_autofree char *option = g_strconcat(name, "=", value, NULL);
    if (*value != '\0')
        json_array_append_new(options, json_string(option));
}

/* The server's own waits for a page would hang on a download, so the driver does the waiting. */
static json_t *capabilities_of(const Web *web)
{
    json_t *options = json_pack("[s s]", "--automation", "--enable-page-cache=false");
    add_option(options, "--user-agent", web->browser->user_agent);
    add_option(options, "--time-zone", web->browser->timezone);
    json_t *capabilities =
        json_pack("{ss ss sb s{sn} s{so}}", "pageLoadStrategy", "none", "unhandledPromptBehavior",
                  "ignore", "acceptInsecureCerts", web->target->ignore_https_errors, "timeouts",
                  "script", "webkitgtk:browserOptions", "args", options);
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
    if (web->target->n_headers > 0)
        return web_refuse(web, "send a target's headers", error);
    if (*web->target->http_user != '\0')
        return web_refuse(web, "send a target's httpCredentials", error);
    if (proxy != NULL && (g_uri_get_user(proxy) != NULL || g_uri_get_port(proxy) < 0 ||
                          !g_str_equal(g_uri_get_scheme(proxy), "http")))
        return web_refuse(web, "use a proxy other than http://HOST:PORT", error);
    return TRUE;
}

static gboolean open_context(Web *web, gint64 deadline_us, GError **error)
{
    WebKit *webkit = (WebKit *)web;
    webkit->titles = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    webkit->downloads = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autofree char *home = g_build_filename(web->driver.folder, "home", NULL), *url = NULL;
    g_auto(GStrv) environment = environment_of(webkit, home);
    const char *const argv[] = {"WebKitWebDriver", "--host=127.0.0.1", NULL};
    const ProcessSpec spec = {argv, (const char *const *)environment};
    if (!check_target(web, error) || !make_folder(home, 0700, error) ||
        (webkit->server =
             webdriver_server_start(&spec, &url, web->cancellable, deadline_us, error)) == NULL)
        return FALSE;
    webkit->client = webdriver_new("WebKit", url, NULL, 0);
    webkit->client->cancellable = web->cancellable;
    g_autoptr(json_t) capabilities = capabilities_of(web);
    return webdriver_start(webkit->client, capabilities, deadline_us, error);
}

static json_t *measure(Web *web, gint64 deadline_us, GError **error)
{
    return webkit_call(web->tab->top, "/execute/sync",
                       json_pack("{ss s[]}", "script", MEASURE, "args"), deadline_us, error);
}

static int measured(const json_t *sizes, gsize index)
{
    return (int)json_number_value(json_array_get(sizes, index));
}

/* The protocol sizes the window, which is larger than the page by its toolbar. */
static gboolean size_viewport(Web *web, const json_t *before, gint64 deadline_us, GError **error)
{
    int width = (int)web->browser->width, height = (int)web->browser->height;
    json_t *window =
        json_pack("{si si}", "width", width + measured(before, 2) - measured(before, 0), "height",
                  height + measured(before, 3) - measured(before, 1));
    if (((WebKit *)web)->display != NULL)
        json_object_update_new(window, json_pack("{si si}", "x", CORNER_X, "y", CORNER_Y));
    if (!succeeded(webkit_call(web->tab->top, "/window/rect", window, deadline_us, error)))
        return FALSE;
    for (gint64 resized_by = deadline_in_ms(RESIZE_TIMEOUT_MS);;) {
        g_autoptr(json_t) after = measure(web, deadline_us, error);
        if (after == NULL || (measured(after, 0) == width && measured(after, 1) == height))
            return after != NULL;
        if (!web_wait(web, resized_by, error))
            return *error == NULL &&
                   fail(error, QA_ERROR_UNSUPPORTED,
                        "WebKit cannot show a viewport of %d x %d; the nearest is %d x %d", width,
                        height, measured(after, 0), measured(after, 1));
    }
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
    g_autoptr(json_t) found = measure(web, deadline_us, error);
    return found != NULL &&
           confirm_setting(web, "locale", web->browser->locale, json_array_get(found, 4), error) &&
           confirm_setting(web, "timezone", web->browser->timezone, json_array_get(found, 5),
                           error) &&
           size_viewport(web, found, deadline_us, error);
}

/* The browser keeps nothing, so it is simply killed with its server. */
static gboolean close_context(Web *web, G_GNUC_UNUSED gint64 deadline_us)
{
    WebKit *webkit = (WebKit *)web;
    g_clear_pointer(&webkit->server, process_free);
    g_clear_pointer(&webkit->client, webdriver_free);
    g_clear_pointer(&webkit->titles, g_hash_table_unref);
    g_clear_pointer(&webkit->downloads, g_hash_table_unref);
    g_clear_pointer(&webkit->last_problem, g_free);
    webkit->current_tab = NULL;
    webkit->current_frame = NULL;
    return TRUE;
}

static const WebProtocol protocol = {
    .title = "WebKit",
    .misses_early_logs = TRUE,
    .open_context = open_context,
    .confirm_context = confirm_context,
    .close_context = close_context,
    .refresh = webkit_refresh,
    .evaluate = webkit_evaluate,
    .find_element = webkit_find_element,
    .find_frame = webkit_find_frame,
    .open_tab = webkit_open_tab,
    .close_tab = webkit_close_tab,
    .raise_tab = webkit_raise_tab,
    .read_title = webkit_read_title,
    .answer_dialog = webkit_answer_dialog,
    .navigate = webkit_navigate,
    .traverse = webkit_traverse,
    .pointer = webkit_pointer,
    .keys = webkit_keys,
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
    WebKit *webkit = g_new0(WebKit, 1);
    if (web_init(&webkit->web, &webkit_driver_ops, &protocol, error) && probe(browser, error) &&
        (browser->headed || start_screen(webkit, deadline_us, error)))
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
