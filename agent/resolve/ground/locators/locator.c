#include "agent/resolve/ground/locators/locator.h"

#include "agent/resolve/text/text.h"

#define ENTRIES "row|listitem|article|treeitem"
#define MENUS "navigation|menu|menubar|tablist"
#define NAMED_AREAS \
    "dialog|alertdialog|form|region|group|radiogroup|navigation|complementary|table|grid|list|" \
    "listbox|menu|tablist|tabpanel|toolbar|search|iframe"
#define LONGEST_NEIGHBOURHOOD 400
#define LONGEST_FACET 120
#define MAX_BESIDE 16

gboolean locator_same_text(const char *a, const char *b)
{
    g_autofree char *first = text_key(a, -1), *second = text_key(b, -1);
    return g_str_equal(first, second);
}

static gboolean is_interactive(const View *view, int node)
{
    return view_is_field(view, node) || view_is_pressable(view, node);
}

static char *tidy_text_of(const View *view, int node)
{
    g_autofree char *text = node != NO_NODE && view_text_length(view, node) <= LONGEST_FACET
                                ? view_text(view, node)
                                : g_strdup("");
    return text_tidy(text, -1);
}

char *plain_name_of(const Outline *outline, int node)
{
    const Thing *thing = outline->at[node];
    const char *stated = view_node(outline->view, node)->name;
    const char *name =
        *stated != '\0' || !thing_is(thing, KINDS_CONTROL | KIND_ICON) ? stated : thing_name(thing);
    g_autofree char *text = *name == '\0' && !view_is_field(outline->view, node)
                                ? tidy_text_of(outline->view, node)
                                : text_tidy(name, -1);
    /* A count beside a label changes from run to run. */
    g_auto(GStrv) parts = g_regex_split_simple("(?<=\\pL)\\s*\\(\\d+\\)$", text, 0, 0);
    return g_strdup(parts[0] != NULL ? parts[0] : "");
}

static gboolean has_name(const Outline *outline, int node, const char *wanted)
{
    g_autofree char *plain = plain_name_of(outline, node);
    const Thing *thing = outline->at[node];
    gboolean has = locator_same_text(plain, wanted);
    for (guint i = 0; !has && thing != NULL && thing->names != NULL && i < thing->names->len; i++)
        has = locator_same_text(g_array_index(thing->names, Name, i).text, wanted);
    return has || (*wanted == '\0' && *view_node(outline->view, node)->name == '\0' &&
                   view_runs(outline->view, node) == 0);
}

static int column_header_of(const Outline *outline, int node)
{
    const Thing *cell = outline_around(outline, node, KIND_CELL);
    return cell != NULL && cell->column != NULL ? cell->column->node : NO_NODE;
}

static gboolean is_words(const View *view, int node)
{
    if (!view_has_role(view, node, "text"))
        return FALSE;
    g_autofree char *text = tidy_text_of(view, node);
    return g_regex_match_simple("[\\p{L}\\p{N}]", text, 0, 0);
}

/* Whether the run @at can tell the row of @node from other rows. */
static gboolean can_name_row(const View *view, int at, int node, int around)
{
    return (node == around || !view_contains(view, node, at)) &&
           view_closest(view, at, "button|label|combobox") < around && is_words(view, at);
}

static int first_name_of_row(const View *view, int node, int around)
{
    for (int at = around; at < view_end(view, around); at++)
        if (can_name_row(view, at, node, around))
            return at;
    return NO_NODE;
}

/* Its row, card or entry; failing that, what is close around it. */
static int neighbourhood_of(const View *view, int node)
{
    int at = node;
    for (; view_parent(view, at) > 0; at = view_parent(view, at)) {
        int parent = view_parent(view, at);
        if (view_has_role(view, at, ENTRIES) ||
            (at != node && view_has_twin(view, at) && first_name_of_row(view, node, at) != NO_NODE))
            break;
        if (view_has_role(view, parent, "main|form|dialog|alertdialog") ||
            (view_text_length(view, parent) > LONGEST_NEIGHBOURHOOD &&
             view_closest(view, parent, "row") == NO_NODE))
            break;
    }
    return at;
}

