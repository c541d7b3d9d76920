/* What a value, a state or a content is claimed of. */
#include "agent/resolve/ground/claims/grounding.h"
#include "agent/resolve/ground/things/names.h"
#include "agent/resolve/ground/things/nouns.h"
#include "agent/resolve/ground/things/places.h"
#include "agent/resolve/ground/things/refs.h"
#include "agent/resolve/text/gist.h"
#include "agent/resolve/text/lexicon.h"
#include "agent/resolve/text/text.h"

#define SAYERS \
    (KIND_BADGE | KIND_HEADING | KIND_MESSAGE | KIND_TOOLTIP | KINDS_PRESSED | KIND_CLICKABLE | \
     KIND_TEXT | KIND_COLUMN_HEADER | KIND_STEP | KIND_BREADCRUMB)
#define ITEMS (KIND_ITEM | KIND_CARD)

const Found *find_subjects(const Grounding *grounding, const PbRef *ref, Want want)
{
    const PbClaim *claim = grounding->claim;
    if (claim->anchor == NULL)
        return ground_ref_in(grounding->finder, ref, want, PB_RELATION_IN, grounding->place);
    /* "The last row is for Bo" is not about the last of the rows for Bo. */
    const Found *found =
        claim->predicate == PB_PREDICATE_SHOWN || claim->predicate == PB_PREDICATE_LISTED ||
                claim->relation != PB_RELATION_IN
            ? ground_narrow(grounding->finder, ground_ref(grounding->finder, ref, want),
                            claim->relation, claim->anchor)
            : ground_ref_in(grounding->finder, ref, want, claim->relation, claim->anchor);
    return grounding->place != NULL
               ? ground_narrow(grounding->finder, found, PB_RELATION_IN, grounding->place)
               : found;
}

void add_subject(const Grounding *grounding, const PbRef *ref, Choice things)
{
    g_array_append_vals(grounding->grounded->subjects, &(Subject){ref, things}, 1);
    grounding->grounded->rank = rank_worst(grounding->grounded->rank, things.rank);
}

static gboolean claims_emptiness(const PbClaim *claim)
{
    g_autofree char *word = text_fold(claim->value->text, -1);
    const char *state = lexicon_value("states", word);
    return state != NULL && g_str_has_suffix(state, "empty");
}

static Want want_of_subject(const PbClaim *claim)
{
    gboolean counts = claim->quantity != NULL;
    if (key_is(claim->topic, "price|item|identity"))
        return (Want){ITEMS, .counts = counts};
    if (claim->field != NULL && claim->predicate != PB_PREDICATE_SORTED)
        return (Want){ITEMS | KINDS_OVERLAY | KIND_SECTION | KIND_PANEL | KIND_FORM,
                      KINDS_CONTAINER | KIND_TEXT, .counts = counts};
    if (claim->predicate == PB_PREDICATE_HAS)
        return (Want){(KINDS_CONTAINER | KIND_GROUP) & ~KIND_PAGE,
                      KINDS_VALUED | KINDS_PRESSED | KIND_PAGE | KIND_PAIR | KIND_HEADING,
                      KIND_HEADING, .counts = counts};
    if (g_str_equal(claim->topic, "tally"))
        return (Want){KIND_PAIR};
    if (g_str_equal(claim->topic, "field"))
        return (Want){KINDS_VALUED};
    if (g_str_equal(claim->topic, "rating"))
        return (Want){KIND_RATING, KINDS_ENTRY | KIND_PAIR | KIND_CELL, .counts = counts};
    if (claim->predicate == PB_PREDICATE_STATE && claims_emptiness(claim))
        return (Want){(VALUE_HOLDERS & ~KIND_COLUMN) | KINDS_COLLECTION, KINDS_CONTAINER,
                      .counts = counts};
    if (claim->predicate == PB_PREDICATE_STATE)
        return (Want){(KINDS_CONTROL & ~KIND_CLICKABLE) | KIND_STEP,
                      KINDS_VALUED | KIND_PAIR | KIND_PROGRESS | KINDS_CONTAINER | KIND_CLICKABLE |
                          KIND_TEXT | KIND_BADGE,
                      .counts = counts};
    if (claim->predicate == PB_PREDICATE_ATTRIBUTE)
        return (Want){KINDS_CONTROL, KINDS_ALL & ~(KIND_PAIR | KIND_PAGE)};
    if (claim->predicate == PB_PREDICATE_SORTED)
        return (Want){KIND_COLUMN | KINDS_COLLECTION, KIND_ITEM | KIND_SECTION, .counts = TRUE};
    if (g_str_equal(claim->topic, "gist"))
        return (Want){KIND_MESSAGE | KIND_TOOLTIP | KINDS_OVERLAY, KINDS_CONTAINER | KINDS_FIELD};
    if (claim->comparison == PB_COMPARISON_IS)
        return (Want){VALUE_HOLDERS, SAYERS | ITEMS | KIND_PAGE | KIND_SECTION | KINDS_TICKED,
                      SAYERS, .counts = counts};
    if (claim->comparison == PB_COMPARISON_CONTAINS)
        return (Want){VALUE_HOLDERS & ~KIND_COLUMN, SAYERS | (counts ? KIND_COLUMN : 0),
                      SAYERS & ~KINDS_PRESSED, .counts = counts};
    return (Want){VALUE_HOLDERS, SAYERS | ITEMS, SAYERS | ITEMS, .counts = counts};
}

