/* The verbs that are not pointer and keyboard work. */
#include "agent/driver/page_script.h"
#include "agent/driver/web/web.h"

/* A step that leaves the page outranks the page's dialogs. */
static gboolean prepare_to_leave(Web *web, gint64 deadline_us, GError **error)
{
    Tab *blocked = tab_with_dialog(web);
    web->tab->leaving = TRUE;
    if (blocked != NULL && !tab_answer_dialog(blocked, FALSE, NULL, deadline_us, error))
        return FALSE;
    if (!frames_begin_action(web, deadline_us, error))
        return FALSE;
    web->tab->leaving = TRUE;
    return TRUE;
}

static gboolean navigate(Web *web, const char *url, gint64 deadline_us, GError **error)
{
    if (!prepare_to_leave(web, deadline_us, error))
        return FALSE;
    g_autoptr(GError) problem = NULL;
    if (web->protocol->navigate(web->tab, url, deadline_us, &problem) ||
        forgive_interruption(&problem))
        return TRUE;
    if (error_is(problem, QA_ERROR_NOT_FOUND))
        return fail(error, QA_ERROR_UNAVAILABLE,
                    "cannot open %s (%s). Check that the app is running, and the target's url", url,
                    problem->message);
    g_propagate_prefixed_error(error, g_steal_pointer(&problem), "cannot open %s: ", url);
    return FALSE;
}

static gboolean traverse(Web *web, int offset, gint64 deadline_us, GError **error)
{
    if (prepare_to_leave(web, deadline_us, error) &&
        web->protocol->traverse(web->tab, offset, deadline_us, error))
        return TRUE;
    if (!error_is(*error, QA_ERROR_NOT_FOUND))
        return FALSE;
    g_clear_error(error);
    return fail(error, QA_ERROR_INVALID, "there is no page to go %s to",
                offset < 0 ? "back" : "forward");
}

static gboolean answer_dialog(Web *web, const PbAction *action, gint64 deadline_us, GError **error)
{
    Tab *tab = tab_with_dialog(web);
    if (tab == NULL)
        return fail(error, QA_ERROR_ABORTED, "no dialog is open");
    gboolean accept = action->verb == PB_VERB_ACCEPT_DIALOG;
    if (g_str_equal(tab->dialog->kind, "beforeunload")) {
        if (accept)
            frame_expect_load(tab->top);
        else
            tab->top->loading_until = 0;
    }
    g_autofree char *text = g_strdup(*action->text != '\0' ? action->text : tab->suggested_answer);
    return tab_answer_dialog(tab, accept, text, deadline_us, error);
}

/* A handler may open a dialog or leave the page before the script answers, so the script checks
 * first and acts on a second call that is never repeated. */
static gboolean set_natively(Web *web, const PbAction *action, gint64 deadline_us, GError **error)
{
    json_t *options = json_array();
    for (gsize i = 0; i < action->n_others; i++)
        json_array_append_new(options, json_integer(LOCAL_REF(action->others[i])));
    if (!succeeded(element_run(web, action->ref, "prepareNative",
                               json_pack("[o s]", options, action->text), deadline_us, error)))
        return FALSE;
    return succeeded(
               element_run(web, action->ref, "commitNative", json_array(), deadline_us, error)) ||
           forgive_interruption(error);
}

static gboolean scroll(Web *web, const PbAction *action, gint64 deadline_us, GError **error)
{
    const char *direction = action->verb == PB_VERB_SCROLL ? action->text : "";
    if (action->ref == 0)
        return succeeded(frame_run(web->tab->top, "scroll", json_pack("[i s]", 0, direction),
                                   deadline_us, error));
    return succeeded(
        element_run(web, action->ref, "scroll", json_pack("[s]", direction), deadline_us, error));
}

static gboolean set_storage(Web *web, const PbAction *action, gint64 deadline_us, GError **error)
{
    json_t *entries = json_array();
    for (gsize i = 0; i < action->n_pairs; i++)
        json_array_append_new(entries,
                              json_pack("[s s]", action->pairs[i]->name, action->pairs[i]->value));
    return succeeded(
        frame_run(web->tab->top, "setStorageItems", json_pack("[o]", entries), deadline_us, error));
}

static gboolean save_state(Web *web, const char *name, gint64 deadline_us, GError **error)
{
    char *state = storage_save(web, deadline_us, error);
    if (state != NULL)
        g_hash_table_insert(web->saved_states, g_strdup(name), state);
    return state != NULL;
}

static gboolean restore_state(Web *web, const char *name, gint64 deadline_us, GError **error)
{
    const char *state = g_hash_table_lookup(web->saved_states, name);
    if (state == NULL)
        return fail(error, QA_ERROR_NOT_FOUND, "no browser state was saved as \"%s\"", name);
    return web->protocol->clear_cookies(web, deadline_us, error) &&
           storage_load(web, state, strlen(state), deadline_us, error);
}

