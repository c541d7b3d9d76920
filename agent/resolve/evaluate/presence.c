/* Whether things are there, how many, and whether they are all that is. */
#include "agent/resolve/evaluate/trial.h"
#include "agent/resolve/ground/things/names.h"
#include "agent/resolve/text/text.h"

gboolean quantity_number(const PbQuantity *quantity, double *number)
{
    double base = 0;
    if (quantity->than != NULL && !text_read_amount(quantity->than->text, &base, NULL))
        return FALSE;
    *number = base + (quantity->fewer ? -quantity->number : quantity->number);
    return TRUE;
}

gboolean quantity_holds(const PbQuantity *quantity, double count, Truth *truth)
{
    double wanted = 0;
    if (!quantity_number(quantity, &wanted))
        return FALSE;
    PbComparison comparison = quantity->comparison;
    *truth = truth_of(comparison == PB_COMPARISON_MORE       ? count > wanted
                      : comparison == PB_COMPARISON_LESS     ? count < wanted
                      : comparison == PB_COMPARISON_AT_LEAST ? count >= wanted
                      : comparison == PB_COMPARISON_AT_MOST  ? count <= wanted
                                                             : count == wanted);
    return TRUE;
}

static gboolean is_in_view(const View *view, const Thing *thing)
{
    const PbBox *box = view_box(view, thing->node), *window = view->screen->viewport;
    return window == NULL || (box->y < window->height && box->y + box->height > 0 &&
                              box->x < window->width && box->x + box->width > 0);
}

static gboolean counts(const Trial *trial, const Match *match)
{
    const Thing *thing = match->thing;
    if (thing->departed && !trial->counts_departed)
        return FALSE;
    if (g_str_equal(trial->claim->topic, "in-view") && !is_in_view(trial->outline->view, thing))
        return FALSE;
    if (!trial->claim->exactly || match->label == NULL)
        return TRUE;
    g_autofree char *raw = thing_text(trial->outline, thing), *text = text_tidy(raw, -1);
    g_autofree char *wanted = text_tidy(match->label->text, -1);
    return text_find_words(text, wanted) != NULL;
}

/* "One Blue Kettle" is a line whose quantity is one. Returns: (nullable) */
static const Thing *quantity_of(const Trial *trial, const Thing *named)
{
    const Thing *item = outline_item_around(trial->outline, named->node);
    const GArray *fields =
        names_find(trial->finder->names, finder_words(trial->finder, "quantity", FALSE));
    for (guint i = 0; item != NULL && i < fields->len; i++) {
        const Thing *field = MATCH_AT(fields, i)->thing;
        for (guint j = 0; thing_is(field, KIND_COLUMN) && j < thing_part_count(item); j++)
            if (thing_part(item, j)->column == field)
                return thing_part(item, j);
        if (thing_is(field, KINDS_VALUED | KIND_PAIR) && MATCH_AT(fields, i)->tier < TIER_TRACE &&
            thing_holds(trial->outline, item, field))
            return field;
    }
    return NULL;
}

static guint count_across_looks(const Trial *trial, const Choice *things, const Thing *partial)
{
    const View *view = trial->outline->view;
    int scroller = collection_scroller(trial->outline, partial),
        sheet = thing_part(partial, 0)->node;
    while (view_parent(view, sheet) != scroller && sheet > 0)
        sheet = view_parent(view, sheet);
    guint outside = 0;
    for (guint i = 0; i < things->matches->len; i++) {
        const PbBox *box = view_box(view, choice_thing(things, i)->node);
        gssize place =
            (gssize)((box->y - view_box(view, sheet)->y) / 4 + 0.5f) * 4096 + (gssize)box->x / 4;
        if (thing_holds(trial->outline, partial, choice_thing(things, i)))
            g_hash_table_add(trial->inquiry->counted, GSIZE_TO_POINTER(place));
        else
            outside++;
    }
    return outside + g_hash_table_size(trial->inquiry->counted);
}

