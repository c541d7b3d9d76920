#include "agent/driver/cdp/cdp_driver.h"

#include "agent/driver/cdp/page.h"
#include "agent/driver/page_script.h"
#include "common/clock.h"

#define CLOSE_TIMEOUT_MS 2000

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
    cdp->chromium = chromium_launch(browser->headed, page_handle_event, cdp, deadline_us, error);
    if (cdp->chromium != NULL)
        return &cdp->driver;
    cdp_quit(&cdp->driver);
    return NULL;
}

/* Returns: (transfer full): the result's @member. */
static char *ask_browser(CdpDriver *cdp, const char *method, json_t *params, const char *member,
                         gint64 deadline_us, GError **error)
{
    CdpConnection *connection = cdp->chromium->connection;
    g_autoptr(json_t) result =
        cdp_await(connection, cdp_send(connection, NULL, method, params), deadline_us, error);
    return result != NULL ? g_strdup(json_text_at(result, member)) : NULL;
}

static gboolean prepare_page(CdpDriver *cdp, const PbBrowser *browser, gint64 deadline_us,
                             GError **error)
{
    CdpConnection *connection = cdp->chromium->connection;
    const char *session = cdp->page->session;
    cdp_send(connection, session, "Page.enable", NULL);
    cdp_send(connection, session, "Runtime.enable", NULL);
    cdp_send(connection, session, "Network.enable", NULL);
    cdp_send(connection, session, "Emulation.setFocusEmulationEnabled",
             json_pack("{sb}", "enabled", TRUE));
    cdp_send(connection, session, "Emulation.setDeviceMetricsOverride",
             json_pack("{si si si sb}", "width", browser->width > 0 ? browser->width : 1280,
                       "height", browser->height > 0 ? browser->height : 720, "deviceScaleFactor",
                       1, "mobile", FALSE));
    g_autoptr(json_t) result =
        page_call(cdp, "Page.addScriptToEvaluateOnNewDocument",
                  json_pack("{ss sb}", "source", page_script_source(), "runImmediately", TRUE),
                  deadline_us, error);
    return result != NULL;
}

static gboolean cdp_open_session(Driver *driver, const PbJob *job, GCancellable *cancellable,
                                 gint64 deadline_us, GError **error)
{
    CdpDriver *cdp = (CdpDriver *)driver;
    cdp_set_cancellable(cdp->chromium->connection, cancellable);
    cdp->logs = pb_logs_new();
    cdp->held_modifiers = 0;
    cdp->context = ask_browser(cdp, "Target.createBrowserContext", NULL, "browserContextId",
                               deadline_us, error);
    if (cdp->context == NULL)
        return FALSE;
    g_autofree char *target =
        ask_browser(cdp, "Target.createTarget",
                    json_pack("{ss ss}", "url", "about:blank", "browserContextId", cdp->context),
                    "targetId", deadline_us, error);
    char *session = target == NULL
                        ? NULL
                        : ask_browser(cdp, "Target.attachToTarget",
                                      json_pack("{ss sb}", "targetId", target, "flatten", TRUE),
                                      "sessionId", deadline_us, error);
    if (session == NULL)
        return FALSE;
    cdp->page = g_new0(Page, 1);
    cdp->page->session = session;
    cdp->page->main_frame = g_steal_pointer(&target);
    cdp->page->requests = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, message_free);
    return prepare_page(cdp, job->browser, deadline_us, error);
}

static void page_free(Page *page)
{
    g_hash_table_unref(page->requests);
    message_free(page->dialog);
    g_free(page->main_frame);
    g_free(page->session);
    g_free(page);
}

static gboolean cdp_close_session(Driver *driver)
{
    CdpDriver *cdp = (CdpDriver *)driver;
    cdp_set_cancellable(cdp->chromium->connection, NULL);
    g_clear_pointer(&cdp->page, page_free);
    g_clear_pointer(&cdp->logs, message_free);
    g_autofree char *context = g_steal_pointer(&cdp->context);
    g_autofree char *closed = context == NULL
                                  ? NULL
                                  : ask_browser(cdp, "Target.disposeBrowserContext",
                                                json_pack("{ss}", "browserContextId", context), "",
                                                deadline_in_ms(CLOSE_TIMEOUT_MS), NULL);
    return closed != NULL;
}

static void cdp_wait_for_change(Driver *driver, gint64 deadline_us)
{
    CdpDriver *cdp = (CdpDriver *)driver;
    g_autoptr(json_t) answer = page_run_script(cdp, "changed", json_array(), deadline_us, NULL);
    if (answer == NULL)
        cdp_pump(cdp->chromium->connection, MIN(deadline_us, deadline_in_ms(50)), NULL);
}

static GBytes *cdp_screenshot(Driver *driver, const char *const *covered, gint64 deadline_us,
                              GError **error)
{
    CdpDriver *cdp = (CdpDriver *)driver;
    if (cdp->page->dialog != NULL || (covered != NULL && *covered != NULL)) {
        fail(error, QA_ERROR_UNSUPPORTED, "the page cannot be shown safely");
        return NULL;
    }
    g_autoptr(json_t) result = page_call(cdp, "Page.captureScreenshot", NULL, deadline_us, error);
    if (result == NULL)
        return NULL;
    gsize size = 0;
    guchar *png = g_base64_decode(json_text_at(result, "data"), &size);
    return g_bytes_new_take(png, size);
}

static void cdp_take_logs(Driver *driver, PbLogs *logs)
{
    PbLogs *own = ((CdpDriver *)driver)->logs;
    for (gsize i = 0; i < own->n_console; i++)
        APPEND(logs, console, own->console[i]);
    for (gsize i = 0; i < own->n_network; i++)
        APPEND(logs, network, own->network[i]);
    logs->dropped += own->dropped;
    own->n_console = own->n_network = own->dropped = 0;
}

static gboolean cdp_aim(Driver *driver, guint64 ref, gboolean enabled, Point *at,
                        gint64 deadline_us, GError **error)
{
    g_autoptr(json_t) answer =
        page_run_script((CdpDriver *)driver, "aim", json_pack("[I b]", (json_int_t)ref, enabled),
                        deadline_us, error);
    *at = (Point){json_number_at(answer, "x"), json_number_at(answer, "y")};
    return answer != NULL;
}

static gboolean cdp_focus(Driver *driver, guint64 ref, Caret caret, gint64 deadline_us,
                          GError **error)
{
    static const char *const carets[] = {"unchanged", "all", "end"};
    g_autoptr(json_t) answer =
        page_run_script((CdpDriver *)driver, "focus",
                        json_pack("[I s]", (json_int_t)ref, carets[caret]), deadline_us, error);
    return answer != NULL;
}

static char *cdp_read_value(Driver *driver, guint64 ref, gint64 deadline_us, GError **error)
{
    g_autoptr(json_t) answer = page_run_script(
        (CdpDriver *)driver, "readValue", json_pack("[I]", (json_int_t)ref), deadline_us, error);
    return answer != NULL ? g_strdup(json_text_at(answer, "value")) : NULL;
}

const DriverOps cdp_driver_ops = {
    .name = "cdp",
    .probe = cdp_probe,
    .launch = cdp_launch,
    .quit = cdp_quit,
    .open_session = cdp_open_session,
    .close_session = cdp_close_session,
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
