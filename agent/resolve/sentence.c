#include "agent/resolve/sentence.h"

#include "agent/resolve/text/lexicon.h"
#include "agent/resolve/text/text.h"

/* Only a label runs over the start of another clause, and labels are short. */
#define LONGEST_OVERRUN 12
#define MAX_ENDS 24

Sentence *sentence_new(const char *text)
{
    Sentence *sentence = g_new0(Sentence, 1);
    sentence->chart = chart_new(text);
    sentence->rest = chart_tokens(sentence->chart);
    return sentence;
}

void sentence_free(gpointer data)
{
    Sentence *sentence = data;
    chart_free(sentence->chart);
    g_free(sentence);
}

/* "Run the cleanup hook ⟨hook⟩". Any other clause keeps all its words. */
static gboolean skip_hook(Span *rest)
{
    Span clause = *rest;
    if (!span_is_empty(clause) && clause.from->kind != TOKEN_HOOK)
        clause = span_until_boundary(
            (Span){rest->from, rest->from + MIN(rest->to - rest->from, LONGEST_CLAUSE)},
            BOUNDARY_STRONG);
    else
        clause.to = clause.from;
    if (clause.to == rest->to || clause.to->kind != TOKEN_HOOK ||
        !(span_is_empty(clause) || span_starts(clause, "hook-verbs") ||
          span_find(clause, "hooks") != NULL))
        return FALSE;
    rest->from = clause.to + 1;
    span_eat(rest, "hooks");
    return TRUE;
}

void sentence_seek_clause(Sentence *sentence)
{
    sentence->contrasts = FALSE;
    do {
        const Token *token = sentence->rest.from;
        span_skip_connectors(&sentence->rest);
        for (; token < sentence->rest.from; token++) {
            gboolean is_bullet = token->kind == TOKEN_BREAK &&
                                 !g_ascii_isspace(token->end[-1 - (token->end - token->start > 1)]);
            gboolean ends = g_str_equal(token->word, ".") ||
                            (token->kind == TOKEN_BREAK && !is_bullet && sentence->sequel == NULL);
            sentence->contrasts |= g_str_equal(token->word, "but");
            if (ends || token->kind == TOKEN_BREAK)
                sentence->place = ends ? NULL : sentence->place;
            if (token->kind == TOKEN_BREAK || ends)
                sentence->previous = NULL;
            if (g_str_equal(token->word, ".") &&
                token[1 - (token + 1 == sentence->rest.to)].kind != TOKEN_BREAK)
                *sentence = (Sentence){sentence->chart, sentence->rest, sentence->outer,
                                       sentence->written_at};
        }
    } while (skip_hook(&sentence->rest));
    chart_begin_clause(sentence->chart);
}

void sentence_pass(Sentence *sentence, const PbForm *form, const Token *end)
{
    sentence->rest.from = end;
    if (form == NULL) {
        sentence->sequel = NULL;
        sentence->previous = NULL;
        return;
    }
    gboolean goes_on = sentence->previous != NULL && form->claim != NULL;
    sentence->place = form->place != NULL                    ? form->place
                      : goes_on || form->instruction != NULL ? sentence->place
                                                             : NULL;
    sentence->patient = form->patient || (goes_on && sentence->patient && form->bare);
    sentence->previous = form->claim;
    sentence->sequel = form->claim != NULL ? "MoreClaim"
                       : form->instruction != NULL && *form->instruction->sequel != '\0'
                           ? form->instruction->sequel
                           : NULL;
}

void sentence_skip_branch(Sentence *sentence)
{
    Span *rest = &sentence->rest;
    gboolean was_taken = span_eat(rest, "otherwise") != NULL;
    while (!span_is_empty(*rest) && rest->from->kind != TOKEN_BREAK &&
           (was_taken || !span_starts(*rest, "otherwise")) &&
           !(g_str_equal(rest->from->word, ".") &&
             (was_taken || !span_starts((Span){rest->from + 1, rest->to}, "otherwise"))))
        rest->from++;
    span_eat(rest, "otherwise");
}

