/* Lists and trees, whether markup says so or only siblings of one shape do. */
#include "agent/resolve/outline/passes.h"
#include "agent/resolve/text/text.h"

#define NOT_LISTS \
    (KINDS_VALUED | KIND_BUTTON | KIND_OPTION | KIND_HEADING | KIND_CALENDAR | KIND_BADGE | \
     KIND_COLUMN_HEADER)
/* A list that is this many items taller than those it draws keeps room for the others. */
#define SPARE_ITEMS 4
#define MOST_BANDS 6

void note_if_partial(const Outline *outline, Thing *collection)
{
    const View *view = outline->view;
    guint count = thing_part_count(collection);
    if (count < 3)
        return;
    int first = thing_part(collection, 0)->node;
    float top = G_MAXFLOAT, bottom = -G_MAXFLOAT, tallest = 0;
    for (guint i = 0; i < count; i++) {
        const PbBox *box = view_box(view, thing_part(collection, i)->node);
        top = MIN(top, box->y);
        bottom = MAX(bottom, box->y + box->height);
        tallest = MAX(tallest, box->height);
    }
    float spare = MAX(SPARE_ITEMS * tallest, 120);
    const PbBox *window = view->screen->viewport;
    for (int at = view_parent(view, first), depth = 0; at > 0 && depth < 4;
         at = view_parent(view, at), depth++) {
        const PbNode *holder = view_node(view, at);
        const PbBox *box = view_box(view, at);
        if (view_runs(view, at) > view_runs(view, view_parent(view, first)) + 12 ||
            holder->more_above || holder->more_below)
            return;
        const PbNode *scroller = view_node(view, view_parent(view, at));
        gboolean is_cut = scroller->more_above || scroller->more_below ||
                          (window != NULL && box->height > 2 * window->height);
        if (is_cut && box->height > bottom - top + spare &&
            view_runs(view, at) == view_runs(view, view_parent(view, first)))
            collection->partial = TRUE;
    }
}

/* The lines of an order each have the same fields. Those of a mere form differ. */
static gboolean repeats_its_labels(const View *view, const Thing *list)
{
    int first = view_first_run(view, thing_part(list, 0)->node),
        last = view_first_run(view, thing_part(list, thing_part_count(list) - 1)->node);
    return first != NO_NODE && last != NO_NODE && first != last &&
           g_str_equal(view_node(view, first)->name, view_node(view, last)->name);
}

static gboolean is_furniture(const Outline *outline, const Thing *list)
{
    const View *view = outline->view;
    if (outline_around(outline, list->node,
                       KINDS_FURNITURE | KIND_MESSAGE | KIND_FOOTER | KIND_HEADER | KIND_POPUP |
                           KINDS_VALUED) != NULL)
        return TRUE;
    /* The fields of a form repeat too, and so do a row of buttons and a strip of links. */
    guint fields = 0, buttons = 0, messages = 0, count = thing_part_count(list);
    for (guint i = 0; i < count; i++) {
        const Thing *item = thing_part(list, i);
        const Thing *field =
            view_fields(view, item->node) > 0 ? outline_sole(outline, item, KINDS_VALUED) : NULL;
        int run = view_first_run(view, item->node);
        gboolean is_labelled = run != NO_NODE &&
                               view_closest(view, run, "label|legend") >= item->node &&
                               view_fields(view, item->node) > 0 &&
                               outline_sole(outline, item, KIND_CHECKBOX | KIND_SWITCH) == NULL;
        fields +=
            is_labelled ||
            (field != NULL && view_controls(view, item->node) == view_controls(view, field->from) &&
             view_runs(view, item->node) - view_runs(view, field->from) <= 2);
        const Thing *control = run != NO_NODE ? outline_around(outline, run, KINDS_PRESSED) : NULL;
        buttons +=
            control != NULL && view_runs(view, control->node) >= view_runs(view, item->node) - 1 &&
            (thing_is(control, KIND_TAB | KIND_MENU_ITEM) ||
             (count > 1 && view_is_one_line(view, item->node) &&
              view_on_same_line(view, thing_part(list, 0)->node, thing_part(list, 1)->node)));
        messages += thing_is(item, KIND_MESSAGE);
    }
    return count > 0 && ((fields * 2 > count && !repeats_its_labels(view, list)) ||
                         buttons == count || messages == count);
}

static gboolean is_framed(const View *view, int node)
{
    for (int at = node; at < MIN(view_end(view, node), node + 3); at++)
        if (view_runs(view, at) == view_runs(view, node) &&
            (view_node(view, at)->outlined || view_node(view, at)->fill != 0 ||
             view_hints(view, at, KIND_CARD) || view_has_attribute(view, at, "draggable")))
            return TRUE;
    return FALSE;
}

