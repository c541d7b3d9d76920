#include "agent/resolve/ground/claims/claims.h"

#include "agent/resolve/ground/claims/grounding.h"
#include "agent/resolve/ground/things/names.h"
#include "agent/resolve/ground/things/nouns.h"
#include "agent/resolve/ground/things/places.h"
#include "agent/resolve/ground/things/refs.h"
#include "agent/resolve/text/gist.h"
#include "agent/resolve/text/lexicon.h"
#include "agent/resolve/text/text.h"

/* Costs are kept above zero. */
#define BASE_COST 16

static void subject_clear(gpointer data)
{
    g_clear_pointer(&((Subject *)data)->inner, g_array_unref);
}

void case_clear(Case *grounded)
{
    g_clear_pointer(&grounded->subjects, g_array_unref);
    g_clear_pointer(&grounded->keys, g_ptr_array_unref);
}

/* Whether the page goes on with another capital, before the words or after them. */
static gboolean is_part_of_name(const Outline *outline, const Match *match)
{
    g_autofree char *text = thing_text(outline, match->thing),
                    *words = g_regex_escape_string(match->label->text, -1);
    g_autofree char *pattern =
        g_strdup_printf("\\p{Lu}\\pL* (?i:%s)|(?i:%s) (\\p{Lu}|\\pL+$)", words, words);
    return g_regex_match_simple(pattern, text, 0, 0);
}

/* "Listed" means an item: not a banner, a field or a preview that has the same words. */
static const Found *keep_listed(Finder *finder, const Found *all, gboolean has_place,
                                gboolean is_only)
{
    const Outline *outline = finder->outline;
    Found *found = found_like(finder, all);
    gboolean has_list = outline_main_collection(outline, outline->page) != NULL;
    for (guint i = 0; i < all->matches->len; i++) {
        Match match = *MATCH_AT(all->matches, i);
        const Thing *around = outline_around(outline, match.thing->node,
                                             KIND_ITEM | KIND_OPTION | KIND_MESSAGE | KINDS_VALUED |
                                                 KINDS_OVERLAY | KIND_FORM | KIND_BREADCRUMB);
        gboolean is_item =
            thing_is(around, KIND_ITEM | KIND_OPTION) &&
            outline_around(outline, around->node, KIND_MESSAGE | KIND_BREADCRUMB) == NULL;
        gboolean is_aside = match.thing->departed ||
                            outline_around(outline, match.thing->node,
                                           KIND_MESSAGE | KINDS_VALUED | KIND_BREADCRUMB) != NULL ||
                            (outline->page->label != NO_NODE &&
                             view_contains(outline->view, outline->page->label, match.thing->node));
        is_item |= thing_is(match.thing, KIND_COLUMN_HEADER) && !match.by_name;
        is_item |= is_only && thing_is(around, KIND_SELECT) &&
                   outline_around(outline, match.thing->node, KIND_BADGE) != NULL;
        if (!is_item && (is_aside || (match.tier >= TIER_PROSE && !has_place) ||
                         (match.thing->is_fragment && around != NULL && !has_place)))
            continue;
        if (!is_item && !has_place && (has_list || around != NULL) &&
            outline_around(outline, match.thing->node, KINDS_PRESSED) == NULL)
            match.tier = TIER_TRACE;
        /* Oak may be short for Oak Lane, or another item. */
        if (is_item && match.tier >= TIER_PART && match.by_name && match.label != NULL &&
            match.label->is_name && is_part_of_name(outline, &match))
            match.tier = TIER_TRACE;
        match.tier = match.mentioned ? TIER_TRACE : match.tier;
        /* "March 2" is another item than "March". */
        if (!match.numbered)
            g_array_append_val(found->matches, match);
    }
    return found;
}

static gboolean ground_present(const Grounding *grounding, const PbRef *ref)
{
    const PbClaim *claim = grounding->claim;
    Want want = want_seen(claim->quantity);
    const Found *all = find_subjects(grounding, ref, want), *found = all;
    if (claim->predicate == PB_PREDICATE_LISTED || claim->only)
        found = keep_listed(grounding->finder, all, all->within != NULL, claim->only);
    Choice things = choose(grounding->finder, found, want);
    doubt_absence(grounding, ref, &things);
    things.has_trace |= count_is_doubtful(grounding, claim->quantity, &things);
    /* Only an item can be the only one. */
    things.has_trace |= claim->predicate == PB_PREDICATE_SHOWN && claim->only &&
                        things.matches->len == 0 && all->matches->len > 0;
    /* "The invoice is shown" says nothing of a page that only mentions invoices. */
    gboolean is_vague = things.matches->len > 0 && thing_is(choice_thing(&things, 0), KIND_PAGE) &&
                        found->sought != KIND_PAGE;
    is_vague |=
        claim->quantity != NULL && is_counted_by_page(grounding->finder->outline, claim->topic);
    /* Markup has sections that nobody would count. */
    is_vague |= claim->quantity != NULL && (found->sought & KIND_SECTION) &&
                things.matches->len > 0 && !MATCH_AT(things.matches, 0)->generic &&
                found->name == NULL;
    if (!is_settled(grounding, &things) || is_vague)
        return miss_choice(grounding->miss, ref, want, things);
    add_subject(grounding, ref, things);
    return TRUE;
}

