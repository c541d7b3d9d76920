/* What is true of one element. */
#include "agent/resolve/outline/describe.h"
#include "agent/resolve/say/naming.h"
#include "agent/resolve/say/pointing.h"
#include "agent/resolve/say/say.h"
#include "agent/resolve/text/text.h"

#define MOST_CHECKS 8
#define MOST_LINES 3
/* How far before a value its label is looked for, in nodes. */
#define LABEL_REACH 8

typedef struct {
    Wording *page;
    Outline *outline;
    Element element;
    const Thing *thing;
    GPtrArray *checks;
} Search;

/* @about is what the witness must be in or around; anything, if it is NULL. */
static gboolean G_GNUC_PRINTF(4, 5)
    offer(const Search *search, const Thing *about, const char *kind, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *claim = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *sentence = g_strconcat("Verify ", claim, NULL);
    const PbBox *box = about != NULL ? view_box(search->outline->view, about->node) : NULL;
    if (search->checks->len == MOST_CHECKS ||
        !rehearse_check(search->page, sentence, search->element, box))
        return FALSE;
    proposals_add(search->checks, proposal_new(sentence, kind, box));
    return TRUE;
}

/* Returns: (transfer full) (nullable): the first name with which "NAME @predicate" holds. */
static char *offer_by_name(const Search *search, const Thing *thing, const char *predicate)
{
    g_autoptr(GPtrArray) names =
        names_of(search->page, thing, thing == search->thing ? search->element.selector : NULL);
    for (guint i = 0; i < names->len; i++)
        if (offer(search, thing, names_kind(names->pdata[i]), "%s %s", (char *)names->pdata[i],
                  predicate))
            return g_strdup(names->pdata[i]);
    return NULL;
}

