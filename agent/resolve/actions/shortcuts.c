/* Instructions that say what to achieve, where the page offers just one usual way. */
#include "agent/resolve/actions/pressing.h"
#include "agent/resolve/actions/widgets.h"
#include "agent/resolve/english/text.h"
#include "agent/resolve/resolve.h"

#define MOST_PRESSES 50

/* Returns: (transfer full): the best Matches for a label of our own. */
static GArray *find_labelled(Context *context, const char *text, const char *kind, Want want)
{
    g_auto(Label) label = label_from_text(text, FALSE);
    GArray *matches = matches_new();
    match_label(context, &label, kind != NULL ? kind_named(kind) : NULL, want, matches);
    matches_keep_best(context->view, matches);
    return matches;
}

static gboolean name_mentions(const View *view, int node, const char *words)
{
    g_autofree char *name = plain_name_of(view, node);
    g_autofree char *key = text_key(name, -1);
    g_auto(GStrv) choices = g_strsplit(words, "|", -1);
    for (char **choice = choices; *choice != NULL; choice++)
        if (key_has_noun(key, *choice))
            return TRUE;
    return FALSE;
}

/* Returns: (transfer full): a clause that types @words into @field. */
static char *typing_into(const View *view, int field, Span words)
{
    g_autofree char *value = span_value(words), *name = plain_name_of(view, field);
    GString *clause = g_string_new("type ");
    sentence_append_value(clause, value);
    g_string_append(clause, " into the ");
    sentence_append_value(clause, name);
    return g_string_free(g_string_append(clause, " field"), FALSE);
}

static gboolean read_count(Span words, int *count)
{
    return span_eat_count(&words, count) && span_is_empty(words) && *count > 0 &&
           *count <= MOST_PRESSES;
}

/* Each press finds its control anew, as the page may have been drawn again. Takes @clause. */
static Intent *repeat(char *clause, int count)
{
    GStrv clauses = g_new0(char *, count + 1);
    for (int i = 0; i < count; i++)
        clauses[i] = i == 0 ? clause : g_strdup(clause);
    return intent_to_rewrite(clauses);
}

Intent *read_repeated_press(Context *context, const Slots *slots, G_GNUC_UNUSED const Form *form)
{
    int count = 0;
    Match match;
    return read_count(slots->other, &count) &&
                   find_one(context, slots->target, WANT_CLICKED, &match)
               ? repeat(pattern_fill("click {t}", slots), count)
               : NULL;
}

Intent *read_stepper(Context *context, const Slots *slots, const Form *form)
{
    int count = 0;
    g_autofree char *clause = pattern_fill(form->text, slots);
    g_autoptr(GArray) words = tokens_of(clause);
    Context trial = context_new(context->view, context->memory, context->progress);
    trial.scope = context->scope;
    g_autoptr(Intent) once = read_label_as_verb(&trial, span_of(words));
    context_clear(&trial);
    return once != NULL && read_count(slots->value, &count)
               ? repeat(g_steal_pointer(&clause), count)
               : NULL;
}

Intent *read_select_all(Context *context, G_GNUC_UNUSED const Slots *slots, const Form *form)
{
    const View *view = context->view;
    g_autoptr(GArray) boxes = find_labelled(context, "select all", "checkbox", WANT_CHOICE);
    for (int at = context->scope.from, named = (int)boxes->len;
         named == 0 && at < context->scope.to; at++)
        if (view_has_role(view, at, "checkbox") &&
            view_closest(view, at, "columnheader") != NO_NODE)
            matches_add(boxes, view, at, SCORE_WHOLE);
    return boxes->len == 1
               ? widget_toggle(context, g_array_index(boxes, Match, 0).node, form->detail)
               : NULL;
}

Intent *read_sort(Context *context, const Slots *slots, G_GNUC_UNUSED const Form *form)
{
    const View *view = context->view;
    g_autoptr(GArray) fields = find_labelled(context, "sort", NULL, WANT_FIELD);
    g_autoptr(GArray) headers = find_all(context, slots->value, WANT_CLICKED);
    for (guint i = headers->len; i-- > 0;)
        if (view_closest(view, g_array_index(headers, Match, i).node, "columnheader") == NO_NODE)
            g_array_remove_index(headers, i);
    return fields->len == 0 && headers->len == 1
               ? press(context, g_array_index(headers, Match, 0).node)
               : NULL;
}

Intent *read_filter_choice(Context *context, const Slots *slots, G_GNUC_UNUSED const Form *form)
{
    const View *view = context->view;
    g_autoptr(GArray) choices = find_all(context, slots->value, WANT_CHOICE);
    g_autoptr(GArray) controls = find_all(context, slots->value, WANT_PRESSABLE);
    const GArray *found = choices->len > 0 ? choices : controls;
    const Match *match = found->len == 1 ? &g_array_index(found, Match, 0) : NULL;
    if (match == NULL || match->score < SCORE_SURE ||
        (choices->len > 0 && controls->len > 0 &&
         g_array_index(controls, Match, 0).node != match->node) ||
        view_closest(view, match->node, "row|article") != NO_NODE)
        return NULL;
    return choices->len > 0 ? widget_choose(context, match->node) : press(context, match->node);
}

