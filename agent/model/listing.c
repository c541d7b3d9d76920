#include "agent/model/listing.h"

#include <math.h>

#include "agent/resolve/ground/locators/locator.h"
#include "agent/resolve/text/lexicon.h"
#include "agent/resolve/text/text.h"

#define AREAS \
    "dialog|alertdialog|form|navigation|table|grid|treegrid|list|listbox|menu|tablist|tabpanel|" \
    "tree|radiogroup|iframe|alert|status|complementary"
#define ENTRIES "row|listitem|article|treeitem"
#define LONGEST_INLINE_ENTRY 300
#define MAX_OPTIONS 12
#define SCREENFUL_PIXELS 800.0
/* Stands for an element's number until it is known which lines are kept. */
#define NUMBER_MARK '\1'

typedef struct {
    int parent; /* The index of the line that it is indented under, or -1. */
    int depth;
    int node;
    GString *text;
    GArray *nodes; /* One for each NUMBER_MARK. */
    double score;
    gboolean kept;
} ListedLine;

typedef struct {
    const Outline *outline;
    const View *view;
    GArray *lines;
    GStrv words;
} Lister;

static void line_clear(gpointer data)
{
    ListedLine *line = data;
    g_string_free(line->text, TRUE);
    g_array_unref(line->nodes);
}

/* As JSON, so that no page can end the quotation or start a line of its own. */
static void add_quoted(ListedLine *line, const char *before, const char *text)
{
    g_autofree char *quoted = text_quote(text);
    g_autoptr(json_t) list = json_pack("[s%]", quoted + 1, strlen(quoted) - 2);
    g_autofree char *written = json_write(list);
    if (strlen(quoted) > 2)
        g_string_append_printf(line->text, "%s%.*s", before, (int)strlen(written) - 2, written + 1);
}

static void add_number(ListedLine *line, const View *view, int node)
{
    const char *role = view_node(view, node)->role;
    gboolean plain = key_is(role, "generic|text|paragraph|cell|gridcell|label|term|definition") ||
                     role[strspn(role, "abcdefghijklmnopqrstuvwxyz")] != '\0';
    role = !plain ? role : view_is_pressable(view, node) ? "clickable" : "";
    g_string_append_printf(line->text, "%s[%c]%s%.20s", line->text->len > 0 ? " " : "", NUMBER_MARK,
                           *role != '\0' ? " " : "", role);
    g_array_append_val(line->nodes, node);
}

static gboolean bears_on(const Lister *lister, const char *text)
{
    g_autofree char *key = text_key(text, -1);
    for (char **word = lister->words; *word != NULL; word++)
        if (strlen(*word) > 2 && key_has_noun(key, *word))
            return TRUE;
    return FALSE;
}

static void add_options(const Lister *lister, ListedLine *line, int node)
{
    int seen = 0, shown = 0;
    for (int at = node + 1; at < view_end(lister->view, node); at++) {
        const PbNode *option = view_node(lister->view, at);
        if (g_str_equal(option->role, "option") &&
            (seen++ < MAX_OPTIONS || (shown < 2 * MAX_OPTIONS && bears_on(lister, option->name))))
            add_quoted(line, shown++ == 0 ? " options " : ",", option->name);
    }
    if (seen > shown)
        g_string_append_printf(line->text, " and %d more", seen - shown);
}