static gboolean row_has(const View *view, int node, const char *row)
{
    int around = neighbourhood_of(view, node);
    for (int at = around; at < view_end(view, around); at++) {
        g_autofree char *text = view_has_role(view, at, "text") ? tidy_text_of(view, at) : NULL;
        if (text != NULL && locator_same_text(text, row) && can_name_row(view, at, node, around))
            return TRUE;
    }
    return FALSE;
}

/* Returns: (transfer full): the first text of its row that the tester also wrote, or "". */
static char *mentioned_row(const View *view, int node, const char *said)
{
    int around = neighbourhood_of(view, node);
    for (int at = around; at < view_end(view, around); at++) {
        g_autofree char *text =
            can_name_row(view, at, node, around) ? tidy_text_of(view, at) : NULL;
        g_autofree char *key = text != NULL ? text_key(text, -1) : NULL;
        if (key != NULL && text_find_words(said, key) != NULL)
            return g_steal_pointer(&text);
    }
    return g_strdup("");
}

/* A heading, or a bar that says nothing but a heading. A banner with prose heads only itself. */
static int heading_in(const View *view, int sibling)
{
    int heading = NO_NODE;
    for (int at = sibling; at < view_end(view, sibling);) {
        gboolean is_heading = view_has_role(view, at, "heading|legend|caption");
        if (at > sibling + 40 || view_is_field(view, at) || is_words(view, at) ||
            (is_heading && heading != NO_NODE) || view_has_role(view, at, NAMED_AREAS "|alert"))
            return NO_NODE;
        heading = is_heading ? at : heading;
        at = is_heading || view_is_control(view, at) ? view_end(view, at) : at + 1;
    }
    return heading;
}

static char *section_of(const View *view, int node)
{
    for (int child = node, parent; (parent = view_parent(view, child)) != NO_NODE; child = parent) {
        if (view_has_role(view, parent, NAMED_AREAS) && *view_node(view, parent)->name != '\0')
            return text_tidy(view_node(view, parent)->name, -1);
        int heading = NO_NODE;
        gboolean holds_entries = view_has_role(view, child, ENTRIES) || view_has_twin(view, child);
        for (int at = parent + 1; at < child; at = view_end(view, at)) {
            gboolean is_rival = holds_entries && view_same_shape(view, at, child);
            if (is_rival && view_has_role(view, child, ENTRIES))
                break;
            int found = is_rival && view_end(view, at) > at + 3 ? NO_NODE : heading_in(view, at);
            heading = found != NO_NODE ? found : heading;
        }
        if (heading != NO_NODE || view_has_role(view, parent, "dialog|alertdialog|" MENUS))
            return tidy_text_of(view, heading);
    }
    return g_strdup("");
}

/* "Order 1042" heads the same section as "Order 1043", unless the tester named the number. */
static gboolean section_fits(const char *found, const char *wanted)
{
    g_auto(GStrv) parts = g_strsplit(wanted, "#", -1);
    if (locator_same_text(found, wanted) || g_strv_length(parts) < 2)
        return locator_same_text(found, wanted);
    g_auto(GStrv) between = g_regex_split_simple("\\d+", found, 0, 0);
    g_autofree char *blurred = g_strjoinv("#", between);
    return g_str_equal(blurred, wanted);
}

static char *blur_unsaid_numbers(const char *section, const char *said)
{
    g_autofree char *key = text_key(section, -1);
    g_auto(GStrv) words = g_strsplit(key, " ", -1);
    for (char **word = words; *word != NULL; word++)
        if (strpbrk(*word, "0123456789") != NULL && text_find_words(said, *word) != NULL)
            return g_strdup(section);
    g_auto(GStrv) between = g_regex_split_simple("\\d+", section, 0, 0);
    return g_strjoinv("#", between);
}

static char *label_of(const View *view, int node)
{
    int limit = MAX(view_parent(view, MAX(view_parent(view, node), 0)), 0);
    for (int at = node - 1; at > MAX(limit, node - 8); at--)
        if (is_words(view, at))
            return tidy_text_of(view, at);
    return g_strdup("");
}

