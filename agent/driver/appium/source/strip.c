#include "agent/driver/appium/source/strip.h"

#include <math.h>

#include "agent/driver/appium/source/scrollers.h"

/* Above the references of a source's elements, and still a whole JSON number. */
#define FIRST_SPARE_REF (G_GUINT64_CONSTANT(3) << 51)
#define SLACK 2

typedef struct {
    PbScreen *screen;
    int list; /* Its index; 0 if it is not there. */
    double offset;
} Screenful;

struct Strip {
    guint64 ref;
    GArray *screenfuls;
    gboolean finished;
};

static int index_of(const PbScreen *screen, guint64 ref)
{
    for (gsize i = 1; i < screen->n_nodes; i++)
        if (screen->nodes[i]->ref == ref)
            return (int)i;
    return 0;
}

/* Returns: the index after the last descendant of the node @at. */
static int end_of(const PbScreen *screen, int at)
{
    int end = at + 1;
    while (end < (int)screen->n_nodes && screen->nodes[end]->parent >= at)
        end++;
    return end;
}

static const Screenful *last_of(const Strip *strip)
{
    return &g_array_index(strip->screenfuls, Screenful, strip->screenfuls->len - 1);
}

static void keep(Strip *strip, const PbScreen *screen, double offset)
{
    Screenful screenful = {message_copy(screen), index_of(screen, strip->ref), offset};
    g_array_append_val(strip->screenfuls, screenful);
}

Strip *strip_new(const PbScreen *screen, guint64 ref)
{
    Strip *strip = g_new(Strip, 1);
    *strip = (Strip){ref, g_array_new(FALSE, FALSE, sizeof(Screenful))};
    keep(strip, screen, 0);
    return strip;
}

void strip_free(Strip *strip)
{
    for (guint i = 0; i < strip->screenfuls->len; i++)
        message_free(g_array_index(strip->screenfuls, Screenful, i).screen);
    g_array_unref(strip->screenfuls);
    g_free(strip);
}

static gboolean are_alike(const PbNode *one, const PbNode *other)
{
    return g_str_equal(one->role, other->role) && g_str_equal(one->name, other->name);
}

/* Returns: (nullable): the only node in the list that is like @node. */
static const PbNode *find_only(const Screenful *in, const PbNode *node)
{
    const PbNode *found = NULL;
    for (int at = in->list + 1, end = end_of(in->screen, in->list); at < end; at++) {
        if (!are_alike(in->screen->nodes[at], node))
            continue;
        if (found != NULL)
            return NULL;
        found = in->screen->nodes[at];
    }
    return found;
}

static gboolean is_unchanged(const Screenful *before, const Screenful *after)
{
    int count = end_of(before->screen, before->list) - before->list;
    gboolean same = count == end_of(after->screen, after->list) - after->list;
    for (int i = 1; same && i < count; i++) {
        const PbNode *one = before->screen->nodes[before->list + i],
                     *other = after->screen->nodes[after->list + i];
        same = are_alike(one, other) && one->box->y == other->box->y &&
               one->box->height == other->box->height;
    }
    return same;
}

/* Each name that both have once tells how far it has moved, and the commonest distance wins. A
 * sticky heading stays where it is, so staying loses a tie. */
static gboolean measure_scroll(const Screenful *before, const Screenful *after, double *distance)
{
    *distance = 0;
    if (before->list == 0 || after->list == 0)
        return FALSE;
    if (is_unchanged(before, after))
        return TRUE;
    g_autoptr(GArray) moves = g_array_new(FALSE, FALSE, sizeof(double));
    for (int at = before->list + 1, end = end_of(before->screen, before->list); at < end; at++) {
        const PbNode *node = before->screen->nodes[at];
        const PbNode *again =
            *node->name != '\0' && find_only(before, node) != NULL ? find_only(after, node) : NULL;
        if (again != NULL && fabsf(again->box->height - node->box->height) <= SLACK)
            g_array_append_vals(moves, &(double){node->box->y - again->box->y}, 1);
    }
    int most = 0;
    for (guint i = 0; i < moves->len; i++) {
        double move = g_array_index(moves, double, i);
        int votes = fabs(move) > SLACK;
        for (guint j = 0; j < moves->len; j++)
            votes += 2 * (fabs(g_array_index(moves, double, j) - move) <= SLACK);
        *distance = votes > most ? move : *distance;
        most = MAX(most, votes);
    }
    /* What stayed proves that the list did only if most of it is the same as before. */
    int named = 0;
    for (int at = after->list + 1, end = end_of(after->screen, after->list); at < end; at++)
        named += *after->screen->nodes[at]->name != '\0' &&
                 find_only(after, after->screen->nodes[at]) != NULL;
    return most > 0 && (fabs(*distance) > SLACK || most > named);
}

