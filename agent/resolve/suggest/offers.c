#include "agent/resolve/suggest/offers.h"

#include "agent/resolve/evaluate/verdict.h"
#include "agent/resolve/ground/things/nouns.h"
#include "agent/resolve/text/text.h"

#define MOST_OFFERS 3
#define MOST_CANDIDATES 8
#define MOST_TRIED 16
#define MOST_RUNS_OF_OWNER 60

typedef struct {
    char *step;
    int worth;
    gboolean must_hold;
} Offer;

static void offer_clear(gpointer offer)
{
    g_free(((Offer *)offer)->step);
}

Offers offers_new(Finder *finder, const Sentence *sentence, const Gleaning *words)
{
    Offers offers = {finder, sentence, words, g_array_new(FALSE, FALSE, sizeof(Offer))};
    g_array_set_clear_func(offers.pool, offer_clear);
    return offers;
}

void offers_clear(Offers *offers)
{
    g_clear_pointer(&offers->pool, g_array_unref);
}

void offer_between(const Offers *offers, int worth, gboolean must_hold, gsize start, gsize end,
                   const char *words)
{
    const char *text = chart_sentence(offers->sentence->chart);
    char *step = g_strdup_printf("%.*s%s%s", (int)start, text, words, text + end);
    *step = start == 0 && g_ascii_isupper(*text) ? g_ascii_toupper(*step) : *step;
    g_array_append_vals(offers->pool, &(Offer){step, worth, must_hold}, 1);
}

void offer_clause(const Offers *offers, int worth, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *words = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    const char *text = chart_sentence(offers->sentence->chart);
    Span clause = offers->words->span;
    if (clause.from > chart_tokens(offers->sentence->chart).from &&
        clause.from[-1].kind != TOKEN_STOP && clause.from[-1].kind != TOKEN_BREAK)
        *words = g_ascii_tolower(*words);
    offer_between(offers, worth, TRUE, clause.from->start - text, clause.to[-1].end - text, words);
}

/* Returns: (transfer full) (nullable): what the refused clause comes to in @offer, as a key. */
static char *effect_of(const Offers *offers, const Offer *offer)
{
    g_autoptr(Sentence) sentence =
        sentence_new(offer->step + (offers->sentence->rest.from->start -
                                    chart_sentence(offers->sentence->chart)));
    g_autoptr(GHashTable) memo =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    Finder own = *offers->finder;
    own.memo = memo;
    sentence_seek_clause(sentence);
    g_auto(Clause) clause = clause_read(&own, sentence);
    const Meaning *meaning = clause.meanings->len > 0 ? MEANING_AT(&clause, 0) : NULL;
    if (meaning == NULL || meaning->form->claim == NULL)
        return meaning == NULL ? NULL
               : meaning->task.target == NULL
                   ? g_strdup(offer->step)
                   : g_strdup_printf("%d %s", meaning->task.target->node,
                                     meaning->task.value != NULL ? meaning->task.value : "");
    g_autoptr(GHashTable) counted = g_hash_table_new(NULL, NULL);
    g_auto(Verdict) verdict =
        evaluate(&own, &meaning->grounded, &(Inquiry){.counted = counted}, FALSE);
    if (verdict.truth == TRUTH_UNKNOWN || (verdict.truth == TRUTH_FALSE && offer->must_hold))
        return NULL;
    return g_strdup_printf("%d?", verdict.witness != NULL ? verdict.witness->node : NO_NODE);
}

static int by_worth(gconstpointer a, gconstpointer b)
{
    return ((const Offer *)b)->worth - ((const Offer *)a)->worth;
}

void offers_settle(const Offers *offers, PbFailure *failure)
{
    g_array_sort(offers->pool, by_worth);
    g_autoptr(GHashTable) effects = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    /* A secret goes back to being the template that a test would have. */
    g_autoptr(GRegex) secret = g_regex_new("\\[secret:(\\w+)\\]", 0, 0, NULL);
    int least = 1;
    for (guint i = 0;
         i < MIN(offers->pool->len, MOST_TRIED) && failure->n_suggestions < MOST_OFFERS; i++) {
        const Offer *offer = &g_array_index(offers->pool, Offer, i);
        char *effect = offer->worth >= least ? effect_of(offers, offer) : NULL;
        if (effect == NULL || !g_hash_table_add(effects, effect))
            continue;
        /* One that is far behind the best is only noise. */
        least = MAX(least, offer->worth * 3 / 5);
        g_autofree char *plain = sentence_plain(offer->step);
        APPEND(failure, suggestions,
               g_regex_replace(secret, plain, -1, 0, "{{secret:\\1}}", 0, NULL));
    }
}

static int by_candidates_worth(gconstpointer a, gconstpointer b)
{
    return ((const Candidate *)b)->worth - ((const Candidate *)a)->worth;
}

void candidates_narrow(GArray *candidates)
{
    g_array_sort(candidates, by_candidates_worth);
    g_array_set_size(candidates, MIN(candidates->len, MOST_CANDIDATES));
}

char *context_of_thing(Outline *outline, const Thing *thing)
{
    const View *view = outline->view;
    const Thing *item = outline_item_around(outline, view_parent(view, thing->from)),
                *title = title_over(outline, thing),
                *region = outline_around(outline, view_parent(view, thing->from),
                                         KINDS_REGION | KIND_GROUP);
    int around = item != NULL ? item->node : view_parent(view, view_unit(view, thing->node));
    gboolean is_small =
        around > 0 && view_runs(view, around) <= (item != NULL ? MOST_RUNS_OF_OWNER : 3);
    g_autofree char *text = is_small ? view_text(view, around) : g_strdup("");
    GString *context = g_string_new(text);
    for (int at = around; is_small && at < view_end(view, around); at++) {
        g_autofree char *value =
            thing_is(outline->at[at], KINDS_VALUED) ? thing_value(outline, outline->at[at]) : NULL;
        g_string_append_printf(context, value != NULL ? " %.80s" : "%.0s",
                               value != NULL ? value : "");
    }
    g_string_append_printf(context, " %s %s",
                           title != NULL && title->node != outline->page->label ? thing_name(title)
                                                                                : "",
                           region != NULL ? thing_name(region) : "");
    char *valid = g_utf8_make_valid(context->str, -1);
    g_string_free(context, TRUE);
    return valid;
}
