#include "agent/resolve/clause.h"

#include "agent/resolve/ground/things/places.h"
#include "agent/resolve/ground/things/refs.h"
#include "agent/resolve/text/lexicon.h"
#include "agent/resolve/text/text.h"

static void meaning_clear(gpointer data)
{
    case_clear(&((Meaning *)data)->grounded);
}

static Clause clause_new(Span words)
{
    Clause clause = {words, g_array_new(FALSE, FALSE, sizeof(Meaning)),
                     g_array_new(FALSE, FALSE, sizeof(Meaning)), .doubted_cost = G_MAXINT};
    g_array_set_clear_func(clause.rivals, meaning_clear);
    g_array_set_clear_func(clause.meanings, meaning_clear);
    return clause;
}

void clause_clear(Clause *clause)
{
    g_clear_pointer(&clause->meanings, g_array_unref);
    g_clear_pointer(&clause->rivals, g_array_unref);
}

static int cost_of(const PbForm *form)
{
    const PbClaim *claim = form->claim != NULL ? form->claim : form->condition;
    return form->cost + (claim != NULL                            ? claim->cost
                         : form->instruction->act == PB_ACT_LABEL ? 9
                                                                  : form->instruction->cost);
}

static gboolean ground_form(Finder *finder, const PbForm *form, const PbRef *place,
                            Meaning *meaning, Miss *miss)
{
    const PbClaim *claim = form->claim != NULL ? form->claim : form->condition;
    *meaning = (Meaning){form};
    *miss = (Miss){0};
    /* In "Send it to archive", the last words may be the label's. */
    if (form->aside != NULL && form->instruction->act == PB_ACT_LABEL && form->cost > 0)
        return FALSE;
    gboolean fits =
        claim != NULL
            ? ground_claim(finder, claim, place, form->condition != NULL, &meaning->grounded, miss)
            : ground_instruction(finder, form->instruction, place, &meaning->task, miss);
    /* A place counts even where nothing is looked for in it. */
    Want want = want_of_anchor(PB_RELATION_IN);
    Choice places = fits && form->place != NULL
                        ? choose(finder, ground_ref(finder, form->place, want), want)
                        : (Choice){0};
    if (places.found != NULL && places.matches->len == 0)
        fits = miss_choice(miss, form->place, want, places);
    meaning->rank = claim != NULL ? meaning->grounded.rank : meaning->task.rank;
    meaning->rank.cost += form->cost;
    if (!fits)
        meaning_clear(meaning);
    return fits;
}

static void note_miss(Clause *clause, const PbForm *form, Miss miss)
{
    if (clause->is_claim && form->instruction != NULL)
        return;
    if (form->instruction == NULL && miss.choice.found != NULL)
        clause->doubted_cost = MIN(clause->doubted_cost, cost_of(form) + !miss.choice.has_trace);
    clause->may_name_field |= form->instruction != NULL &&
                              form->instruction->act == PB_ACT_SEARCH &&
                              form->instruction->target != NULL;
    if (clause->nearest != NULL && form->if_present != clause->nearest->if_present) {
        if (form->if_present) {
            clause->nearest = form;
            clause->miss = miss;
        }
        return;
    }
    /* A reading that takes many words for a label fits nearly anything, so its miss says little. */
    int lead = clause->nearest == NULL ? 1 : (int)miss.nearness - (int)clause->miss.nearness;
    if (clause->nearest != NULL && ABS(lead) < 3 && miss.nearness > NEAR_NOTHING &&
        clause->miss.nearness > NEAR_NOTHING && ABS(cost_of(form) - cost_of(clause->nearest)) > 2)
        lead = 0;
    if (lead > 0 || (lead == 0 && cost_of(form) < cost_of(clause->nearest))) {
        clause->nearest = form;
        clause->miss = miss;
    }
}

static gboolean starts_with_check_verb(Span words)
{
    return span_starts(words, "sure-check-verbs") || span_starts(words, "check-verbs") ||
           span_starts(words, "waiting-verbs");
}

/* A later instruction stays in the sentence's place only if it can. */
static void try_form(Finder *finder, const PbForm *form, const PbRef *carried, Clause *clause)
{
    Meaning meaning;
    Miss miss;
    const PbRef *place = form->place != NULL                       ? form->place
                         : form->instruction != NULL || form->bare ? carried
                                                                   : NULL;
    if (!ground_form(finder, form, place, &meaning, &miss) &&
        (place == NULL || form->place != NULL || form->instruction == NULL ||
         !ground_form(finder, form, NULL, &meaning, &miss))) {
        note_miss(clause, form, miss);
        return;
    }
    /* "Verify" is no part of a name that the page lacks. */
    if (form->bare && starts_with_check_verb(clause->words) &&
        (meaning.rank.absent || meaning.rank.band > 0 ||
         (form->claim->value != NULL &&
          g_str_has_prefix(form->claim->value->text, clause->words.from->text) &&
          !memory_has_seen(finder->memory, form->claim->value->text)))) {
        meaning_clear(&meaning);
        return;
    }
    int lead =
        clause->meanings->len > 0 ? rank_compare(meaning.rank, MEANING_AT(clause, 0)->rank) : -1;
    for (guint i = 0; lead < 0 && i < clause->meanings->len; i++) {
        g_array_append_val(clause->rivals, *MEANING_AT(clause, i));
        *MEANING_AT(clause, i) = (Meaning){0};
    }
    if (lead < 0)
        g_array_set_size(clause->meanings, 0);
    g_array_append_val(lead <= 0 ? clause->meanings : clause->rivals, meaning);
}

