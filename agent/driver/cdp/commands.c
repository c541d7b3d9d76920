/* The verbs that are not pointer and keyboard work. */
#include "agent/driver/cdp/browser.h"
#include "agent/driver/page_script.h"

/* A step that leaves the page outranks the page's dialogs. */
static gboolean prepare_to_leave(CdpDriver *cdp, gint64 deadline_us, GError **error)
{
    Tab *blocked = tab_with_dialog(cdp);
    if (blocked != NULL &&
        !tab_await_input(blocked, tab_answer_dialog(blocked, FALSE, NULL), deadline_us, error))
        return FALSE;
    if (!frames_begin_action(cdp, deadline_us, error))
        return FALSE;
    cdp->tab->leaving = TRUE;
    return TRUE;
}

static gboolean navigate(CdpDriver *cdp, const char *url, gint64 deadline_us, GError **error)
{
    if (!prepare_to_leave(cdp, deadline_us, error))
        return FALSE;
    g_autoptr(json_t) result =
        tab_call(cdp->tab, "Page.navigate", json_pack("{ss}", "url", url), deadline_us, error);
    if (result == NULL) {
        g_prefix_error(error, "cannot open %s: ", url);
        return forgive_interruption(error);
    }
    const char *problem = json_text_at(result, "errorText");
    if (*problem == '\0' || json_flag_at(result, "isDownload") ||
        g_str_equal(problem, "net::ERR_HTTP_RESPONSE_CODE_FAILURE"))
        return TRUE;
    return fail(error, QA_ERROR_UNAVAILABLE,
                "cannot open %s (%s). Check that the app is running, and the target's url", url,
                problem);
}

/* Takes @params. The reply comes before the load has begun. */
static gboolean start_load(CdpDriver *cdp, const char *method, json_t *params, gint64 deadline_us,
                           GError **error)
{
    g_autoptr(json_t) owned = params;
    if (!prepare_to_leave(cdp, deadline_us, error))
        return FALSE;
    frame_expect_load(cdp->tab->top);
    return tab_await_input(cdp->tab, tab_send(cdp->tab, method, g_steal_pointer(&owned)),
                           deadline_us, error);
}

static gboolean go_through_history(CdpDriver *cdp, int offset, gint64 deadline_us, GError **error)
{
    if (!prepare_to_leave(cdp, deadline_us, error))
        return FALSE;
    g_autoptr(json_t) history =
        tab_call(cdp->tab, "Page.getNavigationHistory", NULL, deadline_us, error);
    if (history == NULL)
        return FALSE;
    const json_t *entry = json_array_get(json_at(history, "entries"),
                                         (int)json_number_at(history, "currentIndex") + offset);
    if (entry == NULL || g_str_equal(json_text_at(entry, "url"), "about:blank"))
        return fail(error, QA_ERROR_INVALID, "there is no page to go %s to",
                    offset < 0 ? "back" : "forward");
    return start_load(cdp, "Page.navigateToHistoryEntry",
                      json_pack("{si}", "entryId", (int)json_number_at(entry, "id")), deadline_us,
                      error);
}

static gboolean answer_dialog(CdpDriver *cdp, const PbAction *action, gint64 deadline_us,
                              GError **error)
{
    Tab *tab = tab_with_dialog(cdp);
    if (tab == NULL)
        return fail(error, QA_ERROR_ABORTED, "no dialog is open");
    gboolean accept = action->verb == PB_VERB_ACCEPT_DIALOG;
    if (g_str_equal(tab->dialog->kind, "beforeunload")) {
        if (accept)
            frame_expect_load(tab->top);
        else
            tab->top->loading_until = 0;
    }
    int id = tab_answer_dialog(tab, accept,
                               *action->text != '\0' ? action->text : tab->suggested_answer);
    return tab_await_input(tab, id, deadline_us, error);
}

/* A handler may open a dialog or leave the page before the script answers, so the script checks
 * first and acts on a second call that is never repeated. */
static gboolean set_natively(CdpDriver *cdp, const PbAction *action, gint64 deadline_us,
                             GError **error)
{
    json_t *options = json_array();
    for (gsize i = 0; i < action->n_others; i++)
        json_array_append_new(options, json_integer(LOCAL_REF(action->others[i])));
    if (!succeeded(element_run(cdp, action->ref, "prepareNative",
                               json_pack("[o s]", options, action->text), deadline_us, error)))
        return FALSE;
    return succeeded(
               element_run(cdp, action->ref, "commitNative", json_array(), deadline_us, error)) ||
           forgive_interruption(error);
}

