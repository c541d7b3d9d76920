#include "agent/resolve/say/naming.h"

#include "agent/resolve/outline/describe.h"
#include "agent/resolve/say/say.h"
#include "agent/resolve/text/lexicon.h"
#include "agent/resolve/text/text.h"

#define LONGEST_QUOTED 120
#define MOST_KEYS 3
#define MOST_NEIGHBOURS 6
#define MOST_NODES_OF_ITEM 300
#define SHORTEST_STRETCH 5

char *quotable(const char *text)
{
    g_autofree char *tidy = text_tidy(text, -1);
    return text_has_words(tidy) && strlen(tidy) <= LONGEST_QUOTED ? g_steal_pointer(&tidy) : NULL;
}

gboolean text_is_steady(const char *text)
{
    return !g_regex_match_simple("\\d:\\d\\d|\\bago\\b|just now|\\d{4}-\\d\\d|\\d+[/.]\\d+[/.]\\d+|"
                                 "\\b(?=[a-f]*\\d)[0-9a-f]{8,}\\b",
                                 text, G_REGEX_CASELESS, 0);
}

char *text_without_numbers(const char *text)
{
    g_auto(GStrv) stretches = g_regex_split_simple("\\S*\\d\\S*", text, 0, 0);
    const char *longest = "";
    for (char **stretch = stretches; *stretch != NULL; stretch++)
        if (strlen(g_strstrip(*stretch)) > strlen(longest))
            longest = *stretch;
    return g_strv_length(stretches) > 1 && strlen(longest) >= SHORTEST_STRETCH ? quotable(longest)
                                                                               : NULL;
}

char *say_label(const char *label)
{
    g_autofree char *key = text_key(label, -1);
    gboolean is_plain = g_regex_match_simple("^[A-Z][a-z]+( [A-Za-z]+){0,2}$", label, 0, 0) &&
                        !lexicon_has_any("structure", key) && !lexicon_has_any("kinds", key);
    return is_plain ? g_strdup(label) : say_quoted(label);
}

static gboolean has_letters(const char *text)
{
    return g_regex_match_simple("\\pL", text, 0, 0);
}

/* Lower is better: a title, other words, then numbers and times. Returns: -1 for no key at all. */
static int rank_of_key(const Outline *outline, int run, const char *text)
{
    g_autofree char *key = text_key(text, -1);
    if (outline_around(outline, run, KIND_BUTTON | KINDS_VALUED) != NULL ||
        lexicon_has("menu-verbs", key))
        return -1;
    if (!text_is_steady(text) || !has_letters(text))
        return 2;
    return outline_around(outline, run, KIND_LINK | KIND_HEADING) == NULL;
}

GPtrArray *item_keys(const Outline *outline, const Thing *item, const Thing *except)
{
    GPtrArray *keys = g_ptr_array_new_with_free_func(g_free);
    int end = MIN(item->to, item->from + MOST_NODES_OF_ITEM);
    for (int rank = 0; rank <= 2; rank++) {
        for (int at = item->from; at < end && keys->len < MOST_KEYS; at++) {
            if (!view_is_run(outline->view, at) ||
                (except != NULL && thing_holds_node(outline, except, at)))
                continue;
            g_autofree char *text = quotable(view_node(outline->view, at)->name);
            if (text != NULL && rank_of_key(outline, at, text) == rank)
                g_ptr_array_add(keys, g_steal_pointer(&text));
        }
    }
    return keys;
}

char *item_name(const Thing *item, const char *key)
{
    g_autofree char *quoted = say_quoted(key);
    return thing_is(item, KIND_ROW) ? g_strdup_printf("the row for %s", quoted)
                                    : g_strdup_printf("the %s %s", quoted, thing_noun(item));
}

/* Takes @name, which may be NULL. */
static void add(GPtrArray *names, char *name)
{
    if (name != NULL && !g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL))
        g_ptr_array_add(names, name);
    else
        g_free(name);
}