static void add_states(ListedLine *line, const Outline *outline, int node)
{
    const View *view = outline->view;
    const Thing *thing = outline->at[node];
    const PbNode *element = view_node(view, node);
    Truth checked =
        thing_is(thing, KINDS_CONTROL) ? thing_state(outline, thing, STATE_CHECKED) : TRUTH_UNKNOWN;
    const struct {
        gboolean holds;
        const char *word;
    } states[] = {
        {element->concealed, "filled (its text is hidden)"},
        {element->disabled, "disabled"},
        {element->required, "required"},
        {element->invalid, "invalid"},
        {checked == TRUTH_TRUE, "checked"},
        {checked == TRUTH_FALSE, "unchecked"},
        {checked == TRUTH_UNKNOWN && thing != NULL &&
             thing_state(outline, thing, STATE_SELECTED) == TRUTH_TRUE,
         "selected"},
        {element->expanded == PB_TOGGLE_ON, "expanded"},
        {element->expanded == PB_TOGGLE_OFF, "collapsed"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(states); i++)
        if (states[i].holds)
            g_string_append_printf(line->text, " %s", states[i].word);
}

static void add_control(const Lister *lister, ListedLine *line, int node)
{
    const View *view = lister->view;
    g_autofree char *name = plain_name_of(lister->outline, node), *text = view_text(view, node);
    gboolean holds_value = view_is_field(view, node) && !view_is_control(view, node);
    add_number(line, view, node);
    add_quoted(line, " ", !holds_value && g_str_has_prefix(text, name) && *name ? text : name);
    for (int at = node; *name == '\0' && at < MIN(view_end(view, node), node + 2); at++) {
        g_autofree char *identifiers = view_identifiers(view, at);
        add_quoted(line, " markup ", identifiers);
    }
    const char *type = view_attribute(view, node, "type");
    if (key_is(type, "password|email|date|time|file"))
        g_string_append_printf(line->text, " (%s)", type);
    g_autofree char *value = holds_value && lister->outline->at[node] != NULL
                                 ? thing_value(lister->outline, lister->outline->at[node])
                                 : g_strdup("");
    add_quoted(line, " = ", value);
    add_states(line, lister->outline, node);
    if (g_str_equal(view_attribute(view, node, "tag"), "select"))
        add_options(lister, line, node);
}

static gboolean holds_control(const View *view, int node)
{
    for (int at = node + 1; at < view_end(view, node); at++)
        if (view_is_control(view, at) || view_is_field(view, at))
            return TRUE;
    return FALSE;
}

static gboolean is_control(const View *view, int node)
{
    if (view_is_field(view, node))
        return !view_has_role(view, node, "listbox") || !holds_control(view, node) ||
               g_str_equal(view_attribute(view, node, "tag"), "select");
    return view_is_pressable(view, node) && !view_has_role(view, node, AREAS "|row|label") &&
           !holds_control(view, node);
}

/* Whether it is one run of prose, with nothing inside that needs a number of its own. */
static gboolean is_prose(const View *view, int node)
{
    if (view_has_role(view, node, AREAS "|" ENTRIES) || view_text_length(view, node) == 0)
        return FALSE;
    int parts = 0;
    for (int at = node + 1; at < view_end(view, node); at++) {
        parts += view_has_role(view, at, "text");
        if (view_node(view, at)->block || view_is_pressable(view, at) || view_is_field(view, at) ||
            (parts > 1 && view_text_length(view, node) < 60 &&
             !view_has_role(view, node, "heading")))
            return FALSE;
    }
    return TRUE;
}

/* Returns: whether the node has been dealt with whole. */
static gboolean add_leaf(const Lister *lister, ListedLine *line, int node)
{
    const View *view = lister->view;
    const PbNode *element = view_node(view, node);
    int label = view_closest(view, node, "label");
    gboolean repeats_name = label != NO_NODE && view_has_role(view, node, "text") &&
                            (holds_control(view, label) ||
                             view_find_ref(view, view_node(view, label)->controls) != NO_NODE);
    if (element->offered || repeats_name)
        return TRUE;
    if (is_control(view, node)) {
        add_control(lister, line, node);
        return TRUE;
    }
    gboolean is_picture = view_has_role(view, node, "img|progressbar|meter");
    if (!is_picture &&
        (label != NO_NODE ? !view_has_role(view, node, "text") : !is_prose(view, node)))
        return FALSE;
    g_autofree char *text =
        is_picture ? g_strjoin(" ", element->name, element->value, NULL) : view_text(view, node);
    if (*g_strstrip(text) != '\0') {
        add_number(line, view, node);
        add_quoted(line, " ", text);
    }
    return TRUE;
}

static void add_inline(const Lister *lister, ListedLine *line, int node)
{
    for (int at = node + 1; at < view_end(lister->view, node);)
        at = add_leaf(lister, line, at) ? view_end(lister->view, at) : at + 1;
}

static gboolean is_small_entry(const View *view, int node)
{
    for (int at = node + 1; at < view_end(view, node); at++)
        if (at > node + 80 || view_has_role(view, at, ENTRIES "|heading|dialog"))
            return FALSE;
    return view_text_length(view, node) <= LONGEST_INLINE_ENTRY;
}

/* Returns: whether what is inside it still has to be listed. */
static gboolean write_line(const Lister *lister, ListedLine *line)
{
    const View *view = lister->view;
    int node = line->node;
    if (add_leaf(lister, line, node))
        return FALSE;
    gboolean is_entry = view_has_role(view, node, ENTRIES);
    gboolean is_area = view_has_role(view, node, AREAS) ||
                       (view_has_role(view, node, "region|group") && view_runs(view, node) > 0);
    if (!is_entry && !is_area && !view_is_pressable(view, node) &&
        !(view_end(view, node) > node + 4 && view_has_twin(view, node)))
        return TRUE;
    if (view_has_role(view, node, "label"))
        return TRUE;
    add_number(line, view, node);
    if (!is_entry && !is_area)
        g_string_append(line->text, " group");
    if (is_area)
        add_quoted(line, " ", view_node(view, node)->name);
    if (view_is_pressable(view, node) || is_entry)
        add_states(line, lister->outline, node);
    g_string_append(line->text, node == view->modal ? " (it blocks the rest of the page):" : ":");
    if ((is_area && !view_has_role(view, node, "alert|status")) || !is_small_entry(view, node))
        return TRUE;
    add_inline(lister, line, node);
    return FALSE;
}

static void gather_lines(Lister *lister)
{
    const View *view = lister->view;
    int open = -1;
    for (int node = 1; node < view->count;) {
        while (open >= 0 &&
               !view_contains(view, g_array_index(lister->lines, ListedLine, open).node, node))
            open = g_array_index(lister->lines, ListedLine, open).parent;
        ListedLine line = {open,
                           open >= 0 ? g_array_index(lister->lines, ListedLine, open).depth + 1 : 0,
                           node, g_string_new(NULL), g_array_new(FALSE, FALSE, sizeof(int))};
        gboolean descends = write_line(lister, &line);
        node = descends ? node + 1 : view_end(view, node);
        if (line.text->len == 0) {
            line_clear(&line);
            continue;
        }
        open = descends ? (int)lister->lines->len : open;
        g_array_append_val(lister->lines, line);
    }
}

/* A word counts for more the fewer lines have it, and for a little on the lines around. */
static void score_by_words(const Lister *lister)
{
    GArray *lines = lister->lines;
    g_autoptr(GPtrArray) keys = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < lines->len; i++)
        g_ptr_array_add(keys, text_key(g_array_index(lines, ListedLine, i).text->str, -1));
    for (char **word = lister->words; *word != NULL && word < lister->words + 40; word++) {
        g_autoptr(GArray) hits = g_array_new(FALSE, FALSE, sizeof(int));
        for (int i = 0; !lexicon_has("claim-openers", *word) && i < (int)lines->len; i++)
            if (key_has_noun(keys->pdata[i], *word))
                g_array_append_val(hits, i);
        for (guint i = 0; i < hits->len; i++)
            for (int hit = g_array_index(hits, int, i), at = MAX(hit - 2, 0);
                 at < MIN(hit + 4, (int)lines->len); at++)
                g_array_index(lines, ListedLine, at).score +=
                    (at == hit ? 3.0 : 0.5) * log((double)lines->len / hits->len);
    }
}