GPtrArray *sentence_ends(const Sentence *sentence)
{
    GPtrArray *ends = g_ptr_array_new();
    Span rest = sentence->rest;
    const Token *limit = rest.from + MIN(rest.to - rest.from, LONGEST_CLAUSE);
    Boundary before = BOUNDARY_NONE;
    for (const Token *end = rest.from + 1; end <= limit && ends->len < MAX_ENDS; end++) {
        Boundary boundary = boundary_at((Span){end, rest.to});
        /* ", and then" is one boundary, but "Save then" may be a label. */
        if (boundary != BOUNDARY_NONE &&
            (before == BOUNDARY_NONE || (boundary == BOUNDARY_FINAL && end[-1].kind == TOKEN_WORD)))
            g_ptr_array_add(ends, (gpointer)end);
        if (boundary == BOUNDARY_FINAL)
            break;
        if (boundary == BOUNDARY_STRONG)
            limit = MIN(limit, end + LONGEST_OVERRUN);
        before = boundary;
    }
    return ends;
}

static gboolean inherit_frame(PbClaim *claim, const PbClaim *previous, gboolean contrasts)
{
    gboolean was_presence =
        previous->predicate == PB_PREDICATE_SHOWN || previous->predicate == PB_PREDICATE_LISTED;
    gboolean was_fact = previous->predicate == PB_PREDICATE_FACT;
    gboolean is_bare_value = claim->predicate == PB_PREDICATE_VALUE && claim->field == NULL;
    claim->negated |= previous->negated && !contrasts;
    /* In "Oak is not in Trees or Shrubs", it is the place that goes on. */
    gboolean was_value_first = g_str_equal(previous->topic, "value-first");
    if (previous->negated &&
        ((was_presence && previous->anchor != NULL && previous->quantity == NULL) ||
         was_value_first) &&
        claim->anchor == NULL && claim->amount == NULL) {
        const PbClaim own = *claim;
        *claim = *previous;
        *(was_value_first ? &claim->subject : &claim->anchor) = own.object;
        claim->negated = own.negated;
        claim->cost = own.cost;
        return own.object != NULL;
    }
    if (was_presence) {
        claim->subject = claim->predicate == PB_PREDICATE_HAS ? claim->object : claim->field;
        claim->quantity = claim->amount;
        claim->relation = claim->anchor != NULL ? claim->relation : previous->relation;
        claim->anchor = claim->anchor != NULL ? claim->anchor : previous->anchor;
        claim->object = claim->field = NULL;
        claim->amount = NULL;
        claim->negated |= previous->quantity != NULL && previous->quantity->number == 0 &&
                          !contrasts && claim->quantity == NULL;
        claim->predicate =
            claim->predicate == PB_PREDICATE_HAS ? previous->predicate : claim->predicate;
        return claim->subject != NULL && !previous->only;
    }
    if (claim->anchor != NULL)
        return FALSE;
    claim->key = previous->predicate == PB_PREDICATE_HAS ? previous->key : claim->key;
    claim->subject = previous->subject;
    claim->quantity = previous->quantity;
    claim->anchor = previous->anchor;
    claim->relation = previous->relation;
    if (is_bare_value) {
        claim->predicate = previous->predicate;
        claim->comparison = previous->comparison;
        claim->field = previous->field;
        claim->topic = previous->topic;
        claim->key = previous->key;
        return previous->predicate == PB_PREDICATE_VALUE || was_fact;
    }
    claim->negated |= previous->amount != NULL && previous->amount->number == 0 &&
                      previous->amount->comparison == PB_COMPARISON_IS && !contrasts &&
                      claim->amount == NULL;
    return (previous->predicate == PB_PREDICATE_HAS || previous->predicate == PB_PREDICATE_VALUE) &&
           !previous->only;
}