static GPtrArray *labels_of(const Outline *outline, const Thing *thing)
{
    GPtrArray *labels = g_ptr_array_new_with_free_func(g_free);
    /* A count changes from run to run, and a star only says that a field is required. */
    g_autoptr(GRegex) decoration = g_regex_new("\\s*(\\(\\d+\\)|[*:])$", 0, 0, NULL);
    for (guint i = 0; thing->names != NULL && i < thing->names->len; i++) {
        const Name *name = &g_array_index(thing->names, Name, i);
        g_autofree char *label = name->source != NAME_MARKUP ? quotable(name->text) : NULL;
        /* The number on an icon is a count. */
        if (label == NULL || (thing_is(thing, KIND_ICON) && !has_letters(label)))
            continue;
        add(labels, g_regex_replace_literal(decoration, label, -1, 0, "", 0, NULL));
        add(labels, g_steal_pointer(&label));
    }
    if (thing_is(thing, KIND_ICON))
        return labels;
    if (thing_is(thing, KINDS_FIELD | KINDS_CONTAINER) &&
        !thing_is(thing, KINDS_PRESSED | KIND_CLICKABLE))
        return labels;
    g_autofree char *text = thing_text(outline, thing);
    if (labels->len == 0 && strchr(text, '\n') == NULL)
        add(labels, quotable(text));
    g_autoptr(GPtrArray) keys = item_keys(outline, thing, NULL);
    for (guint i = 0; i < keys->len; i++)
        add(labels, g_strdup(keys->pdata[i]));
    return labels;
}

static GPtrArray *names_alone(const Outline *outline, const Thing *thing)
{
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) labels = labels_of(outline, thing);
    const char *noun = thing_noun(thing);
    for (guint i = 0; i < labels->len; i++) {
        g_autofree char *quoted = say_quoted(labels->pdata[i]);
        if (thing_is(thing, KINDS_VALUED))
            add(names, say_label(labels->pdata[i]));
        add(names, g_strdup(quoted));
        if (*noun != '\0')
            add(names, g_strdup_printf("the %s %s", quoted, noun));
    }
    return names;
}

static void add_by_key(GPtrArray *names, const Thing *item, const char *key, const Thing *thing,
                       const GPtrArray *alone)
{
    g_autofree char *by_kind = g_strconcat("the ", thing_noun(thing), NULL);
    g_autofree char *place = item_name(item, key), *quoted = say_quoted(key);
    for (guint j = 0; j < MIN(alone->len, 2); j++)
        add(names, g_strdup_printf("%s in %s", (char *)alone->pdata[j], place));
    if (*thing_noun(thing) != '\0')
        add(names, g_strdup_printf("%s in %s", by_kind, place));
    add(names, g_strdup_printf("%s next to %s", alone->len > 0 ? (char *)alone->pdata[0] : by_kind,
                               quoted));
}

static void add_in_item(GPtrArray *names, const Outline *outline, const Thing *thing,
                        const GPtrArray *alone)
{
    const Thing *item = outline_item_around(outline, view_parent(outline->view, thing->from));
    if (item == NULL)
        return;
    g_autoptr(GPtrArray) keys = item_keys(outline, item, thing);
    for (guint i = 0; i < keys->len; i++)
        add_by_key(names, item, keys->pdata[i], thing, alone);
}

GPtrArray *names_by_key(Wording *page, const Thing *thing, const char *key)
{
    const Outline *outline = wording_outline(page);
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) alone = names_alone(outline, thing);
    for (guint i = 0; i < alone->len; i++)
        if (strcasestr(alone->pdata[i], key) != NULL)
            add(names, g_strdup(alone->pdata[i]));
    for (const Thing *item = outline_item_around(outline, view_parent(outline->view, thing->from));
         item != NULL;
         item = outline_item_around(outline, view_parent(outline->view, item->from))) {
        g_autofree char *text = thing_text(outline, item);
        if (strcasestr(text, key) != NULL)
            add_by_key(names, item, key, thing, alone);
    }
    return names;
}

