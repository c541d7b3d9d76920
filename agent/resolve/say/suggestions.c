/* Rewordings of a refused step. Only the words for a thing change, so values and "not" stay. */
#include "agent/resolve/evaluate/verdict.h"
#include "agent/resolve/ground/binding.h"
#include "agent/resolve/ground/names.h"
#include "agent/resolve/say/refusal.h"
#include "agent/resolve/say/say.h"
#include "agent/resolve/text/lexicon.h"
#include "agent/resolve/text/text.h"
#include "common/names.h"

#define MAX_SUGGESTIONS 3
#define MAX_TRIED 8

typedef struct {
    const Thing *thing;
    int likeness;
} Candidate;

static int by_likeness(gconstpointer a, gconstpointer b)
{
    return ((const Candidate *)b)->likeness - ((const Candidate *)a)->likeness;
}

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
    g_array_sort(candidates, by_likeness);
    return candidates;
}

/* Whether the clause of @step that starts at @offset is read, to one meaning that can be judged. */
static gboolean resolves(Finder *finder, const char *step, gsize offset)
{
    g_autoptr(Sentence) sentence = sentence_new(step + offset);
    g_autoptr(GHashTable) memo =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    Finder own = *finder;
    own.memo = memo;
    sentence_seek_clause(sentence);
    g_auto(Clause) clause = clause_read(&own, sentence);
    if (clause.meanings->len == 0)
        return FALSE;
    const Meaning *meaning = MEANING_AT(&clause, 0);
    g_autoptr(GHashTable) counted = g_hash_table_new(NULL, NULL);
    g_auto(Verdict) verdict =
        meaning->form->claim != NULL
            ? evaluate(&own, &meaning->grounded, &(Inquiry){.counted = counted}, FALSE)
            : (Verdict){TRUTH_TRUE};
    return verdict.truth != TRUTH_UNKNOWN;
}

static void offer(Finder *finder, const Sentence *sentence, gsize start, gsize end,
                  const char *words, PbFailure *failure)
{
    const char *text = chart_sentence(sentence->chart);
    g_autofree char *step = g_strdup_printf("%.*s%s%s", (int)start, text, words, text + end);
    if (failure->n_suggestions == MAX_SUGGESTIONS ||
        !resolves(finder, step, sentence->rest.from->start - text))
        return;
    g_autofree char *plain = sentence_plain(step);
    /* A secret goes back to being the template that a test would have. */
    g_autoptr(GRegex) secret = g_regex_new("\\[secret:(\\w+)\\]", 0, 0, NULL);
    g_autofree char *written = g_regex_replace(secret, plain, -1, 0, "{{secret:\\1}}", 0, NULL);
    for (gsize i = 0; i < failure->n_suggestions; i++)
        if (g_str_equal(failure->suggestions[i], written))
            return;
    APPEND(failure, suggestions, g_steal_pointer(&written));
}

/* Words that no rule reads may still quote a text, or name a control. */
static void offer_afresh(Finder *finder, const Sentence *sentence, Span words, PbFailure *failure)
{
    const char *text = chart_sentence(sentence->chart);
    gsize start = words.from->start - text, end = words.to[-1].end - text;
    const Token *quotation = NULL;
    int quotations = 0, denials = 0;
    for (const Token *token = words.from; token < words.to; token++) {
        quotation = token->kind == TOKEN_LITERAL && quotations++ == 0 ? token : quotation;
        denials += span_starts((Span){token, words.to}, "negations");
    }
    g_autofree char *written = span_text(words);
    if (sentence_is_at_claim(sentence)) {
        g_autofree char *source =
            quotation != NULL ? span_source((Span){quotation, quotation + 1}) : NULL;
        g_autofree char *claim = g_strdup_printf(
            "Verify %s is %sshown", source != NULL ? source : "", denials > 0 ? "not " : "");
        if (quotations == 1 && denials <= 1 &&
            strpbrk(written, "0123456789") == strpbrk(strstr(written, quotation->text) != NULL
                                                          ? strstr(written, quotation->text)
                                                          : written,
                                                      "0123456789"))
            offer(finder, sentence, start, end, claim, failure);
        return;
    }
    g_autoptr(GArray) candidates =
        find_candidates(finder->outline, &(Miss){.want = {BUTTONS}}, written);
    for (guint i = 0; denials == 0 && i < MIN(candidates->len, MAX_TRIED); i++) {
        const Thing *thing = g_array_index(candidates, Candidate, i).thing;
        g_autofree char *said = say_thing(finder, thing),
                        *click = g_strconcat("Click ", said, NULL);
        if (said != NULL &&
            (quotation == NULL || (quotations == 1 && strstr(said, quotation->text) != NULL)))
            offer(finder, sentence, start, end, click, failure);
    }
}

void suggest_rewordings(Finder *finder, const Sentence *sentence, const Clause *clause,
                        PbFailure *failure)
{
    const Miss *miss = &clause->miss;
    const PbRef *ref = miss->ref;
    gboolean is_label = clause->nearest != NULL && clause->nearest->instruction != NULL &&
                        clause->nearest->instruction->act == PB_ACT_LABEL;
    if (span_is_empty(clause->words))
        return;
    if (ref != NULL && ref->end > 0 && !is_label) {
        g_autofree char *written = say_ref(&(Saying){chart_sentence(sentence->chart)}, ref);
        g_autoptr(GArray) candidates = find_candidates(finder->outline, miss, written);
        for (guint i = 0;
             i < MIN(candidates->len, MAX_TRIED) && failure->n_suggestions < MAX_SUGGESTIONS; i++) {
            g_autofree char *said =
                say_thing(finder, g_array_index(candidates, Candidate, i).thing);
            if (said != NULL)
                offer(finder, sentence, ref->start, ref->end, said, failure);
        }
    }
    if (failure->n_suggestions == 0 &&
        (is_label || clause->nearest == NULL || clause->nearest->instruction == NULL))
        offer_afresh(finder, sentence, clause->words, failure);
}