static void score_by_place(const Lister *lister)
{
    const View *view = lister->view;
    for (guint i = 0; i < lister->lines->len; i++) {
        ListedLine *line = &g_array_index(lister->lines, ListedLine, i);
        const PbBox *box = view_node(view, line->node)->box;
        double screens_away = box != NULL ? fabs(box->y / SCREENFUL_PIXELS - 0.5) : 100;
        line->score += 2 / (1 + screens_away) + 8 * view_contains(view, view->modal, line->node) +
                       3 * view_has_role(view, line->node, "alert|status|heading") +
                       2 * view_is_field(view, line->node) + view_is_control(view, line->node);
        /* A table means little without its first row. */
        if (view_has_role(view, line->node, "row") && line->parent == (int)i - 1)
            line->score += 6;
    }
}

static int by_score(gconstpointer a, gconstpointer b)
{
    double first = (*(ListedLine *const *)a)->score, second = (*(ListedLine *const *)b)->score;
    return (first < second) - (first > second);
}

static gsize size_of(const ListedLine *line)
{
    return line->text->len + line->depth + line->nodes->len * 2 + 3;
}

/* Returns: how many lines are left out. */
static guint keep_best(const Lister *lister, gsize room)
{
    GArray *lines = lister->lines;
    g_autoptr(GPtrArray) ranked = g_ptr_array_new();
    for (guint i = 0; i < lines->len; i++)
        g_ptr_array_add(ranked, &g_array_index(lines, ListedLine, i));
    g_ptr_array_sort(ranked, by_score);
    guint left_out = lines->len;
    for (guint i = 0; i < ranked->len; i++) {
        gsize size = 0;
        for (ListedLine *line = ranked->pdata[i]; line != NULL && !line->kept;
             line = line->parent >= 0 ? &g_array_index(lines, ListedLine, line->parent) : NULL)
            size += size_of(line);
        for (ListedLine *line = ranked->pdata[i]; size <= room && line != NULL && !line->kept;
             line = line->parent >= 0 ? &g_array_index(lines, ListedLine, line->parent) : NULL) {
            line->kept = TRUE;
            left_out--;
        }
        room -= size <= room ? size : 0;
    }
    return left_out;
}

