#include "agent/resolve/checks/claim.h"

#include "agent/resolve/checks/browser_claims.h"
#include "agent/resolve/checks/places.h"
#include "agent/resolve/checks/presence.h"
#include "agent/resolve/checks/states.h"
#include "agent/resolve/checks/verdict.h"
#include "agent/resolve/english/boundaries.h"
#include "agent/resolve/page/find.h"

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
#define PLACE_WORDS "in|on|inside|within|under|among|from|at"

typedef enum {
    PREDICATE_NONE,
    PREDICATE_PRESENCE,
    PREDICATE_IS, /* A state or a value. */
    PREDICATE_SAYS,
    PREDICATE_SHOWS,
    PREDICATE_COMPARES,
} PredicateKind;

typedef struct {
    PredicateKind kind;
    Span subject, rest;
    gboolean negated, listed;
    Comparison comparison;
} Predicate;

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

/* A capital in the middle of a claim marks a value: "Status is Hidden". */
static gboolean is_capitalised(Span span)
{
    return !span_is_empty(span) && g_ascii_isupper(span.from->text[0]) &&
           g_ascii_islower(span.from->text[1]);
}

static gboolean ends_or_places(Span rest)
{
    return span_is_empty(rest) ||
           span_starts(rest, PLACE_WORDS "|to|next_to|beside|for|with|below|above|rather_than");
}

static gboolean eat_presence(Predicate *predicate, gboolean copula)
{
    Span rest = predicate->rest;
    if (is_capitalised(rest))
        return FALSE;
    predicate->listed = span_eat(&rest, "listed") || (copula && span_starts(rest, "in|among"));
    gboolean gone = copula ? span_eat(&rest, HIDDEN) : span_eat_verb(&rest, DISAPPEAR);
    gboolean shown =
        predicate->listed || (copula ? span_eat(&rest, SHOWN) || span_starts(rest, "on_the")
                                     : span_eat_verb(&rest, APPEAR));
    if (!(gone || shown) || !ends_or_places(rest))
        return FALSE;
    predicate->negated ^= gone;
    predicate->rest = rest;
    return TRUE;
}

static Predicate predicate_at(Span claim, const Token *at)
{
    Predicate predicate = {.subject = {claim.from, at}, .rest = {at, claim.to}};
    Span *rest = &predicate.rest;
    if (is_capitalised(*rest))
        return predicate;
    gboolean copula = FALSE;
    for (gboolean more = TRUE; more && !is_capitalised(*rest);) {
        gboolean negation = span_eat(rest, NEGATIONS), is = !negation && span_eat(rest, COPULAS);
        predicate.negated ^= negation;
        copula |= is;
        Span perfect = *rest;
        if (span_eat(&perfect, "has|have|to") &&
            (span_starts(perfect, "not|appeared|disappeared|loaded|opened|closed|gone|finished") ||
             (span_starts(*rest, "to") && !copula)))
            *rest = perfect, is = TRUE;
        more = negation || is || span_eat(rest, MODALS "|" ADVERBS) ||
               (copula && span_eat(rest, "all|both"));
    }
    if (eat_presence(&predicate, copula) ||
        (!copula && span_is(*rest, "gone") && eat_presence(&predicate, TRUE)))
        predicate.kind = PREDICATE_PRESENCE;
    else if (span_eat_verb(rest, "start_with|begin_with"))
        predicate.kind = PREDICATE_COMPARES, predicate.comparison = COMPARE_STARTS;
    else if (span_eat_verb(rest, "end_with|end_in"))
        predicate.kind = PREDICATE_COMPARES, predicate.comparison = COMPARE_ENDS;
    else if (copula || span_eat_verb(rest, "equal|return|match|change_to|update_to") ||
             span_is(*rest, "open|opens|opened|close|closes|closed"))
        predicate.kind = PREDICATE_IS;
    else if (span_eat_verb(rest, SAY))
        predicate.kind = PREDICATE_SAYS;
    else if (span_eat_verb(rest, CONTAIN))
        predicate.kind = PREDICATE_SHOWS, predicate.comparison = COMPARE_CONTAINS;
    else if (span_eat_verb(rest, SHOW))
        predicate.kind = PREDICATE_SHOWS;
    if (predicate.kind != PREDICATE_PRESENCE && span_is_empty(*rest))
        predicate.kind = PREDICATE_NONE;
    return predicate;
}

gboolean claim_has_predicate(Span claim)
{
    for (const Token *at = claim.from + 1; at < claim.to; at++)
        if (predicate_at(claim, at).kind != PREDICATE_NONE)
            return TRUE;
    return FALSE;
}

