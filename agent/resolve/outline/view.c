#include "agent/resolve/outline/view.h"

#include "agent/resolve/resolve.h"
#include "agent/resolve/text/text.h"

/* A bigger element with a listener is a container that delegates. */
#define LONGEST_PRESSABLE_TEXT 300
#define DEEPEST_WRAPPING 12
#define TWINS_SOUGHT 40
#define NAMED_BY_ID \
    (KIND_SIDEBAR | KIND_HEADER | KIND_FOOTER | KIND_MENU | KIND_NAVIGATION | KIND_POPUP | \
     KIND_BREADCRUMB | KIND_TOOLBAR)

/* A page has many nodes, and few roles and classes. */
typedef struct {
    GHashTable *roles, *classes;
} Known;

static void end_line(GString *text)
{
    if (text->len > 0 && text->str[text->len - 1] != '\n')
        g_string_append_c(text, '\n');
}

static Hints cached_hints(GHashTable *known, char *text, gboolean is_role)
{
    Hints *hints = g_hash_table_lookup(known, text);
    if (hints == NULL) {
        Hints found = is_role ? (Hints){kinds_of_role(text)} : hints_of_classes(text);
        g_hash_table_insert(known, text, hints = g_memdup2(&found, sizeof found));
    }
    return *hints;
}

static void read_markup(View *view, int at, const Known *known)
{
    const PbNode *node = view_node(view, at);
    NodeIndex *index = &view->index[at];
    index->stated =
        cached_hints(known->roles, node->role, TRUE).kinds | (node->editable ? KIND_TEXTBOX : 0);
    for (gsize i = 1; i < node->n_attributes; i++) {
        const PbPair *pair = node->attributes[i];
        if (g_str_equal(pair->name, "data-placeholder") && !node->editable)
            index->hints.marks |= MARK_PLACEHOLDER;
        if (g_str_equal(pair->name, "id") && strpbrk(pair->value, "0123456789") == NULL)
            index->hints.kinds |=
                cached_hints(known->classes, pair->value, FALSE).kinds & NAMED_BY_ID;
        if (!g_str_equal(pair->name, "class") &&
            !(*pair->name == 'd' &&
              key_is(pair->name,
                     "data-state|data-slot|data-type|data-variant|data-bs-toggle|data-toggle")))
            continue;
        Hints hints = cached_hints(known->classes, pair->value, FALSE);
        index->hints.kinds |= hints.kinds;
        index->hints.marks |= hints.marks;
    }
    /* Libraries keep a field that nobody sees, for the form's sake. */
    if ((index->stated & KINDS_FIELD) && g_str_equal(view_attribute(view, at, "tabindex"), "-1") &&
        g_str_equal(view_attribute(view, at, "aria-hidden"), "true"))
        index->stated = 0;
}

static gboolean is_blank(const char *text)
{
    text += strspn(text, " ");
    if (*text == '\0' || (guchar)*text < 0x80)
        return *text == '\0';
    g_autofree char *tidy = text_tidy(text, -1);
    return *tidy == '\0';
}

static void set_apart(View *view, int at)
{
    const PbNode *node = view_node(view, at);
    if (!node->offered && (node->block || view_states(view, at, KINDS_CONTROL & ~KIND_LINK)))
        end_line(view->text);
}

/* Inline elements that a style sets apart have no space between their runs. */
static void space_apart(View *view, const PbNode *previous, const PbNode *run)
{
    if (previous == NULL || previous->box == NULL || run->box == NULL || previous->ref == run->ref)
        return;
    float gap = run->box->x - (previous->box->x + previous->box->width);
    gboolean below = run->box->y >= previous->box->y + previous->box->height;
    if ((gap > 2 || below) && view->text->len > 0 &&
        !g_ascii_isspace(view->text->str[view->text->len - 1]))
        g_string_append_c(view->text, ' ');
}

static void open_node(View *view, int at, gboolean is_run)
{
    const PbNode *node = view_node(view, at);
    NodeIndex *index = &view->index[at];
    set_apart(view, at);
    index->text_start = view->text->len;
    /* An <input> button draws its name without a run of text. */
    const char *text =
        is_run ? node->name
        : index->stated == KIND_BUTTON && *node->value == '\0' && view_has_tag(view, at, "input")
            ? view_attribute(view, at, "value")
            : "";
    if (!node->transparent)
        g_string_append(view->text, text);
    index[1].runs = index->runs + (!node->transparent && !is_blank(text));
    index[1].fields = index->fields + view_is_field(view, at);
    index[1].controls = index->controls + ((index->stated & KINDS_PRESSED) && !node->offered);
    if (node->modal && !node->transparent)
        view->modal = at;
}

