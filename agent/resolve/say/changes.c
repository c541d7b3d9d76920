/* Checks of what an action has changed. */
#include "agent/resolve/say/naming.h"
#include "agent/resolve/say/say.h"
#include "agent/resolve/text/text.h"

#define MOST_CHECKS 4
#define MOST_TRIED 16
#define MOST_OF_A_SORT 2
/* Each is looked for in the whole of the other page. */
#define MOST_COMPARED 3000

typedef struct {
    Wording *before, *after;
    GPtrArray *checks;
    GHashTable *said; /* The texts that have a check. */
    int tried;
} Search;

static gboolean offer(Search *search, const char *claim, const PbBox *box)
{
    g_autofree char *sentence = g_strconcat("Verify ", claim, NULL);
    if (search->checks->len == MOST_CHECKS || search->tried++ >= MOST_TRIED ||
        !rehearse_check(search->after, sentence, (Element){0}, NULL) ||
        rehearse_check(search->before, sentence, (Element){0}, NULL))
        return FALSE;
    proposals_add(search->checks, proposal_new(sentence, NULL, box));
    return TRUE;
}

/* @box may be NULL. */
static gboolean offer_text(Search *search, const char *start, const char *raw, const char *end,
                           const PbBox *box)
{
    g_autofree char *text = quotable(raw);
    if (text == NULL || !text_is_steady(text) || g_hash_table_contains(search->said, text))
        return FALSE;
    g_autofree char *quoted = say_quoted(text), *claim = g_strconcat(start, quoted, end, NULL);
    return offer(search, claim, box) && g_hash_table_add(search->said, g_steal_pointer(&text));
}

static gboolean shows(Wording *page, const char *text)
{
    return strstr(wording_outline(page)->view->text->str, text) != NULL;
}

/* A number in a message is often that of a new record. */
static void offer_messages(Search *search)
{
    const Outline *outline = wording_outline(search->after);
    for (guint i = 0; i < outline->things->len; i++) {
        const Thing *thing = outline->things->pdata[i];
        if (!thing_is(thing, KIND_MESSAGE))
            continue;
        g_autofree char *text =
            thing->departed ? g_strdup(thing->value) : thing_text(outline, thing);
        text[strcspn(text, "\n")] = '\0';
        if (shows(search->before, text))
            continue;
        const PbBox *box = thing->departed ? NULL : view_box(outline->view, thing->node);
        g_autofree char *part = text_without_numbers(text);
        if (part != NULL)
            offer_text(search, "the message contains ", part, "", box);
        offer_text(search, "", text, " is shown", box);
    }
}

static gboolean has_dialog(Wording *page)
{
    const Outline *outline = wording_outline(page);
    for (guint i = 0; i < outline->things->len; i++)
        if (thing_is(outline->things->pdata[i], KIND_DIALOG))
            return TRUE;
    return FALSE;
}

static gboolean is_in_row(Wording *page, const char *text)
{
    const Outline *outline = wording_outline(page);
    for (int at = 1; at < outline->view->count; at++)
        if (view_is_run(outline->view, at) &&
            strstr(view_node(outline->view, at)->name, text) != NULL &&
            thing_is(outline_item_around(outline, at), KIND_ROW))
            return TRUE;
    return FALSE;
}

/* What was typed, and now stands on the page. */
static void offer_entered(Search *search)
{
    const PbScreen *screen = wording_screen(search->before);
    for (gsize i = 0, offered = 0; i < screen->n_nodes && offered < MOST_OF_A_SORT; i++) {
        const char *value = screen->nodes[i]->value;
        if (screen->nodes[i]->editable && shows(search->after, value) &&
            !shows(search->before, value))
            offered += (is_in_row(search->after, value) &&
                        offer_text(search, "", value, " is listed", NULL)) ||
                       offer_text(search, "", value, " is shown", NULL);
    }
}