static Verdict judge_count(const Trial *trial, const Choice *things, const PbQuantity *quantity,
                           guint count, const Thing *first, const Thing *partial)
{
    Truth truth = TRUTH_UNKNOWN;
    const Thing *stated =
        count == 1 && MATCH_AT(things->matches, 0)->by_name && trial->claim->amount == quantity
            ? quantity_of(trial, first)
            : NULL;
    if (stated != NULL) {
        g_autofree char *value = thing_value(trial->outline, stated);
        double amount = 0;
        if (text_read_amount(value, &amount, NULL))
            quantity_holds(quantity, amount, &truth);
        return verdict_new(truth, stated, "a quantity of %s", value);
    }
    if (partial != NULL)
        count = count_across_looks(trial, things, partial);
    /* What only resembles them would change the count. */
    if (!things->has_trace || quantity->comparison == PB_COMPARISON_AT_LEAST ||
        quantity->comparison == PB_COMPARISON_MORE)
        quantity_holds(quantity, count, &truth);
    if (things->has_trace && truth != TRUTH_TRUE)
        return verdict_new(TRUTH_UNKNOWN, NULL, "there are %u, and others that may be of that kind",
                           count);
    const Thing *witness = things->collection != NULL ? things->collection : first;
    return count > 0 ? verdict_new(truth, witness, "%u", count)
                     : verdict_new(truth, witness, "none");
}

Verdict judge_presence(const Trial *trial, const Choice *things, const PbQuantity *quantity)
{
    const Outline *outline = trial->outline;
    const Thing *first = NULL, *within = things->found->within;
    guint count = 0;
    for (guint i = 0; i < things->matches->len; i++) {
        if (counts(trial, MATCH_AT(things->matches, i)) && count++ == 0)
            first = choice_thing(things, i);
    }
    gboolean is_of_page =
        (things->found->sought & (KINDS_REGION | KIND_PAGE | KIND_MESSAGE | KIND_SPINNER) &
         ~KIND_CARD) != 0;
    const Thing *partial =
        is_of_page ? NULL
                   : outline_partial_collection(outline, within != NULL ? within : outline->page);
    Verdict verdict = {0};
    if (quantity != NULL) {
        verdict = judge_count(trial, things, quantity, count, first, partial);
    } else if (first == outline->page || things->found->sought == KIND_PAGE) {
        verdict = verdict_new(truth_of(first != NULL), first, "the page \"%s\"",
                              thing_name(outline->page));
    } else if (first != NULL) {
        g_autofree char *text =
            thing_is(first, KINDS_FIELD) || view_runs(outline->view, first->node) == 0
                ? g_strdup(thing_name(first))
                : thing_text(outline, first);
        g_autofree char *shown = first->departed ? g_strdup(first->value) : g_steal_pointer(&text);
        return *shown != '\0' ? verdict_quoting(TRUTH_TRUE, first, shown)
                              : verdict_new(TRUTH_TRUE, first, "one");
    } else if (within != NULL && within != outline->page) {
        g_autofree char *text = thing_text(outline, within);
        verdict = verdict_quoting(TRUTH_FALSE, within, text);
    } else {
        verdict = verdict_new(TRUTH_FALSE, NULL, "none");
    }
    verdict.rests_on_absence =
        quantity != NULL ? count == 0 || (quantity->comparison != PB_COMPARISON_AT_LEAST &&
                                          quantity->comparison != PB_COMPARISON_MORE)
                         : first == NULL;
    verdict.unswept = partial != NULL && !trial->inquiry->swept &&
                              (verdict.rests_on_absence || verdict.truth != TRUTH_TRUE)
                          ? partial
                          : NULL;
    return verdict;
}

static gboolean is_among(const GPtrArray *choices, const Thing *thing)
{
    for (guint i = 0; i < choices->len; i++)
        for (guint j = 0; j < ((const Choice *)choices->pdata[i])->matches->len; j++)
            if (choice_thing(choices->pdata[i], j) == thing)
                return TRUE;
    return FALSE;
}

