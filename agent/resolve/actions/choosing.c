/* Set, select, check and their like. */
#include "agent/resolve/actions/pressing.h"
#include "agent/resolve/actions/widgets.h"
#include "agent/resolve/english/text.h"

static gboolean is_numeric(const View *view, int node)
{
    double amount = 0;
    return view_has_role(view, node, "spinbutton|slider") ||
           text_read_amount(view_node(view, node)->value, &amount, NULL);
}

static Intent *set_field(Context *context, int node, Span words, const char *value)
{
    if (view_node(context->view, node)->editable && span_describes_value(words))
        return span_is(words, "blank|empty|nothing") ? widget_set(context, node, "", FALSE) : NULL;
    int count = 0;
    if (is_numeric(context->view, node) && span_eat_count(&words, &count) && span_is_empty(words)) {
        g_autofree char *digits = g_strdup_printf("%d", count);
        return widget_set(context, node, digits, TRUE);
    }
    return widget_set(context, node, value, TRUE);
}

/* "Set Delivery to Express", where Delivery only heads some radio buttons or buttons. */
static Intent *choose_within(Context *context, const Slots *slots, Want want)
{
    g_autoptr(GArray) choices = find_all(context, slots->value, want);
    g_autoptr(GArray) inside = g_array_copy(choices);
    matches_relate(context, inside, RELATION_IN, slots->target);
    Match match;
    if (inside->len == 0 || !choose_one(context, slots->value, inside, &match))
        return NULL;
    if (want == WANT_CHOICE)
        return widget_choose(context, match.node);
    return intent_to_act(context->view, action_new(PB_VERB_CLICK, context->view, match.node, NULL));
}

Intent *read_set(Context *context, const Slots *slots, const Form *form)
{
    Span words = slots->value;
    if (span_eat(&words, "the") && !span_eat_last(&words, "option"))
        words = slots->value;
    g_autofree char *value = span_value(words);
    g_autoptr(GArray) fields = find_all(context, slots->target, WANT_FIELD);
    /* With no word between them, only a sure label shows where the value starts. */
    gboolean adjacent = slots->target.to == slots->value.from;
    if (adjacent && (fields->len == 0 || g_array_index(fields, Match, 0).score < SCORE_SURE))
        return NULL;
    Match match;
    Intent *intent = NULL;
    gboolean toggles = fields->len > 0 &&
                       view_is_control(context->view, g_array_index(fields, Match, 0).node) &&
                       view_is_field(context->view, g_array_index(fields, Match, 0).node);
    if (value != NULL && fields->len > 0 && (fields->len == 1 || !toggles)) {
        if (!choose_one(context, slots->target, fields, &match))
            return NULL;
        intent = set_field(context, match.node, words, value);
        if (intent != NULL || !toggles)
            return intent;
    }
    if ((intent = choose_within(context, slots, WANT_CHOICE)) != NULL ||
        (intent = choose_within(context, slots, WANT_PRESSABLE)) != NULL || value == NULL)
        return intent;

    /* What is left must open something: pressing any other button would be a guess. */
    Span bare = slots->target;
    const Kind *kind = kind_eat_last(&bare);
    gboolean said_to_open = kind == kind_named("menu") || kind == kind_named("dropdown");
    if (!find_one(context, slots->target,
                  kind == kind_named("slider") ? WANT_ANYTHING : WANT_PRESSABLE, &match))
        return NULL;
    const PbNode *opener = view_node(context->view, match.node);
    if (said_to_open || kind == kind_named("slider") || view_is_field(context->view, match.node) ||
        opener->expanded != PB_TOGGLE_UNSPECIFIED ||
        *view_attribute(context->view, match.node, "aria-haspopup") != '\0' ||
        (key_is("choose", form->verbs) && match.score >= SCORE_WHOLE &&
         !view_has_role(context->view, match.node, "link")))
        return widget_set(context, match.node, value, TRUE);
    return NULL;
}

static Intent *follow_path(Context *context, Span words)
{
    g_autofree char *source = span_source(words);
    if (span_has_literal(words) && strstr(source, VALUE_OPEN) != NULL)
        return NULL;
    g_auto(GStrv) labels = g_regex_split_simple("\"?\\s*(?:->|>|→|›)\\s*\"?", source, 0, 0);
    if (g_strv_length(labels) < 2 || span_until_hard_boundary(words).to != words.to)
        return NULL;
    g_auto(Label) first = label_from_text(labels[0], TRUE);
    g_autoptr(GArray) matches = matches_new();
    match_label(context, &first, NULL, WANT_CLICKED, matches);
    matches_keep_best(context->view, matches);
    Match match;
    if (!choose_one(context, words, matches, &match))
        return NULL;
    return widget_follow_path(context, match.node, g_steal_pointer(&labels));
}

static Move next_nothing(G_GNUC_UNUSED Intent *intent, Context *context)
{
    for (int node = context->scope.from; node < context->scope.to; node++)
        if (view_has_role(context->view, node, "checkbox") &&
            view_node(context->view, node)->checked == PB_TOGGLE_ON)
            return move_wait(PB_CAUSE_ACTION, "Something is already selected. Uncheck it by name.");
    return MOVE_IS_DONE;
}

