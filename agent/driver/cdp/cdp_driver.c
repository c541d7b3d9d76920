/* The driver's slots. Each takes the connection's lock, which the other files rely on. */
#include "agent/driver/cdp/cdp_driver.h"

#include "agent/driver/cdp/browser.h"
#include "agent/driver/page_script.h"
#include "common/clock.h"
#include "common/files.h"

#define CLOSE_TIMEOUT_MS 2000
#define TOOLBAR_PIXELS 100

static GMutexLocker *lock(Driver *driver)
{
    return cdp_lock(((CdpDriver *)driver)->chromium->connection);
}

/* The page script keeps the clipboard here, where no other session or program shares it. */
static void serve_clipboard(CdpDriver *cdp, const char *session, const json_t *params)
{
    const char *payload = json_text_at(params, "payload");
    g_autoptr(json_t) message = json_parse(payload, strlen(payload), NULL);
    if (json_at(message, "copied") != NULL) {
        g_free(cdp->clipboard);
        cdp->clipboard = g_strdup(json_text_at(message, "copied"));
        return;
    }
    g_autofree char *expression = page_script_expression(
        "receiveClipboard", json_pack("[s]", cdp->clipboard != NULL ? cdp->clipboard : ""));
    session_send(cdp, session, "Runtime.evaluate",
                 json_pack("{ss si}", "expression", expression, "contextId",
                           (int)json_number_at(params, "executionContextId")));
}

static void handle_event(gpointer data, const char *session, const char *method,
                         const json_t *params)
{
    CdpDriver *cdp = data;
    if (cdp->context == NULL ||
        (*session != '\0' && !g_hash_table_contains(cdp->sessions, session)))
        return;
    Tab *tab = g_hash_table_lookup(cdp->sessions, session);
    if (tab != NULL)
        frames_handle_event(tab, session, method, params);
    if (tab == NULL || !tab->hidden)
        logs_handle_event(cdp, method, params);
    if (g_str_equal(method, "Runtime.bindingCalled"))
        serve_clipboard(cdp, session, params);
    network_handle_event(cdp, session, method, params);
    transfers_handle_event(cdp, session, method, params);
    tabs_handle_event(cdp, session, method, params);
}

static gboolean cdp_probe(const PbBrowser *browser, GError **error)
{
    g_autofree char *path = chromium_find(browser->headed, error);
    return path != NULL;
}

static void cdp_quit(Driver *driver)
{
    CdpDriver *cdp = (CdpDriver *)driver;
    g_clear_pointer(&cdp->chromium, chromium_quit);
    g_free(cdp);
}

static Driver *cdp_launch(const PbBrowser *browser, gint64 deadline_us, GError **error)
{
    CdpDriver *cdp = g_new0(CdpDriver, 1);
    cdp->driver.ops = &cdp_driver_ops;
    cdp->chromium = chromium_launch(browser->headed, handle_event, cdp, deadline_us, error);
    if (cdp->chromium == NULL) {
        cdp_quit(&cdp->driver);
        return NULL;
    }
    g_autoptr(GMutexLocker) locker = lock(&cdp->driver);
    session_send(cdp, NULL, "Target.setAutoAttach",
                 json_pack("{sb sb sb s[{ss} {ss}]}", "autoAttach", TRUE, "waitForDebuggerOnStart",
                           TRUE, "flatten", TRUE, "filter", "type", "page", "type",
                           "service_worker"));
    return &cdp->driver;
}

static GHashTable *text_table(GDestroyNotify free_value)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_value);
}

static void create_state(CdpDriver *cdp, const PbJob *job)
{
    cdp->driver.folder = g_build_filename(cdp->chromium->folder, "session", NULL);
    cdp->browser = message_copy(job->browser);
    cdp->browser->width = job->browser->width > 0 ? job->browser->width : 1280;
    cdp->browser->height = job->browser->height > 0 ? job->browser->height : 720;
    cdp->target = job->target != NULL ? message_copy(job->target) : pb_target_new();
    cdp->tabs = g_ptr_array_new_with_free_func(tab_free);
    cdp->frames = g_ptr_array_new_with_free_func(frame_free);
    cdp->routes = g_ptr_array_new_with_free_func(message_free);
    cdp->downloads = g_ptr_array_new_with_free_func(g_free);
    cdp->sessions = text_table(NULL);
    cdp->requests = text_table(message_free);
    cdp->challenged = text_table(NULL);
    cdp->origins = text_table(NULL);
    cdp->saved_states = text_table(g_free);
    cdp->active_downloads = text_table(g_free);
    cdp->logs = pb_logs_new();
    logs_begin_test(cdp);
}

