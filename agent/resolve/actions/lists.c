#include "agent/resolve/actions/lists.h"

#include "agent/resolve/actions/widgets.h"
#include "agent/resolve/english/boundaries.h"
#include "agent/resolve/english/text.h"
#include "agent/resolve/page/find.h"

enum {
    STAGE_CLOSED,
    STAGE_OPENED,
    STAGE_PICKED
};

static gboolean takes_several(const View *view, int list)
{
    const PbNode *element = view_node(view, list);
    return pairs_find(element->attributes, element->n_attributes, "multiple") != NULL;
}

static Move next_native(Intent *intent, Context *context)
{
    const View *view = context->view;
    const PbAction *action = intent->actions->pdata[0];
    if (intent->stage == 0)
        return move_act(intent, message_copy(action), 1);
    for (gsize i = 0; i < action->n_others; i++) {
        int option = view_find_ref(view, action->others[i]);
        if (option != NO_NODE && view_node(view, option)->selected != PB_TOGGLE_ON)
            return move_wait(PB_CAUSE_ACTION,
                             "\"%s\" was chosen in the %s, but did not stay chosen.",
                             view_node(view, option)->name, intent->target);
    }
    return MOVE_IS_DONE;
}

/* Takes @action. */
static Intent *select_natively(const View *view, int list, PbAction *action, const char *value)
{
    Intent *intent = intent_new(next_native, view, list, "choose \"%s\"", value);
    intent->actions = g_ptr_array_new_with_free_func(message_free);
    intent_add_action(intent, action);
    return intent;
}

static gboolean add_option(Context *context, int list, const char *value, PbAction *action)
{
    const View *view = context->view;
    g_auto(Label) label = label_from_text(value, TRUE);
    g_autoptr(GArray) options = matches_new();
    for (int at = list + 1; at < view_end(view, list); at++) {
        int score = view_has_role(view, at, "option") ? label_score(view, at, &label, FALSE) : 0;
        if (score == 0 && view_has_role(view, at, "option") &&
            text_has_part(view_node(view, at)->name, value))
            score = 1;
        if (score > 0)
            matches_add(options, view, at, score);
    }
    matches_keep_best(view, options);
    if (options->len == 1)
        APPEND(action, others, view_node(view, g_array_index(options, Match, 0).node)->ref);
    return options->len == 1;
}

static void report_options(Context *context, int list, const char *value)
{
    const View *view = context->view;
    g_autoptr(GString) offered = g_string_new(NULL);
    for (int at = list + 1; at < view_end(view, list) && offered->len < 300; at++)
        if (view_has_role(view, at, "option"))
            g_string_append_printf(offered, "%s\"%s\"", offered->len > 0 ? ", " : "",
                                   view_node(view, at)->name);
    g_autofree char *target = view_describe(view, list);
    context_miss(context, NEAR_TARGET, PB_CAUSE_ACTION,
                 "The %s has no single option \"%s\". It has %s.", target, value,
                 offered->len > 0 ? offered->str : "none");
}

Intent *list_set_native(Context *context, int list, const char *value)
{
    const View *view = context->view;
    g_autoptr(PbAction) action = action_new(PB_VERB_SELECT, view, list, NULL);
    gboolean found = add_option(context, list, value, action);
    if (!found && takes_several(view, list)) {
        g_autoptr(GArray) tokens = tokens_of(value);
        g_autoptr(GArray) parts = span_split_list(span_of(tokens));
        found = parts->len > 1;
        for (guint i = 0; found && i < parts->len; i++) {
            g_autofree char *part = span_text(g_array_index(parts, Span, i));
            found = add_option(context, list, part, action);
        }
    }
    if (found)
        return select_natively(view, list, g_steal_pointer(&action), value);
    report_options(context, list, value);
    return NULL;
}

Intent *list_change_native(Context *context, int option, gboolean chosen)
{
    const View *view = context->view;
    int list = view_parent(view, option);
    if (list == NO_NODE || (!chosen && !takes_several(view, list)))
        return NULL;
    PbAction *action = action_new(PB_VERB_SELECT, view, list, NULL);
    for (int at = list + 1; at < view_end(view, list); at++)
        if (at == option
                ? chosen
                : takes_several(view, list) && view_node(view, at)->selected == PB_TOGGLE_ON)
            APPEND(action, others, view_node(view, at)->ref);
    return select_natively(view, list, action, view_node(view, option)->name);
}