static gboolean scroll(CdpDriver *cdp, const PbAction *action, gint64 deadline_us, GError **error)
{
    const char *direction = action->verb == PB_VERB_SCROLL ? action->text : "";
    if (action->ref == 0)
        return succeeded(frame_run(cdp->tab->top, "scroll", json_pack("[i s]", 0, direction),
                                   deadline_us, error));
    return succeeded(
        element_run(cdp, action->ref, "scroll", json_pack("[s]", direction), deadline_us, error));
}

static gboolean set_storage(CdpDriver *cdp, const PbAction *action, gint64 deadline_us,
                            GError **error)
{
    json_t *entries = json_array();
    for (gsize i = 0; i < action->n_pairs; i++)
        json_array_append_new(entries,
                              json_pack("[s s]", action->pairs[i]->name, action->pairs[i]->value));
    return succeeded(
        frame_run(cdp->tab->top, "setStorageItems", json_pack("[o]", entries), deadline_us, error));
}

static gboolean save_state(CdpDriver *cdp, const char *name, gint64 deadline_us, GError **error)
{
    char *state = storage_save(cdp, deadline_us, error);
    if (state != NULL)
        g_hash_table_insert(cdp->saved_states, g_strdup(name), state);
    return state != NULL;
}

static gboolean restore_state(CdpDriver *cdp, const char *name, gint64 deadline_us, GError **error)
{
    const char *state = g_hash_table_lookup(cdp->saved_states, name);
    if (state == NULL)
        return fail(error, QA_ERROR_NOT_FOUND, "no browser state was saved as \"%s\"", name);
    return storage_load(cdp, state, strlen(state), deadline_us, error);
}

/* The script may have had effects, so no error of its own invites another try. */
static char *run_script(const Tab *tab, const char *code, gint64 deadline_us, GError **error)
{
    if (tab_with_dialog(tab->cdp) != NULL) {
        fail(error, QA_ERROR_ABORTED, "a dialog is open");
        return NULL;
    }
    /* A block keeps its declarations to itself, and REPL mode allows "await". */
    g_autofree char *block =
        g_strdup_printf(*code == '{' && g_str_has_suffix(code, "}") ? "(%s\n)" : "{%s\n}", code);
    g_autoptr(json_t) result =
        tab_call(tab, "Runtime.evaluate",
                 json_pack("{ss sb}", "expression", block, "replMode", TRUE), deadline_us, error);
    if (json_at(result, "result.objectId") != NULL && json_at(result, "exceptionDetails") == NULL) {
        g_autoptr(json_t) object = g_steal_pointer(&result);
        result = tab_call(
            tab, "Runtime.callFunctionOn",
            json_pack("{ss sO sb}", "functionDeclaration",
                      "async function () { const value = await this;"
                      " return typeof value === 'string' ? value : JSON.stringify(value); }",
                      "objectId", json_at(object, "result.objectId"), "awaitPromise", TRUE),
            deadline_us, error);
    }
    if (result == NULL) {
        if (error_is(*error, QA_ERROR_ABORTED) || error_is(*error, QA_ERROR_INTERNAL))
            (*error)->code = QA_ERROR_INVALID;
        g_prefix_error(error, "the script did not finish: ");
        return NULL;
    }
    gboolean threw = json_at(result, "exceptionDetails") != NULL;
    const json_t *object = json_at(result, threw ? "exceptionDetails.exception" : "result");
    const json_t *value = json_at(object, "value");
    const json_t *written = json_is_string(value) ? value : json_at(object, "description");
    g_autofree char *text = written != NULL ? g_strdup(json_string_value(written))
                            : value != NULL ? json_write(value)
                                            : g_strdup("undefined");
    if (!threw)
        return g_steal_pointer(&text);
    fail(error, QA_ERROR_INVALID, "the script threw %.*s", (int)strcspn(text, "\n"), text);
    return NULL;
}