static void expand_columns(Finder *finder, Choice *things)
{
    GArray *cells = found_new(finder)->matches;
    for (guint i = 0; i < things->matches->len; i++) {
        Match match = *MATCH_AT(things->matches, i);
        const Thing *column = match.thing;
        for (guint j = 0; j < (thing_is(column, KIND_COLUMN) ? thing_part_count(column) : 1); j++) {
            match.thing = thing_is(column, KIND_COLUMN) ? thing_part(column, j) : match.thing;
            g_array_append_val(cells, match);
        }
    }
    things->matches = cells;
}

/* A value that runs over an "and" is one value only if the page has it so. */
static gboolean is_whole_value(const Grounding *grounding, const Choice *things)
{
    const PbWords *value = grounding->claim->value;
    if (g_str_equal(grounding->claim->topic, "gist"))
        return !value->quoted &&
               (value->has_structure ||
                thing_is(choice_thing(things, 0), KIND_MESSAGE | KIND_TOOLTIP | KINDS_OVERLAY));
    if (value != NULL &&
        (value->leans ||
         (!value->is_name && value->describes && strchr(value->text, ' ') != NULL)) &&
        !memory_has_seen(grounding->finder->memory, value->text))
        return FALSE;
    /* A card with two labelled figures is neither of them. */
    const Match *first = MATCH_AT(things->matches, 0);
    if (value != NULL && grounding->claim->field == NULL && first->by_name && first->misfit >= 2 &&
        thing_is(first->thing, ITEMS) && !thing_is(first->thing, KIND_ROW) &&
        text_is_amount(value->text))
        return FALSE;
    if (value != NULL && MATCH_AT(things->matches, 0)->numbered &&
        strpbrk(value->text, "0123456789") == NULL)
        return FALSE;
    if (value == NULL || !value->crosses ||
        moment_read(value->text, DATE_MONTH_FIRST, &(Moment){0}) != MOMENT_NONE)
        return TRUE;
    if (thing_is(choice_thing(things, 0), KINDS_CONTAINER & ~KIND_CELL))
        return memory_has_seen(grounding->finder->memory, value->text);
    for (guint i = 0; i < things->matches->len; i++) {
        g_autofree char *held = thing_value(grounding->finder->outline, choice_thing(things, i));
        g_autoptr(GString) words = g_string_new(value->text);
        g_string_replace(words, " and ", " ", 0);
        if (text_mentions(held, words->str))
            return TRUE;
    }
    return grounding->claim->field != NULL &&
           memory_has_seen(grounding->finder->memory, value->text);
}

