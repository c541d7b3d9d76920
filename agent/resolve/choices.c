#include "agent/resolve/choices.h"

#include "agent/resolve/clause.h"
#include "agent/resolve/evaluate/verdict.h"
#include "agent/resolve/ground/locators/locator.h"
#include "agent/resolve/ground/locators/terms.h"
#include "agent/resolve/ground/tasks/binding.h"
#include "agent/resolve/ground/things/names.h"
#include "agent/resolve/outline/describe.h"
#include "agent/resolve/outline/sections.h"
#include "agent/resolve/text/lexicon.h"
#include "agent/resolve/text/text.h"

#define MOST_CANDIDATES 8
#define MOST_TRIED 60
#define MOST_LINES 2000
#define SHARED_WORD 4
#define LONGEST_DESCRIPTION 64
#define LONGEST_MARKUP 24
#define MOST_RUNS_OF_ONE_THING 12
/* Words that start alike for so long are taken to be of one family. */
#define STEM_LENGTH 4

typedef struct {
    const Thing *thing;
    int likeness;
} Prospect;

typedef struct {
    Finder *finder;
    Memory *memory;
    const Sentence *sentence;
    const char *words;
    gboolean is_claim;
} Search;

PbTerm *term_supposing(const char *words, const PbLocator *element)
{
    PbTerm *term = pb_term_new();
    g_autofree char *key = term_key(words);
    set_text(&term->words, key);
    term->element = message_copy(element);
    return term;
}

void memory_suppose(Memory *memory, const PbTerm *term)
{
    g_array_append_vals(memory->terms, &(KnownTerm){message_copy(term)}, 1);
}

void memory_withdraw(Memory *memory)
{
    g_array_set_size(memory->terms, memory->terms->len - 1);
}

/* Takes @text. */
static char *shorten(char *text, glong most)
{
    g_autofree char *whole = text;
    g_autofree char *start = g_utf8_substring(whole, 0, MIN(g_utf8_strlen(whole, -1), most));
    return g_strconcat(start, strlen(start) < strlen(whole) ? "…" : NULL, NULL);
}

static char *describe(const Outline *outline, const Thing *thing)
{
    const Thing *item = outline_item_around(outline, view_parent(outline->view, thing->from));
    gboolean has_words = *thing_name(thing) != '\0' || (!thing_is(thing, KINDS_FIELD) &&
                                                        view_runs(outline->view, thing->node) > 0);
    gboolean needs_place = thing_is(thing, KINDS_CONTROL | KIND_ICON | KIND_CELL) &&
                           !thing_is(thing, KINDS_ENTRY) &&
                           (!has_words || (item != NULL && !thing_is(thing, KINDS_VALUED) &&
                                           view_runs(outline->view, item->node) > 1));
    g_autofree char *own =
        shorten((needs_place ? thing_describe_with_place : thing_describe)(outline, thing),
                LONGEST_DESCRIPTION);
    g_autofree char *markup =
        has_words ? g_strdup("") : locator_markup_of(outline->view, thing->node);
    g_autofree char *hint = shorten(text_identifier_key(markup), LONGEST_MARKUP);
    return *hint != '\0' ? g_strdup_printf("%s (%s)", own, hint) : g_steal_pointer(&own);
}

/* It holds the words of many things, and so would seem to be any of them. */
static gboolean is_mere_surroundings(const Outline *outline, const Thing *thing, char **words)
{
    return view_runs(outline->view, thing->node) > MOST_RUNS_OF_ONE_THING &&
           !thing_is(thing, KINDS_FIELD | KINDS_PRESSED | KINDS_ENTRY | KINDS_OVERLAY |
                                KINDS_COLLECTION | KIND_MESSAGE | KIND_SECTION | KIND_PANEL) &&
           !g_strv_contains((const char *const *)words, thing_noun(thing));
}