static void clear_state(CdpDriver *cdp)
{
    remove_tree(cdp->driver.folder);
    g_clear_pointer(&cdp->driver.folder, g_free);
    GPtrArray *const arrays[] = {cdp->tabs, cdp->frames, cdp->routes, cdp->downloads};
    for (gsize i = 0; i < G_N_ELEMENTS(arrays); i++)
        g_ptr_array_unref(arrays[i]);
    GHashTable *const tables[] = {cdp->sessions, cdp->requests,     cdp->challenged,
                                  cdp->origins,  cdp->saved_states, cdp->active_downloads};
    for (gsize i = 0; i < G_N_ELEMENTS(tables); i++)
        g_hash_table_unref(tables[i]);
    const gpointer messages[] = {cdp->browser, cdp->target, cdp->logs, cdp->test_logs};
    for (gsize i = 0; i < G_N_ELEMENTS(messages); i++)
        message_free(messages[i]);
    g_free(cdp->clipboard);
    g_free(cdp->context);
    *cdp = (CdpDriver){.driver = cdp->driver, .chromium = cdp->chromium};
}

static gboolean create_context(CdpDriver *cdp, gint64 deadline_us, GError **error)
{
    json_t *options = network_context_options(cdp->target, error);
    g_autoptr(json_t) created = options != NULL ? browser_call(cdp, "Target.createBrowserContext",
                                                               options, deadline_us, error)
                                                : NULL;
    if (created == NULL)
        return FALSE;
    cdp->context = g_strdup(json_text_at(created, "browserContextId"));
    /* Files are named by their IDs, so no name that a site suggests becomes a path. */
    session_send(cdp, NULL, "Browser.setDownloadBehavior",
                 json_pack("{ss ss ss sb}", "behavior", "allowAndName", "browserContextId",
                           cdp->context, "downloadPath", cdp->driver.folder, "eventsEnabled",
                           TRUE));
    return make_folder(cdp->driver.folder, 0700, error);
}

/* Tabs are set up without waiting for replies, so the first is asked again about a setting. */
static gboolean check_setting(const Tab *tab, const char *method, const char *name,
                              const char *value, gint64 deadline_us, GError **error)
{
    if (*value == '\0' ||
        succeeded(tab_call(tab, method, json_pack("{ss}", name, value), deadline_us, error)))
        return TRUE;
    g_prefix_error(error, "the browser cannot use \"%s\": ", value);
    return FALSE;
}

/* The page has its size whatever the window's is, but a watcher should see all of it. */
static void fit_window(const Tab *tab, gint64 deadline_us)
{
    const PbBrowser *browser = tab->cdp->browser;
    g_autoptr(json_t) window = tab_call(tab, "Browser.getWindowForTarget", NULL, deadline_us, NULL);
    session_send(tab->cdp, NULL, "Browser.setWindowBounds",
                 json_pack("{si s{si si}}", "windowId", (int)json_number_at(window, "windowId"),
                           "bounds", "width", browser->width, "height",
                           browser->height + TOOLBAR_PIXELS));
}

static gboolean cdp_open_session(Driver *driver, const PbJob *job, GCancellable *cancellable,
                                 gint64 deadline_us, GError **error)
{
    g_autoptr(GMutexLocker) locker = lock(driver);
    CdpDriver *cdp = (CdpDriver *)driver;
    cdp_set_cancellable(cdp->chromium->connection, cancellable);
    create_state(cdp, job);
    const Tab *tab =
        create_context(cdp, deadline_us, error) ? tab_open(cdp, FALSE, deadline_us, error) : NULL;
    if (tab == NULL ||
        !check_setting(tab, "Emulation.setTimezoneOverride", "timezoneId", cdp->browser->timezone,
                       deadline_us, error) ||
        !check_setting(tab, "Emulation.setLocaleOverride", "locale", cdp->browser->locale,
                       deadline_us, error))
        return FALSE;
    if (job->browser->headed)
        fit_window(tab, deadline_us);
    const PbAuthState *state = job->auth_state;
    if (state == NULL || state->storage_state.len == 0 ||
        storage_load(cdp, (const char *)state->storage_state.data, state->storage_state.len,
                     deadline_us, error))
        return TRUE;
    g_prefix_error(error, "cannot load the auth state \"%s\": ", state->name);
    return FALSE;
}

static gboolean cdp_close_session(Driver *driver)
{
    g_autoptr(GMutexLocker) locker = lock(driver);
    CdpDriver *cdp = (CdpDriver *)driver;
    cdp_set_cancellable(cdp->chromium->connection, NULL);
    gboolean reusable = cdp->context != NULL && !cdp->unresponsive &&
                        succeeded(browser_call(cdp, "Target.disposeBrowserContext",
                                               json_pack("{ss}", "browserContextId", cdp->context),
                                               deadline_in_ms(CLOSE_TIMEOUT_MS), NULL));
    clear_state(cdp);
    return reusable;
}