static gboolean inherit(PbClaim *claim, const Sentence *sentence)
{
    const PbClaim *previous = sentence->previous;
    PbClaim shown = PB_CLAIM__INIT;
    shown.predicate = PB_PREDICATE_SHOWN;
    if (*claim->inherits == '\0' || previous == NULL)
        return *claim->inherits == '\0' ||
               (g_str_equal(claim->inherits, "frame") && inherit_frame(claim, &shown, FALSE));
    if (g_str_equal(claim->inherits, "frame"))
        return inherit_frame(claim, previous, sentence->contrasts);
    if (g_str_equal(claim->inherits, "holder")) {
        claim->anchor = previous->subject;
        claim->relation = PB_RELATION_IN;
        return previous->predicate == PB_PREDICATE_HAS && previous->quantity == NULL;
    }
    if (g_str_equal(claim->inherits, "each")) {
        claim->subject = previous->amount != NULL ? previous->object : previous->subject;
        return !previous->negated && previous->anchor == NULL &&
               (previous->amount != NULL || previous->quantity != NULL);
    }
    if (g_str_equal(claim->inherits, "subject")) {
        claim->subject = previous->subject;
        claim->quantity = previous->quantity;
        claim->others = previous->others;
        claim->n_others = *previous->topic == '\0' ? previous->n_others : 0;
        /* "Is not shown or enabled" denies both, which is no way to write a check. */
        return claim->subject != NULL &&
               (!previous->negated || claim->negated || sentence->contrasts || claim->cost < 2 ||
                previous->predicate != claim->predicate);
    }
    if (g_str_equal(claim->inherits, "value") != g_str_equal(previous->topic, "value-first"))
        return FALSE;
    PbClaim own = *claim;
    *claim = *previous;
    claim->negated = own.negated;
    claim->cost = own.cost;
    if (g_str_equal(own.inherits, "place"))
        claim->anchor = own.anchor;
    else if (own.value != NULL)
        claim->value = own.value;
    else
        claim->subject = own.subject;
    claim->others = own.others;
    claim->n_others = own.n_others;
    return !previous->negated && previous->subject != NULL &&
           (own.anchor == NULL || previous->anchor != NULL);
}

GPtrArray *sentence_forms(const Sentence *sentence, const Token *end)
{
    Span words = {sentence->rest.from, end};
    GPtrArray *forms = g_ptr_array_new();
    g_ptr_array_extend(forms, (GPtrArray *)chart_parse(sentence->chart, "Form", words), NULL, NULL);
    const GPtrArray *sequels =
        sentence->sequel != NULL ? chart_parse(sentence->chart, sentence->sequel, words) : NULL;
    gboolean is_claim = g_strcmp0(sentence->sequel, "MoreClaim") == 0;
    /* What goes on from a check is no licence to act, unless it has a verb of its own. */
    gboolean has_verb =
        span_starts(words, "verbs") &&
        (!span_is_name(words) ||
         words.from[-(words.from > chart_tokens(sentence->chart).from)].kind == TOKEN_BREAK);
    for (guint i = 0; sequels != NULL && i < sequels->len; i++) {
        PbForm form = PB_FORM__INIT;
        form.bare = is_claim;
        form.claim = is_claim ? chart_copy(sentence->chart, sequels->pdata[i]) : NULL;
        form.instruction = is_claim ? NULL : sequels->pdata[i];
        gboolean is_order = is_claim && has_verb && words.to - words.from > 1 &&
                            g_str_equal(form.claim->inherits, "frame");
        if (!is_claim || (!is_order && inherit(form.claim, sentence)))
            g_ptr_array_add(forms, chart_copy(sentence->chart, &form));
    }
    gboolean goes_on = is_claim
                           ? !has_verb
                           : sequels != NULL && sequels->len > 0 && !span_starts(words, "verbs") &&
                                 !key_is(sentence->sequel, "MoreTyped|MoreSet|MorePress");
    Span whole = span_until_boundary(sentence->rest, BOUNDARY_STRONG);
    gboolean states = span_find(whole, "statement-signs") != NULL;
    for (guint i = forms->len; i-- > 0;) {
        const PbInstruction *instruction = ((PbForm *)forms->pdata[i])->instruction;
        if (instruction != NULL && instruction->act == PB_ACT_LABEL &&
            (goes_on || (states && (instruction->target != NULL ||
                                    (end < whole.to && !span_starts(words, "verbs"))))))
            g_ptr_array_remove_index(forms, i);
    }
    return forms;
}

gboolean sentence_is_at_claim(const Sentence *sentence)
{
    Span words = span_until_boundary(sentence->rest, BOUNDARY_STRONG);
    span_eat(&words, "actors");
    if (span_is_empty(words) || span_starts(words, "condition-openers"))
        return FALSE;
    if (span_starts(words, "claim-openers"))
        return TRUE;
    if (span_starts(words, "check-verbs"))
        return span_find(words, "claim-signs") != NULL || span_find(words, "judgements") != NULL;
    return !span_starts(words, "verbs") &&
           (sentence->previous != NULL || span_find(words, "duties") != NULL ||
            words.from->kind == TOKEN_LITERAL);
}