static char *run_in_page(const Tab *tab, const char *code, gint64 deadline_us, GError **error)
{
    g_autoptr(json_t) answer =
        frame_run(tab->top, "runScript", json_pack("[s]", code), deadline_us, error);
    return answer != NULL ? g_strdup(json_text_at(answer, "value")) : NULL;
}

/* The script may have had effects, so no error of its own invites another try. */
static char *run_script(const Tab *tab, const char *code, gint64 deadline_us, GError **error)
{
    if (tab_with_dialog(tab->web) != NULL) {
        fail(error, QA_ERROR_ABORTED, "a dialog is open");
        return NULL;
    }
    const WebProtocol *protocol = tab->web->protocol;
    char *value = (protocol->run_script != NULL ? protocol->run_script
                                                : run_in_page)(tab, code, deadline_us, error);
    if (value != NULL || error_is(*error, QA_ERROR_INVALID))
        return value;
    if (error_is(*error, QA_ERROR_ABORTED) || error_is(*error, QA_ERROR_INTERNAL))
        (*error)->code = QA_ERROR_INVALID;
    g_prefix_error(error, "the script did not finish: ");
    return NULL;
}

/* Only the frames that a look has met are searched, since no other's elements are in a Screen. */
static char *select_elements(const Tab *tab, const char *selector, gint64 deadline_us,
                             GError **error)
{
    g_autoptr(GString) refs = g_string_new(NULL);
    for (guint i = 0; i < tab->web->frames->len; i++) {
        const Frame *frame = tab->web->frames->pdata[i];
        if (frame != tab->top && (frame->tab != tab || frame->parent == NULL))
            continue;
        g_autoptr(json_t) answer = frame_run(frame, "select", json_pack("[s]", selector),
                                             deadline_us, frame == tab->top ? error : NULL);
        if (*error != NULL)
            return NULL;
        const json_t *found = json_at(answer, "refs");
        for (gsize j = 0; j < json_array_size(found); j++) {
            guint32 local =
                (guint32)CLAMP(json_number_value(json_array_get(found, j)), 0, G_MAXUINT32);
            g_string_append_printf(refs, "%s%" G_GUINT64_FORMAT, refs->len > 0 ? " " : "",
                                   REF_IN_FRAME(frame->number, local));
        }
    }
    return g_strdup(refs->str);
}

/* Takes @json, which may be NULL. */
static char *written(json_t *json)
{
    g_autoptr(json_t) owned = json;
    return owned != NULL ? json_write(owned) : NULL;
}

static char *inspect_for_errand(Web *web, const PbAction *action, const char *argument,
                                gint64 deadline_us, GError **error)
{
    const char *what = action->text;
    if (g_str_equal(what, "cookies"))
        return written(
            json_pack("{so}", "cookies", web->protocol->read_cookies(web, deadline_us, error)));
    if (g_str_equal(what, "traffic"))
        return sent_list(web, argument,
                         action->n_arguments > 1 && g_str_equal(action->arguments[1], "test"),
                         error);
    if (g_str_equal(what, "body") && action->n_arguments > 1)
        return sent_read_body(web, argument, g_str_equal(action->arguments[1], "response"),
                              deadline_us, error);
    if (g_str_equal(what, "download"))
        return transfers_find_download(web, argument, error);
    if (g_str_equal(what, "reveal"))
        return written(
            element_run(web, action->ref, "revealPart", json_array(), deadline_us, error));
    if (g_str_equal(what, "still") || g_str_equal(what, "release"))
        return surroundings_hold_still(web, *what == 's' ? argument : NULL, deadline_us, error);
    fail(error, QA_ERROR_UNSUPPORTED, "a browser has no \"%s\" to inspect", what);
    return NULL;
}

static gboolean set_cookies(Web *web, const PbAction *action, gint64 deadline_us, GError **error)
{
    g_autoptr(json_t) whole = json_parse(action->text, strlen(action->text), NULL);
    return whole != NULL ? web->protocol->write_cookies(web, whole, deadline_us, error)
                         : storage_set_cookies(web, action, deadline_us, error);
}

