/* Native lists, and groups whose choices are all in sight. */
#include "agent/resolve/ground/things/names.h"
#include "agent/resolve/outline/describe.h"
#include "agent/resolve/plan/widgets.h"
#include "agent/resolve/text/lexicon.h"
#include "agent/resolve/text/text.h"

void intent_take_values(Intent *intent, const Task *task)
{
    intent->option = g_strdup(task->option);
    if (task->value != NULL)
        g_ptr_array_add(intent->values, g_strdup(task->value));
    for (gsize i = 0; task->value == NULL && i < task->instruction->n_values; i++)
        g_ptr_array_add(intent->values, g_strdup(task->instruction->values[i]->text));
}

/* Returns: (transfer full) (nullable): "price down" for "Price: high to low". */
static char *order_in(const char *text)
{
    g_autofree char *key = text_key(text, -1);
    for (const char *space = key; (space = strchr(space + 1, ' ')) != NULL;) {
        const char *direction = lexicon_value("directions", space + 1);
        if (direction != NULL)
            return g_strdup_printf("%.*s %c", (int)(space - key), key, *direction);
    }
    return NULL;
}

static gboolean is_same_order(const char *a, const char *b)
{
    g_autofree char *one = *a != '\0' ? order_in(a) : NULL,
                    *other = *b != '\0' ? order_in(b) : NULL;
    return one != NULL && g_strcmp0(one, other) == 0;
}

/* An option may say more than its name, after a separator or on a line of its own. The end of
 * a range is not its name. */
static Tier fit_of_choice(Finder *finder, const Thing *choice, const char *text)
{
    g_autofree char *shown = thing_text(finder->outline, choice);
    const char *name = *thing_name(choice) != '\0' ? thing_name(choice) : shown;
    if (g_str_equal(name, text))
        return TIER_EXACT;
    Tier tier = name_fit(choice, finder_words(finder, text, TRUE));
    if (tier <= TIER_INFERRED || text_is_value(name, text))
        return TIER_INFERRED;
    if (tier == TIER_NEAR)
        return tier;
    if (is_same_order(name, text))
        return TIER_PART;
    g_auto(GStrv) parts = g_regex_split_simple("\\n|\\s[-–—·•|»]\\s|[:,;]\\s|[()\\[\\]]",
                                               *shown != '\0' ? shown : name, 0, 0);
    for (char **part = parts; *part != NULL; part++)
        if (**part != '\0' && text_is_value(*part, text) &&
            (part == parts || !g_ascii_isdigit(**parts) || !g_ascii_isdigit(**part)))
            return TIER_PART;
    return TIER_TRACE;
}

Thing *choice_named(Finder *finder, const GPtrArray *choices, const char *text)
{
    Thing *best = NULL;
    Tier best_tier = TIER_TRACE;
    for (guint i = 0; choices != NULL && i < choices->len; i++) {
        Tier tier = fit_of_choice(finder, choices->pdata[i], text);
        best = tier < best_tier ? choices->pdata[i] : tier == best_tier ? NULL : best;
        best_tier = MIN(best_tier, tier);
    }
    return best;
}

char *choices_in_words(const GPtrArray *choices)
{
    GString *words = g_string_new(NULL);
    for (guint i = 0; choices != NULL && i < choices->len && words->len < 300; i++)
        g_string_append_printf(words, "%s\"%s\"", i > 0 ? ", " : "", thing_name(choices->pdata[i]));
    return g_string_free(g_string_append(words, words->len > 0 ? "" : "none"), FALSE);
}