/* It has no header of its own, and holds what no datum would. */
static gboolean is_layout_table(const View *view, int table)
{
    gboolean holds_page = FALSE;
    for (int at = table + 1; at < view_end(view, table); at++) {
        if (view_has_role(view, at, "columnheader|rowheader|caption"))
            return FALSE;
        gboolean is_table = view_states(view, at, KIND_TABLE);
        holds_page |= is_table || view_states(view, at, KIND_MAIN | KIND_NAVIGATION) ||
                      view_hints(view, at, KIND_SIDEBAR) ||
                      (view_states(view, at, KIND_HEADING) && view_has_tag(view, at, "h1"));
        at = is_table ? view_end(view, at) - 1 : at;
    }
    return holds_page && view_box(view, table)->width > view_box(view, 0)->width / 2;
}

static void find_layout_tables(View *view)
{
    for (int table = 0; table < view->count; table++) {
        if (!view_states(view, table, KIND_TABLE) || !view_has_tag(view, table, "table") ||
            !is_layout_table(view, table))
            continue;
        for (int at = table; at < view_end(view, table); at++) {
            if (at > table && view_states(view, at, KIND_TABLE)) {
                at = view_end(view, at) - 1;
            } else if (view_states(view, at, KIND_TABLE | KIND_ROW | KIND_CELL)) {
                view->index[at].lays_out = TRUE;
                view->index[at].stated = 0;
            }
        }
    }
}

View *view_new(const PbScreen *screen)
{
    View *view = g_new(View, 1);
    int count = (int)screen->n_nodes;
    *view = (View){screen, count, g_new0(NodeIndex, count + 1), g_string_new(NULL), NO_NODE};
    g_autoptr(GHashTable) roles = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    g_autoptr(GHashTable) classes = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    const PbNode *previous_run = NULL;
    int open = NO_NODE;
    for (int at = 0; at <= count; at++) {
        int parent = at < count ? view_parent(view, at) : NO_NODE;
        for (; open != NO_NODE && open != parent; open = view_parent(view, open)) {
            view->index[open].end = at;
            view->index[open].text_end = view->text->len;
            set_apart(view, open);
        }
        if (at == count)
            break;
        gboolean is_run = g_str_equal(screen->nodes[at]->role, "text");
        if (is_run) {
            space_apart(view, previous_run, screen->nodes[at]);
            previous_run = screen->nodes[at];
        } else {
            read_markup(view, at, &(Known){roles, classes});
        }
        open_node(view, open = at, is_run);
    }
    view->index[count].text_start = view->text->len;
    find_layout_tables(view);
    return view;
}

void view_free(View *view)
{
    g_string_free(view->text, TRUE);
    g_free(view->index);
    g_free(view);
}

char *screen_visible_text(const PbScreen *screen)
{
    g_autoptr(View) view = view_new(screen);
    g_auto(GStrv) lines = g_strsplit(view->text->str, "\n", -1);
    GString *text = g_string_new(NULL);
    for (char **line = lines; *line != NULL; line++) {
        g_autofree char *tidy = text_tidy(*line, -1);
        if (*tidy != '\0')
            g_string_append_printf(text, "%s%s", text->len > 0 ? "\n" : "", tidy);
    }
    return g_string_free(text, FALSE);
}

gboolean view_contains(const View *view, int outer, int inner)
{
    return outer != NO_NODE && inner >= outer && inner < view_end(view, outer);
}

int view_common_ancestor(const View *view, int a, int b)
{
    while (a > 0 && !view_contains(view, a, b))
        a = view_parent(view, a);
    return a;
}

int view_find_ref(const View *view, guint64 ref)
{
    for (int node = 0; ref != 0 && node < view->count; node++)
        if (view_node(view, node)->ref == ref)
            return node;
    return NO_NODE;
}

int view_previous_sibling(const View *view, int node)
{
    int parent = view_parent(view, node), at = node - 1;
    while (at > parent && view_parent(view, at) != parent)
        at = view_parent(view, at);
    return at > parent ? at : NO_NODE;
}

int view_runs(const View *view, int node)
{
    return view->index[view_end(view, node)].runs - view->index[node].runs;
}

int view_fields(const View *view, int node)
{
    return view->index[view_end(view, node)].fields - view->index[node].fields;
}

int view_controls(const View *view, int node)
{
    return view->index[view_end(view, node)].controls - view->index[node].controls;
}

gboolean view_is_run(const View *view, int node)
{
    return view->index[node + 1].runs > view->index[node].runs;
}

int view_first_run(const View *view, int node)
{
    for (int at = node; view_runs(view, node) > 0; at++)
        if (view_is_run(view, at))
            return at;
    return NO_NODE;
}