static gboolean has_heading(Wording *page, const char *text)
{
    const Outline *outline = wording_outline(page);
    for (guint i = 0; i < outline->things->len; i++) {
        const Thing *thing = outline->things->pdata[i];
        g_autofree char *own = thing_is(thing, KIND_HEADING) ? thing_text(outline, thing) : NULL;
        if (g_strcmp0(own, text) == 0)
            return TRUE;
    }
    return FALSE;
}

/* The things of @kinds that @page has and the other does not. */
static void offer_things(Search *search, Wording *page, Kinds kinds, const char *start,
                         const char *end)
{
    Wording *other = page == search->after ? search->before : search->after;
    const Outline *outline = wording_outline(page);
    guint count = MIN(outline->things->len, MOST_COMPARED);
    for (guint i = 0, tried = 0; i < count && tried < MOST_OF_A_SORT; i++) {
        const Thing *thing = outline->things->pdata[i];
        if (!thing_is(thing, kinds) || thing->furniture ||
            outline_around(outline, thing->node, KIND_POPUP | KINDS_FURNITURE) != NULL)
            continue;
        g_autoptr(GPtrArray) keys = item_keys(outline, thing, NULL);
        g_autofree char *text = thing_is(thing, KIND_HEADING) ? thing_text(outline, thing)
                                : keys->len > 0               ? g_strdup(keys->pdata[0])
                                                              : NULL;
        if (text == NULL ||
            (thing_is(thing, KIND_HEADING) ? has_heading(other, text) : shows(other, text)))
            continue;
        tried++;
        offer_text(search, start, text, end,
                   page == search->after ? view_box(outline->view, thing->node) : NULL);
    }
}

static void offer_lines(Search *search)
{
    const Outline *outline = wording_outline(search->after);
    guint count = MIN(outline->lines->len, MOST_COMPARED);
    for (guint i = 0, tried = 0; i < count && tried < MOST_OF_A_SORT; i++) {
        const Line *line = &g_array_index(outline->lines, Line, i);
        g_autofree char *text = line_text(outline, line);
        if (shows(search->before, text) || text[strspn(text, "0123456789 ")] == '\0' ||
            outline_around(outline, line->first,
                           KIND_POPUP | KINDS_FURNITURE | KINDS_FIELD | KIND_MESSAGE) != NULL)
            continue;
        tried++;
        offer_text(search, "", text, " is shown", view_box(outline->view, line->first));
    }
}

/* Up to the first part that has a number, which may be a new record's. */
static void offer_address(Search *search)
{
    g_autofree char *path = NULL;
    g_uri_split(wording_screen(search->after)->url, G_URI_FLAGS_ENCODED, NULL, NULL, NULL, NULL,
                &path, NULL, NULL, NULL);
    char *digit = path != NULL ? strpbrk(path, "0123456789") : NULL;
    while (digit != NULL && digit > path && digit[-1] != '/')
        digit--;
    if (digit != NULL)
        *digit = '\0';
    if (path != NULL)
        offer_text(search, "the URL contains ", path, "", NULL);
}

GPtrArray *word_changes(Wording *before, Wording *after)
{
    g_autoptr(GHashTable) said = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Search search = {before, after, g_ptr_array_new_with_free_func(message_free), said};
    const PbScreen *screen = wording_screen(after);
    if (screen->dialog != NULL)
        offer_text(&search, "the alert says ", screen->dialog->message, "", NULL);
    for (gsize i = 0; i < screen->n_downloads; i++)
        offer_text(&search, "", screen->downloads[i], " was downloaded", NULL);
    if (screen->dialog != NULL)
        return search.checks;
    gboolean stayed = g_str_equal(wording_screen(before)->url, screen->url);
    offer_messages(&search);
    offer_entered(&search);
    if (has_dialog(after) != has_dialog(before))
        offer(&search, has_dialog(after) ? "the dialog is open" : "the dialog is closed", NULL);
    offer_things(&search, after, KIND_HEADING, "the heading is ", "");
    if (stayed) {
        offer_things(&search, after, KINDS_ENTRY, "", " is listed");
        offer_things(&search, before, KINDS_ENTRY, "", " is not listed");
        offer_lines(&search);
    } else {
        offer_address(&search);
    }
    return search.checks;
}
