#include "agent/resolve/english/predicate.h"

#define COPULAS \
    "is|are|was|were|be|been|am|remains|remain|stays|stay|becomes|become|became|gets|has_been|" \
    "have_been|has_become|to_be"
#define MODALS "should|must|will|shall|do|does|did|can|ca|wo"
#define NEGATIONS "not|never|no_longer|cannot"
#define ADVERBS "still|now|also|again|currently|already|successfully|eventually|then"

#define SHOWN \
    "shown|displayed|visible|present|there|rendered|seen|found|showing|loaded|included|added|back"
#define APPEAR "appear|exist|show_up|load|come_up|pop_up|render|display|show|remain|finish_loading"
#define HIDDEN "gone|hidden|removed|deleted|absent|missing|invisible|dismissed"
#define DISAPPEAR "disappear|vanish|go_away"
#define SAY "say|read|state|report"
#define SHOW "show|display|list|have|hold|offer|indicate"
#define CONTAIN "contain|include|mention"
#define PARTICIPLES "not|appeared|disappeared|loaded|opened|closed|gone|finished|changed_to"

static const struct {
    const char *verbs;
    PredicateKind kind;
} verbs[] = {
    {"start_with|begin_with", PREDICATE_STARTS},
    {"end_with|end_in", PREDICATE_ENDS},
    {"equal|return|match|change_to|update_to|cost|default_to", PREDICATE_IS},
    {SAY, PREDICATE_SAYS},
    {CONTAIN, PREDICATE_CONTAINS},
    {SHOW, PREDICATE_SHOWS},
};

gboolean span_eat_check_verb(Span *span, ClaimMood *mood, gboolean *patient)
{
    Span rest = *span;
    *patient = span_eat_verb(&rest, "wait") && span_eat(&rest, "for|until|till");
    if (!*patient)
        rest = *span;
    gboolean announced = *patient || span_eat_verb(&rest, CHECK_VERBS);
    if (announced)
        span_eat(&rest, "that|whether");
    *mood = *patient ? CLAIM_SEEN : CLAIM_PLAIN;

    Span seeing = rest;
    gboolean negated = FALSE;
    span_eat(&seeing, ACTORS "|to");
    for (gboolean more = TRUE; more;) {
        gboolean negation = span_eat(&seeing, NEGATIONS);
        negated |= negation;
        more = negation || span_eat(&seeing, MODALS "|" ADVERBS);
    }
    if (span_eat_verb(&seeing, "see")) {
        span_eat(&seeing, "that");
        *mood = negated ? CLAIM_UNSEEN : CLAIM_SEEN;
        rest = seeing;
    } else if (!announced) {
        return FALSE;
    }
    *span = rest;
    return TRUE;
}

gboolean span_is_capitalised(Span span)
{
    return !span_is_empty(span) && g_ascii_isupper(span.from->text[0]) &&
           g_ascii_islower(span.from->text[1]);
}

static gboolean eat_presence(Predicate *predicate, gboolean copula)
{
    Span rest = predicate->rest;
    gboolean listed = span_eat(&rest, "listed") || (copula && span_starts(rest, "in|among"));
    gboolean gone =
        span_eat(&rest, copula ? HIDDEN : "gone") || (!copula && span_eat_verb(&rest, DISAPPEAR));
    gboolean shown =
        listed || (copula ? span_eat(&rest, SHOWN) || span_starts(rest, "on_the|next_to|beside")
                          : span_eat_verb(&rest, APPEAR));
    span_eat(&rest, "again");
    if (!(gone || shown) ||
        !(span_is_empty(rest) ||
          span_starts(rest, PLACE_WORDS "|" BESIDE_WORDS
                                        "|to|with|below|above|instead_of|rather_than|but_not")))
        return FALSE;
    predicate->negated ^= gone;
    predicate->listed = listed;
    predicate->rest = rest;
    return TRUE;
}

/* Returns: whether there was a form of "be" among the helpers. */
static gboolean eat_helpers(Predicate *predicate)
{
    Span *rest = &predicate->rest;
    gboolean copula = FALSE;
    while (!span_is_capitalised(*rest)) {
        Span after = *rest;
        if (span_eat(rest, NEGATIONS))
            predicate->negated = !predicate->negated;
        else if (!span_is(*rest, "remain|remains") && span_eat(rest, COPULAS))
            copula = TRUE;
        else if ((span_eat(&after, "has|have") && span_starts(after, PARTICIPLES)) ||
                 (after.from == rest->from && !copula && span_eat(&after, "to")))
            *rest = after;
        else if (!span_eat(rest, MODALS "|" ADVERBS) && !(copula && span_eat(rest, "all|both")))
            break;
    }
    return copula;
}

Predicate predicate_at(Span claim, const Token *at)
{
    Predicate predicate = {.subject = {claim.from, at}, .rest = {at, claim.to}};
    Span *rest = &predicate.rest;
    if (span_is_capitalised(*rest) || span_is(predicate.subject, "the|a|an"))
        return predicate;
    /* In "Saved successfully is shown" the adverb belongs to the text. */
    Span after_adverb = *rest;
    if (span_starts(*rest, "successfully|again|then|already") ||
        (span_eat(&after_adverb, ADVERBS) && span_starts(after_adverb, COPULAS "|" MODALS)))
        return predicate;
    predicate.singular = span_starts(*rest, "is|was|does|has|appears");
    predicate.may_be_noun = span_starts(*rest, "list|display|report|state|offer|match|cost|return");
    gboolean copula = eat_helpers(&predicate);
    if (span_is_empty(*rest) || span_is(*rest, "too|either|as_well")) {
        predicate.kind = span_starts((Span){at, claim.to}, "is|are|does|do|should")
                             ? PREDICATE_ECHO
                             : PREDICATE_NONE;
        return predicate;
    }
    if (!span_is_capitalised(*rest) && eat_presence(&predicate, copula))
        predicate.kind = PREDICATE_PRESENCE;
    else if (copula || span_is(*rest, "open|opens|opened|close|closes|closed"))
        predicate.kind = PREDICATE_IS;
    for (gsize i = 0; predicate.kind == PREDICATE_NONE && i < G_N_ELEMENTS(verbs); i++)
        if (!span_is_capitalised(*rest) && span_eat_verb(rest, verbs[i].verbs) &&
            !span_is_empty(*rest))
            predicate.kind = verbs[i].kind;
    return predicate;
}

Predicate predicate_first(Span claim)
{
    Predicate fallback = {0};
    for (const Token *at = claim.from + !span_is_empty(claim); at < claim.to; at++) {
        Predicate predicate = predicate_at(claim, at);
        if (predicate.kind != PREDICATE_NONE && !predicate.may_be_noun)
            return predicate;
        if (fallback.kind == PREDICATE_NONE)
            fallback = predicate;
    }
    return fallback;
}

gboolean claim_has_predicate(Span claim)
{
    return predicate_first(claim).kind != PREDICATE_NONE;
}

Predicate predicate_closing(Span claim)
{
    Predicate closing = {0};
    for (const Token *at = claim.from + !span_is_empty(claim); at < claim.to; at++) {
        Predicate predicate = predicate_at(claim, at);
        /* A later start with the same end would only have lost the "not". */
        if (predicate.kind == PREDICATE_PRESENCE &&
            (closing.kind == PREDICATE_NONE || predicate.rest.from != closing.rest.from))
            closing = predicate;
    }
    return closing;
}

const Token *span_find_contrast(Span span)
{
    const Token *at = span_find(span, "rather_than|instead_of|but_not|and_not");
    return at != NULL && !span_is_capitalised((Span){at + 1, span.to}) ? at : NULL;
}