Intent *read_agree(Context *context, const Slots *slots, G_GNUC_UNUSED const Form *form)
{
    g_autoptr(GArray) boxes = find_all(context, slots->target, WANT_CHOICE);
    int box = boxes->len == 1 ? g_array_index(boxes, Match, 0).node : NO_NODE;
    return view_has_role(context->view, box, "checkbox|switch") &&
                   name_mentions(context->view, box, "accept|agree|consent") &&
                   !name_mentions(context->view, box, "not|don")
               ? widget_toggle(context, box, PB_TOGGLE_ON)
               : NULL;
}

Intent *read_change(Context *context, const Slots *slots, G_GNUC_UNUSED const Form *form)
{
    g_autoptr(GArray) fields = find_all(context, slots->target, WANT_FIELD);
    g_autofree char *before = span_value(slots->other);
    if (fields->len != 1 || before == NULL)
        return NULL;
    g_autofree char *now = widget_value(context->view, g_array_index(fields, Match, 0).node);
    if (text_is_value(now, before))
        return read_set(context, &(Slots){slots->target, slots->value}, &(Form){"set"});
    g_autofree char *name = span_text(slots->target), *found = text_quote(now);
    context_miss(context, NEAR_TARGET, PB_CAUSE_ACTION, "%s is %s, and not \"%s\".", name, found,
                 before);
    return NULL;
}

/* The account is whatever is asked for just before the password. */
Intent *read_sign_in(Context *context, const Slots *slots, G_GNUC_UNUSED const Form *form)
{
    const View *view = context->view;
    int account = NO_NODE, password = context->scope.from;
    for (; password < context->scope.to &&
           !g_str_equal(view_attribute(view, password, "type"), "password");
         password++)
        account = view_node(view, password)->editable ? password : account;
    g_autofree char *user = span_value(slots->other), *secret = span_value(slots->value);
    if (password == context->scope.to || account == NO_NODE || user == NULL || secret == NULL ||
        !span_is_empty(context->following) || slots->other.to - slots->other.from > 1 ||
        !name_mentions(view, account, "email|mail|account|login|id|phone"))
        return NULL;
    char *clauses[] = {typing_into(view, account, slots->other),
                       pattern_fill("enter password {v}", slots), g_strdup("submit the form"),
                       NULL};
    return intent_to_rewrite(g_memdup2(clauses, sizeof(clauses)));
}

/* "Add a task called Fix roof", where one field takes new entries. The entry must then appear. */
Intent *read_new_entry(Context *context, const Slots *slots, G_GNUC_UNUSED const Form *form)
{
    const View *view = context->view;
    int field = NO_NODE, fields = 0;
    for (int at = MAX(context->scope.from, view->modal); at < context->scope.to; at++)
        if (view_node(view, at)->editable && !view_has_role(view, at, "searchbox") &&
            !name_mentions(view, at, "search|filter|find") && fields++ == 0)
            field = at;
    g_autofree char *value = span_value(slots->value);
    if (fields != 1 || value == NULL || !span_is_name(slots->value) ||
        slots->other.to - slots->other.from != 1 || span_is_name(slots->other) ||
        !span_is_empty(context->following) ||
        (!span_is_literal(slots->value) && span_find(slots->value, "with|to|in|for") != NULL) ||
        !g_str_equal(view_attribute(view, field, "tag"), "input") ||
        !surroundings_mention(view, field, slots->other.from->word))
        return NULL;
    g_autoptr(GArray) buttons = find_labelled(context, "add", "button", WANT_PRESSABLE);
    int button = buttons->len == 1 ? g_array_index(buttons, Match, 0).node : NO_NODE;
    if (buttons->len > 1 || (button != NO_NODE && !view_on_same_line(view, field, button)))
        return NULL;
    char *clauses[] = {typing_into(view, field, slots->value),
                       g_strdup(button != NO_NODE ? "click the add button" : "press Enter"),
                       pattern_fill("verify {v} is listed", slots), NULL};
    return intent_to_rewrite(g_memdup2(clauses, sizeof(clauses)));
}

/* "Apply the promo code SAVE10". */
Intent *read_code(Context *context, const Slots *slots, G_GNUC_UNUSED const Form *form)
{
    g_autoptr(GArray) fields = find_all(context, slots->target, WANT_FIELD);
    g_autoptr(GArray) buttons = find_labelled(context, "apply", "button", WANT_PRESSABLE);
    const Match *field = fields->len == 1 ? &g_array_index(fields, Match, 0) : NULL;
    if (field == NULL || buttons->len != 1 || !view_node(context->view, field->node)->editable ||
        slots->value.to - slots->value.from != 1 || !span_is_name(slots->value))
        return NULL;
    /* An Apply beyond another field is that field's. */
    int button = g_array_index(buttons, Match, 0).node;
    for (int at = MIN(field->node, button) + 1; at < MAX(field->node, button); at++)
        if (view_is_field(context->view, at))
            return NULL;
    char *clauses[] = {pattern_fill("type {v} into {t}", slots), g_strdup("click the apply button"),
                       NULL};
    return intent_to_rewrite(g_memdup2(clauses, sizeof(clauses)));
}