static int likeness_of(const Search *search, const Thing *thing, char **words)
{
    const Outline *outline = search->finder->outline;
    g_autofree char *markup = locator_markup_of(outline->view, thing->node);
    g_autofree char *marked = text_identifier_key(markup);
    g_autofree char *said = g_strjoin(" ", "", thing_name(thing), marked, NULL),
                    *key = canonical_key(said);
    g_autofree char *spaced = g_strconcat(" ", key, NULL);
    int likeness =
        !thing->furniture + (search->is_claim && !thing_is(thing, KINDS_PRESSED | KIND_CLICKABLE));
    for (char **word = words; *word != NULL; word++) {
        g_autofree char *stem = g_strdup_printf(" %.*s", STEM_LENGTH, *word);
        if (g_str_has_suffix(thing_noun(thing), *word) && strlen(*word) > 2)
            likeness += 2;
        else if (!lexicon_has("structure", *word) && strlen(*word) > 2 &&
                 strstr(spaced, stem) != NULL)
            likeness += SHARED_WORD;
    }
    return likeness;
}

/* They mean several things, or one that only the earlier steps tell. */
static gboolean is_no_description(const char *words)
{
    g_autofree char *key = text_key(words, -1);
    return lexicon_has_any("no-one-thing", key);
}

static int by_likeness(gconstpointer a, gconstpointer b)
{
    return ((const Prospect *)b)->likeness - ((const Prospect *)a)->likeness;
}

/* The outline makes these only on demand: each label's value, and each line that is like the words.
 */
static void add_texts(const Search *search, char **words, GArray *prospects)
{
    Outline *outline = search->finder->outline;
    for (guint i = 0; i < MIN(outline->lines->len, MOST_LINES); i++) {
        const Thing *text = outline_line(outline, &g_array_index(outline->lines, Line, i));
        const Thing *pair = outline_pair(outline, text->node);
        int likeness = likeness_of(search, text, words);
        if (pair != NULL && !pair->doubtful && pair->value == NULL)
            g_array_append_vals(prospects, &(Prospect){pair, likeness_of(search, pair, words) + 1},
                                1);
        else if (likeness >= SHARED_WORD && !view_is_run(outline->view, text->node))
            g_array_append_vals(prospects, &(Prospect){text, likeness}, 1);
    }
}

static GArray *list_prospects(const Search *search, Want want)
{
    const Outline *outline = search->finder->outline;
    g_autofree char *key = canonical_key(search->words);
    g_auto(GStrv) words = g_strsplit(key, " ", 20);
    Kinds kinds = search->is_claim
                      ? KINDS_CONTROL | KINDS_CONTAINER | KIND_HEADING | KIND_BADGE | KIND_PROGRESS
                  : want.first != 0 ? want.first | (want.second & KINDS_CONTROL)
                                    : PRESSABLE;
    GArray *prospects = g_array_new(FALSE, FALSE, sizeof(Prospect));
    for (guint i = 0; i < outline->things->len; i++) {
        const Thing *thing = outline->things->pdata[i];
        if (thing_is(thing, kinds) && !thing_is(thing, KIND_PAGE | KIND_COLUMN) &&
            !thing->departed && !view_node(outline->view, thing->node)->offered &&
            !thing_is_blocked(outline, thing) && !is_mere_surroundings(outline, thing, words))
            g_array_append_vals(prospects, &(Prospect){thing, likeness_of(search, thing, words)},
                                1);
    }
    if (search->is_claim)
        add_texts(search, words, prospects);
    g_array_sort(prospects, by_likeness);
    return prospects;
}

/* Only a description is open to choice. "Milk" is never the row of Eggs, nor "Export" Import. */
static gboolean has_its_names(const char *words, const char *description)
{
    g_autoptr(GArray) tokens = tokens_of(words);
    g_autofree char *key = text_key(description, -1);
    Span span = span_of(tokens);
    for (const Token *token = span.from; token < span.to; token++) {
        gunichar first = g_utf8_get_char(token->text);
        g_autofree char *name = text_key(token->text, -1);
        gboolean is_name = token->kind == TOKEN_LITERAL || g_unichar_isdigit(first) ||
                           (g_unichar_isupper(first) && !lexicon_has("articles", token->word));
        if (is_name && text_find_words(key, name) == NULL)
            return FALSE;
    }
    return TRUE;
}

