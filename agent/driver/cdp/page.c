#include "agent/driver/cdp/page.h"

#include "agent/driver/page_script.h"
#include "common/clock.h"

/* A requested navigation that has not begun by then was refused. */
#define NAVIGATION_START_MS 1000
/* A parsed document counts as loaded by then, even if an image never arrives. */
#define SUBRESOURCE_MS 3000

static void track_loading(Page *page, const char *method, const json_t *params)
{
    gboolean main_frame = g_str_equal(json_text_at(params, "frameId"), page->main_frame);
    if (g_str_equal(method, "Page.domContentEventFired") && page->loading_until != 0) {
        page->loading_until = deadline_in_ms(SUBRESOURCE_MS);
    } else if (main_frame && g_str_equal(method, "Page.frameRequestedNavigation") &&
               g_str_equal(json_text_at(params, "disposition"), "currentTab")) {
        page->loading_until = MAX(page->loading_until, deadline_in_ms(NAVIGATION_START_MS));
        page->navigations++;
    } else if (main_frame && g_str_equal(method, "Page.frameStartedLoading")) {
        page->loading_until = G_MAXINT64;
        page->navigations++;
    } else if (main_frame && g_str_equal(method, "Page.frameStoppedLoading")) {
        page->loading_until = 0;
    }
}

void page_handle_event(gpointer driver, const char *session, const char *method,
                       const json_t *params)
{
    CdpDriver *cdp = driver;
    Page *page = cdp->page;
    if (page == NULL || !g_str_equal(session, page->session))
        return;
    track_loading(page, method, params);
    page_log_event(cdp, method, params);
    if (g_str_equal(method, "Page.javascriptDialogOpening")) {
        message_free(page->dialog);
        page->dialog = pb_dialog_new();
        set_text(&page->dialog->kind, json_text_at(params, "type"));
        set_text(&page->dialog->message, json_text_at(params, "message"));
        cdp_interrupt(cdp->chromium->connection);
    } else if (g_str_equal(method, "Page.javascriptDialogClosed")) {
        g_clear_pointer(&page->dialog, message_free);
    } else if (g_str_equal(method, "Inspector.targetCrashed")) {
        page->crashed = TRUE;
        cdp_interrupt(cdp->chromium->connection);
    }
}

static json_t *await_reply(CdpDriver *cdp, int id, gint64 deadline_us, GError **error)
{
    GError *problem = NULL;
    json_t *result =
        cdp->page->crashed ? NULL : cdp_await(cdp->chromium->connection, id, deadline_us, &problem);
    if (result == NULL && cdp->page->crashed) {
        g_clear_error(&problem);
        fail(error, QA_ERROR_UNAVAILABLE, "the page crashed, perhaps for lack of memory");
    } else if (result == NULL) {
        g_propagate_error(error, problem);
    }
    return result;
}

json_t *page_call(CdpDriver *cdp, const char *method, json_t *params, gint64 deadline_us,
                  GError **error)
{
    int id = cdp_send(cdp->chromium->connection, cdp->page->session, method, params);
    return await_reply(cdp, id, deadline_us, error);
}

gboolean page_await_input(CdpDriver *cdp, int id, gint64 deadline_us, GError **error)
{
    g_autoptr(GError) problem = NULL;
    g_autoptr(json_t) result = await_reply(cdp, id, deadline_us, &problem);
    if (result != NULL || error_is(problem, QA_ERROR_ABORTED))
        return TRUE;
    g_propagate_error(error, g_steal_pointer(&problem));
    return FALSE;
}

json_t *page_run_script(CdpDriver *cdp, const char *method, json_t *arguments, gint64 deadline_us,
                        GError **error)
{
    g_autofree char *expression = page_script_expression(method, arguments);
    if (cdp->page->dialog != NULL) {
        fail(error, QA_ERROR_ABORTED, "a dialog is open");
        return NULL;
    }
    GError *problem = NULL;
    g_autoptr(json_t) result =
        page_call(cdp, "Runtime.evaluate",
                  json_pack("{ss sb}", "expression", expression, "awaitPromise", TRUE), deadline_us,
                  &problem);
    if (result == NULL) {
        /* The protocol's errors here all mean that the document was replaced. */
        if (problem->code == QA_ERROR_INTERNAL)
            problem->code = QA_ERROR_ABORTED;
        g_propagate_error(error, problem);
        return NULL;
    }
    if (json_at(result, "exceptionDetails") != NULL) {
        fail(error, QA_ERROR_INTERNAL, "the page could not be read: %s",
             json_text_at(result, "exceptionDetails.exception.description"));
        return NULL;
    }
    return page_script_answer(json_text_at(result, "result.value"), error);
}