static void add_item(Outline *outline, Thing *list, int node)
{
    const View *view = outline->view;
    gboolean is_new = outline->at[node] == NULL;
    Thing *item = outline_add(
        outline, node,
        KIND_ITEM | (is_framed(view, node) && !thing_is(list, KIND_TREE) ? KIND_CARD : 0));
    item->inferred = is_new ? list->inferred : item->inferred;
    if (item->holder == NULL)
        thing_add_part(list, item);
}

static gboolean read_stated(Outline *outline, int node)
{
    const View *view = outline->view;
    gboolean is_tree = view_states(view, node, KIND_TREE);
    gboolean is_choice =
        view_has_role(view, node, "listbox") && !view_has_tag(view, node, "select");
    Thing *list = outline_add(outline, node, is_tree ? KIND_TREE : KIND_LIST);
    for (int at = node + 1; at < view_end(view, node);) {
        gboolean is_item = view_states(view, at, is_choice ? KIND_OPTION : KIND_ITEM | KIND_CARD) ||
                           thing_is(outline->at[at], KIND_TREE_ITEM) ||
                           (view_parent(view, at) == node && !is_tree && !is_choice &&
                            view_node(view, at)->block && view_is_control(view, at));
        if (is_item && !view_marks(view, at, MARK_EMPTY) &&
            view_runs(view, at) + view_fields(view, at) + view_controls(view, at) > 0)
            add_item(outline, list, at);
        at = (is_item && !is_tree) || view_states(view, at, KIND_LIST | KIND_TABLE)
                 ? view_end(view, at)
                 : at + 1;
    }
    return thing_part_count(list) > 0;
}

/* Its tag, its first class, and what its first children are. */
static char *shape_of(const View *view, int node)
{
    const char *class = view_attribute(view, node, "class");
    GString *shape = g_string_new(view_attribute(view, node, "tag"));
    g_string_append_printf(shape, ".%.*s", (int)strcspn(class, " 0123456789"), class);
    int counted = 0;
    FOR_CHILDREN(child, view, node)
    if (*class == '\0' && counted++ < 2)
        g_string_append_printf(shape, " %s", view_attribute(view, child, "tag"));
    return g_string_free(shape, FALSE);
}

static gboolean may_be_item(const Outline *outline, int node)
{
    const View *view = outline->view;
    if (view_runs(view, node) == 0 || view_is_run(view, node) ||
        !(view_node(view, node)->block || view_node(view, node + 1)->block) ||
        thing_is(outline->at[node], KINDS_COLLECTION | KIND_ROW | KIND_CELL | KIND_COLUMN_HEADER |
                                        (KINDS_REGION & ~(KIND_CARD | KIND_SECTION)) |
                                        KIND_HEADING | KINDS_VALUED | KIND_BADGE) ||
        view_has_tag(view, node, "p|label|dt|dd|thead|tbody|tr|option"))
        return FALSE;
    /* A virtual list places each of its items by hand. */
    gboolean is_placed = view_node(view, node)->floating &&
                         view_runs(view, view_parent(view, node)) >= 8 * view_runs(view, node);
    if (view_hints(view, node, KIND_ITEM) || view_states(view, node, KIND_CARD | KIND_ITEM) ||
        is_framed(view, node) || is_placed)
        return !thing_is(outline->at[node], KIND_BUTTON) || view_runs(view, node) > 1;
    return view_runs(view, node) + view_fields(view, node) >= 2 ||
           (view_controls(view, node) > 0 && !view_is_control(view, node));
}

/* Sibling blocks that only hold the parts of a page are no list. */
static gboolean are_alike(const View *view, const GPtrArray *nodes)
{
    int least = G_MAXINT, most = 0;
    for (guint i = 0; i < nodes->len; i++) {
        least = MIN(least, view_runs(view, GPOINTER_TO_INT(nodes->pdata[i])));
        most = MAX(most, view_runs(view, GPOINTER_TO_INT(nodes->pdata[i])));
    }
    /* Side by side, items are as wide as each other. The columns of one item are not. */
    int first = GPOINTER_TO_INT(nodes->pdata[0]),
        last = GPOINTER_TO_INT(nodes->pdata[nodes->len - 1]);
    if (g_str_has_prefix(view_attribute(view, first, "class"), "col") &&
        view_on_same_line(view, first, last) &&
        ABS(view_box(view, first)->width - view_box(view, last)->width) >
            view_box(view, first)->width / 6)
        return FALSE;
    return nodes->len > 2 || most <= 3 * least || is_framed(view, GPOINTER_TO_INT(nodes->pdata[0]));
}