static Move next_native(Intent *intent, Finder *finder)
{
    const View *view = finder->outline->view;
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

static Intent *choose_natively(Finder *finder, const Thing *list, GPtrArray *named, const char *how)
{
    PbAction *action = action_new(PB_VERB_SELECT, finder->outline, list, NULL);
    gboolean keeps_others = key_is(how, "add|remove") &&
                            view_has_attribute(finder->outline->view, list->node, "multiple");
    for (guint i = 0; i < thing_part_count(list); i++) {
        const Thing *option = thing_part(list, i);
        if (g_ptr_array_find(named, option, NULL)
                ? !g_str_equal(how, "remove")
                : keeps_others &&
                      view_node(finder->outline->view, option->node)->selected == PB_TOGGLE_ON)
            APPEND(action, others, thing_ref(finder->outline, option));
    }
    Intent *intent = intent_new(next_native, finder->outline, list, NULL);
    intent_add_action(intent, action);
    return intent;
}

static Intent *tick_each(Finder *finder, const GPtrArray *named, const char *how)
{
    Intent *intent = intent_to_act(NULL);
    for (guint i = 0; i < named->len; i++) {
        PbInstruction *tick = intent_then(intent, PB_ACT_TOGGLE);
        set_text(&tick->option, g_str_equal(how, "remove") ? "off" : "on");
        tick->target = pb_ref_new();
        tick->target->element = thing_ref(finder->outline, named->pdata[i]);
    }
    return intent;
}

Intent *plan_select(Finder *finder, Thing *field, const Task *task)
{
    g_autoptr(Intent) wanted = intent_to_act(NULL);
    intent_take_values(wanted, task);
    gboolean takes_several =
        view_has_attribute(finder->outline->view, field->node, "multiple") ||
        (thing_is(field, KIND_GROUP) && !thing_is(thing_part(field, 0), KIND_RADIO));
    if (takes_several && wanted->values->len == 1 &&
        choice_named(finder, field->parts, task->value) == NULL) {
        g_auto(GStrv) parts = g_regex_split_simple(",? and |, ", task->value, 0, 0);
        g_ptr_array_set_size(wanted->values, 0);
        for (char **part = parts; *part != NULL; part++)
            g_ptr_array_add(wanted->values, g_strdup(*part));
    }
    g_autoptr(GPtrArray) named = g_ptr_array_new();
    g_autofree char *target = thing_describe(finder->outline, field);
    if (task->other != NULL)
        g_ptr_array_add(named, task->other);
    for (guint i = 0; i < wanted->values->len; i++) {
        const char *value = wanted->values->pdata[i];
        g_ptr_array_add(named, choice_named(finder, field->parts, value));
        g_autofree char *offered = choices_in_words(field->parts);
        if (named->pdata[named->len - 1] == NULL)
            return plan_failure(PB_CAUSE_ACTION, TRUE,
                                "The %s has no single option \"%s\". It has %s.", target, value,
                                offered);
    }
    if (!takes_several && (named->len != 1 || g_str_equal(task->option, "remove")))
        return plan_failure(PB_CAUSE_ACTION, FALSE, "The %s always holds exactly one choice.",
                            target);
    if (!thing_is(field, KIND_GROUP))
        return choose_natively(finder, field, named, task->option);
    return named->len == 1 ? plan_flip(finder, named->pdata[0], STATE_CHECKED,
                                       truth_of(!g_str_equal(task->option, "remove")))
                           : tick_each(finder, named, task->option);
}

static Intent *change_native(Finder *finder, Thing *option, gboolean chosen)
{
    PbInstruction instruction = PB_INSTRUCTION__INIT;
    gboolean takes_several =
        view_has_attribute(finder->outline->view, option->holder->node, "multiple");
    Task task = {&instruction,
                 .option = !chosen         ? "remove"
                           : takes_several ? "add"
                                           : "choose",
                 .other = option};
    return plan_select(finder, option->holder, &task);
}

Intent *plan_toggle(Finder *finder, Thing *thing, State state, Truth wanted)
{
    if (wanted == TRUTH_UNKNOWN)
        wanted = truth_not(thing_state(finder->outline, thing, state));
    return view_has_tag(finder->outline->view, thing->node, "option") && thing->holder != NULL
               ? change_native(finder, thing, wanted == TRUTH_TRUE)
               : plan_flip(finder, thing, state, wanted);
}

Intent *plan_choice(Finder *finder, Thing *thing)
{
    const View *view = finder->outline->view;
    int list = view_closest(view, thing->node, "listbox");
    /* In an open list, "selected" may only mean highlighted. */
    if (view_has_tag(view, thing->node, "option") ||
        (thing_is(thing, KIND_OPTION) && list != NO_NODE &&
         g_str_equal(view_attribute(view, list, "aria-multiselectable"), "true")))
        return plan_toggle(finder, thing, STATE_SELECTED, TRUTH_TRUE);
    if (thing_is(thing, KINDS_TICKED) ||
        view_node(view, thing->node)->checked != PB_TOGGLE_UNSPECIFIED)
        return plan_toggle(finder, thing, STATE_CHECKED, TRUTH_TRUE);
    return intent_to_act(action_new(PB_VERB_CLICK, finder->outline,
                                    press_point(finder->outline, thing, FALSE), NULL));
}
