#include "agent/resolve/page/view.h"

#include "agent/resolve/english/text.h"
#include "agent/resolve/resolve.h"

#define FIELD_ROLES "textbox|searchbox|combobox|listbox|spinbutton|slider|checkbox|switch|radio"
#define CONTROL_ROLES \
    "button|link|tab|menuitem|menuitemcheckbox|menuitemradio|option|treeitem|checkbox|switch|radio"
/* A bigger element with a listener is a container that delegates. */
#define LONGEST_PRESSABLE_TEXT 300

enum {
    IS_FIELD = 1,
    IS_CONTROL = 2
};

static void end_line(GString *text)
{
    if (text->len > 0 && text->str[text->len - 1] != '\n')
        g_string_append_c(text, '\n');
}

/* @known holds the answers so far, since a page has many nodes and few roles. */
static guint traits_of_role(GHashTable *known, char *role)
{
    gpointer traits = NULL;
    if (!g_hash_table_lookup_extended(known, role, NULL, &traits)) {
        traits = GUINT_TO_POINTER((key_is(role, FIELD_ROLES) ? IS_FIELD : 0) |
                                  (key_is(role, CONTROL_ROLES) ? IS_CONTROL : 0));
        g_hash_table_insert(known, role, traits);
    }
    return GPOINTER_TO_UINT(traits);
}

static void open_node(View *view, int at, GHashTable *known_roles)
{
    const PbNode *node = view_node(view, at);
    NodeIndex *index = &view->index[at];
    if (!g_str_equal(node->role, "text") && !g_str_equal(node->role, "generic"))
        index->traits = traits_of_role(known_roles, node->role) | (node->editable ? IS_FIELD : 0);
    if (node->block && !node->offered)
        end_line(view->text);
    else if (index->traits != 0 && !g_str_equal(node->role, "link"))
        g_string_append_c(view->text, ' ');
    index->text_start = view->text->len;
    /* An <input> button draws its name without a run of text. */
    gboolean draws_name = g_str_equal(node->role, "button") && *node->value == '\0' &&
                          *view_attribute(view, at, "value") != '\0' &&
                          g_str_equal(view_attribute(view, at, "tag"), "input");
    if (!node->transparent && (draws_name || g_str_equal(node->role, "text")))
        g_string_append(view->text, draws_name ? view_attribute(view, at, "value") : node->name);
    if (node->modal && !node->transparent)
        view->modal = at;
}