/* An icon button is told apart by the picture inside it. */
char *locator_markup_of(const View *view, int node)
{
    static const char *const attributes[] = {"data-testid", "data-test", "name",
                                             "data-icon",   "id",        "class"};
    for (gsize i = 0; i < G_N_ELEMENTS(attributes); i++) {
        const char *value = view_attribute(view, node, attributes[i]);
        gboolean generated = i >= 4 && strpbrk(value, "0123456789") != NULL;
        gboolean has_icon = i == 5 && node + 1 < view_end(view, node) &&
                            *view_attribute(view, node + 1, "class") != '\0';
        if (has_icon)
            return g_strjoin(" ", value, view_attribute(view, node + 1, "class"), NULL);
        if (*value != '\0' && !generated)
            return g_strdup(value);
    }
    return g_strdup("");
}

static gboolean facet_fits(char *found, const char *wanted)
{
    g_autofree char *owned = found;
    return locator_same_text(owned, wanted);
}

static gboolean fits_anywhere(const Outline *outline, int node, const PbLocator *locator)
{
    const View *view = outline->view;
    if (!g_str_equal(view_node(view, node)->role, locator->role) ||
        ((*locator->name != '\0' || is_interactive(view, node)) &&
         !has_name(outline, node, locator->name)) ||
        (*locator->markup != '\0' && !facet_fits(locator_markup_of(view, node), locator->markup)) ||
        (*locator->label != '\0' && !facet_fits(label_of(view, node), locator->label)) ||
        (*locator->row != '\0' && !row_has(view, node, locator->row)) ||
        (*locator->column != '\0' &&
         !facet_fits(tidy_text_of(view, column_header_of(outline, node)), locator->column)))
        return FALSE;
    return TRUE;
}

static gboolean fits(const Outline *outline, int node, const PbLocator *locator)
{
    g_autofree char *section =
        fits_anywhere(outline, node, locator) ? section_of(outline->view, node) : NULL;
    return section != NULL && section_fits(section, locator->section);
}

int locator_find_anywhere(const Outline *outline, const PbLocator *locator)
{
    int found = NO_NODE;
    for (int node = 1; node < outline->view->count; node++) {
        if (!fits_anywhere(outline, node, locator))
            continue;
        if (found != NO_NODE)
            return NO_NODE;
        found = node;
    }
    return found;
}

/* Returns: (transfer full): the nodes that fit, as ints. */
static GArray *candidates_of(const Outline *outline, const PbLocator *locator)
{
    const View *view = outline->view;
    GArray *nodes = g_array_new(FALSE, FALSE, sizeof(int));
    for (int node = 1; node < view->count; node++)
        if (fits(outline, node, locator))
            g_array_append_val(nodes, node);
    return nodes;
}

static gboolean is_unique(const Outline *outline, const PbLocator *locator)
{
    g_autoptr(GArray) nodes = candidates_of(outline, locator);
    return nodes->len == 1;
}

static char *digest_of_list(const Outline *outline, int node)
{
    const View *view = outline->view;
    const Thing *item = outline_around(outline, node, KIND_ITEM);
    g_autofree char *text =
        view_text(view, MAX(view_parent(view, item != NULL ? item->node : node), 0));
    char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
    digest[16] = '\0';
    return digest;
}

int locator_find(const Outline *outline, const PbLocator *locator)
{
    g_autoptr(GArray) nodes = candidates_of(outline, locator);
    guint position = MAX(locator->position, 1);
    if (nodes->len != MAX(locator->among, 1) || position > nodes->len)
        return NO_NODE;
    int node = g_array_index(nodes, int, position - 1);
    g_autofree char *digest = *locator->chosen_from != '\0' ? digest_of_list(outline, node) : NULL;
    return digest == NULL || g_str_equal(digest, locator->chosen_from) ? node : NO_NODE;
}

static void take_text(char **field, char *text)
{
    set_text(field, text);
    g_free(text);
}

static void take_if_mentioned(char **field, char *text, const char *said)
{
    g_autofree char *key = text_key(text, -1);
    set_text(field, text_find_words(said, key) != NULL ? text : "");
    g_free(text);
}

