/* Reads a step with no page: good enough to say which steps no page could make readable. */
#include "agent/resolve/errand.h"
#include "agent/resolve/parse/phrases.h"
#include "agent/resolve/say/refusal.h"
#include "agent/resolve/say/say.h"
#include "agent/resolve/text/text.h"

#define LONGEST_LABEL 6
#define HOPELESS 100

/* Whether a Ref can be a name, a kind or a selector, and not only a description. */
static gboolean can_name(const PbRef *ref)
{
    for (gsize i = 0; ref != NULL && i < ref->n_readings; i++)
        if (can_name(ref->readings[i]))
            return TRUE;
    if (ref == NULL || ref->n_readings > 0)
        return ref == NULL;
    if (ref->inner != NULL)
        return !ref->loose && can_name(ref->inner) && can_name(ref->anchor);
    return ref->name == NULL || ref->name->quoted ||
           !(ref->name->has_structure && !ref->name->is_name);
}

static gboolean is_quoted(const PbRef *ref)
{
    return ref->n_readings > 0  ? is_quoted(ref->readings[0])
           : ref->inner != NULL ? is_quoted(ref->inner)
                                : ref->name != NULL && ref->name->quoted;
}

static int cost_of(const PbForm *form, Span words)
{
    const PbClaim *claim = form->claim != NULL ? form->claim : form->condition;
    const PbInstruction *instruction = form->instruction;
    if (claim != NULL) {
        gboolean is_sentence =
            claim->predicate == PB_PREDICATE_SAID ||
            (form->cost >= 2 && claim->predicate == PB_PREDICATE_SHOWN && !form->bare &&
             !is_quoted(claim->subject) && words.to - words.from > LONGEST_LABEL);
        return is_sentence || !can_name(claim->subject) || !can_name(claim->object)
                   ? HOPELESS
                   : form->cost + claim->cost + 3 * (claim->value != NULL && claim->value->crosses);
    }
    if (instruction->act == PB_ACT_LABEL)
        return words.to - words.from > LONGEST_LABEL + 2 * (instruction->target != NULL) ||
                       span_starts(words, "claim-openers") || span_starts(words, "valued-verbs")
                   ? HOPELESS
                   : 10 + (instruction->target != NULL);
    gboolean runs_on = g_str_equal(instruction->needs, "exact") && instruction->value != NULL &&
                       !instruction->value->is_name && instruction->value->has_structure;
    if (runs_on || !can_name(instruction->target))
        return HOPELESS;
    return form->cost + instruction->cost + (*instruction->needs != '\0') * 3 +
           3 * (instruction->value != NULL && instruction->value->crosses);
}

static char *say_form(const Sentence *sentence, const PbForm *form)
{
    Saying saying = {chart_sentence(sentence->chart)};
    const PbInstruction *instruction = form->instruction;
    if (instruction != NULL)
        return say_task(
            &saying, &(Task){instruction, instruction->act, instruction->verb, instruction->option,
                             instruction->value != NULL ? instruction->value->text : NULL});
    g_autofree char *claim =
        say_claim(&saying, form->claim != NULL ? form->claim : form->condition, NULL);
    return g_strconcat(form->claim != NULL ? "verify " : "go on only if ", claim, NULL);
}

/* Returns: (nullable): the plainest reading of the longest clause that has one. */
static const PbForm *read_blind(const Sentence *sentence, Span *words)
{
    *words = span_until_boundary(sentence->rest, BOUNDARY_STRONG);
    g_autoptr(GPtrArray) ends = sentence_ends(sentence);
    const PbForm *best = NULL;
    int least = HOPELESS;
    Span usual = *words;
    for (guint i = 0; i < ends->len && ((const Token *)ends->pdata[i] <= usual.to || best == NULL);
         i++) {
        g_autoptr(GPtrArray) forms = sentence_forms(sentence, ends->pdata[i]);
        for (guint j = 0; j < forms->len; j++) {
            int cost = cost_of(forms->pdata[j], (Span){usual.from, ends->pdata[i]});
            if (cost < least ||
                (cost == least && cost < HOPELESS && words->to < (const Token *)ends->pdata[i] &&
                 (const Token *)ends->pdata[i] <= usual.to)) {
                least = cost;
                best = forms->pdata[j];
                words->to = ends->pdata[i];
            }
        }
    }
    return best;
}

