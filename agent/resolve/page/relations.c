/* "In", "next to", "below": narrows matches down by where they are. */
#include <math.h>

#include "agent/resolve/english/text.h"
#include "agent/resolve/page/find.h"

#define FAR G_MAXFLOAT
#define MAX_ANCHORS 50

static const struct {
    const char *words;
    Relation relation;
} relations[] = {
    {"to_the_left_of|left_of", RELATION_LEFT},
    {"to_the_right_of|right_of", RELATION_RIGHT},
    {"next_to|beside|near|by|alongside|adjacent_to|closest_to|against", RELATION_NEAR},
    {"for|with|containing|that_contains|which_contains|showing|that_has|mentioning", RELATION_WITH},
    {"below|beneath|underneath|after|following", RELATION_BELOW},
    {"above|before|over", RELATION_ABOVE},
    {"in|inside|inside_of|within|on|of|from|under|at|among|via|using", RELATION_IN},
};

gboolean span_eat_relation(Span *span, Relation *relation)
{
    /* "By 2" is an amount, even on a page that has a 2. */
    Span amount = *span;
    if (span_eat(&amount, "by") && span_eat_count(&amount, &(int){0}) && span_is_empty(amount))
        return FALSE;
    for (gsize i = 0; i < G_N_ELEMENTS(relations); i++) {
        if (span_eat(span, relations[i].words)) {
            *relation = relations[i].relation;
            return TRUE;
        }
    }
    return FALSE;
}

static int child_towards(const View *view, int ancestor, int node)
{
    while (node != ancestor && view_parent(view, node) != ancestor)
        node = view_parent(view, node);
    return node;
}

static float gap_between(float start_a, float size_a, float start_b, float size_b)
{
    return MAX(0, MAX(start_a - (start_b + size_b), start_b - (start_a + size_a)));
}

/* Fewer levels up to a shared container is nearer. Another row's button is never near. */
static float nearness(const View *view, int node, int anchor)
{
    int shared = view_common_ancestor(view, anchor, node);
    if (shared == node || shared == anchor)
        return 0;
    int ours = child_towards(view, shared, node), theirs = child_towards(view, shared, anchor);
    gboolean same_line = view_on_same_line(view, node, anchor);
    gboolean classed = *view_attribute(view, ours, "class") != '\0' ||
                       !view_has_role(view, ours, "generic|paragraph");
    gboolean both_whole = view_text_length(view, ours) > view_text_length(view, node) + 2;
    if (view_same_shape(view, ours, theirs) && (classed || both_whole) &&
        (both_whole || !same_line))
        return FAR;
    /* What belongs to a row is inside it, or on its line. */
    int row = view_closest(view, anchor, "row|listitem");
    if (!same_line && (row > shared || item_around(view, anchor, NULL) > shared) &&
        view_closest(view, anchor, "heading") < MAX(row, 0))
        return FAR;
    int entry = view_closest(view, node, "row|listitem|article");
    if (entry > shared && view_closest(view, anchor, "row|listitem|article") > shared && !same_line)
        return FAR;

    int levels = 0;
    for (int at = anchor; at != shared; at = view_parent(view, at))
        levels++;
    const PbBox *a = view_node(view, node)->box, *b = view_node(view, anchor)->box;
    if (same_line && a != NULL && b != NULL)
        return (float)levels * 1e4F + gap_between(a->x, a->width, b->x, b->width) +
               (node < anchor ? 40 : 0);
    /* Off the line only structure speaks, so two in one container are a tie. */
    int next_title = anchor;
    while (view_closest(view, anchor, "heading") != NO_NODE && ++next_title < node &&
           !view_has_role(view, next_title, "heading"))
        ;
    return (float)levels * 1e4F + (node > anchor && next_title >= node ? 5000 : 6000);
}

static float distance_towards(const View *view, int node, int anchor, Relation relation)
{
    const PbBox *a = view_node(view, node)->box, *b = view_node(view, anchor)->box;
    if (a == NULL || b == NULL || view_contains(view, node, anchor))
        return FAR;
    float across = gap_between(a->x, a->width, b->x, b->width);
    float down = gap_between(a->y, a->height, b->y, b->height);
    if (relation == RELATION_LEFT || relation == RELATION_RIGHT)
        return view_on_same_line(view, node, anchor) &&
                       (a->x > b->x) == (relation == RELATION_RIGHT)
                   ? across
                   : FAR;
    gboolean below = a->y >= b->y + b->height - 4, above = b->y >= a->y + a->height - 4;
    return (relation == RELATION_BELOW ? below : above) && across < 200 ? down + across * 3 : FAR;
}

