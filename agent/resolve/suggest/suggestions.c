#include "agent/resolve/suggest/suggestions.h"

#include "agent/resolve/ground/tasks/binding.h"
#include "agent/resolve/say/say.h"
#include "agent/resolve/suggest/offers.h"
#include "agent/resolve/text/lexicon.h"
#include "agent/resolve/text/text.h"

#define MOST_RIVALS 200

/* Of the things that fit the words equally, those whose surroundings the clause speaks of. */
static void add_rivals(const Offers *offers, const Choice *choice, GArray *candidates)
{
    for (guint i = 0; i < MIN(choice->matches->len, MOST_RIVALS); i++) {
        const Thing *thing = choice_thing(choice, i);
        g_autofree char *context = context_of_thing(offers->finder->outline, thing),
                        *all = g_strjoin(" ", thing_name(thing), context, NULL);
        int worth = WORTH_OF_WORD * (gleaning_shared(offers->words, all) + 1);
        g_array_append_vals(candidates, &(Candidate){thing, worth}, 1);
    }
}

/* Things that have half of the words, as a fair part of their own. */
static void add_namesakes(const Offers *offers, const Miss *miss, const Gleaning *written,
                          GArray *candidates)
{
    const Outline *outline = offers->finder->outline;
    Kinds kinds =
        miss->want.first != 0 ? miss->want.first | (miss->want.second & KINDS_CONTROL) : PRESSABLE;
    int telling = (int)written->words->len - (written->kinds != 0);
    for (guint i = 0; i < outline->things->len; i++) {
        const Thing *thing = outline->things->pdata[i];
        const char *name = thing_name(thing);
        if (!thing_is(thing, kinds & ~KIND_PAGE) ||
            view_node(outline->view, thing->node)->offered || *name == '\0' ||
            (g_str_has_suffix(name, ".") && !thing_is(thing, KINDS_CONTROL)))
            continue;
        int shared = gleaning_shared(written, name),
            unsaid = shared > 0 ? gleaning_unsaid(written, name) : 0;
        if (shared > 0 && 3 * shared >= 2 * telling && unsaid <= 3 * shared &&
            (shared >= telling || gleaning_is_kept_by(written, name)))
            g_array_append_vals(candidates,
                                &(Candidate){thing, WORTH_OF_WORD * (shared + 2) - unsaid}, 1);
    }
}

/* Whether a thing's name could stand there: the words are a whole phrase, about one thing. */
static gboolean can_be_replaced(Span clause, Span words)
{
    const Token *before = words.from > clause.from ? words.from - 1 : NULL;
    gboolean starts_phrase = before == NULL || before == clause.from ||
                             before->kind != TOKEN_WORD || lexicon_has("verbs", before->word) ||
                             lexicon_has("relations", before->word) ||
                             key_is(before->word, "to|into|as|that|with|using|opens|clicks");
    return starts_phrase && span_find(words, "negations") == NULL &&
           span_find(words, "statement-signs") == NULL && span_find(words, "numbers") == NULL &&
           !span_starts(words, "comparing") &&
           !(words.to < clause.to && key_is(words.to->word, "are|were|have|remain"));
}

/* The same step, with a thing's own name for the words that could not be placed. */
static void offer_renamings(const Offers *offers, const Miss *miss)
{
    const char *text = chart_sentence(offers->sentence->chart);
    Span clause = offers->words->span, words = {clause.from, clause.from};
    for (const Token *token = clause.from; token < clause.to; token++) {
        words.from += token->start < text + miss->ref->start;
        words.to += token->start < text + miss->ref->end;
    }
    if (span_is_empty(words) || !can_be_replaced(clause, words))
        return;
    g_auto(Gleaning) written = glean(offers->finder, words);
    g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
    gboolean is_choice = miss->nearness == NEAR_CHOICE && !miss->choice.rank.loose;
    if (is_choice)
        add_rivals(offers, &miss->choice, candidates);
    else
        add_namesakes(offers, miss, &written, candidates);
    candidates_narrow(candidates);
    const PbWords *name = miss->choice.found != NULL ? miss->choice.found->name : NULL;
    for (guint i = 0; i < candidates->len; i++) {
        g_autofree char *said = say_thing(offers->finder, CANDIDATE_AT(candidates, i)->thing);
        if (said != NULL)
            offer_between(offers, CANDIDATE_AT(candidates, i)->worth,
                          name == NULL || !name->is_name || name->describes, miss->ref->start,
                          miss->ref->end, said);
    }
}

