/* Reads a sentence with no page: good enough to say which steps will need a model. */
#include "agent/resolve/actions/gestures.h"
#include "agent/resolve/foresight.h"
#include "agent/resolve/phrases.h"
#include "agent/resolve/sentence.h"

static gboolean describe_slots(const Slots *slots, gpointer description)
{
    const struct {
        const char *role;
        Span words;
    } parts[] = {{"target", slots->target}, {"value", slots->value}, {"also", slots->other}};
    for (gsize i = 0; i < G_N_ELEMENTS(parts); i++) {
        g_autofree char *text = span_text(parts[i].words);
        if (!span_is_empty(parts[i].words))
            g_string_append_printf(description, "; %s: %s", parts[i].role, text);
    }
    return TRUE;
}

/* These forms fit many words, and only a page or a closer look tells whether they apply. */
static gboolean needs_a_page(const Form *form, Span after)
{
    g_autofree char *chord = span_key_chord(after);
    return form->read == read_dialog || form->read == read_tab || form->detail == SCORE_SURE ||
           form->read == read_deep_link || form->read == read_app_by_id ||
           form->read == read_swipe_search || (form->read == read_key && chord == NULL) ||
           (form->read == read_url &&
            (span_is_empty(after) || strchr(after.to[-1].text, '/') == NULL));
}

/* Returns: NULL if no form fits. */
static char *describe_instruction(Span words)
{
    for (const Form *form = forms; form->verbs != NULL; form++) {
        Span after = words;
        if (!span_eat_verb(&after, form->verbs) || needs_a_page(form, after))
            continue;
        g_autofree char *verb = span_text((Span){words.from, after.from});
        g_autofree char *lower = g_utf8_strdown(verb, -1);
        g_autoptr(GString) description = g_string_new(lower);
        if (words.to - words.from < LONGEST_OUTLINED &&
            pattern_match(form->pattern, after, describe_slots, description))
            return g_strdup(description->str);
    }
    return NULL;
}

static char *describe_check(Span words)
{
    static const char *const senses[] = {
        [PREDICATE_PRESENCE] = "is shown", [PREDICATE_IS] = "is",
        [PREDICATE_SAYS] = "says",         [PREDICATE_SHOWS] = "shows",
        [PREDICATE_CONTAINS] = "contains", [PREDICATE_STARTS] = "starts with",
        [PREDICATE_ENDS] = "ends with",    [PREDICATE_ECHO] = "is the same",
    };
    ClaimMood mood = CLAIM_PLAIN;
    gboolean patient = FALSE;
    span_eat_check_verb(&words, &mood, &patient);
    Predicate predicate = predicate_first(words);
    if (predicate.kind == PREDICATE_NONE)
        predicate = (Predicate){PREDICATE_PRESENCE, words, .negated = mood == CLAIM_UNSEEN};
    g_autofree char *subject = span_text(predicate.subject), *rest = span_text(predicate.rest);
    return g_strchomp(g_strdup_printf("check; subject: %s; %s: %s %s", subject,
                                      predicate.negated ? "must be false" : "must be true",
                                      senses[predicate.kind], rest));
}

static void outline_clause(Sentence *sentence, Span words, PbClause *clause, PbStepResult *result)
{
    sentence->carry.is_check = clause_is_check(words, sentence->carry) || span_starts(words, "if");
    g_autofree char *reading = span_starts(words, "if")   ? g_strdup("a condition for what follows")
                               : sentence->carry.is_check ? describe_check(words)
                                                          : describe_instruction(words);
    set_text(&clause->reading,
             reading != NULL ? reading : "press the control that these words name");
    if (reading == NULL && !forms_know_verb(words))
        clause->tier = PB_TIER_UNSPECIFIED;
    g_autofree char *reason = foresee_model(words, sentence->place, sentence->carry.is_check);
    if (reason != NULL && result->failure == NULL)
        result->failure = failure_new(PB_CAUSE_NOT_UNDERSTOOD, "%s", reason);
}

PbStepResult *sentence_outline(const char *text, PbPhrase *const *phrases, gsize phrase_count)
{
    PbStepResult *result = pb_step_result_new();
    g_autoptr(Sentence) sentence = sentence_new(text);
    for (sentence_seek_clause(sentence); !span_is_empty(sentence->rest);
         sentence_seek_clause(sentence)) {
        Span words = span_until_hard_boundary(sentence->rest);
        const Token *end = NULL;
        g_auto(GStrv) steps = phrases_expand(phrases, phrase_count, sentence->rest, &end);
        PbClause *clause = pb_clause_new();
        clause->tier = PB_TIER_BUILT_IN;
        if (steps != NULL) {
            g_autoptr(Intent) rewrite = intent_to_rewrite(g_steal_pointer(&steps));
            set_text(&clause->reading, rewrite->reading);
            words.to = end;
        } else {
            outline_clause(sentence, words, clause, result);
        }
        g_autofree char *said = span_text(words);
        set_text(&clause->text, said);
        APPEND(result, clauses, clause);
        sentence->rest.from = words.to;
    }
    return result;
}