static gboolean has_namesake(const Outline *outline, const Thing *thing)
{
    for (guint i = 0; *thing_name(thing) != '\0' && i < outline->things->len; i++) {
        const Thing *other = outline->things->pdata[i];
        if (other->node != thing->node && thing_is(other, KINDS_CONTROL) &&
            g_str_equal(thing_name(other), thing_name(thing)))
            return TRUE;
    }
    return FALSE;
}

/* Of a control that many rows have, a model would pick some row's, though the words name none. */
static gboolean is_in_unnamed_row(const Search *search, const Thing *thing)
{
    const Outline *outline = search->finder->outline;
    const Thing *item = outline_item_around(outline, view_parent(outline->view, thing->from));
    if (item == NULL || !thing_is(thing, KINDS_CONTROL) || !has_namesake(outline, thing))
        return FALSE;
    g_autofree char *text = view_text(outline->view, item->node), *row = text_key(text, -1),
                    *name = text_key(thing_name(thing), -1), *key = text_key(search->words, -1);
    g_auto(GStrv) words = g_strsplit(key, " ", 20);
    for (char **word = words; *word != NULL; word++)
        if (**word != '\0' && !lexicon_has("structure", *word) &&
            text_find_words(row, *word) != NULL && text_find_words(name, *word) == NULL)
            return FALSE;
    return TRUE;
}

static gboolean is_upper_bound(const PbQuantity *quantity)
{
    return quantity != NULL &&
           (quantity->number == 0 || quantity->comparison == PB_COMPARISON_LESS ||
            quantity->comparison == PB_COMPARISON_AT_MOST);
}

static gboolean holds_of_most_things(const PbClaim *claim)
{
    return claim->negated || claim->predicate == PB_PREDICATE_STATE ||
           claim->comparison >= PB_COMPARISON_MORE || is_upper_bound(claim->quantity) ||
           is_upper_bound(claim->amount);
}

static gboolean is_decided_by_content(Finder *finder, const Meaning *meaning, const Thing *thing)
{
    const PbClaim *claim = meaning->form->claim;
    g_autoptr(GHashTable) counted = g_hash_table_new(NULL, NULL);
    g_auto(Verdict) verdict =
        evaluate(finder, &meaning->grounded, &(Inquiry){.counted = counted}, FALSE);
    gboolean is_of_presence = claim->predicate == PB_PREDICATE_SHOWN ||
                              claim->predicate == PB_PREDICATE_LISTED ||
                              claim->predicate == PB_PREDICATE_SAID ||
                              (claim->predicate == PB_PREDICATE_HAS && claim->field == NULL);
    return !holds_of_most_things(claim) && verdict.truth != TRUTH_UNKNOWN &&
           !(is_of_presence && verdict.truth == TRUTH_TRUE && verdict.witness != NULL &&
             verdict.witness->node == thing->node && claim->amount == NULL);
}

/* A value that holds grammar may be the rest of the description. */
static gboolean is_plain_instruction(const PbInstruction *instruction)
{
    const PbWords *value = instruction != NULL ? instruction->value : NULL;
    return instruction != NULL && instruction->act != PB_ACT_LABEL &&
           (value == NULL || value->quoted || !value->has_structure);
}

static gboolean is_read_with(const Search *search, const PbTerm *term, const Thing *thing)
{
    g_autoptr(GHashTable) memo =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    Finder own = *search->finder;
    own.memo = memo;
    memory_suppose(search->memory, term);
    g_auto(Clause) clause = clause_read(&own, search->sentence);
    const Meaning *meaning = clause.meanings->len > 0 ? MEANING_AT(&clause, 0) : NULL;
    gboolean is_read = meaning != NULL && meaning->form->condition == NULL &&
                       (search->is_claim ? meaning->form->claim != NULL &&
                                               is_decided_by_content(&own, meaning, thing)
                                         : is_plain_instruction(meaning->form->instruction));
    memory_withdraw(search->memory);
    return is_read;
}