static gboolean inspect(CdpDriver *cdp, const PbAction *action, char **answer, gint64 deadline_us,
                        GError **error)
{
    const char *argument = action->n_arguments > 0 ? action->arguments[0] : "";
    if (g_str_equal(action->text, "cookie"))
        return storage_read_cookie(cdp, argument, answer, deadline_us, error);
    if (g_str_equal(action->text, "storage")) {
        g_autoptr(json_t) item = frame_run(cdp->tab->top, "getStorageItem",
                                           json_pack("[s]", argument), deadline_us, error);
        *answer = g_strdup(json_string_value(json_at(item, "value")));
        return item != NULL;
    }
    if (g_str_equal(action->text, "clipboard"))
        *answer = g_strdup(cdp->clipboard != NULL ? cdp->clipboard : "");
    else if (g_str_equal(action->text, "script"))
        *answer = run_script(cdp->tab, argument, deadline_us, error);
    else if (g_str_equal(action->text, "console"))
        *answer = logs_console_lines(cdp, argument, error);
    else if (g_str_equal(action->text, "network"))
        *answer = logs_network_lines(cdp, argument, error);
    else
        fail(error, QA_ERROR_UNSUPPORTED, "a browser has no \"%s\" to inspect", action->text);
    return *answer != NULL;
}

/* The verbs that work on the page as it is, and so not while a dialog blocks it. */
static gboolean act_on_page(CdpDriver *cdp, const PbAction *action, gint64 deadline_us,
                            GError **error)
{
    switch (action->verb) {
    case PB_VERB_SELECT:
        return set_natively(cdp, action, deadline_us, error);
    case PB_VERB_SCROLL:
    case PB_VERB_SCROLL_TO:
        return scroll(cdp, action, deadline_us, error);
    case PB_VERB_PASTE:
        return input_paste(cdp, deadline_us, error);
    case PB_VERB_NEW_TAB:
        return tab_open(cdp, FALSE, deadline_us, error) != NULL &&
               navigate(cdp, action->text, deadline_us, error);
    case PB_VERB_SWITCH_TAB:
        return tabs_switch(cdp, action->number, deadline_us, error);
    case PB_VERB_SET_COOKIES:
        return storage_set_cookies(cdp, action, deadline_us, error);
    case PB_VERB_CLEAR_COOKIES:
        return storage_clear_cookies(cdp, deadline_us, error);
    case PB_VERB_SET_STORAGE:
        return set_storage(cdp, action, deadline_us, error);
    case PB_VERB_SAVE_STATE:
        return save_state(cdp, action->text, deadline_us, error);
    case PB_VERB_RESTORE_STATE:
        return restore_state(cdp, action->text, deadline_us, error);
    case PB_VERB_ROUTE:
    case PB_VERB_UNROUTE:
    case PB_VERB_NETWORK:
        return network_command(cdp, action, deadline_us, error);
    default:
        return fail(error, QA_ERROR_UNSUPPORTED, "the Chromium driver has no \"%s\" action",
                    enum_word(&pb_verb__descriptor, action->verb));
    }
}

gboolean command_perform(CdpDriver *cdp, const PbAction *action, char **answer, gint64 deadline_us,
                         GError **error)
{
    switch (action->verb) {
    case PB_VERB_NAVIGATE:
        return navigate(cdp, action->text, deadline_us, error);
    case PB_VERB_BACK:
        return go_through_history(cdp, -1, deadline_us, error);
    case PB_VERB_FORWARD:
        return go_through_history(cdp, 1, deadline_us, error);
    case PB_VERB_RELOAD:
        return start_load(cdp, "Page.reload", NULL, deadline_us, error);
    case PB_VERB_ACCEPT_DIALOG:
    case PB_VERB_DISMISS_DIALOG:
        return answer_dialog(cdp, action, deadline_us, error);
    case PB_VERB_CLOSE_TAB:
        return tabs_close_current(cdp, deadline_us, error);
    case PB_VERB_UPLOAD:
        return transfers_upload(cdp, action, deadline_us, error);
    case PB_VERB_COPY:
        g_free(cdp->clipboard);
        cdp->clipboard = g_strdup(action->text);
        return TRUE;
    case PB_VERB_INSPECT:
        return inspect(cdp, action, answer, deadline_us, error);
    default:
        return frames_begin_action(cdp, deadline_us, error) &&
               act_on_page(cdp, action, deadline_us, error);
    }
}