static gboolean ground_in_order(const Grounding *grounding, const PbRef *ref)
{
    Want want = want_seen(NULL);
    const Found *found = find_subjects(grounding, ref, want);
    Choice things =
        choose(grounding->finder, keep_listed(grounding->finder, found, FALSE, FALSE), want);
    if (things.matches->len == 0)
        things = choose(grounding->finder, found, want);
    if (things.matches->len == 0)
        return miss_choice(grounding->miss, ref, want, things);
    Want valued = {KINDS_VALUED | KIND_PAIR};
    Choice values = choose(grounding->finder, found, valued);
    g_autofree char *value = values.matches->len > 0
                                 ? thing_value(grounding->finder->outline, choice_thing(&values, 0))
                                 : NULL;
    if (value != NULL && values.rank.tier <= TIER_INFERRED &&
        strpbrk(value, "0123456789") != NULL &&
        ((grounding->claim->key != NULL && !g_str_equal(grounding->claim->key->text, "next")) ||
         thing_is(choice_thing(&values, 0), KINDS_VALUED)) &&
        outline_item_around(grounding->finder->outline, choice_thing(&values, 0)->node) == NULL)
        return miss_for(
            grounding->miss, NEAR_TARGET,
            "That may compare the value of the %s, or its place. For places, write \"appears above\".",
            choice_thing(&values, 0));
    add_subject(grounding, ref, things);
    return TRUE;
}

static int by_drawn_order(gconstpointer a, gconstpointer b, gpointer view)
{
    return things_in_drawn_order(view, *(Thing *const *)a, *(Thing *const *)b);
}

static gboolean ground_keys(const Grounding *grounding)
{
    Finder *finder = grounding->finder;
    const Choice *things = &SUBJECT_AT(grounding->grounded, 0)->things;
    const PbRef *field = grounding->claim->field;
    Thing *first = choice_thing(things, 0);
    const Thing *holder = thing_is(first, KIND_COLUMN) && field != NULL     ? first->holder
                          : thing_is(first, KIND_COLUMN | KINDS_COLLECTION) ? first
                          : thing_is(first, KIND_ITEM)
                              ? first->holder
                              : outline_main_collection(finder->outline, first);
    if (holder == NULL || (things->matches->len > 1 && !thing_is(first, KIND_ITEM)) ||
        holder->partial)
        return miss_for(grounding->miss, NEAR_TARGET, "No one whole list is meant.", NULL);
    GPtrArray *keys = grounding->grounded->keys = g_ptr_array_new();
    Want want = {VALUE_HOLDERS};
    const Found *all = field != NULL ? ground_ref(finder, field, want) : NULL;
    for (guint i = 0; i < thing_part_count(holder); i++) {
        Thing *part = thing_part(holder, i);
        if (all == NULL || thing_is(holder, KIND_COLUMN)) {
            g_ptr_array_add(keys, thing_is(holder, KIND_COLUMN)
                                      ? part
                                      : outline_line(finder->outline,
                                                     outline_line_at(finder->outline, part->from)));
            continue;
        }
        Choice key = choose(finder, relate_to_thing(finder, all, PB_RELATION_OF, part), want);
        if (key.matches->len != 1)
            return miss_choice(grounding->miss, field, want, key);
        g_ptr_array_add(keys, choice_thing(&key, 0));
    }
    g_ptr_array_sort_with_data(keys, by_drawn_order, finder->outline->view);
    return TRUE;
}

static gboolean ground_fact(const Grounding *grounding)
{
    const PbClaim *claim = grounding->claim;
    gboolean is_dialog = g_str_equal(claim->topic, "dialog");
    /* A field called "Title" or "Path" comes first. */
    grounding->grounded->rank.tier = TIER_NEAR;
    return (is_dialog ? grounding->finder->outline->view->screen->dialog != NULL
                      : grounding->place == NULL || !g_str_has_suffix(claim->topic, "title")) &&
           (claim->value == NULL || !claim->value->crosses ||
            strstr(grounding->finder->outline->view->screen->title, claim->value->text) != NULL);
}

/* "The status changed from New to Open", where a line says so in nearly those words. */
static const Found *find_retold(Finder *finder, const PbWords *report)
{
    Outline *outline = finder->outline;
    Found *found = found_new(finder);
    for (guint i = 0; report->has_structure && i < MIN(outline->lines->len, MOST_LINES_RETOLD);
         i++) {
        const Line *line = &g_array_index(outline->lines, Line, i);
        g_autofree char *text = line_text(outline, line);
        if (outline_around(outline, line->first, KIND_BUTTON | KINDS_FIELD) == NULL &&
            text_is_retold(text, report->text, 3))
            g_array_append_vals(found->matches,
                                &(Match){outline_line(outline, line), TIER_MARKUP, .loose = TRUE},
                                1);
    }
    return found;
}