static void note_what_is_there(Intent *intent, const View *view)
{
    g_clear_pointer(&intent->earlier, g_hash_table_unref);
    intent->earlier = g_hash_table_new(NULL, NULL);
    for (int node = 0; node < view->count; node++)
        if (!view_node(view, node)->transparent)
            g_hash_table_add(intent->earlier, GSIZE_TO_POINTER(view_node(view, node)->ref));
}

/* Whether @node came with the opening, or is in a list that the opener owns. */
static gboolean is_offered(const Intent *intent, const View *view, int opener, int node)
{
    if (view_node(view, node)->offered || view_node(view, node)->transparent || node == opener)
        return FALSE;
    int owned =
        opener != NO_NODE ? view_find_ref(view, view_node(view, opener)->controls) : NO_NODE;
    if (view_contains(view, owned, node) ||
        (view_contains(view, opener, node) && view_closest(view, node, "option") != NO_NODE))
        return TRUE;
    return intent->stage > STAGE_CLOSED &&
           !g_hash_table_contains(intent->earlier, GSIZE_TO_POINTER(view_node(view, node)->ref));
}

static int find_offered(const Intent *intent, const View *view, int opener, const char *text)
{
    g_auto(Label) label = label_from_text(text, TRUE);
    g_autoptr(GArray) matches = matches_new();
    for (int node = 0; node < view->count; node++) {
        int score =
            is_offered(intent, view, opener, node) ? label_score(view, node, &label, FALSE) : 0;
        int pressed = score > 0 ? view_pressed_by(view, node) : NO_NODE;
        gboolean own = pressed != NO_NODE && view_is_control(view, pressed) &&
                       is_offered(intent, view, opener, pressed);
        /* A suggestion may stress the typed part, which is then no suggestion by itself. */
        if (own && pressed != node && !view_node(view, node)->block &&
            label_score(view, pressed, &label, FALSE) == 0 &&
            !view_node(view, view_parent(view, node))->block)
            continue;
        if (score > 0)
            matches_add(matches, view, own ? pressed : node, score + (own ? 10 : 0));
    }
    matches_keep_best(view, matches);
    if (matches->len != 1)
        return NO_NODE;
    /* The innermost element with that text, since a wrapper may be mostly empty space. */
    int found = g_array_index(matches, Match, 0).node;
    while (!view_is_control(view, found) && found + 1 < view_end(view, found) &&
           view_text_length(view, found + 1) == view_text_length(view, found) &&
           !view_has_role(view, found + 1, "text"))
        found++;
    return found;
}

static gboolean shows_choice(const View *view, int opener, const char *value)
{
    g_autofree char *wanted = text_key(value, -1);
    g_autofree char *held = widget_value(view, opener);
    g_autofree char *key = text_key(held, -1);
    /* Some show the choice as a chip beside their empty field. */
    for (int at = opener, depth = 0; *key == '\0' && at != NO_NODE && depth < 4;
         at = view_parent(view, at), depth++) {
        g_autofree char *around = view_text(view, at);
        g_free(key);
        key = text_key(around, -1);
    }
    return text_find_words(key, wanted) != NULL;
}

static Move confirm_choice(const Intent *intent, const View *view, int opener)
{
    int option = view_find_ref(view, intent->picked);
    gboolean is_menu = opener != NO_NODE && !view_is_field(view, opener) &&
                       !g_str_equal(view_attribute(view, opener, "aria-haspopup"), "listbox") &&
                       !view_has_hint(view, opener, "select");
    gboolean marked = option != NO_NODE && (view_checked(view, option) == PB_TOGGLE_ON ||
                                            view_selected(view, option) == PB_TOGGLE_ON);
    if (opener == NO_NODE || marked || shows_choice(view, opener, intent->value) ||
        (is_menu && option == NO_NODE))
        return MOVE_IS_DONE;
    return move_wait(PB_CAUSE_ACTION, "\"%s\" was picked, but the %s does not show it.",
                     intent->value, intent->target);
}