Clause clause_of_form(Finder *finder, const PbForm *form)
{
    Clause clause = clause_new((Span){0});
    try_form(finder, form, NULL, &clause);
    return clause;
}

static gboolean may_end_at(const PbForm *form, Span after)
{
    span_eat(&after, "commas");
    gboolean is_comma = !span_is_empty(after) && (after.from[-1].kind == TOKEN_COMMA ||
                                                  g_str_equal(after.from->word, "then"));
    if (form->condition != NULL)
        return is_comma;
    /* "Shows A or B" is one claim, but "does not show A or B" is two. */
    const PbClaim *claim = form->claim;
    const PbQuantity *quantity = claim == NULL           ? NULL
                                 : claim->amount != NULL ? claim->amount
                                                         : claim->quantity;
    return span_is_empty(after) || !key_is(after.from->word, "or|nor") ||
           (claim != NULL &&
            (claim->negated || (quantity != NULL && quantity->number == 0 && !quantity->every)));
}

static gboolean is_best_in_doubt(const Clause *clause)
{
    const Meaning *best = MEANING_AT(clause, 0);
    const Rank *rival = &clause->miss.choice.rank;
    /* Several things that fit well are not passed over for one that fits badly. */
    if (clause->miss.nearness == NEAR_CHOICE && clause->nearest->instruction != NULL &&
        clause->nearest->instruction->act != PB_ACT_LABEL &&
        (best->rank.loose > rival->loose || best->rank.band > rival->band))
        return TRUE;
    /* Nor is a plainer reading that cannot be placed, for one that finds nothing. */
    if (best->rank.absent && clause->doubted_cost < cost_of(best->form))
        return TRUE;
    return clause->may_name_field && best->task.act == PB_ACT_SEARCH &&
           best->form->instruction->target == NULL && !best->form->instruction->value->quoted;
}

static Clause read_until(Finder *finder, const Sentence *sentence, const Token *end)
{
    Clause clause = clause_new((Span){sentence->rest.from, end});
    clause.is_claim = span_starts(clause.words, "check-verbs") && sentence_is_at_claim(sentence);
    g_autoptr(GPtrArray) forms = sentence_forms(sentence, end);
    for (guint i = 0; i < forms->len; i++)
        if (may_end_at(forms->pdata[i], (Span){end, sentence->rest.to}))
            try_form(finder, forms->pdata[i], sentence->place, &clause);
    if (clause.meanings->len > 0 && is_best_in_doubt(&clause))
        g_array_set_size(clause.meanings, 0);
    return clause;
}

/* Whether the words after @clause are a clause too: they fit the page, or spell out what they set.
 */
static gboolean is_followed_by_clause(Finder *finder, const Sentence *sentence,
                                      const Clause *clause)
{
    Sentence next = *sentence;
    sentence_pass(&next, MEANING_AT(clause, 0)->form, clause->words.to);
    span_skip_connectors(&next.rest);
    g_autoptr(GPtrArray) ends = sentence_ends(&next);
    for (guint i = 0; i < MIN(ends->len, 4); i++) {
        g_auto(Clause) after = read_until(finder, &next, ends->pdata[i]);
        const PbInstruction *nearest = after.nearest != NULL ? after.nearest->instruction : NULL;
        if ((after.meanings->len > 0 && !MEANING_AT(&after, 0)->rank.loose) ||
            after.miss.nearness == NEAR_CHOICE ||
            (nearest != NULL && nearest->act != PB_ACT_LABEL && *nearest->needs == '\0' &&
             nearest->cost < 3 && (nearest->value != NULL || *nearest->sequel == '\0')))
            return TRUE;
    }
    return FALSE;
}

static gboolean has_crossing_value(const Clause *clause)
{
    const PbInstruction *instruction = MEANING_AT(clause, 0)->form->instruction;
    return instruction != NULL && instruction->value != NULL && instruction->value->crosses &&
           instruction->act != PB_ACT_LABEL;
}