static void cdp_begin_test(Driver *driver)
{
    g_autoptr(GMutexLocker) locker = lock(driver);
    logs_begin_test((CdpDriver *)driver);
}

static char *cdp_save_state(Driver *driver, gint64 deadline_us, GError **error)
{
    g_autoptr(GMutexLocker) locker = lock(driver);
    return storage_save((CdpDriver *)driver, deadline_us, error);
}

static PbScreen *cdp_look(Driver *driver, gint64 settle_by_us, GError **error)
{
    g_autoptr(GMutexLocker) locker = lock(driver);
    return look_when_settled((CdpDriver *)driver, settle_by_us, error);
}

static void cdp_wait_for_change(Driver *driver, gint64 deadline_us)
{
    g_autoptr(GMutexLocker) locker = lock(driver);
    CdpDriver *cdp = (CdpDriver *)driver;
    if (!succeeded(frame_run(cdp->tab->top, "changed", json_array(), deadline_us, NULL)))
        browser_wait(cdp, deadline_us, NULL);
}

static GBytes *cdp_screenshot(Driver *driver, const char *const *covered, gint64 deadline_us,
                              GError **error)
{
    g_autoptr(GMutexLocker) locker = lock(driver);
    return screenshot_take((CdpDriver *)driver, covered, deadline_us, error);
}

static void cdp_take_logs(Driver *driver, PbLogs *logs)
{
    g_autoptr(GMutexLocker) locker = lock(driver);
    logs_take((CdpDriver *)driver, logs);
}

static gboolean cdp_aim(Driver *driver, guint64 ref, gboolean enabled, Point *at,
                        gint64 deadline_us, GError **error)
{
    g_autoptr(GMutexLocker) locker = lock(driver);
    return frames_aim((CdpDriver *)driver, ref, enabled, at, deadline_us, error);
}

static gboolean cdp_pointer(Driver *driver, const PointerStep *steps, gsize count,
                            gint64 deadline_us, GError **error)
{
    g_autoptr(GMutexLocker) locker = lock(driver);
    return input_pointer((CdpDriver *)driver, steps, count, deadline_us, error);
}

static gboolean cdp_focus(Driver *driver, guint64 ref, Caret caret, gint64 deadline_us,
                          GError **error)
{
    static const char *const carets[] = {"unchanged", "all", "end"};
    g_autoptr(GMutexLocker) locker = lock(driver);
    CdpDriver *cdp = (CdpDriver *)driver;
    return frames_begin_action(cdp, deadline_us, error) &&
           succeeded(
               element_run(cdp, ref, "focus", json_pack("[s]", carets[caret]), deadline_us, error));
}

static gboolean cdp_key(Driver *driver, const char *chord, KeyMotion motion, guint times,
                        gint64 deadline_us, GError **error)
{
    g_autoptr(GMutexLocker) locker = lock(driver);
    return input_key((CdpDriver *)driver, chord, motion, times, deadline_us, error);
}

static gboolean cdp_type(Driver *driver, const char *text, gint64 deadline_us, GError **error)
{
    g_autoptr(GMutexLocker) locker = lock(driver);
    return input_type((CdpDriver *)driver, text, deadline_us, error);
}

static char *cdp_read_value(Driver *driver, guint64 ref, gint64 deadline_us, GError **error)
{
    g_autoptr(GMutexLocker) locker = lock(driver);
    g_autoptr(json_t) answer =
        element_run((CdpDriver *)driver, ref, "readValue", json_array(), deadline_us, error);
    return answer != NULL ? g_strdup(json_text_at(answer, "value")) : NULL;
}

static gboolean cdp_command(Driver *driver, const PbAction *action, char **answer,
                            gint64 deadline_us, GError **error)
{
    g_autoptr(GMutexLocker) locker = lock(driver);
    return command_perform((CdpDriver *)driver, action, answer, deadline_us, error);
}

const DriverOps cdp_driver_ops = {
    .name = "cdp",
    .probe = cdp_probe,
    .launch = cdp_launch,
    .quit = cdp_quit,
    .open_session = cdp_open_session,
    .close_session = cdp_close_session,
    .begin_test = cdp_begin_test,
    .save_state = cdp_save_state,
    .look = cdp_look,
    .wait_for_change = cdp_wait_for_change,
    .screenshot = cdp_screenshot,
    .take_logs = cdp_take_logs,
    .aim = cdp_aim,
    .pointer = cdp_pointer,
    .focus = cdp_focus,
    .key = cdp_key,
    .type = cdp_type,
    .read_value = cdp_read_value,
    .command = cdp_command,
};