static gboolean ground_said(const Grounding *grounding)
{
    Want want = {KIND_TEXT};
    Choice things =
        choose(grounding->finder, ground_label(grounding->finder, grounding->claim->value), want);
    if (things.matches->len == 0 || things.rank.tier > TIER_NEAR)
        things = choose(grounding->finder, find_retold(grounding->finder, grounding->claim->value),
                        want);
    if (things.matches->len == 0 || grounding->place != NULL)
        return FALSE;
    add_subject(grounding, NULL, things);
    return TRUE;
}

/* "Oak is the only tree" has to be about a list of trees. */
static gboolean is_one_of(const Grounding *grounding, const PbRef *ref)
{
    Want want = {KINDS_ALL & ~KIND_PAGE, .counts = TRUE};
    Choice all = choose(grounding->finder, ground_ref(grounding->finder, ref, want), want);
    const Choice *things = &SUBJECT_AT(grounding->grounded, 0)->things;
    if (all.matches->len > 0 &&
        outline_has_merged_cells(grounding->finder->outline, choice_thing(&all, 0)))
        return FALSE;
    /* "The only tree that is felled" is compared with those, and not with all. */
    if (all.matches->len > 0 && MATCH_AT(all.matches, 0)->depth > 0 &&
        grounding->claim->predicate == PB_PREDICATE_SHOWN) {
        grounding->grounded->keys = g_ptr_array_new();
        for (guint i = 0; i < all.matches->len; i++)
            g_ptr_array_add(grounding->grounded->keys, choice_thing(&all, i));
    }
    for (guint i = 0; i < all.matches->len; i++)
        for (guint j = 0; j < MIN(things->matches->len, 20); j++)
            if (thing_holds(grounding->finder->outline, choice_thing(&all, i),
                            choice_thing(things, j)))
                return TRUE;
    return (things->matches->len == 0 && all.matches->len > 0) ||
           miss_choice(grounding->miss, ref, want, all);
}

/* For the "a day" of "costs £5 a day". */
static gboolean page_has_period(const Finder *finder, const char *period)
{
    const char *adjective = lexicon_value("periods", period);
    return adjective != NULL &&
           (memory_has_seen(finder->memory, period) || memory_has_seen(finder->memory, adjective));
}

gboolean ground_claim(Finder *finder, const PbClaim *claim, const PbRef *place,
                      gboolean is_condition, Case *grounded, Miss *miss)
{
    *grounded = (Case){claim, g_array_new(FALSE, FALSE, sizeof(Subject)),
                       .rank.cost = BASE_COST + claim->cost,
                       .is_guessed = g_str_equal(claim->topic, "asked")};
    g_array_set_clear_func(grounded->subjects, subject_clear);
    *miss = (Miss){0};
    Grounding grounding = {finder, claim, place, is_condition, grounded, miss};
    PbPredicate predicate = claim->predicate;
    if (predicate == PB_PREDICATE_FACT || predicate == PB_PREDICATE_EVENT)
        return ground_fact(&grounding);
    if (predicate == PB_PREDICATE_SAID)
        return ground_said(&grounding);
    gboolean (*ground_one)(const Grounding *, const PbRef *) =
        predicate == PB_PREDICATE_SHOWN || predicate == PB_PREDICATE_LISTED ? ground_present
        : predicate == PB_PREDICATE_ORDER                                   ? ground_in_order
                                                                            : ground_subject;
    if (predicate == PB_PREDICATE_HAS && claim->limit != NULL &&
        !page_has_period(finder, claim->limit->text))
        return FALSE;
    if (g_str_equal(claim->topic, "sort") && claim->key != NULL &&
        !lexicon_has("sorts", claim->key->text) &&
        !surroundings_mention(finder, finder->outline->page, claim->key->text))
        return FALSE;
    if (claim->subject == NULL || !ground_one(&grounding, claim->subject))
        return FALSE;
    for (gsize i = 0; i < claim->n_others && !g_str_equal(claim->topic, "objects"); i++)
        if (!ground_one(&grounding, claim->others[i]))
            return FALSE;
    if (claim->only && claim->object != NULL && predicate != PB_PREDICATE_HAS &&
        !is_one_of(&grounding, claim->object))
        return FALSE;
    if (predicate == PB_PREDICATE_ORDER && claim->object != NULL)
        return ground_one(&grounding, claim->object);
    /* That it is not there at all is a fit, but a worse one than the page's own words. */
    if (grounded->rank.absent)
        grounded->rank.band = MAX(grounded->rank.band, 1);
    return predicate != PB_PREDICATE_SORTED || ground_keys(&grounding);
}
