/* Rewordings of a refused step. Its values and its "not" stay. */
#include "agent/resolve/ground/binding.h"
#include "agent/resolve/ground/names.h"
#include "agent/resolve/say/offers.h"
#include "agent/resolve/say/refusal.h"
#include "agent/resolve/say/say.h"
#include "agent/resolve/text/lexicon.h"
#include "agent/resolve/text/text.h"
#include "common/names.h"

/* Shared words count, and so does a word that is one slip away. */
static int likeness_of(const char *name, char **words)
{
    g_autofree char *canonical = canonical_key(name);
    g_auto(GStrv) own = g_strsplit(canonical, " ", 12);
    int likeness = 0, telling = 0;
    for (char **word = words; *word != NULL; word++) {
        telling += !lexicon_has("kinds", *word) && !lexicon_has("structure", *word);
        likeness += g_strv_contains((const char *const *)own, *word) ? 8
                    : strlen(*word) > 3 && nearest_name(*word, (const char *const *)own) != NULL
                        ? 6
                        : 0;
    }
    /* It has half of the words, and they are a fair part of its own, or it is something else. */
    return likeness > 0 && likeness >= 3 * telling && likeness >= 2 * (int)g_strv_length(own)
               ? likeness - (int)MIN(g_strv_length(own), 5)
               : 0;
}

static GArray *find_candidates(const Outline *outline, const Miss *miss, const char *written)
{
    GArray *candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
    for (guint i = 0; miss->nearness == NEAR_CHOICE && i < miss->choice.matches->len; i++)
        g_array_append_vals(candidates, &(Candidate){choice_thing(&miss->choice, i)}, 1);
    g_autofree char *canonical = canonical_key(written);
    g_auto(GStrv) words = g_strsplit(canonical, " ", 20);
    Kinds kinds =
        miss->want.first != 0 ? miss->want.first | (miss->want.second & KINDS_CONTROL) : PRESSABLE;
    for (guint i = 0; miss->nearness < NEAR_CHOICE && i < outline->things->len; i++) {
        const Thing *thing = outline->things->pdata[i];
        int likeness =
            thing_is(thing, kinds & ~KIND_PAGE) && !view_node(outline->view, thing->node)->offered
                ? likeness_of(thing_name(thing), words)
                : 0;
        if (likeness > 0)
            g_array_append_vals(candidates, &(Candidate){thing, likeness}, 1);
    }
    candidates_narrow(candidates);
    return candidates;
}

/* Words that hold a "not", or in a claim more than a short name, are not only about a thing. */
static gboolean keeps_the_rest(const char *written, const char *said, gboolean is_claim)
{
    g_autoptr(GArray) tokens = tokens_of(written);
    g_auto(Gleaning) replaced = glean(span_of(tokens));
    g_autoptr(GPtrArray) lost = gleaning_names_apart_from(&replaced, said);
    return replaced.denials == 0 && (!is_claim || (gleaning_likeness(&replaced, said) > 0 &&
                                                   (lost->len == 0 || tokens->len <= 4)));
}

void suggest_rewordings(Finder *finder, const Sentence *sentence, const Clause *clause,
                        PbFailure *failure)
{
    const Miss *miss = &clause->miss;
    const PbRef *ref = miss->ref;
    const PbInstruction *nearest = clause->nearest != NULL ? clause->nearest->instruction : NULL;
    Offers offers = {finder, sentence, clause->words, failure};
    if (span_is_empty(clause->words))
        return;
    if (ref != NULL && ref->end > 0 && (nearest == NULL || nearest->act != PB_ACT_LABEL)) {
        g_autofree char *written = say_ref(&(Saying){chart_sentence(sentence->chart)}, ref);
        g_autoptr(GArray) candidates = find_candidates(finder->outline, miss, written);
        offers.is_guess = miss->choice.found == NULL || miss->choice.found->name == NULL ||
                          !miss->choice.found->name->is_name || miss->choice.found->name->describes;
        for (guint i = 0; i < candidates->len && !offers_are_full(&offers); i++) {
            g_autofree char *said =
                say_thing(finder, g_array_index(candidates, Candidate, i).thing);
            if (said != NULL && keeps_the_rest(written, said, nearest == NULL))
                offer_between(&offers, ref->start, ref->end, said);
        }
    }
    /* Where the words were read and fit several things, only those are in question. */
    if (offers_are_full(&offers) || (miss->nearness == NEAR_CHOICE && failure->n_suggestions > 0))
        return;
    offers.is_guess = TRUE;
    g_auto(Gleaning) words = glean(clause->words);
    gboolean is_terse = clause->meanings->len > 0 && MEANING_AT(clause, 0)->form->claim != NULL &&
                        g_str_equal(MEANING_AT(clause, 0)->form->claim->topic, "terse");
    gboolean is_claim = sentence_is_at_claim(sentence) || clause->meanings->len > 0;
    /* Words that start with no known verb may be either. */
    gboolean may_be_claim = is_claim || !(span_starts(clause->words, "verbs") ||
                                          span_starts(clause->words, "opening-places") ||
                                          span_find(clause->words, "click") != NULL);
    if (is_terse || !may_be_claim ||
        (!is_claim && span_find(clause->words, "statement-signs") == NULL))
        offer_other_actions(&offers, &words, nearest);
    if (may_be_claim && span_find(clause->words, "comparing") == NULL)
        offer_other_claims(&offers, &words);
}