gboolean strip_add(Strip *strip, const PbScreen *screen)
{
    double distance = 0;
    if (!measure_scroll(last_of(strip),
                        &(Screenful){(PbScreen *)screen, index_of(screen, strip->ref)}, &distance))
        return FALSE;
    keep(strip, screen, last_of(strip)->offset + distance);
    return TRUE;
}

double strip_offset(const Strip *strip)
{
    return last_of(strip)->offset;
}

void strip_finish(Strip *strip)
{
    strip->finished = TRUE;
}

static gboolean share_most(double start, double size, double other_start, double other_size)
{
    return MIN(start + size, other_start + other_size) - MAX(start, other_start) >
           MIN(size, other_size) / 2;
}

/* Android cuts a box to what is in view, so one may be a part of the other. */
static gboolean is_same_thing(const PbNode *one, const PbNode *other)
{
    return are_alike(one, other) &&
           share_most(one->box->y, one->box->height, other->box->y, other->box->height) &&
           share_most(one->box->x, one->box->width, other->box->x, other->box->width);
}

/* Takes @node. Returns: the child of @holder that stands for it from now on. */
static GNode *merge_node(GNode *holder, PbNode *node, guint64 *spare_ref)
{
    GNode *next = NULL;
    for (GNode *child = holder->children; child != NULL; child = child->next) {
        PbNode *known = child->data;
        if (is_same_thing(known, node)) {
            float bottom =
                MAX(known->box->y + known->box->height, node->box->y + node->box->height);
            known->box->y = MIN(known->box->y, node->box->y);
            known->box->height = bottom - known->box->y;
            message_free(node);
            return child;
        }
        if (next == NULL && known->box->y > node->box->y + SLACK)
            next = child;
    }
    node->ref = g_str_equal(node->role, "text") ? ((PbNode *)holder->data)->ref : (*spare_ref)++;
    return g_node_insert_data_before(holder, next, node);
}

static void merge_screenful(GNode *list, const Screenful *screenful, double offset,
                            guint64 *spare_ref)
{
    const PbScreen *screen = screenful->screen;
    g_autofree GNode **merged = g_new0(GNode *, screen->n_nodes);
    merged[screenful->list] = list;
    for (int at = screenful->list + 1, end = end_of(screen, screenful->list); at < end; at++) {
        PbNode *node = message_copy(screen->nodes[at]);
        node->box->y += (float)(screenful->offset - offset);
        merged[at] = merge_node(merged[node->parent], node, spare_ref);
    }
}

static void flatten(const GNode *tree, int parent, PbScreen *screen)
{
    int index = (int)screen->n_nodes;
    ((PbNode *)tree->data)->parent = parent;
    APPEND(screen, nodes, tree->data);
    for (const GNode *child = tree->children; child != NULL; child = child->next)
        flatten(child, index, screen);
}

static void set_undrawn(PbNode *list, const char *value)
{
    for (gsize i = 0; i < list->n_attributes; i++)
        if (g_str_equal(list->attributes[i]->name, UNDRAWN))
            set_text(&list->attributes[i]->value, value);
}

void strip_lay_into(Strip *strip, PbScreen *screen)
{
    int list = index_of(screen, strip->ref);
    gboolean is_whole = strip->finished && strip_add(strip, screen);
    if (list != 0)
        set_undrawn(screen->nodes[list], is_whole ? "" : UNREACHABLE_ROWS);
    if (!is_whole)
        return;
    g_autofree GNode **trees = g_new0(GNode *, screen->n_nodes);
    guint64 spare_ref = FIRST_SPARE_REF + screen->n_nodes;
    trees[0] = g_node_new(screen->nodes[0]);
    for (gsize i = 1; i < screen->n_nodes; i++)
        trees[i] = g_node_append_data(trees[screen->nodes[i]->parent], screen->nodes[i]);
    for (guint i = strip->screenfuls->len - 1; i-- > 0;)
        merge_screenful(trees[list], &g_array_index(strip->screenfuls, Screenful, i),
                        strip_offset(strip), &spare_ref);
    g_clear_pointer(&screen->nodes, g_free);
    screen->n_nodes = 0;
    flatten(trees[0], -1, screen);
    g_node_destroy(trees[0]);
}