int view_unit(const View *view, int node)
{
    for (int depth = 0, parent;
         depth < DEEPEST_WRAPPING && (parent = view_parent(view, node)) > 0 &&
         view_runs(view, parent) == view_runs(view, node) &&
         view_fields(view, parent) == view_fields(view, node);
         depth++)
        node = parent;
    return node;
}

gboolean view_has_role(const View *view, int node, const char *roles)
{
    return node != NO_NODE && !view->index[node].lays_out &&
           key_is(view_node(view, node)->role, roles);
}

int view_closest(const View *view, int node, const char *roles)
{
    while (node != NO_NODE && !view_has_role(view, node, roles))
        node = view_parent(view, node);
    return node;
}

int view_closest_kind(const View *view, int node, Kinds kinds, int levels)
{
    for (; node > 0 && levels-- >= 0; node = view_parent(view, node))
        if (view_states(view, node, kinds) || view_hints(view, node, kinds))
            return node;
    return NO_NODE;
}

const char *view_attribute(const View *view, int node, const char *name)
{
    const PbNode *element = view_node(view, node);
    const char *value = pairs_find(element->attributes, element->n_attributes, name);
    return value != NULL ? value : "";
}

gboolean view_has_attribute(const View *view, int node, const char *name)
{
    const PbNode *element = view_node(view, node);
    return pairs_find(element->attributes, element->n_attributes, name) != NULL;
}

gboolean view_has_tag(const View *view, int node, const char *tags)
{
    return key_is(view_attribute(view, node, "tag"), tags);
}

char *view_identifiers(const View *view, int node)
{
    g_autofree char *all = g_strjoin(
        " ", view_attribute(view, node, "class"), view_attribute(view, node, "id"),
        view_attribute(view, node, "data-testid"), view_attribute(view, node, "data-test"), NULL);
    return text_identifier_key(all);
}

gsize view_text_length(const View *view, int node)
{
    return view->index[node].text_end - view->index[node].text_start;
}

char *view_text(const View *view, int node)
{
    return g_strstrip(
        g_strndup(view->text->str + view->index[node].text_start, view_text_length(view, node)));
}

char *view_text_between(const View *view, int from, int to)
{
    guint start = view->index[from].text_start, end = MAX(view->index[to].text_start, start);
    return g_strstrip(g_strndup(view->text->str + start, end - start));
}

gboolean view_is_one_line(const View *view, int node)
{
    const char *start = view->text->str + view->index[node].text_start;
    const char *end = start + view_text_length(view, node);
    while (start < end && g_ascii_isspace(*start))
        start++;
    while (start < end && g_ascii_isspace(end[-1]))
        end--;
    return memchr(start, '\n', end - start) == NULL;
}

gboolean view_is_field(const View *view, int node)
{
    return view_states(view, node, KINDS_FIELD);
}

gboolean view_is_control(const View *view, int node)
{
    return view_states(view, node, KINDS_PRESSED | KINDS_TICKED);
}

gboolean view_is_pressable(const View *view, int node)
{
    return view_is_control(view, node) || (view_node(view, node)->clickable &&
                                           view_text_length(view, node) <= LONGEST_PRESSABLE_TEXT);
}

const PbBox *view_box(const View *view, int node)
{
    static const PbBox none = PB_BOX__INIT;
    return view_node(view, node)->box != NULL ? view_node(view, node)->box : &none;
}

gboolean view_on_same_line(const View *view, int a, int b)
{
    const PbBox *first = view_box(view, a), *second = view_box(view, b);
    float overlap =
        MIN(first->y + first->height, second->y + second->height) - MAX(first->y, second->y);
    return overlap > MIN(first->height, second->height) / 2;
}

gboolean view_same_shape(const View *view, int a, int b)
{
    const PbNode *first = view_node(view, a), *second = view_node(view, b);
    gboolean is_box = first->block || (a + 1 < view_end(view, a) && view_node(view, a + 1)->block);
    if (a == b || !g_str_equal(first->role, second->role) || !is_box ||
        !g_str_equal(view_attribute(view, a, "tag"), view_attribute(view, b, "tag")))
        return FALSE;
    if (key_is(first->role, "row|listitem|article|treeitem"))
        return TRUE;
    const char *class_a = view_attribute(view, a, "class"),
               *class_b = view_attribute(view, b, "class");
    gsize length = strcspn(class_a, " ");
    return !key_is(first->role, "cell|gridcell|columnheader") && length == strcspn(class_b, " ") &&
           strncmp(class_a, class_b, length) == 0;
}

gboolean view_has_twin(const View *view, int node)
{
    int parent = view_parent(view, node), seen = 0;
    for (int at = parent + 1;
         parent != NO_NODE && at < view_end(view, parent) && seen++ < TWINS_SOUGHT;
         at = view_end(view, at))
        if (view_same_shape(view, node, at))
            return TRUE;
    return FALSE;
}