static gboolean fits_state(const Grounding *grounding, const Choice *things)
{
    g_autofree char *word = text_fold(grounding->claim->value->text, -1);
    if (!g_str_equal(word, "hidden"))
        return TRUE;
    grounding->grounded->rank.cost--;
    return thing_is(choice_thing(things, 0), KIND_PASSWORD) &&
           MATCH_AT(things->matches, 0)->by_name;
}

/* An item's title is followed by its price, but "Kettle is in stock" is about the whole item. */
static Choice prefer_item(const Grounding *grounding, Choice things)
{
    const PbClaim *claim = grounding->claim;
    const Thing *pair = things.matches->len > 0 ? choice_thing(&things, 0) : NULL;
    if (!thing_is(pair, KIND_PAIR) || !pair->inferred || claim->value == NULL ||
        claim->comparison != PB_COMPARISON_IS || text_is_amount(claim->value->text))
        return things;
    Choice items = choose(grounding->finder, things.found, (Want){ITEMS});
    return items.matches->len > 0 && items.rank.tier <= TIER_NEAR && items.rank.misfit <= 1 &&
                   thing_holds(grounding->finder->outline, choice_thing(&items, 0), pair)
               ? items
               : things;
}

/* No message is marked as one, but the page has the words that it should say. */
static gboolean may_be_unmarked(const Grounding *grounding)
{
    const PbClaim *claim = grounding->claim;
    Want want = want_seen(NULL);
    const Found *words = claim->object != NULL ? ground_ref(grounding->finder, claim->object, want)
                         : claim->predicate == PB_PREDICATE_VALUE
                             ? ground_label(grounding->finder, claim->value)
                             : NULL;
    const PbWords *said = claim->object != NULL ? ref_whole_words(claim->object) : claim->value;
    if (said != NULL && !said->quoted &&
        is_said_unmarked(grounding->finder->outline, grounding->finder->outline->page, said->text,
                         2))
        return TRUE;
    Choice shown = words != NULL ? choose(grounding->finder, words, want) : (Choice){0};
    return words != NULL && shown.matches->len > 0 &&
           outline_around(grounding->finder->outline, choice_thing(&shown, 0)->node,
                          KIND_MESSAGE) == NULL;
}

/* Words that the page has never had may be no value at all. */
static gboolean may_be_grammar(const Grounding *grounding)
{
    const PbWords *value = grounding->claim->value;
    g_autofree char *key = text_key(value->text, -1);
    return !value->quoted &&
           ((grounding->claim->field != NULL && !value->is_name) ||
            (value->has_structure && lexicon_has_any("structure", key)) ||
            (strchr(key, ' ') != NULL &&
             (lexicon_has("again", strrchr(key, ' ') + 1) || lexicon_has_any("any-more", key)))) &&
           !memory_has_seen(grounding->finder->memory, value->text);
}

/* What a message is reported to say may have small words of its own, and an "and". */
static gboolean has_reported_words(const Grounding *grounding, const Thing *place)
{
    return g_str_equal(grounding->claim->topic, "gist") &&
           find_retelling(grounding->finder->outline, place, grounding->claim->value->text) != NULL;
}

/* "Bo's order is cancelled" is about his row, where the Order column holds only numbers. */
static void widen_key_cell(const Grounding *grounding, Match *match)
{
    const Thing *cell = match->thing;
    const Outline *outline = grounding->finder->outline;
    if (!thing_is(cell, KIND_CELL) || cell->column == NULL || !thing_is(cell->holder, KIND_ITEM) ||
        view_first_run(outline->view, cell->node) !=
            view_first_run(outline->view, cell->holder->node))
        return;
    g_autofree char *held = thing_value(outline, cell);
    if ((strpbrk(held, "0123456789") != NULL &&
         strpbrk(grounding->claim->value->text, "0123456789") == NULL) ||
        grounding->claim->predicate == PB_PREDICATE_STATE)
        match->thing = cell->holder;
}

