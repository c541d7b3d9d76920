#include "agent/resolve/clause.h"

#include "agent/resolve/actions/forms.h"
#include "agent/resolve/checks/verdict.h"

/* These bound the work on a sentence of thousands of words. */
#define MAX_ENDS 16
#define LONGEST_CLAUSE 120
#define MAX_ATTEMPTS 600

typedef struct {
    Context *context;
    const Form *form;
    Intent *intent;
    int attempts;
} Attempt;

void clause_clear(Clause *clause)
{
    g_clear_pointer(&clause->intent, intent_free);
    g_clear_pointer(&clause->noun, g_free);
    g_clear_pointer(&clause->name, g_free);
}

static void forget_attempt(Context *context)
{
    context->matched = (Span){0};
    g_clear_pointer(&context->noun, g_free);
    g_clear_pointer(&context->name, g_free);
}

static gboolean try_slots(const Slots *slots, gpointer data)
{
    Attempt *attempt = data;
    forget_attempt(attempt->context);
    attempt->intent = attempt->form->read(attempt->context, slots, attempt->form);
    return attempt->intent != NULL || attempt->context->nearness == NEAR_CHOICE ||
           ++attempt->attempts > MAX_ATTEMPTS;
}

/* @verb holds just the verb when it is carried over, and otherwise is @words. */
static Intent *read_forms(Context *context, Span verb, Span words, Carry *carry)
{
    Attempt attempt = {context};
    for (attempt.form = forms; attempt.form->verbs != NULL; attempt.form++) {
        Span after = verb;
        /* With no verb of their own, bare words are a thing to press or choose, never a value. */
        gboolean may_carry = strstr(attempt.form->pattern, "{t}") != NULL ||
                             attempt.form->read == read_choose || attempt.form->read == read_key;
        if ((verb.from != words.from && !may_carry) || !span_eat_verb(&after, attempt.form->verbs))
            continue;
        if (pattern_match(attempt.form->pattern, verb.from == words.from ? after : words, try_slots,
                          &attempt)) {
            *carry = (Carry){verb.from, after.from};
            break;
        }
    }
    return attempt.intent;
}

/* Choosing and expanding do nothing when it is already so. */
static void drop_needless_condition(Span *words)
{
    Span verb = *words;
    const Token *at = span_find(*words, "if|unless");
    if (at == NULL || at == words->from ||
        !span_eat_verb(
            &verb,
            "select|choose|check|tick|uncheck|untick|turn|switch|enable|disable|expand|collapse|set"))
        return;
    Span condition = {at, words->to};
    if (span_is(condition, "if_needed|if_necessary") ||
        pattern_match("if_not|if_it_is_not|unless|unless_it_is [already|yet] "
                      "[selected|checked|ticked|chosen|set|on|off|enabled|expanded|open] [already]",
                      condition, NULL, NULL))
        words->to = at;
}

static Intent *read_instruction(Context *context, Span words, Carry *carry)
{
    Carry before = *carry;
    drop_needless_condition(&words);
    Intent *intent = read_forms(context, words, words, carry);
    if (intent == NULL && context->nearness != NEAR_CHOICE && before.verb_from != NULL)
        intent = read_forms(context, (Span){before.verb_from, before.verb_to}, words, carry);
    if (intent == NULL && context->nearness != NEAR_CHOICE) {
        forget_attempt(context);
        intent = read_label_as_verb(context, words);
        *carry = (Carry){0};
    }
    Span shorter = words;
    if (intent == NULL && context->nearness != NEAR_CHOICE && words.to - words.from > 2 &&
        span_eat_last(&shorter, CLAUSE_CLOSERS)) {
        *carry = before;
        return read_instruction(context, shorter, carry);
    }
    return intent;
}

gboolean clause_is_check(Span words, Carry carry)
{
    Span claim = words;
    ClaimMood mood;
    gboolean patient;
    if (span_eat_check_verb(&claim, &mood, &patient))
        return !span_starts(words, "check|confirm") || claim.from > words.from + 1 ||
               claim_has_predicate(claim);
    drop_needless_condition(&words);
    /* The verb of "Go to wherever tasks are kept" belongs to a part of the sentence only. */
    const Token *nested = span_find((Span){words.from + 1, words.to}, NESTING_WORDS);
    if (nested != NULL && !carry.is_check && !span_starts(words, SUBJECT_OPENERS) &&
        words.from->kind == TOKEN_WORD && span_find(words, "should|must") == NULL)
        words.to = nested;
    return claim_has_predicate(words) &&
           (carry.is_check || !forms_know_verb(words) || span_starts(words, "should|am|do"));
}

static Intent *read_check(Context *context, Span words, Carry *carry)
{
    Carry own = {.is_check = TRUE};
    if (!span_eat_check_verb(&words, &own.mood, &own.patient))
        own.patient = carry->patient;
    Span earlier = carry->claim;
    own.claim = predicate_first(words).kind == PREDICATE_ECHO ? earlier : words;
    *carry = own;
    forget_attempt(context);
    return claim_judge(context, words, own.mood, earlier);
}