/* The columns and bands of a page repeat too, but hold tables and forms. */
static gboolean are_layout(const View *view, const GPtrArray *nodes)
{
    for (guint i = 0; nodes->len <= MOST_BANDS && i < nodes->len; i++) {
        int node = GPOINTER_TO_INT(nodes->pdata[i]);
        gboolean is_plain = !is_framed(view, node) && !view_hints(view, node, KIND_ITEM) &&
                            !view_states(view, node, KIND_CARD);
        int framed = 0;
        FOR_CHILDREN(child, view, node)
        framed += view_runs(view, child) > 1 && is_framed(view, child);
        if (is_plain && framed > 1 && nodes->len < 4 &&
            view_box(view, node)->width > view_box(view, 0)->width / 2)
            return TRUE;
        for (int at = node; at < MIN(view_end(view, node), node + 400); at++)
            if ((view_states(view, at, KIND_TABLE | KIND_MAIN) &&
                 !view_states(view, node, KIND_CARD)) ||
                (is_plain && view_states(view, at, KIND_FORM | KIND_LIST | KIND_NAVIGATION) &&
                 nodes->len < 3))
                return TRUE;
    }
    return FALSE;
}

static void read_repeated(Outline *outline, int parent)
{
    const View *view = outline->view;
    g_autoptr(GHashTable) shapes = NULL;
    GPtrArray *commonest = NULL;
    FOR_CHILDREN(child, view, parent)
    {
        if (!may_be_item(outline, child))
            continue;
        if (shapes == NULL)
            shapes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                           (GDestroyNotify)g_ptr_array_unref);
        g_autofree char *shape = shape_of(view, child);
        GPtrArray *alike = g_hash_table_lookup(shapes, shape);
        if (alike == NULL)
            g_hash_table_insert(shapes, g_steal_pointer(&shape), alike = g_ptr_array_new());
        g_ptr_array_add(alike, GINT_TO_POINTER(child));
        commonest = commonest == NULL || alike->len > commonest->len ? alike : commonest;
    }
    if (commonest == NULL || !are_alike(view, commonest) || are_layout(view, commonest))
        return;
    int first = GPOINTER_TO_INT(commonest->pdata[0]);
    gboolean stands_alone =
        !(thing_is(outline_around(outline, parent, KIND_ITEM), KIND_ITEM) &&
          view_runs(view, outline_around(outline, parent, KIND_ITEM)->node) ==
              view_runs(view, first)) &&
        (view_hints(view, first, KIND_CARD) || view_states(view, first, KIND_CARD) ||
         view_has_attribute(view, first, "draggable") ||
         g_str_equal(view_attribute(view, first, "aria-roledescription"), "draggable"));
    if ((commonest->len < 2 && !stands_alone) || outline_around(outline, parent, NOT_LISTS) != NULL)
        return;
    int last = GPOINTER_TO_INT(commonest->pdata[commonest->len - 1]);
    gboolean is_all =
        view->index[view_end(view, last)].runs - view->index[first].runs == view_runs(view, parent);
    Thing *list = is_all && outline->at[parent] == NULL
                      ? outline_add(outline, parent, KIND_LIST)
                      : outline_add_range(outline, parent, first, view_end(view, last), KIND_LIST);
    list->inferred = TRUE;
    for (guint i = 0; i < commonest->len; i++)
        add_item(outline, list, GPOINTER_TO_INT(commonest->pdata[i]));
}

/* Terms that are links, each with its description, are results and no labels. */
static void read_linked_terms(Outline *outline, int node)
{
    const View *view = outline->view;
    FOR_CHILDREN(child, view, node)
    if (view_has_tag(view, child, "dt") && view_controls(view, child) == 0)
        return;
    Thing *item = NULL;
    FOR_CHILDREN(child, view, node)
    {
        if (view_has_tag(view, child, "dt")) {
            add_item(outline, outline_add(outline, node, KIND_LIST), child);
            item = outline->at[child];
        } else if (item != NULL && outline->at[child] == NULL) {
            item->to = view_end(view, child);
            outline->at[child] = item;
        }
    }
}

void find_lists(Outline *outline)
{
    const View *view = outline->view;
    for (int node = 1; node < view->count; node++) {
        if (view_end(view, node) > node + 2 && view_has_role(view, node + 1, "term") &&
            view_has_tag(view, node, "dl"))
            read_linked_terms(outline, node);
        gboolean is_stated =
            view_states(view, node, KIND_LIST | KIND_TREE) ||
            (view_has_role(view, node, "listbox") && !view_has_tag(view, node, "select"));
        gboolean is_frame =
            thing_is(outline->at[node], KIND_SELECT) && outline->at[node]->handle != node;
        if (thing_is(outline->at[node], KIND_RATING) || is_frame ||
            (is_stated && read_stated(outline, node)))
            continue;
        if (view_runs(view, node) > 0 && view_end(view, node) > node + 2 &&
            !thing_is(outline->at[node], KIND_ROW) && !view_has_tag(view, node, "tbody|table|dl"))
            read_repeated(outline, node);
    }
    for (guint i = 0; i < outline->things->len; i++) {
        Thing *list = outline->things->pdata[i];
        if (!thing_is(list, KIND_LIST | KIND_TREE))
            continue;
        list->furniture = is_furniture(outline, list) && !thing_is(list, KIND_TREE);
        note_if_partial(outline, list);
    }
}