/* A number in a table says little, and may change. */
static void add_by_column(GPtrArray *names, const Outline *outline, const Thing *thing)
{
    const Thing *cell = outline_around(outline, thing->node, KIND_CELL);
    g_autofree char *text = thing_text(outline, thing);
    if (cell == NULL || cell->column == NULL || cell->holder == NULL || has_letters(text) ||
        thing_is(thing, KINDS_PRESSED | KINDS_FIELD | KIND_ICON))
        return;
    g_autoptr(GPtrArray) keys = item_keys(outline, cell->holder, cell);
    g_autofree char *column = say_quoted(thing_name(cell->column)),
                    *row = keys->len > 0 ? item_name(cell->holder, keys->pdata[0]) : NULL;
    if (row != NULL)
        add(names, g_strdup_printf("the %s cell in %s", column, row));
}

/* For what is in no item, such as one of two links on a line of a menu. */
static void add_by_neighbour(GPtrArray *names, Outline *outline, const Thing *thing,
                             const GPtrArray *alone)
{
    const View *view = outline->view;
    int around = view_parent(view, view_unit(view, thing->node));
    if (alone->len == 0 || around <= 0 || view_runs(view, around) > MOST_NEIGHBOURS)
        return;
    g_autoptr(GPtrArray) keys = item_keys(outline, outline_block(outline, around), thing);
    for (guint i = 0; i < keys->len; i++) {
        g_autofree char *key = say_quoted(keys->pdata[i]);
        add(names, g_strdup_printf("%s next to %s", (char *)alone->pdata[0], key));
    }
}

/* "Delete" may be the only one today, and still means the one of its row. */
static gboolean belongs_to_item(const Outline *outline, const Thing *thing)
{
    g_autofree char *key = text_key(thing_name(thing), -1);
    const Thing *item = outline_item_around(outline, view_parent(outline->view, thing->from));
    if (item == NULL || outline_around(outline, thing->node, KIND_POPUP | KIND_MENU) != NULL)
        return FALSE;
    /* A form may be laid out as a table. */
    return lexicon_has("menu-verbs", key) ||
           (thing_is(item, KIND_ROW) && thing_is(thing, KIND_BUTTON | KIND_ICON) &&
            outline_sole(outline, item, KIND_TEXTBOX) == NULL);
}

const char *names_kind(const char *name)
{
    return g_regex_match_simple("^`.*`$", name, 0, 0)                    ? "selector"
           : g_regex_match_simple("^the \\d+(st|nd|rd|th) ", name, 0, 0) ? "position"
                                                                         : "";
}

GPtrArray *names_of(Wording *page, const Thing *thing, const char *selector)
{
    const Outline *outline = wording_outline(page);
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) alone = names_alone(outline, thing);
    add_by_column(names, outline, thing);
    if (belongs_to_item(outline, thing))
        add_in_item(names, outline, thing, alone);
    for (guint i = 0; i < alone->len; i++)
        add(names, g_strdup(alone->pdata[i]));
    add_in_item(names, outline, thing, alone);
    g_autofree char *said = say_thing(wording_finder(page), thing);
    if (said == NULL || *names_kind(said) != '\0')
        add_by_neighbour(names, wording_outline(page), thing, alone);
    /* "The icon" says less than an ID does. */
    gboolean is_obscure = said != NULL && alone->len == 0 && !thing_is(thing, KINDS_CONTAINER) &&
                          (*names_kind(said) != '\0' || strchr(said, '"') == NULL);
    if (!is_obscure)
        add(names, g_steal_pointer(&said));
    if (selector != NULL && *selector != '\0')
        add(names, g_strdup_printf("`%s`", selector));
    add(names, g_steal_pointer(&said));
    return names;
}
