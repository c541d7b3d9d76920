/* A list that has to be opened: open, look, pick, and read back. */
#include "agent/resolve/ground/tasks/binding.h"
#include "agent/resolve/plan/widgets.h"
#include "agent/resolve/text/text.h"

#define OFFERS (KIND_OPTION | KIND_MENU_ITEM | KIND_TREE_ITEM)
#define MAX_SCROLLS 60
#define MOST_CHIPS 40

enum {
    CLOSED,
    OPENED,
    TYPED,
    PICKED,
    REMOVED
};

static gboolean is_offered(const Intent *intent, const Outline *outline, const Thing *opener,
                           int node)
{
    const View *view = outline->view;
    if (view_node(view, node)->offered || view_node(view, node)->transparent ||
        (opener != NULL && node == opener->node))
        return FALSE;
    int owned =
        opener != NULL ? view_find_ref(view, view_node(view, opener->handle)->controls) : NO_NODE;
    gboolean is_open = opener != NULL && thing_state(outline, opener, STATE_EXPANDED) == TRUTH_TRUE;
    return view_contains(view, owned, node) || intent_finds_new(intent, view, node) ||
           ((is_open || opener == NULL || intent->stage == TYPED) &&
            outline_around(outline, node, KIND_POPUP) != NULL) ||
           (opener != NULL && view_contains(view, opener->from, node) &&
            outline_around(outline, node, OFFERS) != NULL);
}

/* Returns: (transfer full): options if the list marks any, else whatever lines have come. */
static GPtrArray *find_offers(const Intent *intent, Outline *outline, const Thing *opener)
{
    const View *view = outline->view;
    GPtrArray *offers = g_ptr_array_new();
    for (int pass = 0; pass < 2 && offers->len == 0; pass++) {
        for (guint i = 0; i < outline->lines->len; i++) {
            const Line *line = &g_array_index(outline->lines, Line, i);
            Thing *around =
                outline_around(outline, line->first, pass == 0 ? OFFERS : BUTTONS | KINDS_TICKED);
            gboolean is_own = opener != NULL && thing_holds_node(outline, opener, line->first) &&
                              (around == NULL || around == opener || !thing_is(around, OFFERS));
            if ((pass == 0 && around == NULL) || is_own ||
                !is_offered(intent, outline, opener, line->first) ||
                outline_around(outline, line->first, KIND_MESSAGE) != NULL)
                continue;
            Thing *offer = around != NULL && around != opener &&
                                   (pass == 0 || view_is_control(view, around->node))
                               ? around
                               : outline_line(outline, line);
            if (offers->len == 0 || offers->pdata[offers->len - 1] != offer)
                g_ptr_array_add(offers, offer);
        }
    }
    return offers;
}

static gboolean holds(const Outline *outline, const Thing *field, const char *value)
{
    g_autofree char *held = thing_value(outline, field), *key = text_key(held, -1),
                    *wanted = text_key(value, -1);
    return text_find_words(key, wanted) != NULL;
}

static gboolean holds_whole(const Outline *outline, const Thing *field, const char *value)
{
    g_autoptr(GPtrArray) values = thing_values(outline, field);
    /* What was only typed is not yet chosen. */
    for (guint i = 0; i < values->len && *view_node(outline->view, field->handle)->value == '\0';
         i++) {
        g_auto(GStrv) parts = g_strsplit(values->pdata[i], ", ", -1);
        for (char **part = parts; *part != NULL; part++)
            if (text_is_value(*part, value) || text_is_value(values->pdata[i], value))
                return TRUE;
    }
    return FALSE;
}

/* Some lists show their choice elsewhere on the page. */
static gboolean is_echoed(Finder *finder, const char *value)
{
    Choice texts =
        choose(finder, ground_label(finder, finder_words(finder, value, TRUE)), (Want){KIND_TEXT});
    for (guint i = 0; i < texts.matches->len; i++) {
        g_autofree char *text = thing_text(finder->outline, choice_thing(&texts, i));
        if (!memory_had_before(finder->memory, text) &&
            outline_around(finder->outline, choice_thing(&texts, i)->node,
                           KIND_MESSAGE | KIND_POPUP) == NULL)
            return TRUE;
    }
    return FALSE;
}

