/* Matches a label and a kind against single nodes. */
#include "agent/resolve/english/text.h"
#include "agent/resolve/page/find.h"

#define POPUPS "menu|listbox|dialog|alertdialog|tooltip"
#define CHOICES "option|radio|checkbox|switch|menuitemradio|menuitemcheckbox"

/* Small next to the gaps between sorts of name, so they only part otherwise equal matches. */
enum {
    BONUS_CONTROL = 12,
    BONUS_CLICKABLE = 8,
    BONUS_FIELD = 5,
    BONUS_KIND = 6,
    BONUS_IN_POPUP = 5,
    BONUS_IN_CURRENT_FORM = 5,
    BONUS_NEXT_FIELD = 1,
    PENALTY_UNAVAILABLE = 3,
    PENALTY_EXTRA_WORDS = 22,
};

GArray *matches_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(Match));
}

void matches_add(GArray *matches, const View *view, int node, int score)
{
    Match match = {node, score, region_of(view, node)};
    g_array_append_val(matches, match);
}

int kind_fit(const View *view, int node, const Kind *kind)
{
    if (view_has_role(view, node, kind->roles))
        return 2;
    gboolean plain = view_has_role(view, node, "generic|paragraph|list|listitem|region|link|img") &&
                     !g_str_equal(view_attribute(view, node, "tag"), "body") && node > 0;
    if (plain && view_has_hint(view, node, kind->hints))
        return 2;
    if (view_node(view, node)->editable && kind == kind_named("editor"))
        return g_str_equal(view_attribute(view, node, "tag"), "input") ? 1 : 2;
    if (*view_attribute(view, node, "action") != '\0' && kind == kind_named("form"))
        return 2;
    return (kind->traits & KIND_TEXT) ||
           ((kind->traits & KIND_FIELD) && view_is_field(view, node)) ||
           ((kind->traits & KIND_PRESSED) && view_is_pressable(view, node) &&
            !view_is_field(view, node));
}

static gboolean is_reachable(const View *view, int node)
{
    return view->modal == NO_NODE || view_contains(view, view->modal, node) ||
           view_closest(view, node, "menu|listbox") != NO_NODE;
}

static gboolean takes_value(const View *view, int node)
{
    return view_is_field(view, node) || g_str_equal(view_attribute(view, node, "type"), "file") ||
           key_is(view_attribute(view, node, "aria-haspopup"), "listbox") ||
           (view_is_pressable(view, node) && view_has_hint(view, node, "select|dropdown"));
}

/* Moves @node to the element that stands for it. Returns: a bonus, or -1 if it is not wanted. */
static int suit(const View *view, int *node, Want want, const Kind *kind)
{
    if (want == WANT_FIELD)
        return takes_value(view, *node) ? 0 : -1;
    int pressed = view_pressed_by(view, *node);
    if (want == WANT_CHOICE) {
        *node = pressed;
        return view_has_role(view, pressed, CHOICES) ||
                       (pressed != NO_NODE && view_node(view, pressed)->checked != 0)
                   ? 0
                   : -1;
    }
    if (view_node(view, *node)->offered)
        return -1;
    if (pressed == NO_NODE || (kind != NULL && kind_fit(view, *node, kind) == 2 &&
                               pressed != *node && want == WANT_ANYTHING))
        return want == WANT_PRESSABLE ? -1 : 0;
    if (view_has_role(view, pressed, "textbox|listbox") && view_contains(view, pressed, *node) &&
        pressed != *node)
        return want == WANT_PRESSABLE ? -1 : 0;
    *node = pressed;
    if (view_is_control(view, pressed))
        return BONUS_CONTROL;
    if (view_is_field(view, pressed))
        return want == WANT_PRESSABLE && !view_has_role(view, pressed, "combobox") ? -1
                                                                                   : BONUS_FIELD;
    return BONUS_CLICKABLE;
}

static int situation_bonus(const Context *context, int node, Want want, int current_form,
                           int next_field)
{
    const View *view = context->view;
    const PbNode *element = view_node(view, node);
    int bonus =
        view_closest(view, node, POPUPS) != NO_NODE && !element->offered ? BONUS_IN_POPUP : 0;
    if (node == next_field)
        bonus += BONUS_NEXT_FIELD;
    if (view_contains(view, current_form, node))
        bonus += BONUS_IN_CURRENT_FORM;
    if (want != WANT_ANYTHING && (element->disabled || element->transparent))
        bonus -= PENALTY_UNAVAILABLE;
    return bonus;
}

/* "The task description field": the words before the label must be said by its surroundings. */
static int score_with_extra_words(const View *view, int node, const Label *rest, const Label *whole)
{
    int score = label_score(view, node, rest, FALSE);
    for (char **word = whole->words; score >= SCORE_SURE && *word != NULL; word++)
        if (!g_strv_contains((const char *const *)rest->words, *word) &&
            !surroundings_mention(view, node, *word))
            return 0;
    return score >= SCORE_SURE ? score - PENALTY_EXTRA_WORDS : 0;
}