static void close_node(View *view, int at, int end)
{
    const PbNode *node = view_node(view, at);
    view->index[at].end = end;
    view->index[at].text_end = view->text->len;
    if (node->block && !node->offered)
        end_line(view->text);
    else if (view->index[at].traits != 0 && !g_str_equal(node->role, "link"))
        g_string_append_c(view->text, ' ');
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

View *view_new(const PbScreen *screen)
{
    View *view = g_new(View, 1);
    int count = (int)screen->n_nodes;
    *view = (View){screen, count, g_new0(NodeIndex, count + 1), g_string_new(NULL), NULL, NO_NODE};
    g_autoptr(GHashTable) known_roles = g_hash_table_new(g_str_hash, g_str_equal);
    const PbNode *previous_run = NULL;
    int open = NO_NODE;
    for (int at = 0; at <= count; at++) {
        int parent = at < count ? view_parent(view, at) : NO_NODE;
        for (; open != NO_NODE && open != parent; open = view_parent(view, open))
            close_node(view, open, at);
        if (at == count)
            break;
        if (g_str_equal(screen->nodes[at]->role, "text")) {
            space_apart(view, previous_run, screen->nodes[at]);
            previous_run = screen->nodes[at];
        }
        open_node(view, open = at, known_roles);
    }
    view->index[count].text_start = view->text->len;
    return view;
}

void view_free(View *view)
{
    for (int i = 0; i < view->count; i++) {
        g_clear_pointer(&view->index[i].names, g_array_unref);
        g_free(view->index[i].identifiers);
    }
    g_string_free(view->text, TRUE);
    g_free(view->key);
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

const PbNode *view_node(const View *view, int node)
{
    return view->screen->nodes[node];
}

int view_parent(const View *view, int node)
{
    return node > 0 ? CLAMP(view_node(view, node)->parent, 0, node - 1) : NO_NODE;
}

int view_end(const View *view, int node)
{
    return view->index[node].end;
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

gboolean view_has_role(const View *view, int node, const char *roles)
{
    return node != NO_NODE && key_is(view_node(view, node)->role, roles);
}

int view_closest(const View *view, int node, const char *roles)
{
    while (node != NO_NODE && !view_has_role(view, node, roles))
        node = view_parent(view, node);
    return node;
}

const char *view_attribute(const View *view, int node, const char *name)
{
    const PbNode *element = view_node(view, node);
    const char *value = pairs_find(element->attributes, element->n_attributes, name);
    return value != NULL ? value : "";
}

const char *view_identifiers(const View *view, int node)
{
    if (view_node(view, node)->n_attributes < 2)
        return "";
    if (view->index[node].identifiers == NULL) {
        g_autofree char *all =
            g_strjoin(" ", view_attribute(view, node, "class"), view_attribute(view, node, "id"),
                      view_attribute(view, node, "data-testid"),
                      view_attribute(view, node, "data-test"), NULL);
        view->index[node].identifiers = text_identifier_key(all);
    }
    return view->index[node].identifiers;
}

gboolean view_has_hint(const View *view, int node, const char *hints)
{
    char word[32];
    for (const char *at = view_identifiers(view, node); *at != '\0' && *hints != '\0';) {
        gsize length = strcspn(at, " ");
        g_strlcpy(word, at, MIN(length + 1, sizeof word));
        if (key_is(word, hints))
            return TRUE;
        at += length + (at[length] == ' ');
    }
    return FALSE;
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
    guint start = view->index[from].text_start;
    return g_strstrip(g_strndup(view->text->str + start, view->index[to].text_start - start));
}

gboolean view_mentions(View *view, const char *word)
{
    if (view->key == NULL) {
        g_autofree char *all =
            g_strjoin(" ", view->text->str, view->screen->title, view->screen->url, NULL);
        view->key = text_key(all, -1);
    }
    gboolean mentioned = key_has_noun(view->key, word);
    for (int node = 0; !mentioned && node < view->count; node++)
        mentioned = key_has_noun(view_identifiers(view, node), word);
    return mentioned;
}

gboolean view_is_field(const View *view, int node)
{
    return (view->index[node].traits & IS_FIELD) != 0;
}

gboolean view_is_control(const View *view, int node)
{
    return (view->index[node].traits & IS_CONTROL) != 0;
}

gboolean view_is_pressable(const View *view, int node)
{
    return view_is_control(view, node) || (view_node(view, node)->clickable &&
                                           view_text_length(view, node) <= LONGEST_PRESSABLE_TEXT);
}

int view_pressed_by(const View *view, int node)
{
    int clickable = NO_NODE;
    for (int depth = 0; node != NO_NODE && depth < 7; node = view_parent(view, node), depth++) {
        if (view->index[node].traits != 0)
            return node;
        if (view_has_role(view, node, "label") && view_node(view, node)->controls != 0) {
            int field = view_find_ref(view, view_node(view, node)->controls);
            if (field != NO_NODE)
                return field;
        }
        if (clickable == NO_NODE && view_is_pressable(view, node))
            clickable = node;
    }
    return clickable;
}

/* Looks at the node, then at wrappers that hold nothing else. */
static PbToggle find_state(const View *view, int node, gsize offset, const char *on,
                           const char *off)
{
    g_autofree char *text = view_text(view, node);
    for (int pass = 0; pass < 2; pass++) {
        for (int at = node, depth = 0; at != NO_NODE && depth < 4; depth++) {
            PbToggle stated = G_STRUCT_MEMBER(PbToggle, view_node(view, at), offset);
            if (stated != PB_TOGGLE_UNSPECIFIED)
                return stated;
            if (pass == 1 && view_has_hint(view, at, off))
                return PB_TOGGLE_OFF;
            if (pass == 1 && view_has_hint(view, at, on))
                return PB_TOGGLE_ON;
            at = view_parent(view, at);
            if (at != NO_NODE && view_text_length(view, at) > strlen(text) + 4)
                break;
        }
    }
    return PB_TOGGLE_UNSPECIFIED;
}

PbToggle view_checked(const View *view, int node)
{
    return find_state(view, node, offsetof(PbNode, checked), "checked|on", "unchecked|off");
}

PbToggle view_selected(const View *view, int node)
{
    return find_state(view, node, offsetof(PbNode, selected), "active|selected|current",
                      "inactive|unselected|not");
}

PbToggle view_expanded(const View *view, int node)
{
    return find_state(view, node, offsetof(PbNode, expanded), "expanded|open|opened",
                      "collapsed|closed");
}

gboolean view_on_same_line(const View *view, int a, int b)
{
    const PbBox *first = view_node(view, a)->box, *second = view_node(view, b)->box;
    if (first == NULL || second == NULL)
        return FALSE;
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

char *view_describe(const View *view, int node)
{
    const PbNode *element = view_node(view, node);
    g_autofree char *text =
        *element->name != '\0' ? g_strdup(element->name) : view_text(view, node);
    const char *const fallbacks[] = {"placeholder", "title", "name", "id"};
    const char *label = text;
    for (gsize i = 0; *label == '\0' && i < G_N_ELEMENTS(fallbacks); i++)
        label = view_attribute(view, node, fallbacks[i]);
    g_autofree char *quoted = text_quote(label);
    const char *role = g_str_equal(element->role, "generic") ? "element" : element->role;
    return *label != '\0' ? g_strdup_printf("%s %s", role, quoted) : g_strdup(role);
}

char *view_describe_with_place(const View *view, int node)
{
    g_autofree char *description = view_describe(view, node);
    int around = node;
    while (around > 0 && view_text_length(view, around) <= view_text_length(view, node) + 3)
        around = view_parent(view, around);
    g_autofree char *text = view_text(view, around);
    if (g_utf8_strlen(text, -1) > 60)
        g_strlcpy(g_utf8_offset_to_pointer(text, 56), "…", 4);
    g_autofree char *quoted = text_quote(text);
    return g_strdup_printf("%s in %s", description, quoted);
}