/* Whether the page's own words begin here. @rest is never the whole of its clause. */
static gboolean starts_quotation(Span rest, const PbWords *value, gboolean is_claim)
{
    return span_is_name(rest) &&
           (!is_claim || span_starts((Span){rest.from - 1, rest.to}, "seeing") ||
            (value != NULL && g_str_has_prefix(value->text, rest.from->text)));
}

static PbFailure *foresee_failure(const Sentence *sentence, const PbForm *form, Span words)
{
    gboolean is_claim =
        form != NULL && !form->bare ? form->instruction == NULL : sentence_is_at_claim(sentence);
    const PbWords *value = form == NULL                ? NULL
                           : form->claim != NULL       ? form->claim->value
                           : form->instruction != NULL ? form->instruction->value
                                                       : NULL;
    Span before_names = {words.from, words.from + 1};
    while (before_names.to < words.to &&
           !starts_quotation((Span){before_names.to, words.to}, value, is_claim))
        before_names.to++;
    g_autofree char *reason = refuse_by_words(before_names, is_claim), *text = span_text(words),
                    *quoted = text_quote(text);
    if (reason == NULL && form != NULL)
        return NULL;
    return reason != NULL ? failure_new(PB_CAUSE_NOT_UNDERSTOOD, "%s", reason)
                          : failure_new(PB_CAUSE_NOT_UNDERSTOOD,
                                        "No rule reads %s, so it needs a model.", quoted);
}

PbStepResult *sentence_preview(const char *text, PbPhrase *const *phrases, gsize phrase_count)
{
    PbStepResult *result = pb_step_result_new();
    g_autoptr(Sentence) sentence = sentence_new(text);
    for (sentence_seek_clause(sentence); !span_is_empty(sentence->rest);
         sentence_seek_clause(sentence)) {
        if (span_eat(&sentence->rest, "otherwise") != NULL)
            continue;
        Span words = sentence->rest;
        g_auto(GStrv) steps = phrases_expand(phrases, phrase_count, sentence->rest, &words.to);
        ErrandClause errand = {0};
        gboolean is_errand = steps == NULL && errand_read(sentence, &errand);
        const PbForm *form = steps == NULL ? read_blind(sentence, &words) : NULL;
        /* With no test under way, a bare name is as likely the page's. */
        is_errand = is_errand && (form == NULL || !errand.errand->tentative ||
                                  !g_str_equal(errand.errand->source, "variable"));
        form = is_errand ? NULL : form;
        words = is_errand ? errand.words : words;
        g_autofree char *said = span_text(words);
        g_autofree char *reading = steps != NULL  ? phrases_describe(steps)
                                   : is_errand    ? errand_describe(errand.errand)
                                   : form != NULL ? say_form(sentence, form)
                                                  : NULL;
        PbClause *clause = pb_clause_new();
        APPEND(result, clauses, clause);
        gboolean needs_label = form != NULL && form->instruction != NULL &&
                               form->instruction->act == PB_ACT_LABEL &&
                               !span_starts(words, "verbs");
        clause->tier = reading != NULL && !needs_label ? PB_TIER_BUILT_IN : PB_TIER_UNSPECIFIED;
        set_text(&clause->text, said);
        set_text(&clause->reading, reading);
        if (steps == NULL && !is_errand && result->failure == NULL &&
            (result->failure = foresee_failure(sentence, form, words)) != NULL)
            set_text(&clause->reading, "");
        sentence_pass(sentence, form, words.to);
    }
    return result;
}