static gboolean may_match_in_part(const View *view, int node, const Label *label, const Kind *kind,
                                  Want want)
{
    if (view_is_field(view, node))
        return !view_is_control(view, node) || want == WANT_CHOICE || kind != NULL;
    if (view_is_pressable(view, node))
        return (kind != NULL && !label->is_name) || g_strv_length(label->words) > 1;
    return kind != NULL && !(kind->traits & KIND_TEXT) && kind_fit(view, node, kind) == 2 &&
           !label->is_name;
}

/* The field that goes with the one just filled in: the next, on the same line. */
static int field_after(const View *view, int field)
{
    for (int at = field + 1; field != NO_NODE && at < view->count; at++)
        if (view_is_field(view, at) && !view_contains(view, field, at))
            return view_on_same_line(view, field, at) ? at : NO_NODE;
    return NO_NODE;
}

static void add_candidates(Context *context, const Label *label, const Label *whole,
                           const Kind *kind, Want want, GArray *matches)
{
    const View *view = context->view;
    int last_field = view_find_ref(view, context->memory->last_field);
    int current_form = view_closest(view, last_field, "form|search|article");
    int next_field = want == WANT_FIELD ? field_after(view, last_field) : NO_NODE;
    for (int at = context->scope.from; at < context->scope.to; at++) {
        if (want == WANT_FIELD && !takes_value(view, at))
            continue;
        int score = label == NULL   ? (kind_fit(view, at, kind) == 2 ? SCORE_WHOLE : 0)
                    : whole != NULL ? score_with_extra_words(view, at, label, whole)
                                    : label_score(view, at, label,
                                                  may_match_in_part(view, at, label, kind, want));
        int node = at;
        int bonus = score > 0 ? suit(view, &node, want, kind) : -1;
        if (bonus < 0 || !region_has(view, context->scope, at) ||
            (want != WANT_ANYTHING && !is_reachable(view, node)))
            continue;
        int fit = kind != NULL ? MAX(kind_fit(view, node, kind), kind_fit(view, at, kind)) : 1;
        /* Words that are only part of a control count for less than its whole name. */
        if (node != at && label != NULL && label_score(view, node, label, FALSE) < score)
            score -= 10;
        if (label == NULL)
            bonus = view_has_role(view, at, kind->roles) ? BONUS_KIND : 0;
        if (fit > 0)
            matches_add(matches, view, node,
                        score + bonus + (fit - 1) * BONUS_KIND +
                            situation_bonus(context, node, want, current_form, next_field));
    }
}

void match_label(Context *context, const Label *label, const Kind *kind, Want want, GArray *matches)
{
    guint before = matches->len;
    add_candidates(context, label, NULL, kind, want, matches);
    if (label == NULL || label->quoted || strchr(label->text, ',') != NULL ||
        (kind == NULL && want != WANT_FIELD))
        return;
    /* Only at the front: in "the name of the cat" the last words are not mere surroundings. */
    for (guint i = 1; matches->len == before && i < MIN(g_strv_length(label->words), 4); i++) {
        g_autofree char *text = g_strjoinv(" ", label->words + i);
        g_auto(Label) rest = label_from_text(text, FALSE);
        add_candidates(context, &rest, label, kind, want, matches);
    }
}

static void match_parts(Context *context, Span words, const Kind *kind, Span noun, Want want,
                        GArray *matches)
{
    guint before = matches->len;
    if (words.to - words.from > 1)
        span_eat(&words, kind == kind_named("link") && noun.from < words.from ? NAMING_WORDS "|to"
                                                                              : NAMING_WORDS);
    g_auto(Label) label = label_from_span(words);
    const Label *given = span_is_empty(words) ? NULL : &label;
    gboolean holds = kind != NULL && (kind->traits & (KIND_CONTAINER | KIND_ITEM)) != 0;
    if (want == WANT_REGION || (holds && (want == WANT_ANYTHING || want == WANT_CLICKED)))
        match_region(context, given, kind, matches);
    if (want != WANT_REGION && (given != NULL || !holds || matches->len == before)) {
        /* To press "the Billing page" or "the Milk item" is to press what bears its name. */
        gboolean any = given != NULL && kind != NULL && want != WANT_ANYTHING &&
                       want != WANT_FIELD && (kind->traits & (KIND_VIEW | KIND_ITEM)) != 0 &&
                       kind != kind_named("tab");
        match_label(context, given, any ? NULL : kind, want, matches);
    }
    for (guint i = before; i < matches->len; i++) {
        g_array_index(matches, Match, i).label = words;
        g_array_index(matches, Match, i).noun = noun;
    }
}