static Move confirm(Intent *intent, Finder *finder, const Thing *opener)
{
    const Outline *outline = finder->outline;
    const Thing *picked = outline_by_ref(outline, intent->other);
    const char *value = intent->values->pdata[intent->values->len - 1];
    gboolean is_menu = !thing_is(opener, KINDS_VALUED),
             removes = g_str_equal(intent->option, "remove");
    gboolean is_marked =
        picked != NULL && thing_state(outline, picked, STATE_SELECTED) == TRUTH_TRUE;
    intent->leaves_open = TRUE;
    if (opener == NULL || is_menu ||
        (removes ? !holds_whole(outline, opener, value)
                 : is_marked || holds(outline, opener, value) || is_echoed(finder, value)))
        return MOVE_IS_DONE;
    return move_wait(PB_CAUSE_ACTION, "\"%s\" was picked, but the %s does not show the change.",
                     value, intent->target);
}

/* "Europe / Spain" is a path through a cascader, and "Oak and Ash" two choices. */
static gboolean split_value(Intent *intent, Finder *finder, const GPtrArray *offers)
{
    g_auto(GStrv) parts = g_regex_split_simple("\\s*(?:/|->|>|→|›)\\s*|,? and |,? then |, ",
                                               intent_value(intent), 0, 0);
    if (g_strv_length(parts) < 2 || choice_named(finder, offers, parts[0]) == NULL)
        return FALSE;
    g_ptr_array_remove_index(intent->values, intent->done);
    for (guint i = 0; parts[i] != NULL; i++)
        g_ptr_array_insert(intent->values, (int)(intent->done + i), g_strdup(parts[i]));
    return TRUE;
}

static Move look_further(Intent *intent, Finder *finder, Thing *opener, const GPtrArray *offers)
{
    Outline *outline = finder->outline;
    const View *view = outline->view;
    if (intent->stage != TYPED && opener != NULL && view_node(view, opener->handle)->editable)
        return move_act(
            intent, action_at_handle(PB_VERB_FILL, outline, opener, intent_value(intent)), TYPED);
    int scroller = offers->len > 0 ? ((Thing *)offers->pdata[0])->node : 0;
    for (int depth = 0; scroller > 0 && !view_node(view, scroller)->more_below; depth++)
        scroller = depth < 6 ? view_parent(view, scroller) : 0;
    if (scroller > 1 && intent->tries++ < MAX_SCROLLS)
        return move_act(
            intent, action_new(PB_VERB_SCROLL, outline, outline_text(outline, scroller), "down"),
            intent->stage);
    /* A field that only suggests may keep what is typed. */
    if (intent->stage == TYPED && offers->len == 0 && opener != NULL &&
        opener->from == opener->handle && *view->screen->pending == '\0' &&
        *view->screen->expecting == '\0' &&
        !view_has_attribute(view, opener->handle, "aria-expanded"))
        return MOVE_IS_DONE;
    g_autofree char *offered = choices_in_words(offers);
    return move_wait(PB_CAUSE_ACTION, "The %s offers no single \"%s\". It has %s.", intent->target,
                     intent_value(intent), offered);
}

/* Returns: (nullable): the cross on the chip that shows @value. */
static Thing *cross_of(Outline *outline, const Thing *field, const char *value)
{
    for (int at = field->from; at < field->to; at++) {
        g_autofree char *text =
            view_is_run(outline->view, at) ? view_text(outline->view, at) : NULL;
        int chip =
            text != NULL && text_is_value(text, value) ? view_unit(outline->view, at) : NO_NODE;
        if (chip != NO_NODE && chip == at)
            chip = view_parent(outline->view, at);
        for (int inner = at; chip != NO_NODE && inner < view_end(outline->view, chip); inner++)
            if (thing_is(outline->at[inner], KIND_ICON))
                return outline->at[inner];
    }
    return NULL;
}

/* The middle of a field with chips may be a chip's cross. Its own arrow or its input is safer. */
static const Thing *opening_point(Outline *outline, const Thing *opener)
{
    const View *view = outline->view;
    if (opener->node == opener->handle || view_runs(view, opener->from) == 0)
        return opener;
    for (int at = opener->from; at < opener->to; at++)
        if (view_is_run(view, at) && outline_around(outline, at, KIND_BADGE) != NULL)
            return outline_text(outline, at);
    return opener;
}