static void offer_states(const Search *search)
{
    static const struct {
        State state;
        Kinds kinds;
        const char *if_so, *if_not;
    } states[] = {
        {STATE_CHECKED, KINDS_TICKED, "is checked", "is not checked"},
        {STATE_SELECTED, KINDS_PRESSED, "is selected"},
        {STATE_EXPANDED, KIND_OPENER, "is expanded", "is collapsed"},
        {STATE_EMPTY, KINDS_VALUED, "is empty"},
        {STATE_INVALID, KINDS_FIELD, "is invalid"},
        {STATE_REQUIRED, KINDS_FIELD, "is required"},
        {STATE_DISABLED, KINDS_FIELD | KIND_BUTTON, "is disabled", "is enabled"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(states); i++) {
        Truth truth = thing_is(search->thing, states[i].kinds)
                          ? thing_state(search->outline, search->thing, states[i].state)
                          : TRUTH_UNKNOWN;
        const char *predicate = truth == TRUTH_TRUE    ? states[i].if_so
                                : truth == TRUTH_FALSE ? states[i].if_not
                                                       : NULL;
        if (predicate != NULL)
            g_free(offer_by_name(search, search->thing, predicate));
    }
}

static void offer_value(const Search *search)
{
    g_autofree char *held = thing_value(search->outline, search->thing), *value = quotable(held);
    if (value == NULL)
        return;
    g_autofree char *quoted = say_quoted(value), *predicate = g_strconcat("is ", quoted, NULL);
    g_free(offer_by_name(search, search->thing, predicate));
}

static void offer_pair(const Search *search)
{
    Outline *outline = search->outline;
    int node = search->thing->node;
    for (int at = MAX(node - LABEL_REACH, 1); at < search->thing->to; at++) {
        const Thing *pair = view_is_run(outline->view, at) ? outline_pair(outline, at) : NULL;
        if (pair == NULL || (at < node && !thing_holds_node(outline, pair, node)))
            continue;
        g_autofree char *held = thing_value(outline, pair), *value = quotable(held),
                        *label = quotable(view_node(outline->view, at)->name);
        if (value == NULL || label == NULL || pair->doubtful || g_ascii_ispunct(*label))
            continue;
        g_autofree char *name = say_label(g_strchomp(g_strdelimit(label, ":", ' '))),
                        *quoted = say_quoted(value);
        if (offer(search, pair, NULL, "%s is %s", name, quoted))
            return;
    }
}

static void offer_in_item(const Search *search, const Thing *item, const char *quoted)
{
    const Thing *cell = outline_around(search->outline, search->thing->node, KIND_CELL);
    const char *column = cell != NULL && cell->column != NULL ? thing_name(cell->column) : "";
    g_autofree char *field = say_label(column);
    g_autoptr(GPtrArray) keys = item_keys(search->outline, item, search->thing);
    for (guint i = 0; i < keys->len; i++) {
        g_autofree char *key = say_quoted(keys->pdata[i]), *name = item_name(item, keys->pdata[i]);
        if ((*column != '\0' &&
             offer(search, cell, NULL, "the %s of %s is %s", field, key, quoted)) ||
            offer(search, item, NULL, "%s shows %s", name, quoted))
            return;
    }
}

static void offer_text(const Search *search, const char *line)
{
    g_autofree char *text = quotable(line);
    if (text == NULL)
        return;
    const Outline *outline = search->outline;
    const Thing *thing = search->thing, *item = outline_item_around(outline, thing->node);
    g_autofree char *quoted = say_quoted(text), *steady = text_without_numbers(text);
    if (outline_around(outline, thing->node, KIND_HEADING) != NULL)
        offer(search, thing, NULL, "the heading is %s", quoted);
    g_autoptr(GPtrArray) keys = item != NULL ? item_keys(outline, item, NULL) : NULL;
    gboolean is_key = keys != NULL && keys->len > 0 && g_str_equal(keys->pdata[0], text);
    if (is_key)
        offer(search, item, NULL, "%s is listed", quoted);
    else if (item != NULL)
        offer_in_item(search, item, quoted);
    /* It may be written in several places, any of which is its witness. */
    offer(search, NULL, NULL, "%s is shown", quoted);
    g_autofree char *part = steady != NULL ? say_quoted(steady) : NULL;
    if (part != NULL)
        offer(search, NULL, NULL, "the page shows %s", part);
}

static void offer_count(const Search *search)
{
    const Thing *collection =
        outline_around(search->outline, search->thing->node, KINDS_COLLECTION);
    guint count = collection != NULL ? thing_part_count(collection) : 0;
    if (count == 0 || collection->furniture)
        return;
    g_autofree char *predicate =
        g_strdup_printf("has %u %s%s", count, thing_is(collection, KIND_TABLE) ? "row" : "item",
                        count == 1 ? "" : "s");
    g_free(offer_by_name(search, collection, predicate));
}

static void offer_page(const Search *search)
{
    g_autofree char *title = quotable(search->outline->view->screen->title),
                    *quoted = title != NULL ? say_quoted(title) : NULL;
    if (quoted != NULL)
        offer(search, NULL, NULL, "the page title is %s", quoted);
    offer(search, NULL, NULL, "no error message is shown");
}

GPtrArray *word_checks(Wording *page, Element element)
{
    const Search search = {page, wording_outline(page), element, pointed_thing(page, element.ref),
                           g_ptr_array_new_with_free_func(message_free)};
    if (search.thing == NULL)
        return search.checks;
    if (thing_is(search.thing, KINDS_VALUED))
        offer_value(&search);
    offer_states(&search);
    gboolean is_space = pointed_use(page, element.ref) == USE_NONE;
    if (!thing_is(search.thing, KINDS_FIELD) && !is_space) {
        offer_pair(&search);
        g_autofree char *text = thing_text(search.outline, search.thing);
        g_auto(GStrv) lines = g_strsplit(text, "\n", MOST_LINES + 1);
        for (int i = 0; i < MOST_LINES && lines[i] != NULL; i++)
            offer_text(&search, lines[i]);
    }
    if (!is_space &&
        (thing_is(search.thing, KINDS_FIELD | KIND_ICON | KIND_IMAGE) || search.checks->len == 0))
        g_free(offer_by_name(&search, search.thing, "is shown"));
    offer_count(&search);
    if (is_space)
        offer_page(&search);
    return search.checks;
}
