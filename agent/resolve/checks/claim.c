#include "agent/resolve/checks/claim.h"

#include "agent/resolve/checks/browser_claims.h"
#include "agent/resolve/checks/idioms.h"
#include "agent/resolve/checks/verdict.h"
#include "agent/resolve/english/text.h"
#include "agent/resolve/page/find.h"

static Intent *judge_predicate(Context *context, const Predicate *predicate)
{
    Span page = predicate->rest;
    Intent *status = NULL;
    switch (predicate->kind) {
    case PREDICATE_NONE:
    case PREDICATE_ECHO:
        return NULL;
    case PREDICATE_PRESENCE:
        if (span_is(predicate->subject, ACTORS))
            return span_eat(&page, "on") ? judge_page(context, page, predicate->negated) : NULL;
        if ((status = judge_status(context, predicate)) != NULL)
            return status;
        return judge_presence(
            context, predicate->subject, predicate->rest,
            (Presence){predicate->negated, predicate->listed, .single = predicate->singular});
    case PREDICATE_SAYS:
    case PREDICATE_SHOWS:
    case PREDICATE_CONTAINS:
        return judge_shows(context, predicate);
    default:
        return judge_is(context, predicate);
    }
}

/* The text of a claim may itself hold "is" or "shows". So "the X shows …" is tried first; then a
 * closing "… is shown"; then the first verb whose subject is on the page. */
static Intent *judge_simple(Context *context, Span claim)
{
    Predicate closing = predicate_closing(claim), first = predicate_first(claim);
    Span subject = first.subject;
    gboolean described = span_eat(&subject, DETERMINERS);
    gboolean leads = first.kind != PREDICATE_PRESENCE &&
                     (span_is(subject, WHOLE_PAGE "|there") ||
                      (first.kind != PREDICATE_IS && described && span_is_name(first.rest)));
    if (closing.kind != PREDICATE_NONE && !leads)
        return judge_predicate(context, &closing);

    for (const Token *at = first.subject.to; at < claim.to; at++) {
        Predicate predicate = predicate_at(claim, at);
        Intent *intent = judge_predicate(context, &predicate);
        if (intent != NULL)
            return intent;
        /* The rest of this predicate must not be read again without its "not". */
        if (predicate.kind != PREDICATE_NONE)
            at = MAX(at, predicate.rest.from - 1);
    }
    return NULL;
}

/* "Save is disabled and has the value 20": one subject with several predicates. */
static Intent *judge_compound(Context *context, Span claim)
{
    Predicate first = predicate_first(claim);
    if (first.kind == PREDICATE_NONE)
        return NULL;
    for (const Token *at = claim.to - 2; at >= first.rest.from && at > first.subject.to; at--) {
        Predicate last = predicate_at(claim, at + 1);
        Span state = {at + 1, claim.to};
        gboolean negated = span_eat(&state, "not");
        if (last.kind == PREDICATE_NONE && !span_is_name(state) &&
            span_is(state, COMMON_STATES "|visible") && key_is(at->word, "and|but")) {
            /* Whether the first "not" reaches this far cannot be told. */
            if (first.negated && key_is(at->word, "and") && !negated)
                return NULL;
            last = span_is(state, "visible") ? (Predicate){PREDICATE_PRESENCE, .negated = negated}
                                             : (Predicate){PREDICATE_IS, .rest = state, negated};
        }
        if (!key_is(at->word, "and|but") || last.kind == PREDICATE_NONE ||
            last.kind == PREDICATE_ECHO || last.may_be_noun)
            continue;
        g_autoptr(Intent) before =
            judge_compound(context, (Span){claim.from, at - (at[-1].kind == TOKEN_COMMA)});
        last.subject = first.subject;
        return before == NULL || !verdict_holds(before) ? g_steal_pointer(&before)
                                                        : judge_predicate(context, &last);
    }
    return judge_simple(context, claim);
}

static Intent *judge_echo(Context *context, Predicate echo, Span earlier)
{
    Predicate predicate = predicate_closing(earlier);
    if (predicate.kind == PREDICATE_NONE)
        predicate = predicate_first(earlier);
    /* After "A is not shown", both "B is" and "B is not either" bring their own "not". */
    Span helpers = {predicate.subject.to, predicate.rest.from};
    predicate.negated ^= (span_find(helpers, "not|never|no_longer") != NULL) != echo.negated;
    predicate.subject = echo.subject;
    return judge_predicate(context, &predicate);
}

