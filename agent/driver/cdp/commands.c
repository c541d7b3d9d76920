/* The verbs that are not pointer and keyboard work. */
#include "agent/driver/cdp/page.h"

static gboolean succeeded(json_t *result)
{
    json_decref(result);
    return result != NULL;
}

static gboolean navigate(CdpDriver *cdp, const char *url, gint64 deadline_us, GError **error)
{
    g_autoptr(json_t) result =
        page_call(cdp, "Page.navigate", json_pack("{ss}", "url", url), deadline_us, error);
    if (error_is(*error, QA_ERROR_ABORTED)) {
        g_clear_error(error);
        return TRUE;
    }
    if (result == NULL) {
        g_prefix_error(error, "cannot open %s: ", url);
        return FALSE;
    }
    const char *problem = json_text_at(result, "errorText");
    if (*problem == '\0' || json_flag_at(result, "isDownload") ||
        g_str_equal(problem, "net::ERR_HTTP_RESPONSE_CODE_FAILURE"))
        return TRUE;
    return fail(error, QA_ERROR_UNAVAILABLE,
                "cannot open %s (%s). Check that the app is running, and the target's url", url,
                problem);
}

static gboolean go_through_history(CdpDriver *cdp, int offset, gint64 deadline_us, GError **error)
{
    g_autoptr(json_t) history =
        page_call(cdp, "Page.getNavigationHistory", NULL, deadline_us, error);
    if (history == NULL)
        return FALSE;
    const json_t *entry = json_array_get(json_at(history, "entries"),
                                         (int)json_number_at(history, "currentIndex") + offset);
    if (entry == NULL || g_str_equal(json_text_at(entry, "url"), "about:blank"))
        return fail(error, QA_ERROR_INVALID, "there is no page to go %s to",
                    offset < 0 ? "back" : "forward");
    return succeeded(page_call(cdp, "Page.navigateToHistoryEntry",
                               json_pack("{si}", "entryId", (int)json_number_at(entry, "id")),
                               deadline_us, error));
}

static gboolean answer_dialog(CdpDriver *cdp, const PbAction *action, gint64 deadline_us,
                              GError **error)
{
    g_clear_pointer(&cdp->page->dialog, message_free);
    int id = cdp_send(cdp->chromium->connection, cdp->page->session, "Page.handleJavaScriptDialog",
                      json_pack("{sb ss}", "accept", action->verb == PB_VERB_ACCEPT_DIALOG,
                                "promptText", action->text));
    return page_await_input(cdp, id, deadline_us, error);
}

/* A handler may open a dialog or leave the page before the script answers, so the script checks
 * first and acts on a second call that is never repeated. */
static gboolean set_natively(CdpDriver *cdp, const PbAction *action, gint64 deadline_us,
                             GError **error)
{
    json_t *options = json_array();
    for (gsize i = 0; i < action->n_others; i++)
        json_array_append_new(options, json_integer((json_int_t)action->others[i]));
    json_t *arguments = json_pack("[I o s]", (json_int_t)action->ref, options, action->text);
    if (!succeeded(page_run_script(cdp, "prepareNative", arguments, deadline_us, error)))
        return FALSE;
    if (!succeeded(page_run_script(cdp, "commitNative", json_array(), deadline_us, error)) &&
        error_is(*error, QA_ERROR_ABORTED))
        g_clear_error(error);
    return *error == NULL;
}

gboolean cdp_command(Driver *driver, const PbAction *action, G_GNUC_UNUSED char **answer,
                     gint64 deadline_us, GError **error)
{
    CdpDriver *cdp = (CdpDriver *)driver;
    switch (action->verb) {
    case PB_VERB_NAVIGATE:
        return navigate(cdp, action->text, deadline_us, error);
    case PB_VERB_BACK:
        return go_through_history(cdp, -1, deadline_us, error);
    case PB_VERB_FORWARD:
        return go_through_history(cdp, 1, deadline_us, error);
    case PB_VERB_RELOAD:
        return page_await_input(
            cdp, cdp_send(cdp->chromium->connection, cdp->page->session, "Page.reload", NULL),
            deadline_us, error);
    case PB_VERB_ACCEPT_DIALOG:
    case PB_VERB_DISMISS_DIALOG:
        return answer_dialog(cdp, action, deadline_us, error);
    case PB_VERB_SELECT:
        return set_natively(cdp, action, deadline_us, error);
    case PB_VERB_SCROLL:
    case PB_VERB_SCROLL_TO:
        return succeeded(page_run_script(cdp, "scroll",
                                         json_pack("[I s]", (json_int_t)action->ref, action->text),
                                         deadline_us, error));
    default:
        return fail(error, QA_ERROR_UNSUPPORTED, "the Chromium driver has no \"%s\" action",
                    enum_word(&pb_verb__descriptor, action->verb));
    }
}