static void write_lines(Listing *listing, const GArray *lines)
{
    for (guint i = 0; i < lines->len; i++) {
        const ListedLine *line = &g_array_index(lines, ListedLine, i);
        if (!line->kept) {
            if (!g_str_has_suffix(listing->text->str, "…\n"))
                g_string_append(listing->text, "…\n");
            continue;
        }
        g_string_append_printf(listing->text, "%*s", line->depth, "");
        guint used = 0;
        for (const char *at = line->text->str; *at != '\0'; at++) {
            if (*at != NUMBER_MARK) {
                g_string_append_c(listing->text, *at);
                continue;
            }
            g_array_append_val(listing->nodes, g_array_index(line->nodes, int, used++));
            g_string_append_printf(listing->text, "%u", listing->nodes->len);
        }
        g_string_append_c(listing->text, '\n');
    }
}

static void write_head(GString *text, const PbScreen *screen)
{
    ListedLine line = {.text = text};
    add_quoted(&line, "address ", g_str_has_prefix(screen->url, "data:") ? "" : screen->url);
    add_quoted(&line, " title ", screen->title);
    g_string_append_c(text, '\n');
    for (gsize i = 0; i < MIN(screen->n_departed, 3); i++) {
        add_quoted(&line, "shown a moment ago: ", screen->departed[i]->name);
        g_string_append_c(text, '\n');
    }
    if (screen->dialog != NULL) {
        g_string_append(text, "an open alert blocks the page");
        add_quoted(&line, ": ", screen->dialog->message);
        g_string_append_c(text, '\n');
    }
}

Listing *listing_new(const PbScreen *screen, const char *words, gsize max_bytes)
{
    Listing *listing = g_new(Listing, 1);
    *listing =
        (Listing){outline_new(screen), g_string_new(NULL), g_array_new(FALSE, FALSE, sizeof(int))};
    g_autofree char *key = text_key(words, -1);
    g_auto(GStrv) split = g_strsplit(key, " ", -1);
    g_autoptr(GArray) lines = g_array_new(FALSE, FALSE, sizeof(ListedLine));
    g_array_set_clear_func(lines, line_clear);
    Lister lister = {listing->outline, listing->outline->view, lines, split};
    write_head(listing->text, screen);
    gather_lines(&lister);
    score_by_words(&lister);
    score_by_place(&lister);
    guint left_out = keep_best(&lister, max_bytes - MIN(max_bytes, listing->text->len));
    write_lines(listing, lines);
    if (left_out > 0)
        g_string_append_printf(listing->text,
                               "(%u lines were left out. Scrolling brings others in.)\n", left_out);
    return listing;
}

void listing_free(Listing *listing)
{
    outline_free(listing->outline);
    g_string_free(listing->text, TRUE);
    g_array_unref(listing->nodes);
    g_free(listing);
}

int listing_node(const Listing *listing, double number)
{
    return number >= 1 && number <= listing->nodes->len
               ? g_array_index(listing->nodes, int, (guint)number - 1)
               : NO_NODE;
}