static Verdict judge_only_headers(const Outline *outline, const GPtrArray *choices,
                                  const Thing *table)
{
    for (int at = table->from; at < table->to; at++)
        if (thing_is(outline->at[at], KIND_COLUMN_HEADER) && view_runs(outline->view, at) > 0 &&
            !is_among(choices, outline->at[at]))
            return verdict_new(TRUTH_FALSE, outline->at[at], "also \"%s\"",
                               thing_name(outline->at[at]));
    return verdict_new(TRUTH_TRUE, table, "no other column");
}

Verdict judge_only(const Trial *trial, const GPtrArray *choices)
{
    const Outline *outline = trial->outline;
    const Thing *first = choice_thing(choices->pdata[0], 0);
    const Thing *field = outline_around(outline, first->node, KIND_SELECT | KIND_POPUP);
    if (thing_is(field, KIND_SELECT) && thing_part_count(field) == 0) {
        g_autoptr(GPtrArray) values = thing_values(outline, field);
        return verdict_new(truth_of(values->len == choices->len), field, "%u chosen", values->len);
    }
    if (thing_is(first, KIND_COLUMN_HEADER) && first->holder != NULL)
        return judge_only_headers(outline, choices, first->holder);
    g_autoptr(GHashTable) named = g_hash_table_new(NULL, NULL);
    const Thing *collection = NULL;
    for (guint i = 0; i < choices->len; i++) {
        const Choice *choice = choices->pdata[i];
        /* Words that are only a part of another item's text name that item too. */
        for (guint j = 0; j < choice->matches->len; j++) {
            const Thing *item = outline_around(outline, choice_thing(choice, j)->node, KIND_ITEM);
            const Thing *content = outline_item_around(outline, choice_thing(choice, j)->node);
            item = content != NULL ? content : item;
            if (item == NULL || item->holder == NULL)
                continue;
            if (collection != NULL && collection != item->holder)
                return verdict_new(TRUTH_UNKNOWN, NULL, "it is in several lists");
            collection = item->holder;
            g_hash_table_add(named, (gpointer)item);
        }
    }
    /* A column of a board is itself an item, and its last card none. */
    const Thing *within = ((const Choice *)choices->pdata[0])->found->within;
    if (collection != NULL && within != NULL && !thing_holds(outline, within, collection) &&
        thing_holds(outline, collection, within))
        collection = NULL;
    if (collection == NULL || collection->partial || collection->doubtful)
        return verdict_new(TRUTH_UNKNOWN, NULL, "it is not an item of a list that is drawn whole");
    for (guint i = 0; i < thing_part_count(collection); i++) {
        if (g_hash_table_contains(named, thing_part(collection, i)))
            continue;
        g_autofree char *text = thing_text(outline, thing_part(collection, i)),
                        *quoted = text_quote(text);
        return verdict_new(TRUTH_FALSE, thing_part(collection, i), "also %s", quoted);
    }
    Verdict verdict = verdict_new(TRUTH_TRUE, collection, "no other item");
    verdict.rests_on_absence = TRUE;
    return verdict;
}

Verdict judge_only_in_state(const Trial *trial, const GPtrArray *choices)
{
    const Outline *outline = trial->outline;
    const Thing *first = choice_thing(choices->pdata[0], 0);
    const Thing *item = outline_around(outline, first->node, KIND_ITEM);
    const Thing *among = first->holder != NULL ? first->holder : item != NULL ? item->holder : NULL;
    if (among == NULL || among->partial)
        return verdict_new(TRUTH_UNKNOWN, NULL, "it is not one of a group that is drawn whole");
    Verdict all = verdict_new(TRUTH_TRUE, first, "no other");
    for (int at = among->from; at < among->to; at++) {
        const Thing *peer = outline->at[at];
        if (peer == NULL || peer->node != at ||
            (peer->kinds ^ first->kinds) & (KINDS_CONTROL & ~KIND_CLICKABLE) ||
            !(peer->kinds & first->kinds) || is_among(choices, peer))
            continue;
        Verdict other = judge_state(trial, peer);
        other.truth = truth_not(other.truth);
        all = verdict_and(all, other);
    }
    return all;
}