/* "Ann is selected" is about her row, where her name is a link that cannot be. */
static void widen_to_item(const Grounding *grounding, Match *match)
{
    const Outline *outline = grounding->finder->outline;
    g_autofree char *word = text_fold(grounding->claim->value->text, -1);
    Thing *item = outline_item_around(outline, match->thing->node);
    if (item != NULL && match->by_name && thing_is(match->thing, KIND_LINK | KIND_TEXT) &&
        outline->view->index[match->thing->from].runs - outline->view->index[item->from].runs <=
            1 &&
        thing_state(outline, match->thing,
                    state_named(lexicon_value("states", word), &(gboolean){FALSE})) ==
            TRUTH_UNKNOWN)
        match->thing = item;
}

/* "Shelf is Top" speaks of one value, so of a field rather than of a column of that name. */
static void prefer_field(Choice *things)
{
    gboolean has_field = FALSE;
    for (guint i = 0; i < things->matches->len; i++)
        has_field |= thing_is(choice_thing(things, i), KINDS_VALUED);
    for (guint i = things->matches->len; has_field && i-- > 0;)
        if (thing_is(choice_thing(things, i), KIND_COLUMN))
            g_array_remove_index(things->matches, i);
}

gboolean ground_subject(const Grounding *grounding, const PbRef *ref)
{
    const PbClaim *claim = grounding->claim;
    Want want = want_of_subject(claim);
    const Found *found = find_subjects(grounding, ref, want);
    Choice things = claim->predicate == PB_PREDICATE_SORTED && claim->field == NULL
                        ? choose(grounding->finder, found, (Want){KIND_COLUMN})
                        : (Choice){0};
    if (things.matches == NULL || things.matches->len == 0)
        things = prefer_item(grounding, choose(grounding->finder, found, want));
    if (claim->quantity == NULL && claim->predicate != PB_PREDICATE_SORTED)
        prefer_field(&things);
    gboolean has_none = things.matches->len == 0;
    gboolean is_notice =
        things.found->indefinite && (things.found->sought & (KIND_MESSAGE | KIND_TOOLTIP));
    gboolean may_be_none = is_notice ? !may_be_unmarked(grounding)
                                     : claim->quantity != NULL && things.found->name == NULL;
    if (has_none && !(may_be_none && choice_is_absent(&things)))
        return miss_choice(grounding->miss, ref, want, things);
    /* "The results include Oak" is about their list. */
    if (claim->predicate == PB_PREDICATE_HAS && claim->quantity == NULL &&
        things.matches->len > 1 && MATCH_AT(things.matches, 0)->generic) {
        want.counts = TRUE;
        things = choose(grounding->finder, found, want);
        if (things.collection == NULL || things.matches->len == 0)
            return miss_choice(grounding->miss, ref, want, things);
        MATCH_AT(g_array_set_size(things.matches, 1), 0)->thing = things.collection;
    }
    grounding->grounded->rank.cost += 3 * (has_none && claim->quantity == NULL);
    for (guint i = 0; g_str_equal(claim->topic, "rating") && i < things.matches->len; i++) {
        Match *match = MATCH_AT(things.matches, i);
        if (!thing_is(match->thing, KIND_RATING) &&
            (match->thing = outline_sole(grounding->finder->outline, match->thing, KIND_RATING)) ==
                NULL)
            return FALSE;
    }
    for (guint i = 0; g_str_equal(claim->topic, "gist") && i < things.matches->len; i++) {
        Match *match = MATCH_AT(things.matches, i);
        if (thing_is(match->thing, KINDS_FIELD) &&
            (claim->value->describes ||
             (match->thing = message_about(grounding->finder->outline, match->thing, 0)) == NULL))
            return FALSE;
    }
    for (guint i = 0; g_str_equal(claim->topic, "range-end") && i < things.matches->len; i++)
        if ((MATCH_AT(things.matches, i)->thing = outline_end_of_range(
                 grounding->finder->outline, choice_thing(&things, i))) == NULL)
            return FALSE;
    if (claim->predicate == PB_PREDICATE_VALUE && claim->field == NULL)
        expand_columns(grounding->finder, &things);
    const Match *first = !has_none && things.matches->len > 0 ? MATCH_AT(things.matches, 0) : NULL;
    for (guint i = 0; claim->value != NULL && claim->field == NULL &&
                      !g_str_equal(claim->topic, "gist") && i < things.matches->len;
         i++)
        widen_key_cell(grounding, MATCH_AT(things.matches, i));
    for (guint i = 0;
         claim->predicate == PB_PREDICATE_STATE && claim->field == NULL && i < things.matches->len;
         i++)
        widen_to_item(grounding, MATCH_AT(things.matches, i));
    /* The word "Status" has no state, but its value may be one. */
    if (things.matches->len == 2 && thing_is(first->thing, KIND_TEXT) &&
        thing_is(choice_thing(&things, 1), KIND_PAIR))
        g_array_remove_index(things.matches, 0);
    if (!has_none && (first == NULL || !is_whole_value(grounding, &things) ||
                      (claim->predicate == PB_PREDICATE_STATE && !fits_state(grounding, &things))))
        return miss_for(grounding->miss, NEAR_NOTHING, NULL, NULL);
    /* "Two of the guests" are not two things that are called guests. */
    if (first != NULL && claim->quantity != NULL &&
        (claim->quantity->number > 1 ||
         (claim->quantity->every && thing_is(first->thing, KIND_SECTION | KIND_PAGE))) &&
        first->by_name && first->label != NULL && !first->label->is_name)
        return FALSE;
    /* A card that only mentions a thing does not give that thing's price. */
    if (first != NULL && g_str_equal(claim->topic, "price") && first->by_name &&
        first->tier >= TIER_PART && first->misfit >= 2)
        return FALSE;
    if (first != NULL && first->thing == grounding->finder->outline->page && first->loose &&
        claim->field == NULL)
        return FALSE;
    /* A label also heads what stands with it, but "Total shows 5" is about its value. */
    if (claim->predicate == PB_PREDICATE_HAS && first != NULL && first->by_name) {
        grounding->grounded->rank.cost += 3;
        things.rank.loose |= first->thing->inferred && first->thing->kinds == KIND_SECTION;
    }

    gboolean is_doubtful =
        claim->predicate == PB_PREDICATE_VALUE && may_be_grammar(grounding) &&
        (first == NULL ||
         !(has_reported_words(grounding, first->thing) ||
           (claim->value->crosses && thing_is(first->thing, KIND_SELECT | KIND_GROUP))));
    grounding->grounded->rank.cost += 2 * (is_doubtful && things.rank.loose);
    things.rank.loose |= is_doubtful;
    /* A link's text is its name, so "Soup says stir" is rather about what Soup heads. */
    grounding->grounded->rank.cost +=
        2 * (claim->predicate == PB_PREDICATE_VALUE && first != NULL && first->by_name &&
             thing_is(first->thing, KINDS_PRESSED));
    grounding->grounded->is_guessed |=
        first != NULL && mismatch_is_doubtful(grounding, first, things.found);
    /* In "The dashboard shows 5", the link to it is hardly meant. */
    grounding->grounded->is_guessed |=
        first != NULL && first->by_name && claim->amount == NULL &&
        (claim->predicate == PB_PREDICATE_HAS || claim->comparison == PB_COMPARISON_CONTAINS) &&
        thing_is(first->thing, KIND_LINK | KIND_MENU_ITEM | KIND_BUTTON | KIND_STEP);
    things.rank.layer = 0;
    add_subject(grounding, ref, things);
    return (claim->object == NULL && claim->field == NULL) ||
           (claim->predicate == PB_PREDICATE_STATE && claim->only) ||
           claim->predicate == PB_PREDICATE_SORTED ||
           ground_inners(grounding,
                         SUBJECT_AT(grounding->grounded, grounding->grounded->subjects->len - 1));
}
