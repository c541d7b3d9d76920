#include "agent/resolve/foresight.h"

#include "agent/resolve/actions/forms.h"
#include "agent/resolve/english/lexicon.h"
#include "agent/resolve/english/predicate.h"

typedef struct {
    const char *words, *reason;
} Sign;

static const Sign signs_in_checks[] = {
    {"the_sum_of|add_up|adds_up|the_average_of|the_difference_between", "calls for arithmetic"},
    {"than_the|the_same_as_the", "compares with a value that it only describes"},
    {"is_to_the_left_of|is_to_the_right_of|is_centered|is_centred", "is about the layout"},
    {"is_in_the_future|is_in_the_past", "compares with today's date"},
    {"explains|describes|is_similar_to", "calls for judgement"},
    {NULL},
};

static const Sign signs_in_instructions[] = {
    {"the_cheapest|the_most|the_least|the_highest|the_lowest|the_oldest|the_earliest|the_longest|"
     "the_shortest|the_biggest|the_smallest",
     "compares items with each other"},
    {"a_random|at_random|whatever|wherever|whichever|whoever", "leaves a choice open"},
    {"figure_out|work_out|find_a|find_an|repeat_until", "states a goal rather than an action"},
    {NULL},
};

static char *find_sign(const Sign *signs, Span words)
{
    for (const Sign *sign = signs; sign->words != NULL; sign++) {
        Span after = {span_find(words, sign->words), words.to};
        const Token *start = after.from;
        if (start == NULL || (start > words.from && !g_ascii_islower(*start->text)))
            continue;
        span_eat(&after, sign->words);
        g_autofree char *said = span_text((Span){start, after.from});
        return g_strdup_printf("\"%s\" %s, which needs a model.", said, sign->reason);
    }
    return NULL;
}

/* Returns: the words before the first name, which may run on as a label or a value does. */
static Span before_names(Span words, const Token *from)
{
    while (from < words.to && !span_is_name((Span){from, words.to}))
        from++;
    return (Span){words.from, from};
}

static gboolean is_value_given(const Slots *slots, gpointer described)
{
    *(Span *)described = slots->value;
    return !span_describes_value(slots->value) ||
           before_names(slots->value, slots->value.from).to != slots->value.to;
}

static char *find_described_value(Span words)
{
    Span described = {0};
    for (const Form *form = forms; form->verbs != NULL; form++) {
        Span after = words;
        if (form->read == read_fill && span_eat_verb(&after, form->verbs) &&
            pattern_match(form->pattern, after, is_value_given, &described))
            return NULL;
    }
    g_autofree char *said = span_is_empty(described) ? NULL : span_text(described);
    return said == NULL ? NULL
                        : g_strdup_printf(
                              "\"%s\" describes a value. Write the value itself, in quotes.", said);
}

char *foresee_model(Span words, Span place, gboolean is_check)
{
    const Token *judgement = is_check || span_starts(words, "check") || !forms_know_verb(words)
                                 ? span_find(words, JUDGEMENT_WORDS "|feel")
                                 : NULL;
    if (judgement != NULL && g_ascii_islower(*judgement->text))
        return g_strdup_printf("\"%s\" calls for judgement, which needs a model.", judgement->text);
    if (words.to - words.from > LONGEST_OUTLINED)
        return NULL;
    if (is_check) {
        Predicate predicate = predicate_first(words);
        gboolean quotes = predicate.kind == PREDICATE_SAYS || predicate.kind == PREDICATE_SHOWS ||
                          predicate.kind == PREDICATE_CONTAINS;
        return find_sign(signs_in_checks,
                         quotes ? before_names(words, predicate.rest.from) : words);
    }
    if (span_starts(place, "each|every") && !span_is_name(place))
        return g_strdup("It repeats an action, which needs a model.");
    char *reason = find_sign(signs_in_instructions, before_names(words, words.from + 1));
    return reason != NULL ? reason : find_described_value(words);
}