static Move next_dropdown(Intent *intent, Finder *finder)
{
    Outline *outline = finder->outline;
    Thing *opener = intent_thing(intent, finder);
    gboolean removes = g_str_equal(intent->option, "remove");
    if (intent->stage >= PICKED) {
        if (intent->done + 1 >= intent->values->len)
            return confirm(intent, finder, opener);
        intent->done++;
        intent->stage =
            opener != NULL && thing_state(outline, opener, STATE_EXPANDED) == TRUTH_FALSE ? CLOSED
                                                                                          : OPENED;
    }
    const char *value = intent_value(intent);
    if (thing_is(opener, KIND_SELECT) && !removes && intent->stage != TYPED &&
        holds_whole(outline, opener, value)) {
        intent->stage = PICKED;
        return next_dropdown(intent, finder);
    }
    Thing *cross = removes && opener != NULL ? cross_of(outline, opener, value) : NULL;
    if (cross != NULL)
        return move_act(intent, action_new(PB_VERB_CLICK, outline, cross, NULL), REMOVED);
    if (removes && opener != NULL && !holds_whole(outline, opener, value))
        return move_wait(PB_CAUSE_ACTION, "The %s does not hold \"%s\".", intent->target, value);
    g_autoptr(GPtrArray) offers = find_offers(intent, outline, opener);
    Thing *choice = choice_named(finder, offers, value);
    if (choice == NULL && split_value(intent, finder, offers))
        choice = choice_named(finder, offers, intent_value(intent));
    if (choice != NULL) {
        intent->other = thing_ref(outline, choice);
        return move_act(intent,
                        action_new(PB_VERB_CLICK, outline,
                                   thing_is(choice, KIND_TREE_ITEM | KIND_TEXT)
                                       ? press_point(outline, choice, FALSE)
                                       : choice,
                                   NULL),
                        PICKED);
    }
    if (intent->stage == CLOSED && opener != NULL &&
        (offers->len == 0 || thing_state(outline, opener, STATE_EXPANDED) != TRUTH_TRUE)) {
        intent_note_page(intent, outline->view);
        return move_act(intent,
                        action_new(PB_VERB_CLICK, outline, opening_point(outline, opener), NULL),
                        OPENED);
    }
    return look_further(intent, finder, opener, offers);
}

Intent *plan_dropdown(Finder *finder, Thing *field, const Task *task)
{
    Intent *intent = intent_new(next_dropdown, finder->outline, field, NULL);
    intent_take_values(intent, task);
    return intent;
}

/* The cross that empties a list is often drawn only under the pointer. The last one is the list's
 * own. */
static Move next_unchoose(Intent *intent, Finder *finder)
{
    Outline *outline = finder->outline;
    const Thing *field = intent_thing(intent, finder);
    if (field == NULL || thing_state(outline, field, STATE_EMPTY) == TRUTH_TRUE)
        return MOVE_IS_DONE;
    if (intent->stage == 0)
        return move_act(intent, action_new(PB_VERB_HOVER, outline, field, NULL), 1);
    for (int at = MIN(field->to + 4, outline->view->count);
         at-- > field->from && intent->stage < MOST_CHIPS;)
        if (thing_is(outline->at[at], KIND_ICON) &&
            (at < field->to || view_on_same_line(outline->view, at, field->from)) &&
            (thing_has_name(outline->at[at], "close") || thing_has_name(outline->at[at], "clear") ||
             thing_has_name(outline->at[at], "delete")))
            return move_act(intent, action_new(PB_VERB_CLICK, outline, outline->at[at], NULL),
                            intent->stage + 1);
    if (intent->stage == 1 && view_node(outline->view, field->handle)->editable)
        return move_act(intent, action_at_handle(PB_VERB_FILL, outline, field, ""), 2);
    return move_wait(PB_CAUSE_ACTION, "The %s has nothing that empties it.", intent->target);
}

Intent *plan_unchoose(Finder *finder, const Thing *field)
{
    return intent_new(next_unchoose, finder->outline, field, NULL);
}

static Move next_suggestion(Intent *intent, Finder *finder)
{
    Outline *outline = finder->outline;
    Thing *field = intent_thing(intent, finder);
    if (intent->stage == PICKED)
        return MOVE_IS_DONE;
    if (intent->stage == CLOSED) {
        intent_note_page(intent, outline->view);
        return move_act(
            intent, action_at_handle(PB_VERB_FILL, outline, field, intent_value(intent)), TYPED);
    }
    g_autoptr(GPtrArray) offers = find_offers(intent, outline, field);
    g_autofree char *start = text_fold(intent_value(intent), -1),
                    *end = text_fold(intent->option, -1);
    for (guint i = 0; i < offers->len; i++) {
        g_autofree char *text = thing_text(outline, offers->pdata[i]),
                        *folded = text_fold(text, -1);
        if (g_str_has_prefix(folded, start) && g_str_has_suffix(folded, end))
            return move_act(intent, action_new(PB_VERB_CLICK, outline, offers->pdata[i], NULL),
                            PICKED);
    }
    return move_wait(PB_CAUSE_ACTION, "The %s suggests nothing like that.", intent->target);
}

Intent *plan_suggestion(Finder *finder, const Task *task)
{
    Intent *intent = intent_new(next_suggestion, finder->outline, task->target, task->value);
    intent->option =
        g_strdup(task->instruction->second != NULL ? task->instruction->second->text : "");
    return intent;
}