Intent *read_choose(Context *context, const Slots *slots, const Form *form)
{
    /* A first pass lets a label such as "Waste from mines" keep its own "from". */
    g_autoptr(GArray) whole =
        form->detail > 0 ? find_all(context, slots->value, WANT_CHOICE) : NULL;
    if (whole != NULL &&
        (whole->len != 1 || g_array_index(whole, Match, 0).label.to != slots->value.to ||
         g_array_index(whole, Match, 0).score < form->detail ||
         span_find(slots->value, "from|in|as|for|on|with") == NULL))
        return NULL;
    /* In "Oak, Ash and Elm from Trees" the place applies to all three. */
    g_autoptr(GArray) next = find_all(context, context->following, WANT_CHOICE);
    if (span_find(context->following, "from") != NULL && !span_is_literal(slots->value) &&
        whole == NULL &&
        (next->len != 1 || g_array_index(next, Match, 0).label.to != context->following.to))
        return NULL;
    Match match;
    g_autofree char *value = span_value(slots->value);
    if (value != NULL && context->scope_node != NO_NODE &&
        view_is_field(context->view, context->scope_node))
        return widget_set(context, context->scope_node, value, TRUE);
    g_autoptr(GArray) choices = find_all(context, slots->value, WANT_CHOICE);
    g_autoptr(GArray) others = find_all(context, slots->value, WANT_CLICKED);
    int best_other = others->len > 0 ? g_array_index(others, Match, 0).score : 0;
    if (choices->len > 0 &&
        (g_array_index(choices, Match, 0).score >= SCORE_SURE || best_other < SCORE_WHOLE))
        return choose_one(context, slots->value, choices, &match)
                   ? widget_choose(context, match.node)
                   : NULL;
    if (others->len == 0 && span_is(slots->value, "nothing|none"))
        return intent_new(next_nothing, context->view, NO_NODE, "leave everything unselected");
    Intent *path = others->len == 0 ? follow_path(context, slots->value) : NULL;
    if (path != NULL || !find_one(context, slots->value, WANT_CLICKED, &match))
        return path;
    /* "Select the Milk row" means its checkbox. */
    for (int at = match.node; view_has_role(context->view, match.node, "row") &&
                              at < view_end(context->view, match.node);
         at++)
        if (view_has_role(context->view, at, "checkbox|radio"))
            return widget_choose(context, at);
    return press(context, match.node);
}

Intent *read_toggle(Context *context, const Slots *slots, const Form *form)
{
    Span words = slots->target;
    span_eat(&words, "off");
    g_autoptr(GArray) choices = find_all(context, words, WANT_CHOICE);
    Match match;
    if (choices->len == 0 && form->detail == PB_TOGGLE_UNSPECIFIED)
        return read_press(context, slots, &(Form){.detail = PB_VERB_CLICK});
    if (choices->len == 0) {
        /* The checkbox of a row or list entry often has no name of its own. */
        match_label(context, NULL, kind_named("checkbox"), WANT_CHOICE, choices);
        matches_relate(context, choices, RELATION_NEAR, words);
        if (choices->len != 1 ||
            item_around(context->view, g_array_index(choices, Match, 0).node, NULL) == NO_NODE)
            g_array_set_size(choices, 0);
    }
    if (!choose_one(context, words, choices, &match))
        return NULL;
    PbToggle wanted = form->detail;
    if (wanted == PB_TOGGLE_UNSPECIFIED)
        wanted =
            view_checked(context->view, match.node) == PB_TOGGLE_ON ? PB_TOGGLE_OFF : PB_TOGGLE_ON;
    return widget_toggle(context, match.node, wanted);
}

/* A to-do is completed by its checkbox, unless it has a button for that. A table's checkbox only
 * selects its row. */
Intent *read_complete(Context *context, const Slots *slots, const Form *form)
{
    const View *view = context->view;
    g_autoptr(GArray) things = find_all(context, slots->target, WANT_ANYTHING);
    int item = things->len == 1
                   ? view_closest(view, g_array_index(things, Match, 0).node, "listitem|row")
                   : NO_NODE;
    if (!view_has_role(view, item, "listitem"))
        return NULL;
    int box = NO_NODE, boxes = 0;
    for (int at = item; at < view_end(view, item); at++) {
        g_autofree char *key = text_key(view_node(view, at)->name, -1);
        if (view_has_role(view, at, "button|link") &&
            (key_has_noun(key, "mark") || key_has_noun(key, "complete") ||
             key_has_noun(key, "done")))
            return NULL;
        if (view_has_role(view, at, "checkbox") && boxes++ == 0)
            box = at;
    }
    return boxes == 1 ? widget_toggle(context, box, form->detail) : NULL;
}

Intent *read_step_value(Context *context, const Slots *slots, const Form *form)
{
    Span rest = slots->value;
    int count = 0;
    double amount = 0;
    Match match;
    if (!span_eat_count(&rest, &count) || !span_is_empty(rest) ||
        !find_one(context, slots->target, WANT_FIELD, &match) ||
        !text_read_amount(view_node(context->view, match.node)->value, &amount, NULL))
        return NULL;
    g_autofree char *value = g_strdup_printf("%.15g", amount + form->detail * count);
    return widget_set(context, match.node, value, FALSE);
}