static Move next_custom(Intent *intent, Context *context)
{
    const View *view = context->view;
    int opener = view_find_ref(view, intent->ref);
    if (intent->stage == STAGE_PICKED)
        return confirm_choice(intent, view, opener);
    int option = find_offered(intent, view, opener, intent->value);
    if (option != NO_NODE) {
        intent->picked = view_node(view, option)->ref;
        return move_act(intent, action_new(PB_VERB_CLICK, view, option, NULL), STAGE_PICKED);
    }
    if (intent->stage == STAGE_OPENED)
        return move_wait(PB_CAUSE_ACTION, "The %s offers no single \"%s\".", intent->target,
                         intent->value);
    note_what_is_there(intent, view);
    gboolean typed = view_node(view, opener)->editable;
    return move_act(intent,
                    action_new(typed ? PB_VERB_FILL : PB_VERB_CLICK, view, opener,
                               typed ? intent->value : NULL),
                    STAGE_OPENED);
}

Intent *list_set_custom(Context *context, int opener, const char *value)
{
    Intent *intent = intent_new(next_custom, context->view, opener, "open, and pick \"%s\"", value);
    intent->value = g_strdup(value);
    return intent;
}

static Move next_suggestion(Intent *intent, Context *context)
{
    const View *view = context->view;
    int field = view_find_ref(view, intent->ref);
    if (intent->stage == STAGE_CLOSED) {
        note_what_is_there(intent, view);
        return move_act(intent, action_new(PB_VERB_FILL, view, field, intent->parts[0]),
                        STAGE_OPENED);
    }
    if (intent->stage == STAGE_PICKED)
        return confirm_choice(intent, view, field);
    g_autofree char *start = text_fold(intent->parts[0], -1),
                    *end = text_fold(intent->parts[1], -1);
    for (int node = 0; node < view->count; node++) {
        if (!view_has_role(view, node, "option|listitem|menuitem") ||
            !is_offered(intent, view, field, node))
            continue;
        g_autofree char *text = view_text(view, node);
        g_autofree char *folded = text_fold(text, -1);
        if (g_str_has_prefix(folded, start) && g_str_has_suffix(folded, end)) {
            g_free(intent->value);
            intent->value = g_steal_pointer(&text);
            return move_act(intent, action_new(PB_VERB_CLICK, view, node, NULL), STAGE_PICKED);
        }
    }
    return move_wait(PB_CAUSE_ACTION, "The %s suggests nothing that fits.", intent->target);
}

Intent *widget_suggest(Context *context, int node, const char *start, const char *end)
{
    Intent *intent = intent_new(next_suggestion, context->view, node,
                                "type \"%s\", and pick a suggestion", start);
    intent->parts = g_strdupv((char *[]){(char *)start, (char *)end, NULL});
    return intent;
}

/* A submenu opens on hover or on a press. Hovering is harmless, so it comes first.
 * Stage 2N is before label N, and 2N + 1 after hovering over it. */
static Move next_on_path(Intent *intent, Context *context)
{
    const View *view = context->view;
    int count = (int)g_strv_length(intent->parts), index = intent->stage / 2;
    if (index >= count)
        return MOVE_IS_DONE;
    int current = view_find_ref(view, intent->stage == 0 ? intent->ref : intent->picked);
    int next = intent->stage == 0
                   ? current
                   : find_offered(intent, view, current, intent->parts[index + intent->stage % 2]);
    if (next == NO_NODE && intent->stage % 2 == 1 && current != NO_NODE)
        return move_act(intent, action_new(PB_VERB_CLICK, view, current, NULL), intent->stage + 1);
    if (next == NO_NODE)
        return move_wait(PB_CAUSE_ACTION, "The menu offers no single \"%s\".",
                         intent->parts[index + intent->stage % 2]);
    index += intent->stage % 2;
    if (index + 1 == count)
        return move_act(intent, action_new(PB_VERB_CLICK, view, next, NULL), 2 * count);
    if (intent->stage == 0)
        note_what_is_there(intent, view);
    /* The pointer may already be holding the submenu open. */
    int entry = view_closest(view, next, "listitem|menuitem");
    for (int at = next + 1; at < view_end(view, entry != NO_NODE ? entry : next); at++)
        g_hash_table_remove(intent->earlier, GSIZE_TO_POINTER(view_node(view, at)->ref));
    intent->picked = view_node(view, next)->ref;
    return move_act(intent, action_new(PB_VERB_HOVER, view, next, NULL), 2 * index + 1);
}

Intent *widget_follow_path(Context *context, int node, GStrv labels)
{
    g_autofree char *path = g_strjoinv(" > ", labels);
    Intent *intent = intent_new(next_on_path, context->view, node, "follow the menu %s", path);
    intent->parts = labels;
    return intent;
}