static gboolean inspect(Web *web, const PbAction *action, char **answer, gint64 deadline_us,
                        GError **error)
{
    const char *argument = action->n_arguments > 0 ? action->arguments[0] : "";
    gboolean whole_test = action->n_arguments > 1 && g_str_equal(action->arguments[1], "test");
    if (g_str_equal(action->text, "cookie"))
        return storage_read_cookie(web, argument, answer, deadline_us, error);
    if (g_str_equal(action->text, "storage")) {
        g_autoptr(json_t) item = frame_run(web->tab->top, "getStorageItem",
                                           json_pack("[s]", argument), deadline_us, error);
        *answer = g_strdup(json_string_value(json_at(item, "value")));
        return item != NULL;
    }
    if (g_str_equal(action->text, "clipboard"))
        *answer = g_strdup(web->clipboard != NULL ? web->clipboard : "");
    else if (g_str_equal(action->text, "script"))
        *answer = run_script(web->tab, argument, deadline_us, error);
    else if (g_str_equal(action->text, "css"))
        *answer = select_elements(web->tab, argument, deadline_us, error);
    else if (g_str_equal(action->text, "console"))
        *answer = logs_console_lines(web, argument, whole_test, error);
    else if (g_str_equal(action->text, "network"))
        *answer = logs_network_lines(web, argument, whole_test, error);
    else
        *answer = inspect_for_errand(web, action, argument, deadline_us, error);
    return *answer != NULL;
}

/* The verbs that work on the page as it is, and so not while a dialog blocks it. */
static gboolean act_on_page(Web *web, const PbAction *action, gint64 deadline_us, GError **error)
{
    switch (action->verb) {
    case PB_VERB_SELECT:
        return set_natively(web, action, deadline_us, error);
    case PB_VERB_SCROLL:
    case PB_VERB_SCROLL_TO:
        return scroll(web, action, deadline_us, error);
    case PB_VERB_PASTE:
        return keyboard_paste(web, deadline_us, error);
    case PB_VERB_NEW_TAB:
        return tab_open(web, FALSE, deadline_us, error) != NULL &&
               navigate(web, action->text, deadline_us, error);
    case PB_VERB_SWITCH_TAB:
        return tabs_switch(web, action->number, deadline_us, error);
    case PB_VERB_SET_COOKIES:
        return set_cookies(web, action, deadline_us, error);
    case PB_VERB_EMULATE:
    case PB_VERB_SET_CLOCK:
        return surroundings_command(web, action, deadline_us, error);
    case PB_VERB_CLEAR_COOKIES:
        return web->protocol->clear_cookies(web, deadline_us, error);
    case PB_VERB_SET_STORAGE:
        return set_storage(web, action, deadline_us, error);
    case PB_VERB_SAVE_STATE:
        return save_state(web, action->text, deadline_us, error);
    case PB_VERB_RESTORE_STATE:
        return restore_state(web, action->text, deadline_us, error);
    case PB_VERB_ROUTE:
    case PB_VERB_UNROUTE:
    case PB_VERB_NETWORK:
        return requests_command(web, action, deadline_us, error);
    default:
        return fail(error, QA_ERROR_UNSUPPORTED, "a browser has no \"%s\" action",
                    enum_word(&pb_verb__descriptor, action->verb));
    }
}

/* Whether messages, requests and downloads count afresh from it. */
static gboolean is_new_action(const PbAction *action)
{
    if (action->verb == PB_VERB_SCROLL)
        return action->n_arguments == 0 || !g_str_equal(action->arguments[0], "look");
    return action->verb == PB_VERB_SELECT || action->verb == PB_VERB_SCROLL_TO ||
           action->verb == PB_VERB_PASTE || action->verb == PB_VERB_NEW_TAB ||
           action->verb == PB_VERB_EMULATE || action->verb == PB_VERB_SET_CLOCK;
}

gboolean command_perform(Web *web, const PbAction *action, char **answer, gint64 deadline_us,
                         GError **error)
{
    switch (action->verb) {
    case PB_VERB_NAVIGATE:
        return navigate(web, action->text, deadline_us, error);
    case PB_VERB_BACK:
        return traverse(web, -1, deadline_us, error);
    case PB_VERB_FORWARD:
        return traverse(web, 1, deadline_us, error);
    case PB_VERB_RELOAD:
        return traverse(web, 0, deadline_us, error);
    case PB_VERB_ACCEPT_DIALOG:
    case PB_VERB_DISMISS_DIALOG:
        return answer_dialog(web, action, deadline_us, error);
    case PB_VERB_CLOSE_TAB:
        return tabs_close_current(web, deadline_us, error);
    case PB_VERB_UPLOAD:
        return transfers_upload(web, action, deadline_us, error);
    case PB_VERB_COPY:
        replace_text(&web->clipboard, action->text);
        return TRUE;
    case PB_VERB_INSPECT:
        return inspect(web, action, answer, deadline_us, error);
    default:
        return (is_new_action(action) ? frames_begin_action : frames_require_page)(web, deadline_us,
                                                                                   error) &&
               act_on_page(web, action, deadline_us, error);
    }
}