static void candidate_clear(gpointer data)
{
    message_free(((Candidate *)data)->term);
    g_free(((Candidate *)data)->description);
}

static int by_place(gconstpointer a, gconstpointer b, gpointer outline)
{
    return term_find(outline, ((const Candidate *)a)->term) -
           term_find(outline, ((const Candidate *)b)->term);
}

static GArray *list_candidates(const Search *search, Want want)
{
    Outline *outline = search->finder->outline;
    g_autoptr(GArray) prospects = list_prospects(search, want);
    g_autoptr(GHashTable) taken = g_hash_table_new(NULL, NULL);
    GArray *candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
    g_array_set_clear_func(candidates, candidate_clear);
    for (guint i = 0, tried = 0;
         i < prospects->len && tried < MOST_TRIED && candidates->len < MOST_CANDIDATES; i++) {
        const Thing *thing = g_array_index(prospects, Prospect, i).thing;
        g_autofree char *description = describe(outline, thing);
        if (!has_its_names(search->words, description) || is_in_unnamed_row(search, thing) ||
            !g_hash_table_add(taken, GINT_TO_POINTER(thing->node)))
            continue;
        if (search->is_claim && view_has_role(outline->view, thing->node, "rowheader"))
            continue;
        tried++;
        /* A value is known again by its label. */
        g_autofree char *known_by = g_strconcat(
            search->words, " ", thing_is(thing, KIND_PAIR) ? thing_name(thing) : "", NULL);
        g_autofree char *said = text_key(known_by, -1);
        g_autoptr(PbLocator) element =
            locator_of(outline, thing->node, (LocatorUse){said, search->is_claim});
        g_autoptr(PbTerm) term = term_supposing(search->words, element);
        if (term_find(outline, term) == thing->node && (element->among <= 1 || !search->is_claim) &&
            is_read_with(search, term, thing))
            g_array_append_vals(
                candidates, &(Candidate){g_steal_pointer(&term), g_steal_pointer(&description)}, 1);
    }
    g_array_sort_with_data(candidates, by_place, outline);
    return candidates;
}

/* In "Edit in the file list" it is the place, but in "the file list" not "file". */
static const PbRef *missed_ref(const Miss *miss)
{
    const PbRef *place = miss->choice.found != NULL ? miss->choice.found->missed : NULL;
    return place != NULL && g_str_has_prefix(place->written, "the ") ? place : miss->ref;
}

Choices *choices_find(const PbScreen *screen, const Memory *memory, const char *text)
{
    g_autoptr(Outline) outline = outline_new(screen);
    g_autoptr(Memory) supposing = memory_copy(memory);
    g_auto(Finder) finder = finder_new(outline, supposing, NULL);
    g_autoptr(Sentence) sentence = sentence_new(text);
    sentence_seek_clause(sentence);
    g_auto(Clause) clause = clause_read(&finder, sentence);
    const PbRef *ref =
        clause.meanings->len == 0 && clause.nearest != NULL ? missed_ref(&clause.miss) : NULL;
    if (ref == NULL || *ref->written == '\0' || screen->dialog != NULL ||
        is_no_description(ref->written))
        return NULL;
    Search search = {&finder, supposing, sentence, ref->written,
                     clause.nearest->instruction == NULL};
    g_autoptr(Choices) choices = g_new(Choices, 1);
    *choices =
        (Choices){g_strdup(ref->written), search.is_claim,
                  list_candidates(&search, ref == clause.miss.ref ? clause.miss.want
                                                                  : (Want){KINDS_CONTAINER})};
    return choices->candidates->len > 0 ? g_steal_pointer(&choices) : NULL;
}

void choices_free(Choices *choices)
{
    g_array_unref(choices->candidates);
    g_free(choices->words);
    g_free(choices);
}