/* Whether @words only say what sort of thing a name is, as in `the invoice "March"`. */
static gboolean is_category(Context *context, Span words)
{
    if (words.to - words.from > 1)
        span_eat(&words, "new");
    if (span_is_empty(words) || words.to - words.from > 2 || span_is_name(words))
        return FALSE;
    return context_knows_sort(context, words.from) && context_knows_sort(context, words.to - 1);
}

/* `The title "Draft"` is also the Title field that holds it. */
static void match_category_name(Context *context, Span name, Span noun, Want want, GArray *matches)
{
    guint before = matches->len;
    match_parts(context, name, NULL, noun, want, matches);
    g_autofree char *text = span_text(name);
    for (int at = context->scope.from;
         want == WANT_FIELD && matches->len == before && at < context->scope.to; at++)
        if (view_node(context->view, at)->editable &&
            g_str_equal(view_node(context->view, at)->value, text))
            matches_add(matches, context->view, at, SCORE_WHOLE);
}

static void match_with_category(Context *context, Span phrase, Want want, GArray *matches)
{
    if (span_find(phrase, ",|.|;") != NULL)
        return;
    for (const Token *split = phrase.from + 1; split < phrase.to; split++) {
        Span before = {phrase.from, split}, after = {split, phrase.to};
        Span name = after;
        span_eat(&name, NAMING_WORDS);
        if (span_is_name(name) && is_category(context, before))
            match_category_name(context, name, before, want, matches);
        /* "3 products" is a count, and not a product called 3. */
        else if (span_is_name(before) && !g_ascii_isdigit(*before.from->word) &&
                 is_category(context, after))
            match_parts(context, before, NULL, after, want, matches);
    }
}

static void match_remembered(Context *context, const char *name, Want want, GArray *matches)
{
    g_auto(Label) label = label_from_text(name, TRUE);
    if (want == WANT_REGION)
        match_region(context, &label, NULL, matches);
    else
        match_label(context, &label, NULL, want, matches);
}

static void match_reference(Context *context, Span phrase, Want want, GArray *matches)
{
    const Memory *memory = context->memory;
    if (span_is(phrase, PRONOUNS)) {
        int node = view_find_ref(context->view, memory->element);
        if (memory->name != NULL && !memory->element_is_newer)
            match_remembered(context, memory->name, want, matches);
        if (node != NO_NODE && matches->len == 0)
            matches_add(matches, context->view, node, SCORE_WHOLE);
        return;
    }
    span_eat(&phrase, "new|same");
    if (phrase.to - phrase.from != 1 || span_is_name(phrase))
        return;
    const char *name = memory_name_for(memory, phrase.from->word);
    if (name != NULL)
        match_remembered(context, name, want, matches);
}

/* `A "checkbox" widget` names a sort of control, and not its label. */
static void match_control_type(Context *context, const char *type, GArray *matches)
{
    const View *view = context->view;
    for (int node = context->scope.from; node < context->scope.to; node++) {
        const char *tag = view_attribute(view, node, "tag");
        const char *own = g_str_equal(tag, "input") ? view_attribute(view, node, "type") : tag;
        if ((view_is_field(view, node) || view_is_control(view, node)) &&
            g_ascii_strcasecmp(*own != '\0' ? own : "text", type) == 0)
            matches_add(matches, view, node, SCORE_WHOLE * 2);
    }
}

GArray *match_thing(Context *context, Span phrase, Want want)
{
    GArray *matches = matches_new();
    const Span none = {0};
    if (span_is_empty(phrase))
        return matches;
    match_reference(context, phrase, want, matches);
    if (matches->len > 0)
        return matches;
    match_parts(context, phrase, NULL, none, want, matches);

    /* "The header" is the top of the page where that is marked, and otherwise a heading. */
    if (span_is(phrase, "header") && matches->len == 0)
        match_region(context, NULL, kind_named("page header"), matches);
    if (span_is(phrase, "header") && matches->len > 0)
        return matches;
    Span rest = phrase;
    const Kind *kind = kind_eat_last(&rest);
    if (kind == kind_named("widget") && rest.to - rest.from == 1)
        match_control_type(context, rest.from->text, matches);
    /* "All rows" is no row that is called All. */
    if (kind != NULL && (kind->traits & KIND_ITEM) && span_is(rest, "all|every|each|both") &&
        !span_is_name(rest))
        return matches;
    if (kind != NULL)
        match_parts(context, rest, kind, (Span){rest.to, phrase.to}, want, matches);

    rest = phrase;
    kind = kind_eat_first(&rest);
    /* "Row 3" is a row, but "List the books" is no list. */
    if (kind != NULL && !span_is_empty(rest) && (span_is_name(rest) || !span_is_name(phrase)))
        match_parts(context, rest, kind, (Span){phrase.from, rest.from}, want, matches);
    Span first = phrase;
    if (matches->len == 0 && (kind_eat_first(&first) == NULL || want == WANT_FIELD))
        match_with_category(context, phrase, want, matches);
    return matches;
}