static void list_beside(PbLocator *locator, const Outline *outline, int node)
{
    const View *view = outline->view;
    int around = node;
    while (around > 0 && view_end(view, around) - around < 60)
        around = view_parent(view, around);
    g_autoptr(GHashTable) listed = g_hash_table_new(g_str_hash, g_str_equal);
    for (int distance = 1; distance < 200 && locator->n_beside < MAX_BESIDE; distance++) {
        for (int at = node - distance; at <= node + distance; at += 2 * distance) {
            if (!view_contains(view, around, at) || !is_interactive(view, at) ||
                view_is_field(view, at) != view_is_field(view, node) ||
                view_node(view, at)->offered)
                continue;
            g_autofree char *name = plain_name_of(outline, at);
            if (*name != '\0' && !locator_same_text(name, locator->name) &&
                strlen(name) <= LONGEST_FACET && !g_hash_table_contains(listed, name)) {
                g_hash_table_add(listed, name);
                APPEND(locator, beside, g_steal_pointer(&name));
            }
        }
    }
}

static void number_among_equals(PbLocator *locator, const Outline *outline, int node)
{
    g_autoptr(GArray) nodes = candidates_of(outline, locator);
    for (guint i = 0; nodes->len > 1 && i < nodes->len; i++) {
        locator->among = nodes->len;
        if (g_array_index(nodes, int, i) == node)
            locator->position = i + 1;
    }
}

PbLocator *locator_of(const Outline *outline, int node, LocatorUse use)
{
    const View *view = outline->view;
    PbLocator *locator = pb_locator_new();
    gboolean interactive = is_interactive(view, node);
    set_text(&locator->role, view_node(view, node)->role);
    if (interactive ||
        (!view_has_role(view, node, ENTRIES) &&
         (view_has_role(view, node, NAMED_AREAS) ? *view_node(view, node)->name != '\0'
                                                 : !use.for_check)))
        take_text(&locator->name, plain_name_of(outline, node));
    g_autofree char *section = section_of(view, node);
    take_text(&locator->section, blur_unsaid_numbers(section, use.said));
    take_text(&locator->row, mentioned_row(view, node, use.said));
    if (*locator->name == '\0')
        take_text(&locator->column, tidy_text_of(view, column_header_of(outline, node)));
    if (*locator->name == '\0' && *locator->column == '\0' && !view_has_role(view, node, ENTRIES))
        take_if_mentioned(&locator->label, label_of(view, node), use.said);
    if (*locator->name == '\0' && interactive)
        take_text(&locator->markup, locator_markup_of(view, node));

    int around = neighbourhood_of(view, node);
    gboolean is_entry =
        view_has_role(view, around, ENTRIES) && view_closest(view, around, MENUS) == NO_NODE;
    if (*locator->row == '\0' &&
        (is_entry || (view_has_twin(view, around) && !is_unique(outline, locator))))
        take_text(&locator->row, tidy_text_of(view, first_name_of_row(view, node, around)));
    if (!is_unique(outline, locator))
        take_text(&locator->markup, locator_markup_of(view, node));
    number_among_equals(locator, outline, node);
    if (use.compared)
        take_text(&locator->chosen_from, digest_of_list(outline, node));
    if (!use.for_check)
        list_beside(locator, outline, node);
    return locator;
}

char *locator_describe(const PbLocator *locator)
{
    const struct {
        const char *before, *text;
    } parts[] = {{"", locator->name},
                 {"after ", locator->label},
                 {"beside ", locator->row},
                 {"in the column ", locator->column},
                 {"under ", locator->section}};
    GString *words =
        g_string_new(g_str_equal(locator->role, "generic") ? "element" : locator->role);
    for (gsize i = 0; i < G_N_ELEMENTS(parts); i++) {
        g_autofree char *quoted = text_quote(parts[i].text);
        if (*parts[i].text != '\0')
            g_string_append_printf(words, " %s%s", parts[i].before, quoted);
    }
    if (locator->among > 1)
        g_string_append_printf(words, " (%u of %u)", locator->position, locator->among);
    return g_string_free(words, FALSE);
}