/* "Click Save and exit" must not press a mere "Save", and then fail. */
static gboolean may_stop_short(Finder *finder, const Sentence *sentence, const Clause *clause)
{
    Span after = {clause->words.to, sentence->rest.to};
    /* In "Tick Add and Delete for Posts", a half-found Add may be that of Posts. */
    const Meaning *own = MEANING_AT(clause, 0);
    if (own->task.act == PB_ACT_TOGGLE && own->rank.band > 0 && own->rank.depth == 0 &&
        boundary_at(after) == BOUNDARY_WEAK &&
        span_find(span_until_boundary(after, BOUNDARY_STRONG), "relations") != NULL)
        return FALSE;
    if (MEANING_AT(clause, 0)->form->instruction == NULL || boundary_at(after) != BOUNDARY_WEAK ||
        clause->words.to[-1].kind == TOKEN_LITERAL || after.from->kind == TOKEN_STOP ||
        lexicon_has("kinds", clause->words.to[-1].word))
        return TRUE;
    span_skip_connectors(&after);
    return span_starts(after, "verbs") || span_starts(after, "articles") ||
           is_followed_by_clause(finder, sentence, clause);
}

/* "Set Name to Ann and Town to Leeds": a value ends where another clause can begin. */
static gboolean cut_value_short(Finder *finder, const Sentence *sentence, const GPtrArray *ends,
                                Clause *clause)
{
    for (guint i = 0; ends->pdata[i] != clause->words.to; i++) {
        g_auto(Clause) shorter = read_until(finder, sentence, ends->pdata[i]);
        const Meaning *own = shorter.meanings->len > 0 ? MEANING_AT(&shorter, 0) : NULL;
        if (own == NULL || (own->task.target == MEANING_AT(clause, 0)->task.target
                                ? !is_followed_by_clause(finder, sentence, &shorter)
                                : own->task.target == NULL || own->rank.loose ||
                                      own->rank.band > 0 || own->form->instruction->target == NULL))
            continue;
        clause_clear(clause);
        *clause = shorter;
        shorter = (Clause){0};
        return TRUE;
    }
    return FALSE;
}

static void keep_nearer(Clause *nearest, const Clause *other, Span usual)
{
    int lead = (int)other->miss.nearness - (int)nearest->miss.nearness;
    if (other->nearest == NULL ||
        (other->words.to > usual.to && other->miss.nearness < NEAR_CHOICE))
        return;
    if (nearest->nearest == NULL || lead > 0 ||
        (lead == 0 && cost_of(other->nearest) <= cost_of(nearest->nearest))) {
        nearest->nearest = other->nearest;
        nearest->miss = other->miss;
    }
}

static gboolean fits_more_surely(const Clause *shorter, const Clause *longer)
{
    Rank own = MEANING_AT(shorter, 0)->rank, other = MEANING_AT(longer, 0)->rank;
    return own.loose < other.loose || (own.loose == other.loose && own.band < other.band &&
                                       MEANING_AT(longer, 0)->form->instruction != NULL);
}

Clause clause_read(Finder *finder, const Sentence *sentence)
{
    Span usual = span_until_boundary(sentence->rest, BOUNDARY_STRONG);
    /* "In the dialog, do this" is one clause. */
    if (span_starts(usual, "opening-places") && usual.to + 1 < sentence->rest.to &&
        usual.to->kind == TOKEN_COMMA)
        usual.to = span_until_boundary((Span){usual.to + 1, sentence->rest.to}, BOUNDARY_STRONG).to;
    Clause unread = clause_new(usual), chosen = {0};
    g_autoptr(GPtrArray) ends = sentence_ends(sentence);
    for (guint i = ends->len; i-- > 0;) {
        Clause clause = read_until(finder, sentence, ends->pdata[i]);
        gboolean is_read =
            clause.meanings->len > 0 &&
            (clause.words.to <= usual.to ||
             (MEANING_AT(&clause, 0)->rank.band == 0 && !MEANING_AT(&clause, 0)->rank.loose) ||
             MEANING_AT(&clause, 0)->form->claim != NULL);
        if (is_read && !chart_is_spent(sentence->chart) &&
            (chosen.meanings == NULL || is_followed_by_clause(finder, sentence, &clause)) &&
            ((has_crossing_value(&clause) && cut_value_short(finder, sentence, ends, &clause)) ||
             may_stop_short(finder, sentence, &clause))) {
            /* A longer reading gives way only to one that fits more surely. */
            if (chosen.meanings == NULL || fits_more_surely(&clause, &chosen)) {
                clause_clear(&chosen);
                chosen = clause;
                clause = (Clause){0};
            }
        } else {
            keep_nearer(&unread, &clause, usual);
        }
        clause_clear(&clause);
        if (unread.miss.nearness == NEAR_CHOICE ||
            (chosen.meanings != NULL && !MEANING_AT(&chosen, 0)->rank.loose &&
             MEANING_AT(&chosen, 0)->rank.band == 0))
            break;
    }
    clause_clear(chosen.meanings != NULL ? &unread : &chosen);
    return chosen.meanings != NULL ? chosen : unread;
}