/* The page may simply say it: "Your order is confirmed". */
static Intent *judge_as_text(Context *context, Span claim)
{
    if (!span_is_name(claim))
        span_eat(&claim, DETERMINERS);
    g_autoptr(Intent) said = span_has_literal(claim)
                                 ? NULL
                                 : presence_check(context, claim, (Presence){.as_text = TRUE});
    return said != NULL && verdict_holds(said) ? g_steal_pointer(&said) : NULL;
}

/* "The cart is empty", where the value of Cart was taken to be "Your cart is empty". */
static gboolean found_the_claim(const Intent *intent, Predicate predicate, Span claim)
{
    g_autofree char *words = span_text((Span){predicate.subject.to - 1, claim.to});
    g_autofree char *wanted = text_fold(words, -1), *found = text_fold(intent->failure->found, -1);
    return text_find_words(found, wanted) != NULL;
}

static void explain_unread(Context *context, Predicate predicate, Span claim)
{
    g_autofree char *subject = span_text(predicate.subject);
    g_autofree char *rest = span_text((Span){predicate.subject.to, claim.to});
    g_autoptr(GArray) things = find_all(context, predicate.subject, WANT_ANYTHING);
    if (things->len == 0)
        context_miss(context, NEAR_PLACE, PB_CAUSE_ACTION, "Nothing on the page fits \"%s\".",
                     subject);
    else
        context_miss(context, NEAR_PLACE, PB_CAUSE_NOT_UNDERSTOOD,
                     "\"%s\" is there, but \"%s\" is not understood of it.", subject, rest);
}

static gboolean may_hold_verb(Span claim)
{
    span_eat(&claim, DETERMINERS "|no");
    kind_eat_last(&claim);
    for (const Token *token = claim.from + 1; token < claim.to; token++)
        if (!span_is_name((Span){token, claim.to}) && !key_is(token->word, "and|the|a|an|of|in|on"))
            return TRUE;
    return FALSE;
}

Intent *claim_judge(Context *context, Span claim, ClaimMood mood, Span earlier)
{
    if (claim.to - claim.from > 2 &&
        span_starts((Span){claim.to - 2, claim.to}, "loads|loaded|load"))
        span_eat_last(&claim, "successfully");
    if (claim.to - claim.from > 1)
        span_eat_last(&claim, "anymore|any_more|any_longer|now|yet|anywhere|anywhere_on_the_page");
    Intent *intent = mood != CLAIM_UNSEEN ? browser_claim_check(context, claim) : NULL;
    if (intent == NULL && mood != CLAIM_UNSEEN)
        intent = idiom_check(context, claim);
    if (intent != NULL || span_is_empty(claim))
        return intent;
    Predicate first = predicate_first(claim);
    if (first.kind == PREDICATE_NONE || mood == CLAIM_UNSEEN) {
        /* In "A and B are hidden", A alone is no claim. */
        if (mood == CLAIM_PLAIN && !span_is_empty(context->following))
            return NULL;
        intent = judge_presence(context, claim, (Span){0}, (Presence){mood == CLAIM_UNSEEN});
        /* It may have a verb that we do not know, so its words were perhaps never text to find. */
        if (mood == CLAIM_PLAIN && intent != NULL && verdict_is_false(intent) &&
            may_hold_verb(claim))
            intent->failure->cause = PB_CAUSE_NOT_UNDERSTOOD;
        return intent;
    }
    if (mood == CLAIM_SEEN && first.kind != PREDICATE_PRESENCE && first.kind != PREDICATE_IS &&
        (intent = judge_as_text(context, claim)) != NULL)
        return intent;
    intent = first.kind == PREDICATE_ECHO ? judge_echo(context, first, earlier)
                                          : judge_compound(context, claim);
    gboolean unjudged =
        intent == NULL || (intent->failure != NULL &&
                           (!verdict_is_false(intent) || found_the_claim(intent, first, claim)));
    Intent *said = unjudged ? judge_as_text(context, claim) : NULL;
    if (said != NULL)
        g_clear_pointer(&intent, intent_free);
    else if (intent == NULL)
        explain_unread(context, first, claim);
    return said != NULL ? said : intent;
}