static Intent *presence_in(Context *context, Span subject, Span place, Presence presence)
{
    Region outer = context->scope, region;
    int node = NO_NODE;
    Intent *intent = place_find(context, place, &region, &node);
    if (intent != NULL)
        return intent;
    if (node != NO_NODE && view_is_field(context->view, node) &&
        !view_has_role(context->view, node, "listbox"))
        return value_check(context, place,
                           (Expectation){COMPARE_CONTAINS, presence.absent, .words = subject},
                           TRUE);
    context->scope = region;
    intent = presence_check(context, subject, presence);
    context->scope = outer;
    return intent;
}

/* "Beside Milk" and "for Noor" are that thing's row. */
static Intent *presence_beside(Context *context, Span subject, Span anchor, Presence presence)
{
    Match match;
    if (!find_one(context, anchor, WANT_ANYTHING, &match))
        return NULL;
    int item = item_around(context->view, match.node, NULL);
    Region outer = context->scope;
    context->scope = region_of(
        context->view, item != NO_NODE ? item : MAX(view_parent(context->view, match.node), 0));
    Intent *intent = presence_check(context, subject, presence);
    context->scope = outer;
    return intent;
}

static Intent *judge_placed(Context *context, Span subject, Span place, Presence presence)
{
    if (span_eat(&place, "with") && span_eat(&place, "the_text|the_message|the_title|text"))
        return presence.absent ? NULL : presence_in(context, place, subject, presence);
    if (span_eat(&place, "next_to|beside|for"))
        return presence_beside(context, subject, place, presence);
    if (!span_eat(&place, PLACE_WORDS "|to"))
        return NULL;
    const Token *contrast = span_find(place, "rather_than|instead_of|but_not|and_not");
    if (contrast == NULL || presence.absent)
        return presence_in(context, subject, place, presence);
    g_autoptr(Intent) first = presence_in(context, subject, (Span){place.from, contrast}, presence);
    if (first == NULL || !verdict_holds(first))
        return g_steal_pointer(&first);
    Span other = {contrast + 2, place.to};
    span_eat(&other, PLACE_WORDS);
    presence.absent = TRUE;
    return presence_in(context, subject, other, presence);
}

static Intent *judge_page(Context *context, Span subject, gboolean negated)
{
    span_eat(&subject, DETERMINERS);
    if (span_is(subject, WHOLE_PAGE) && !negated)
        return verdict(context, NO_NODE, context->view->text->len > 0, "the page to load",
                       "it blank");
    if (!span_eat_last(&subject, "page|screen|view") || span_is_empty(subject))
        return NULL;
    g_autofree char *name = span_text(subject);
    g_autofree char *expected =
        g_strdup_printf("%sto be on the %s page", negated ? "not " : "", name);
    g_autofree char *found =
        g_strdup_printf("\"%s\" at %s", context->view->screen->title, context->view->screen->url);
    return verdict(context, NO_NODE, place_is_current(context, subject) != negated, expected,
                   found);
}

/* The place may come after the predicate or, with no predicate, end the subject. */
static Intent *judge_presence(Context *context, Span subject, Span place, Presence presence)
{
    if (!span_is_empty(place))
        return judge_placed(context, subject, place, presence);
    g_autoptr(Intent) whole =
        span_is_name(subject) ? NULL : judge_page(context, subject, presence.absent);
    if (whole != NULL)
        return g_steal_pointer(&whole);
    whole = presence_check(context, subject, presence);
    if (whole != NULL && verdict_holds(whole) != presence.absent &&
        (verdict_holds(whole) || verdict_is_false(whole)))
        return g_steal_pointer(&whole);
    for (const Token *at = subject.from + 1; at + 1 < subject.to; at++) {
        Span tail = {at, subject.to};
        gboolean plainly_a_place =
            at[-1].kind == TOKEN_LITERAL || span_starts((Span){at + 1, subject.to}, "the");
        g_autoptr(Intent) placed =
            plainly_a_place && span_starts(tail, PLACE_WORDS "|next_to|beside|for")
                ? judge_placed(context, (Span){subject.from, at}, tail, presence)
                : NULL;
        if (placed != NULL)
            return g_steal_pointer(&placed);
    }
    return g_steal_pointer(&whole);
}

static Expectation expectation_of(const Predicate *predicate)
{
    Expectation expectation = {predicate->comparison, predicate->negated, .words = predicate->rest};
    Span *words = &expectation.words;
    if (words->to - words->from > 1 && !is_capitalised(*words)) {
        span_eat(
            words,
            "set_to|equal_to|shown_as|displayed_as|listed_as|filled_with|prefilled_with|the_value|a_value_of|value");
        expectation.exactly = span_eat(words, "exactly") || span_eat_last(words, "exactly");
        span_eat_last(words, "selected");
        if (predicate->kind == PREDICATE_IS)
            span_eat_bound(words, &expectation.comparison);
    }
    return expectation;
}

