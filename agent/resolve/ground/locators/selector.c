#include "agent/resolve/ground/locators/selector.h"

#include "agent/resolve/text/text.h"

#define LONGEST_TEXT 80

#define NAMED_ROLES \
    "button|link|checkbox|radio|switch|tab|menuitem|menuitemcheckbox|menuitemradio|option|" \
    "textbox|searchbox|combobox|listbox|spinbutton|slider|heading|treeitem|dialog|alertdialog|" \
    "navigation|tabpanel|tablist|table|grid|list|menu|group|radiogroup|region|form|article|img"
#define UNNAMED_ROLES "row|listitem|main|alert|status|banner|contentinfo|complementary|progressbar"

static const char *const by_looks[] = {"test_id", "title",       "role", "text",
                                       "label",   "placeholder", NULL};
static const char *const by_markup[] = {"id", "name", "class", "tag", NULL};

const char *selector_name_of(const View *view, int node)
{
    const char *name = view_node(view, node)->name;
    if (*name == '\0')
        name = view_attribute(view, node, "title");
    return *name == '\0' ? view_attribute(view, node, "placeholder") : name;
}

const char *selector_role_of(const View *view, int node)
{
    const char *role = view_node(view, node)->role, *tag = view_attribute(view, node, "tag");
    for (int at = node; at != NO_NODE; at = view_parent(view, at))
        if (g_str_equal(view_attribute(view, at, "aria-hidden"), "true"))
            return "";
    /* We give these a role that browsers do not, or not the same. */
    gboolean ours_only =
        key_is(tag, "summary|svg|details") ||
        (key_is(role, "dialog|textbox") && !key_is(tag, "dialog|input|textarea")) ||
        (key_is(role, "region|form") && *view_node(view, node)->name == '\0') ||
        *view_attribute(view, node, "list") != '\0' ||
        g_str_equal(view_attribute(view, node, "type"), "file");
    gboolean stated = g_str_equal(view_attribute(view, node, "role"), role);
    return (stated || !ours_only) && key_is(role, NAMED_ROLES "|" UNNAMED_ROLES) ? role : "";
}

/* Returns: (transfer full): its text, if that is one short line and no child has it all. */
static char *own_text(const View *view, int node)
{
    gsize length = view_text_length(view, node);
    if (view_has_role(view, node, "text") || length == 0 || length > LONGEST_TEXT * 2)
        return NULL;
    g_autofree char *text = view_text(view, node);
    for (int at = node + 1; at < view_end(view, node); at = view_end(view, at)) {
        g_autofree char *inner = view_text(view, at);
        if (!view_has_role(view, at, "text") && g_str_equal(inner, text))
            return NULL;
    }
    return *text != '\0' && strchr(text, '\n') == NULL ? g_steal_pointer(&text) : NULL;
}

static gboolean has_own_text(const View *view, int node, const char *wanted)
{
    g_autofree char *text = own_text(view, node);
    return g_strcmp0(text, wanted) == 0;
}

static const char *attribute_for(const char *by)
{
    return g_str_equal(by, "test_id") ? "data-testid" : g_str_equal(by, "child") ? "tag" : by;
}

static gboolean fits(const View *view, int node, const PbHop *hop)
{
    if (g_str_equal(hop->by, "role"))
        return g_str_equal(view_node(view, node)->role, hop->value) &&
               (*hop->name == '\0' || g_str_equal(selector_name_of(view, node), hop->name)) &&
               *selector_role_of(view, node) != '\0';
    if (g_str_equal(hop->by, "text"))
        return has_own_text(view, node, hop->value);
    if (g_str_equal(hop->by, "label"))
        return view_is_field(view, node) && g_str_equal(view_node(view, node)->name, hop->value);
    const char *held = view_attribute(view, node, attribute_for(hop->by));
    if (!g_str_equal(hop->by, "class") || strstr(held, hop->value) == NULL)
        return g_str_equal(held, hop->value);
    g_auto(GStrv) classes = g_strsplit_set(held, " \t\n", -1);
    return g_strv_contains((const char *const *)classes, hop->value);
}

static gboolean holds_text(const View *view, int node, const char *text)
{
    for (int at = node + 1; at < view_end(view, node); at++)
        if (has_own_text(view, at, text))
            return TRUE;
    return FALSE;
}

static void add_found(const View *view, int outer, const PbHop *hop, GArray *found)
{
    gboolean direct = g_str_equal(hop->by, "child");
    for (int at = outer + 1; at < view_end(view, outer);
         at = direct || view_has_role(view, at, "iframe") ? view_end(view, at) : at + 1)
        if ((found->len == 0 || at > g_array_index(found, int, found->len - 1)) &&
            fits(view, at, hop) && (*hop->has_text == '\0' || holds_text(view, at, hop->has_text)))
            g_array_append_val(found, at);
}

