/* Reads a sentence with no page: good enough to say which steps will need a model. */
#include "agent/resolve/actions/forms.h"
#include "agent/resolve/phrases.h"
#include "agent/resolve/sentence.h"

static char *name_form(Span words)
{
    for (const Form *form = forms; form->verbs != NULL; form++) {
        Span after = words;
        if (span_eat_verb(&after, form->verbs) && form->read != read_dialog &&
            form->read != read_key && form->read != read_url && form->read != read_tab &&
            pattern_match(form->pattern, after, NULL, NULL)) {
            g_autofree char *verb = span_text((Span){words.from, after.from});
            g_autofree char *lower = g_utf8_strdown(verb, -1);
            return g_strdup_printf("an instruction to %s", lower);
        }
    }
    return g_strdup("press the control that these words name");
}

static void outline_clause(Sentence *sentence, Span words, PbClause *clause, PbStepResult *result)
{
    sentence->carry.is_check = clause_is_check(words, sentence->carry) || span_starts(words, "if");
    g_autofree char *reading = sentence->carry.is_check ? g_strdup("a check") : name_form(words);
    set_text(&clause->reading, reading);
    const Token *judgement = sentence->carry.is_check ? span_find(words, JUDGEMENT_WORDS) : NULL;
    if (judgement != NULL && g_ascii_islower(*judgement->text) && result->failure == NULL)
        result->failure =
            failure_new(PB_CAUSE_NOT_UNDERSTOOD, "\"%s\" calls for judgement, which needs a model.",
                        judgement->text);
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