static Intent *judge_shows(Context *context, const Predicate *predicate)
{
    Expectation expectation = expectation_of(predicate);
    Presence presence = {predicate->negated, .as_text = predicate->kind == PREDICATE_SAYS};
    Span subject = predicate->subject, bare = subject;
    span_eat(&bare, DETERMINERS);
    if (span_is(bare, WHOLE_PAGE) ||
        (span_is(subject, "it") && context->memory->name == NULL && context->memory->element == 0))
        return judge_presence(context, predicate->rest, (Span){0}, presence);
    if (span_is(predicate->rest, "focus|the_focus|keyboard_focus")) {
        g_autoptr(GArray) focused = tokens_of("focused");
        return state_check(context, subject, span_of(focused), predicate->negated);
    }
    Expectation containing = expectation;
    containing.comparison =
        expectation.exactly && predicate->comparison == COMPARE_IS ? COMPARE_IS : COMPARE_CONTAINS;
    Intent *intent = browser_value_check(context, subject, containing);
    if (intent == NULL)
        intent = attribute_check(context, subject, predicate->rest, predicate->negated);
    const Kind *kind = kind_eat_last(&bare);
    gboolean container = kind != NULL &&
                         (kind->traits & (KIND_CONTAINER | KIND_ITEM | KIND_VIEW)) &&
                         !(kind->traits & KIND_FIELD);
    g_autoptr(GArray) regions = find_all(context, subject, WANT_REGION);
    gboolean headed = regions->len > 0 && g_array_index(regions, Match, 0).score > SCORE_WHOLE + 6;
    g_autoptr(GArray) fields = find_all(context, subject, WANT_FIELD);
    Span counted = predicate->rest;
    gboolean of_options = kind_eat_last(&counted) == kind_named("option") ||
                          kind_eat_first(&counted) == kind_named("option");
    if (intent == NULL && !of_options && !container && (!headed || fields->len > 0))
        intent = value_check(context, subject, expectation, TRUE);
    if (intent != NULL)
        return intent;
    if (regions->len == 0 && !container)
        return value_check(context, subject, containing, FALSE);

    /* Several alerts may be up, and any of them may say it. */
    Region outer = context->scope;
    for (guint i = 0; regions->len > 1 && span_starts(subject, "a|an") && i < regions->len; i++) {
        context->scope = g_array_index(regions, Match, i).region;
        g_autoptr(Intent) each = presence_check(context, predicate->rest, presence);
        context->scope = outer;
        if (each == NULL || verdict_holds(each) != presence.absent || i + 1 == regions->len)
            return g_steal_pointer(&each);
    }
    Region region;
    int node = NO_NODE;
    if ((intent = place_find(context, subject, &region, &node)) != NULL)
        return intent;
    context->scope = region;
    intent = judge_presence(context, predicate->rest, (Span){0}, presence);
    context->scope = outer;
    return intent;
}

static Intent *judge_is(Context *context, const Predicate *predicate)
{
    Span subject = predicate->subject, rest = predicate->rest;
    if (span_is(subject, "there")) {
        Presence presence = {predicate->negated};
        span_eat_last(&rest, "shown|displayed|listed|visible|left");
        return judge_presence(context, rest, (Span){0}, presence);
    }
    if (span_is(subject, ACTORS) &&
        span_eat(&rest, "on|at|taken_to|redirected_to|back_on|sent_to")) {
        g_autoptr(GArray) url = tokens_of("url");
        gboolean is_url = rest.to - rest.from == 1 && strchr(rest.from->text, '/') != NULL;
        return is_url ? browser_value_check(
                            context, span_of(url),
                            (Expectation){COMPARE_IS, predicate->negated, .words = rest})
                      : judge_page(context, rest, predicate->negated);
    }
    Expectation expectation = expectation_of(predicate);
    Intent *intent = browser_value_check(context, subject, expectation);
    if (intent == NULL && predicate->kind == PREDICATE_IS && !is_capitalised(rest)) {
        /* "Express is selected in Delivery" */
        const Token *place =
            rest.to - rest.from > 2 && span_starts((Span){rest.from + 1, rest.to}, "in|for|as")
                ? rest.from + 1
                : NULL;
        if (place != NULL && span_starts(rest, "selected|chosen"))
            return value_check(context, (Span){place + 1, rest.to},
                               (Expectation){COMPARE_IS, predicate->negated, .words = subject},
                               TRUE);
        intent = state_check(context, subject, rest, predicate->negated);
    }
    Span bare = subject;
    gboolean opens = span_is(rest, "open|opens|opened|available"),
             closes = span_is(rest, "close|closes|closed");
    if (intent == NULL && (opens || closes) && !is_capitalised(rest) &&
        (kind_eat_last(&bare) != NULL || span_is(subject, PRONOUNS)))
        return judge_presence(context, subject, (Span){0},
                              (Presence){predicate->negated != closes});
    return intent != NULL ? intent : value_check(context, subject, expectation, FALSE);
}