/* "It is Ann, so type that" says one thing, and "Next to Show, click All" does too. */
static Span whole_thought(const Sentence *sentence, const Clause *clause)
{
    Span words = span_until_boundary(sentence->rest, BOUNDARY_STRONG);
    words.to = MAX(words.to, clause->words.to);
    Span next = {words.to + 1, sentence->rest.to};
    if (next.from < next.to && words.to->kind == TOKEN_COMMA &&
        (g_str_equal(next.from->word, "so") || span_starts(words, "relations")))
        words.to = span_until_boundary((Span){next.from + 1, next.to}, BOUNDARY_STRONG).to;
    return words;
}

static gboolean has_verb(Span words)
{
    span_eat(&words, "actors");
    span_eat(&words, "softeners");
    g_autofree char *stem = span_is_empty(words) ? g_strdup("") : word_singular(words.from->word);
    static const char *const lists[] = {"verbs", "menu-verbs", "click", "go",
                                        "open",  "type",       "set",   "beginning"};
    for (gsize i = 0; i < G_N_ELEMENTS(lists); i++)
        if (lexicon_has(lists[i], stem) || span_starts(words, lists[i]))
            return TRUE;
    return FALSE;
}

/* Words that start with no known verb may be an instruction or a claim. */
static void offer_guesses(const Offers *offers, const Clause *clause)
{
    const Gleaning *words = offers->words;
    const PbClaim *read = clause->meanings->len > 0 ? MEANING_AT(clause, 0)->form->claim : NULL;
    const Token *turn = span_find(words->span, "commas");
    Span after = {turn != NULL ? turn + 1 : words->span.to, words->span.to};
    span_skip_connectors(&after);
    gboolean is_claim = sentence_is_at_claim(offers->sentence) && !has_verb(after),
             orders = !is_claim && (has_verb(words->span) || has_verb(after) ||
                                    span_find(words->span, "click") != NULL),
             is_terse = read != NULL && g_str_equal(read->topic, "terse");
    const Mention *first = words->mentions->len > 0 ? MENTION_AT(words, 0) : NULL;
    is_claim |= !orders && !is_terse &&
                (read != NULL || span_find(words->span, "statement-signs") != NULL ||
                 (first != NULL && !first->is_label &&
                  g_str_has_prefix(words->span.from->start, first->text)));
    if (!is_claim)
        offer_other_actions(offers, clause->nearest != NULL ? clause->nearest->instruction : NULL);
    if (!orders && !is_terse)
        offer_other_claims(offers);
}

void suggest_rewordings(Finder *finder, const Sentence *sentence, const Clause *clause,
                        PbFailure *failure)
{
    if (span_is_empty(clause->words))
        return;
    const Miss *miss = &clause->miss;
    const PbInstruction *nearest = clause->nearest != NULL ? clause->nearest->instruction : NULL;
    g_auto(Gleaning) words = glean(finder, whole_thought(sentence, clause));
    g_auto(Offers) offers = offers_new(finder, sentence, &words);
    if (miss->ref != NULL && miss->ref->end > 0 &&
        (nearest == NULL || nearest->act != PB_ACT_LABEL))
        offer_renamings(&offers, miss);
    /* Where a name fits several things, only those are in question. */
    if (offers.pool->len == 0 || miss->nearness != NEAR_CHOICE || miss->choice.rank.band > 0 ||
        miss->choice.found->name == NULL)
        offer_guesses(&offers, clause);
    offers_settle(&offers, failure);
}
