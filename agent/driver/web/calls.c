/* Waits for the browser, a tab and the page script, and what may cut each short. */
#include "agent/driver/page_script.h"
#include "agent/driver/web/web.h"
#include "common/clock.h"

#define POLL_MS 20
#define POLL_TIMEOUT_MS 10000

gboolean web_refresh(Web *web, gint64 deadline_us, GError **error)
{
    return web->protocol->refresh == NULL || web->protocol->refresh(web, deadline_us, error);
}

gboolean web_wait(Web *web, gint64 deadline_us, GError **error)
{
    if (web->connection != NULL)
        return connection_wait(web->connection, deadline_us, error);
    if (g_cancellable_is_cancelled(web->cancellable))
        return fail(error, QA_ERROR_CANCELLED, "the run was cancelled");
    if (deadline_passed(deadline_us))
        return FALSE;
    g_usleep(CLAMP(-elapsed_ms(deadline_us), 1, POLL_MS) * 1000);
    return web_refresh(web, deadline_in_ms(POLL_TIMEOUT_MS), error);
}

json_t *web_await(Web *web, int id, gint64 deadline_us, GError **error)
{
    return connection_await(web->connection, id, NULL, NULL, deadline_us, error);
}

gboolean web_refuse(const Web *web, const char *what, GError **error)
{
    return fail(error, QA_ERROR_UNSUPPORTED, "%s cannot %s", web->protocol->title, what);
}

void replace_text(char **field, const char *text)
{
    char *copy = g_strdup(text);
    g_free(*field);
    *field = copy;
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

Tab *tab_with_dialog(const Web *web)
{
    if (web->tab != NULL && web->tab->dialog != NULL)
        return web->tab;
    for (guint i = 0; i < web->tabs->len; i++) {
        Tab *tab = web->tabs->pdata[i];
        if (tab->dialog != NULL)
            return tab;
    }
    return NULL;
}

static const char *why_tab_is_silent(gconstpointer data)
{
    const Tab *tab = data;
    if (tab->closed || tab->crashed)
        return "the tab has closed";
    return tab_with_dialog(tab->web) != NULL ? "a dialog is open" : NULL;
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
    json_t *result =
        connection_await(tab->web->connection, id, why_tab_is_silent, tab, deadline_us, &problem);
    if (result == NULL)
        explain_silence(tab, problem, error);
    return result;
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

json_t *frame_await(const Frame *frame, int id, gint64 deadline_us, GError **error)
{
    GError *problem = NULL;
    json_t *result = connection_await(frame->tab->web->connection, id, why_frame_is_silent, frame,
                                      deadline_us, &problem);
    if (result != NULL)
        return result;
    /* The protocol's errors here all mean that the document was replaced. */
    if (problem->code == QA_ERROR_INTERNAL)
        problem->code = QA_ERROR_ABORTED;
    explain_silence(frame->tab, problem, error);
    return NULL;
}

static gboolean check_listening(const Frame *frame, GError **error)
{
    const char *reason = why_frame_is_silent(frame);
    if (reason != NULL)
        explain_silence(frame->tab, g_error_new_literal(QA_ERROR, QA_ERROR_ABORTED, reason), error);
    return reason == NULL;
}

json_t *frame_run(const Frame *frame, const char *method, json_t *arguments, gint64 deadline_us,
                  GError **error)
{
    g_autofree char *expression = page_script_expression(method, arguments);
    if (!check_listening(frame, error))
        return NULL;
    g_autofree char *text =
        frame->tab->web->protocol->evaluate(frame, expression, deadline_us, error);
    return text != NULL ? page_script_answer(text, error) : NULL;
}

json_t *frame_find_element(const Frame *frame, json_int_t ref, gint64 deadline_us, GError **error)
{
    g_autofree char *expression = page_script_expression("element", json_pack("[I]", ref));
    if (!check_listening(frame, error))
        return NULL;
    GError *problem = NULL;
    json_t *element =
        frame->tab->web->protocol->find_element(frame, expression, deadline_us, &problem);
    if (problem != NULL)
        g_propagate_error(error, problem);
    else if (element == NULL)
        fail(error, QA_ERROR_ABORTED, "it has left the page");
    return element;
}