GArray *selector_find(const View *view, const PbSelector *selector)
{
    GArray *found = g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(int)), &(int){0}, 1);
    for (gsize i = 0; i < selector->n_hops; i++) {
        const PbHop *hop = selector->hops[i];
        g_autoptr(GArray) outer = found;
        found = g_array_new(FALSE, FALSE, sizeof(int));
        for (guint j = 0; j < outer->len; j++)
            add_found(view, g_array_index(outer, int, j), hop, found);
        if (hop->position > 0) {
            g_array_remove_range(found, 0, MIN(hop->position - 1, found->len));
            g_array_set_size(found, MIN(found->len, 1));
        }
    }
    return found;
}

static PbHop *hop_new(const char *by, const char *value)
{
    PbHop *hop = pb_hop_new();
    set_text(&hop->by, by);
    set_text(&hop->value, value);
    return hop;
}

PbHop *selector_add_hop(PbSelector *selector, const char *by, const char *value)
{
    APPEND(selector, hops, hop_new(by, value));
    return selector->hops[selector->n_hops - 1];
}

static gboolean is_avoided(const char *text, SelectorUse use)
{
    g_autofree char *key = text_key(text, -1),
                    *avoided = text_key(use.avoided ? use.avoided : "", -1);
    return use.avoided != NULL && *avoided != '\0' && text_find_words(key, avoided) != NULL;
}

/* Frameworks and databases make up identifiers, and those have digits. */
static gboolean is_lasting(const char *identifier)
{
    return g_regex_match_simple("^[A-Za-z][A-Za-z_-]*$", identifier, 0, 0);
}

/* Returns: (transfer full) (nullable) */
static PbHop *hop_by(const View *view, int node, const char *by, SelectorUse use)
{
    const char *name = selector_name_of(view, node);
    gboolean named = *name != '\0' && strlen(name) <= LONGEST_TEXT && !is_avoided(name, use);
    if (g_str_equal(by, "role")) {
        const char *role = selector_role_of(view, node);
        named &= key_is(role, NAMED_ROLES);
        if (*role == '\0' || (!named && view_is_control(view, node)))
            return NULL;
        PbHop *hop = hop_new(by, role);
        set_text(&hop->name, named ? name : "");
        return hop;
    }
    /* A link's words may be drawn only under the pointer, and its title is then its name. */
    if (g_str_equal(by, "title")) {
        const char *title = view_attribute(view, node, by);
        return named && view_has_role(view, node, "link") && g_str_has_prefix(title, name) &&
                       strlen(title) > strlen(name)
                   ? hop_new(by, title)
                   : NULL;
    }
    if (g_str_equal(by, "text")) {
        g_autofree char *text = use.avoided == NULL ? own_text(view, node) : NULL;
        return text != NULL ? hop_new(by, text) : NULL;
    }
    if (g_str_equal(by, "label"))
        return named && view_is_field(view, node) && name == view_node(view, node)->name &&
                       !view_has_role(view, node, "combobox|listbox")
                   ? hop_new(by, name)
                   : NULL;
    const char *held = view_attribute(view, node, attribute_for(by));
    gboolean is_class = g_str_equal(by, "class");
    g_autofree char *value = g_strndup(held, is_class ? strcspn(held, " \t\n") : strlen(held));
    return *value != '\0' && (is_lasting(value) || !key_is(by, "id|class")) ? hop_new(by, value)
                                                                            : NULL;
}

static gboolean is_only(const View *view, int outer, const PbHop *hop)
{
    g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(int));
    add_found(view, outer, hop, found);
    return found->len == 1;
}

/* Returns: (transfer full) (nullable): a hop that finds only @node in @outer. */
static PbHop *single_hop(const View *view, int outer, int node, const char *const *kinds,
                         SelectorUse use)
{
    for (; *kinds != NULL; kinds++) {
        g_autoptr(PbHop) hop = hop_by(view, node, *kinds, use);
        /* The page's only field is not likely to stay so. */
        gboolean is_vague = hop != NULL && outer == 0 && view_is_field(view, node) &&
                            g_str_equal(hop->by, "role") && *hop->name == '\0';
        if (hop != NULL && !is_vague && is_only(view, outer, hop))
            return g_steal_pointer(&hop);
    }
    return NULL;
}