static float distance(const View *view, const Match *match, const Match *anchor, Relation relation)
{
    if (relation == RELATION_IN)
        return region_has(view, anchor->region, match->node) ? 0 : FAR;
    if (relation == RELATION_WITH && !view_is_field(view, match->node) &&
        !view_is_control(view, match->node) && view_end(view, match->node) > match->node + 2)
        return region_has(view, match->region, anchor->node) ? 0 : FAR;
    if (relation == RELATION_NEAR || relation == RELATION_WITH)
        return nearness(view, match->node, anchor->node);
    return distance_towards(view, match->node, anchor->node, relation);
}

/* A button is as near as the cell that holds nothing else, though the cell's edge is nearer. */
static void share_with_controls(const View *view, const GArray *matches, float *best)
{
    for (guint outer = 0; outer < matches->len; outer++) {
        int wrapper = g_array_index(matches, Match, outer).node;
        for (guint i = 0; best[outer] < FAR && i < matches->len; i++) {
            int node = g_array_index(matches, Match, i).node;
            if (view_contains(view, wrapper, node) && view_is_control(view, node) &&
                view_text_length(view, node) > 0 &&
                view_text_length(view, wrapper) <= view_text_length(view, node) + 2)
                best[i] = MIN(best[i], best[outer]);
        }
    }
}

/* Keeps, for each anchor, the matches nearest to it. Returns: FALSE if there are none. */
static gboolean keep_related(const View *view, GArray *matches, const GArray *anchors,
                             Relation relation)
{
    g_autofree float *distances = g_new(float, matches->len + 1);
    g_autofree float *best = g_new(float, matches->len + 1);
    for (guint i = 0; i < matches->len; i++)
        best[i] = FAR;
    float overall = FAR;
    for (guint a = 0; a < MIN(anchors->len, MAX_ANCHORS); a++) {
        float least = FAR;
        for (guint i = 0; i < matches->len; i++) {
            distances[i] = distance(view, &g_array_index(matches, Match, i),
                                    &g_array_index(anchors, Match, a), relation);
            least = MIN(least, distances[i]);
        }
        for (guint i = 0; i < matches->len; i++)
            if (least < FAR && distances[i] <= least + 2)
                best[i] = MIN(best[i], least);
        overall = MIN(overall, least);
    }
    if (overall == FAR)
        return FALSE;
    share_with_controls(view, matches, best);
    /* An anchor that is said twice counts where it has something close by. */
    for (guint i = matches->len; i-- > 0;)
        if (best[i] == FAR || floorf(best[i] / 1e4F) > floorf(overall / 1e4F) + 1)
            g_array_remove_index(matches, i);
    return TRUE;
}

/* A row is often known by only part of a cell: "the row for Noor" holds "Noor Khan". */
static GArray *find_mentions(const Context *context, Span anchor, gboolean in_part)
{
    const View *view = context->view;
    GArray *mentions = matches_new();
    span_eat(&anchor, DETERMINERS);
    g_autofree char *text = span_text(anchor);
    g_autofree char *key = text_key(text, -1);
    for (int at = context->scope.from; at < context->scope.to; at++) {
        g_autofree char *said =
            view_has_role(view, at, "text") ? text_key(view_node(view, at)->name, -1) : NULL;
        if (said != NULL && (in_part ? text_find_words(said, key) != NULL : g_str_equal(said, key)))
            matches_add(mentions, view, at, SCORE_SURE);
    }
    return mentions;
}

void matches_relate(Context *context, GArray *matches, Relation relation, Span anchor)
{
    const View *view = context->view;
    Span bare = anchor;
    span_eat(&bare, DETERMINERS);
    if (relation == RELATION_IN && span_is(bare, WHOLE_PAGE))
        return;
    g_autoptr(GArray) anchors =
        find_all(context, anchor, relation == RELATION_IN ? WANT_REGION : WANT_ANYTHING);
    if (anchors->len > 0 && keep_related(view, matches, anchors, relation))
        return;
    /* "Edit on the Pro plan" and "the price of Milk" mean the same card or row. */
    gboolean loosely = relation == RELATION_IN && kind_eat_last(&bare) == NULL;
    if (loosely) {
        g_array_unref(anchors);
        anchors = find_all(context, anchor, WANT_ANYTHING);
    }
    if (anchors->len == 0 && (loosely || relation != RELATION_IN)) {
        g_array_unref(anchors);
        anchors = find_mentions(context, anchor, TRUE);
    } else if (!loosely) {
        g_array_set_size(anchors, 0);
    }
    if (keep_related(view, matches, anchors, loosely ? RELATION_WITH : relation))
        return;
    /* A link or a heading elsewhere may have outranked the same words in a row. */
    g_autoptr(GArray) namesakes = loosely || relation == RELATION_WITH
                                      ? find_mentions(context, anchor, FALSE)
                                      : matches_new();
    if (!keep_related(view, matches, namesakes, RELATION_WITH))
        g_array_set_size(matches, 0);
}
