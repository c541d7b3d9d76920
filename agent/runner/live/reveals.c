#include "agent/runner/live/reveals.h"

#include "agent/resolve/say/pointing.h"

/* In place of the element that the pointer was over. */
#define BY_SCROLLING G_MAXUINT64
#define MOST_HOVERS 3
/* How far above a hovered element the menu that it opens may be attached. */
#define LEVELS_TO_MENU 3

struct Reveals {
    GHashTable *causes; /* The Node.ref of what came up, to that of what was hovered over. */
    Wording *previous;
    gboolean has_settled; /* Since the last action, so what comes now is not its doing. */
    gboolean has_moved, is_scrolling;
    Point pointer;
};

Reveals *reveals_new(void)
{
    Reveals *reveals = g_new0(Reveals, 1);
    reveals->causes = g_hash_table_new(NULL, NULL);
    return reveals;
}

void reveals_free(Reveals *reveals)
{
    g_hash_table_unref(reveals->causes);
    g_clear_pointer(&reveals->previous, wording_unref);
    g_free(reveals);
}

void reveals_forget(Reveals *reveals)
{
    g_hash_table_remove_all(reveals->causes);
    reveals->has_settled = reveals->has_moved = FALSE;
}

void reveals_note_input(Reveals *reveals, const PbInput *input)
{
    gboolean scrolls = g_str_equal(input->kind, "wheel");
    if (!scrolls && !g_str_equal(input->kind, "move")) {
        reveals->has_settled = reveals->has_moved = FALSE;
        return;
    }
    reveals->has_moved = TRUE;
    reveals->is_scrolling = scrolls;
    reveals->pointer = (Point){input->x, input->y};
}

static void note_arrivals(Reveals *reveals, const LivePage *live, const PbScreen *screen)
{
    const PbScreen *previous = wording_screen(reveals->previous);
    g_autoptr(GHashTable) known = g_hash_table_new(NULL, NULL);
    for (gsize i = 0; i < previous->n_nodes; i++)
        g_hash_table_add(known, GSIZE_TO_POINTER(previous->nodes[i]->ref));
    guint64 cause = reveals->is_scrolling ? BY_SCROLLING : 0;
    for (gsize i = 0; i < screen->n_nodes; i++) {
        gpointer ref = GSIZE_TO_POINTER(screen->nodes[i]->ref);
        if (g_hash_table_contains(known, ref))
            continue;
        if (cause == 0 && (cause = live_page_find(live, reveals->previous, reveals->pointer)) == 0)
            return;
        g_hash_table_insert(reveals->causes, ref, GSIZE_TO_POINTER(cause));
    }
}

void reveals_note_look(Reveals *reveals, const LivePage *live, Wording *page)
{
    if (page == reveals->previous)
        return;
    const PbScreen *screen = wording_screen(page);
    if (reveals->has_settled && reveals->has_moved)
        note_arrivals(reveals, live, screen);
    reveals->has_settled |= *screen->pending == '\0';
    g_clear_pointer(&reveals->previous, wording_unref);
    reveals->previous = wording_ref(page);
}

static int index_of(const PbScreen *screen, guint64 ref)
{
    for (gsize i = 0; i < screen->n_nodes; i++)
        if (screen->nodes[i]->ref == ref)
            return (int)i;
    return -1;
}

/* Otherwise it only happened to arrive while the pointer was there. */
static gboolean may_have_opened(Wording *page, guint64 hovered, guint64 shown)
{
    const PbScreen *screen = wording_screen(page);
    int around = index_of(screen, hovered);
    for (int level = 0; level < LEVELS_TO_MENU && around > 1 && screen->nodes[around]->parent > 1;
         level++)
        around = screen->nodes[around]->parent;
    gboolean is_control = pointed_use(page, hovered) > USE_READ;
    for (int at = index_of(screen, shown); at > 1 && around > 1; at = screen->nodes[at]->parent)
        if (at == around || (is_control && screen->nodes[at]->floating))
            return TRUE;
    return FALSE;
}

GPtrArray *reveals_word(const Reveals *reveals, const Spot *target)
{
    GPtrArray *steps = g_ptr_array_new_with_free_func(message_free);
    Element element = spot_element(target);
    for (int i = 0; i < MOST_HOVERS; i++) {
        guint64 cause =
            GPOINTER_TO_SIZE(g_hash_table_lookup(reveals->causes, GSIZE_TO_POINTER(element.ref)));
        PbProposal *step = cause == BY_SCROLLING
                               ? word_press(target->page, element, PB_VERB_SCROLL_TO)
                           : cause != 0 && may_have_opened(target->page, cause, element.ref)
                               ? word_press(target->page, (Element){cause}, PB_VERB_HOVER)
                               : NULL;
        if (step == NULL)
            break;
        g_ptr_array_insert(steps, 0, step);
        element = (Element){cause};
    }
    return steps;
}
