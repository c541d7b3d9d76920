/* Calls to the browser, a tab and the page script, and what may cut each short. */
#include "agent/driver/cdp/browser.h"
#include "agent/driver/page_script.h"

int session_send(CdpDriver *cdp, const char *session, const char *method, json_t *params)
{
    return cdp_send(cdp->chromium->connection, session, method, params);
}

int tab_send(const Tab *tab, const char *method, json_t *params)
{
    return session_send(tab->cdp, tab->session, method, params);
}

gboolean browser_wait(CdpDriver *cdp, gint64 deadline_us, GError **error)
{
    return cdp_wait(cdp->chromium->connection, deadline_us, error);
}

json_t *browser_call(CdpDriver *cdp, const char *method, json_t *params, gint64 deadline_us,
                     GError **error)
{
    return cdp_await(cdp->chromium->connection, session_send(cdp, NULL, method, params), NULL, NULL,
                     deadline_us, error);
}

gboolean succeeded(json_t *result)
{
    json_decref(result);
    return result != NULL;
}

gboolean forgive_interruption(GError **error)
{
    if (error_is(*error, QA_ERROR_ABORTED))
        g_clear_error(error);
    return *error == NULL;
}

static const char *why_tab_is_silent(gconstpointer data)
{
    const Tab *tab = data;
    if (tab->closed || tab->crashed)
        return "the tab has closed";
    return tab_with_dialog(tab->cdp) != NULL ? "a dialog is open" : NULL;
}

static const char *why_frame_is_silent(gconstpointer data)
{
    const Frame *frame = data;
    /* The browser holds scripts back until a navigation commits. */
    if (frame->context == NULL || frame->navigation != NULL || frame->tab->top->navigation != NULL)
        return "the page is loading";
    return why_tab_is_silent(frame->tab);
}

/* Takes @problem. */
static void explain_silence(const Tab *tab, GError *problem, GError **error)
{
    if (tab->crashed) {
        g_error_free(problem);
        fail(error, QA_ERROR_UNAVAILABLE, "the page crashed, perhaps for lack of memory");
    } else {
        g_propagate_error(error, problem);
    }
}

json_t *tab_await(const Tab *tab, int id, gint64 deadline_us, GError **error)
{
    GError *problem = NULL;
    json_t *result = cdp_await(tab->cdp->chromium->connection, id, why_tab_is_silent, tab,
                               deadline_us, &problem);
    if (result == NULL)
        explain_silence(tab, problem, error);
    return result;
}

json_t *tab_call(const Tab *tab, const char *method, json_t *params, gint64 deadline_us,
                 GError **error)
{
    return tab_await(tab, tab_send(tab, method, params), deadline_us, error);
}

gboolean tab_await_input(const Tab *tab, int id, gint64 deadline_us, GError **error)
{
    g_autoptr(GError) problem = NULL;
    /* The protocol's errors here mean that the input took the page or the tab away. */
    if (succeeded(tab_await(tab, id, deadline_us, &problem)) ||
        error_is(problem, QA_ERROR_ABORTED) ||
        (tab->closed && error_is(problem, QA_ERROR_INTERNAL)))
        return TRUE;
    g_propagate_error(error, g_steal_pointer(&problem));
    return FALSE;
}

static json_t *evaluate(const Frame *frame, const char *expression, gint64 deadline_us,
                        GError **error)
{
    CdpDriver *cdp = frame->tab->cdp;
    GError *problem = NULL;
    int id = why_frame_is_silent(frame) != NULL
                 ? 0
                 : session_send(cdp, frame->session, "Runtime.evaluate",
                                json_pack("{ss ss sb}", "expression", expression, "uniqueContextId",
                                          frame->context, "awaitPromise", TRUE));
    g_autoptr(json_t) result =
        cdp_await(cdp->chromium->connection, id, why_frame_is_silent, frame, deadline_us, &problem);
    if (result == NULL) {
        /* The protocol's errors here all mean that the document was replaced. */
        if (problem->code == QA_ERROR_INTERNAL)
            problem->code = QA_ERROR_ABORTED;
        explain_silence(frame->tab, problem, error);
    } else if (json_at(result, "exceptionDetails") != NULL) {
        fail(error, QA_ERROR_INTERNAL, "the page could not be read: %s",
             json_text_at(result, "exceptionDetails.exception.description"));
        return NULL;
    }
    return g_steal_pointer(&result);
}

json_t *frame_run(const Frame *frame, const char *method, json_t *arguments, gint64 deadline_us,
                  GError **error)
{
    g_autofree char *expression = page_script_expression(method, arguments);
    g_autoptr(json_t) result = evaluate(frame, expression, deadline_us, error);
    return result != NULL ? page_script_answer(json_text_at(result, "result.value"), error) : NULL;
}

char *frame_find_object(const Frame *frame, json_int_t ref, gint64 deadline_us, GError **error)
{
    g_autofree char *expression = page_script_expression("element", json_pack("[I]", ref));
    g_autoptr(json_t) result = evaluate(frame, expression, deadline_us, error);
    if (json_at(result, "result.objectId") != NULL)
        return g_strdup(json_text_at(result, "result.objectId"));
    if (result != NULL)
        fail(error, QA_ERROR_ABORTED, "it has left the page");
    return NULL;
}