/* The same for a row, card or section, by a text inside it. */
static PbHop *holder_hop(const View *view, int outer, int node, SelectorUse use)
{
    static const char *const kinds[] = {"test_id", "role", "class", "tag"};
    for (int only_said = TRUE; only_said >= FALSE; only_said--) {
        for (int at = node + 1; at < MIN(view_end(view, node), node + 60); at++) {
            g_autofree char *text = own_text(view, at), *key = text_key(text ? text : "", -1);
            if (*key == '\0' || is_avoided(text, use) ||
                (only_said ? text_find_words(use.said, key) == NULL
                           : !g_regex_match_simple("\\pL\\pL", key, 0, 0)))
                continue;
            for (gsize i = 0; i < G_N_ELEMENTS(kinds); i++) {
                g_autoptr(PbHop) hop = hop_by(view, node, kinds[i], use);
                if (hop == NULL)
                    continue;
                set_text(&hop->has_text, text);
                if (is_only(view, outer, hop))
                    return g_steal_pointer(&hop);
            }
        }
    }
    return NULL;
}

static gboolean is_entry(const View *view, int node)
{
    return view_has_role(view, node, "row|listitem") ||
           (node + 1 < view_end(view, node) && !view_is_pressable(view, node) &&
            view_runs(view, node) + view_controls(view, node) > 1 && view_has_twin(view, node));
}

static PbHop *container_hop(const View *view, int outer, int node, SelectorUse use)
{
    static const char *const kinds[] = {"test_id", "role", "id", NULL};
    PbHop *hop = is_entry(view, node) ? holder_hop(view, outer, node, use) : NULL;
    return hop != NULL ? hop : single_hop(view, outer, node, kinds, use);
}

static gboolean add_hops_of_kinds(PbSelector *selector, const View *view, int root, int node,
                                  const char *const *kinds, SelectorUse use)
{
    PbHop *own = single_hop(view, root, node, kinds, use);
    for (int at = view_parent(view, node); own == NULL && at > root; at = view_parent(view, at)) {
        g_autoptr(PbHop) inner = single_hop(view, at, node, kinds, use);
        PbHop *container = inner != NULL ? container_hop(view, root, at, use) : NULL;
        if (container != NULL) {
            APPEND(selector, hops, container);
            own = g_steal_pointer(&inner);
        }
    }
    if (own != NULL)
        APPEND(selector, hops, own);
    return own != NULL;
}

static void add_position(PbSelector *selector, const View *view, int root, int node,
                         SelectorUse use)
{
    int outer = view_parent(view, node);
    for (; outer > root; outer = view_parent(view, outer)) {
        PbHop *container = container_hop(view, root, outer, use);
        if (container != NULL) {
            APPEND(selector, hops, container);
            break;
        }
    }
    PbHop *hop = hop_by(view, node, "role", use);
    APPEND(selector, hops, hop = hop != NULL ? hop : hop_by(view, node, "tag", use));
    g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(int));
    add_found(view, outer, hop, found);
    for (guint i = 0; i < found->len; i++)
        hop->position = g_array_index(found, int, i) == node ? i + 1 : hop->position;
}

static void add_hops(PbSelector *selector, const View *view, int node, SelectorUse use)
{
    int frame = MAX(view_closest(view, view_parent(view, node), "iframe"), 0);
    if (frame > 0) {
        add_hops(selector, view, frame, use);
        selector->hops[selector->n_hops - 1]->frame = TRUE;
    }
    PbHop *entry = is_entry(view, node) ? holder_hop(view, frame, node, use) : NULL;
    if (entry == NULL && add_hops_of_kinds(selector, view, frame, node, by_looks, use))
        return;
    if (entry == NULL && add_hops_of_kinds(selector, view, frame, node, by_markup, use))
        return;
    if (entry != NULL || (entry = holder_hop(view, frame, node, use)) != NULL)
        APPEND(selector, hops, entry);
    else
        add_position(selector, view, frame, node, use);
}

PbSelector *selector_of(const View *view, int node, SelectorUse use)
{
    PbSelector *selector = pb_selector_new();
    node = view_has_role(view, node, "text") ? view_parent(view, node) : node;
    if (node <= 0 || g_str_equal(view_attribute(view, node, "tag"), "body"))
        return selector;
    add_hops(selector, view, node, use);
    g_autofree char *text = own_text(view, node);
    const char *name = selector_name_of(view, node);
    set_text(&selector->role, view_node(view, node)->role);
    set_text(&selector->name, *name != '\0' ? name : use.avoided == NULL ? text : "");
    set_text(&selector->tag, view_attribute(view, node, "tag"));
    return selector;
}