static Intent *read_words(Context *context, Span words, Carry *carry)
{
    /* "Wait for 2 seconds" and "Check Reminders" are instructions, "Check the total" is not. */
    gboolean is_check = clause_is_check(words, *carry);
    if (is_check && !span_starts(words, "wait"))
        return read_check(context, words, carry);
    Carry before = *carry;
    Intent *intent = is_check ? read_forms(context, words, words, carry)
                              : read_instruction(context, words, carry);
    if (intent != NULL || !is_check)
        return intent;
    *carry = before;
    return read_check(context, words, carry);
}

static Span following_words(const Token *end, Span sentence)
{
    Span rest = {end, sentence.to};
    if (is_hard_boundary(end, sentence))
        return (Span){end, end};
    span_skip_openers(&rest);
    return span_until_hard_boundary(rest);
}

/* Whether what follows a soft boundary can stand as a clause of its own. */
static gboolean stands_alone(Context *context, Span clause, Span following, Carry carry)
{
    if (span_is_empty(following))
        return TRUE;
    /* A predicate with no subject of its own goes on from the clause before. */
    Predicate continued = predicate_at((Span){following.from - 1, following.to}, following.from);
    if (continued.kind != PREDICATE_NONE && !continued.may_be_noun)
        return FALSE;
    if (claim_has_predicate(following))
        return TRUE;
    if (carry.is_check)
        return FALSE;
    g_autoptr(GArray) fields = find_all(context, following, WANT_FIELD);
    if (fields->len > 0 && g_array_index(fields, Match, 0).score >= SCORE_SURE &&
        view_node(context->view, g_array_index(fields, Match, 0).node)->editable)
        return FALSE;
    /* "Fill A with 1 and B with 2" is two clauses even while there is no B. */
    const Token *joint = span_find(clause, "with|to|into");
    if (joint != NULL && span_find((Span){following.from + 1, following.to}, joint->word) != NULL)
        return TRUE;
    Context trial = context_new(context->view, context->memory, context->progress);
    gboolean readable = FALSE;
    for (const Token *end = following.from + 1; !readable && end <= following.to; end++) {
        Carry handed = carry;
        g_autoptr(Intent) intent =
            is_boundary(end, following)
                ? read_instruction(&trial, (Span){following.from, end}, &handed)
                : NULL;
        readable = intent != NULL || trial.nearness == NEAR_CHOICE;
    }
    context_clear(&trial);
    return readable;
}

/* "Verify Edit and Delete are shown": after a check, a word like "delete" may be a label. */
static Span following_claim(const Token *end, Span sentence)
{
    Span rest = {end, sentence.to};
    span_skip_openers(&rest);
    if (span_find((Span){end, rest.from}, "then") != NULL)
        return (Span){end, end};
    ClaimMood mood;
    gboolean patient;
    Span claim = rest;
    if (span_eat_check_verb(&claim, &mood, &patient) &&
        clause_is_check(span_until_hard_boundary(rest), (Carry){0}))
        return (Span){end, end};
    Span until = span_until_hard_boundary(rest);
    return claim_has_predicate(rest) && !claim_has_predicate(until) && span_is_name(rest) ? rest
           : claim_has_predicate(until)                                                   ? until
                                        : following_words(end, sentence);
}

static gboolean only_variable_clause_follows(Span following)
{
    return span_starts(following, "the_current_value|the_actual_value|the_value_is|current_value");
}

Clause clause_read(Context *context, Span words, Carry carry)
{
    Clause best = {0};
    gboolean best_is_whole = FALSE;
    const Token *limit = words.from + MIN(words.to - words.from, LONGEST_CLAUSE);
    int ends = 0;
    for (const Token *end = words.from + 1; end <= limit && ends < MAX_ENDS; end++) {
        if (!is_boundary(end, words))
            continue;
        ends++;
        g_auto(Clause) clause = {.words = {words.from, end}, .carry = carry};
        Span claim = clause.words;
        ClaimMood mood;
        gboolean patient;
        gboolean checks = carry.is_check || span_eat_check_verb(&claim, &mood, &patient);
        Span following = checks ? following_claim(end, words) : following_words(end, words);
        if (only_variable_clause_follows(following) ||
            (span_starts(words, "check") && !clause_is_check(clause.words, carry) &&
             claim_has_predicate(following)))
            continue;
        context->following = following;
        if (best.intent != NULL)
            context->nearness = MIN(context->nearness, NEAR_TARGET);
        clause.intent = read_words(context, clause.words, &clause.carry);
        if (clause.intent == NULL && best.intent == NULL && context->nearness == NEAR_CHOICE)
            break;
        if (clause.intent == NULL)
            continue;

        /* A longer reading wins where the page itself says the words across the shorter's end. */
        gboolean spans =
            context->matched.from < best.words.to && context->matched.to > best.words.to;
        clause.noun = g_steal_pointer(&context->noun);
        clause.name = g_steal_pointer(&context->name);
        if (best.intent != NULL && best_is_whole && !spans)
            continue;
        gboolean is_whole = stands_alone(context, clause.words, following, clause.carry);
        if (best.intent == NULL || spans || is_whole) {
            clause_clear(&best);
            best = clause;
            best_is_whole = is_whole;
            clause = (Clause){0};
        }
    }
    if (best.intent == NULL)
        best.words = span_until_hard_boundary(words);
    return best;
}