static Intent *judge_predicate(Context *context, const Predicate *predicate)
{
    if (predicate->kind == PREDICATE_PRESENCE && span_is(predicate->subject, ACTORS)) {
        Span page = predicate->rest;
        return span_eat(&page, "on") ? judge_page(context, page, predicate->negated) : NULL;
    }
    if (predicate->kind == PREDICATE_PRESENCE)
        return judge_presence(context, predicate->subject, predicate->rest,
                              (Presence){predicate->negated, predicate->listed});
    return predicate->kind == PREDICATE_SAYS || predicate->kind == PREDICATE_SHOWS
               ? judge_shows(context, predicate)
               : judge_is(context, predicate);
}

/* The text of a claim may itself hold "is" or "shows". So "X shows …" is tried first, where X is
 * on the page; then a closing "… is shown"; then the first "is" whose subject is on the page. */
static Intent *judge_predicates(Context *context, Span claim)
{
    Predicate closing = {0}, first = {0};
    for (const Token *at = claim.from + 1; at < claim.to; at++) {
        Predicate predicate = predicate_at(claim, at);
        if (predicate.kind == PREDICATE_PRESENCE &&
            (closing.kind == PREDICATE_NONE || predicate.rest.from != closing.rest.from))
            closing = predicate;
        if (first.kind == PREDICATE_NONE)
            first = predicate;
    }
    Span subject = first.subject;
    span_eat(&subject, DETERMINERS);
    gboolean leads = first.kind != PREDICATE_PRESENCE && first.kind != PREDICATE_NONE &&
                     (span_is(subject, WHOLE_PAGE "|there") ||
                      (first.kind != PREDICATE_IS && subject.from != first.subject.from &&
                       span_is_name(first.rest)));
    if (closing.kind != PREDICATE_NONE && !leads)
        return judge_predicate(context, &closing);

    g_autoptr(Intent) fallback = NULL;
    for (const Token *at = claim.from + 1; at < claim.to; at++) {
        Predicate predicate = predicate_at(claim, at);
        if (predicate.kind == PREDICATE_NONE)
            continue;
        g_autoptr(Intent) intent = judge_predicate(context, &predicate);
        /* A word such as "list" may be part of the subject, so a later verb gets its turn. */
        gboolean may_be_noun = key_is(at->word, "list|display|report|state|offer|match");
        if (intent != NULL && !may_be_noun)
            return g_steal_pointer(&intent);
        if (fallback == NULL)
            fallback = g_steal_pointer(&intent);
        /* The rest of this predicate must not be read again without its "not". */
        if (!may_be_noun)
            at = MAX(at, predicate.rest.from - 1);
    }
    return g_steal_pointer(&fallback);
}

Intent *claim_judge(Context *context, Span claim, ClaimMood mood)
{
    if (claim.to - claim.from > 1)
        span_eat_last(&claim, "anymore|any_more|any_longer|now|yet|anywhere|anywhere_on_the_page");
    Intent *intent = mood != CLAIM_UNSEEN ? browser_claim_check(context, claim) : NULL;
    if (intent != NULL || span_is_empty(claim))
        return intent;
    gboolean has_predicate = claim_has_predicate(claim);
    if (has_predicate && mood != CLAIM_UNSEEN &&
        (intent = judge_predicates(context, claim)) != NULL)
        return intent;
    /* In "A and B are hidden", A alone is no claim. */
    if (!has_predicate && mood == CLAIM_PLAIN && !span_is_empty(context->following))
        return NULL;
    if (!has_predicate || mood == CLAIM_UNSEEN)
        return judge_presence(context, claim, (Span){0}, (Presence){mood == CLAIM_UNSEEN});

    /* The page may simply say it: "Your order is confirmed". */
    g_autoptr(Intent) said = span_has_literal(claim)
                                 ? NULL
                                 : presence_check(context, claim, (Presence){.as_text = TRUE});
    if (said != NULL && verdict_holds(said))
        return g_steal_pointer(&said);
    for (const Token *at = claim.from + 1; at < claim.to; at++) {
        Predicate predicate = predicate_at(claim, at);
        if (predicate.kind == PREDICATE_NONE)
            continue;
        g_autofree char *subject = span_text(predicate.subject),
                        *rest = span_text((Span){at, claim.to});
        g_autoptr(GArray) things = find_all(context, predicate.subject, WANT_ANYTHING);
        if (things->len == 0)
            context_miss(context, NEAR_PLACE, PB_CAUSE_ACTION, "Nothing on the page fits \"%s\".",
                         subject);
        else
            context_miss(context, NEAR_PLACE, PB_CAUSE_NOT_UNDERSTOOD,
                         "\"%s\" is there, but \"%s\" is not understood of it.", subject, rest);
        break;
    }
    return NULL;
}
