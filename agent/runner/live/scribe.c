/* Presses and drags. */
#include "agent/runner/live/scribe.h"

#include <math.h>

#include "agent/resolve/say/pointing.h"

/* In CSS pixels. A hand moves a little during a click. */
#define SHORTEST_DRAG 8
#define SETTLE_AFTER_MS 1500

void scribe_clear(Scribe *scribe)
{
    spot_clear(&scribe->press);
    spot_clear(&scribe->last_press);
    notebook_clear(&scribe->notebook);
}

static gboolean press(Scribe *scribe, const PbInput *input, GError **error)
{
    Notebook *notebook = &scribe->notebook;
    spot_clear(&scribe->press);
    g_autoptr(Wording) page = notebook_look(notebook, 0, error);
    if (page == NULL)
        return FALSE;
    scribe->pressed_at = (Point){input->x, input->y};
    guint64 ref = live_page_find(notebook->live, page, scribe->pressed_at);
    scribe->press = spot_new(notebook->live, page, ref);
    if (input->secondary || pointed_use(page, ref) != USE_CHOSEN)
        return live_page_deliver(notebook->live, input, error);
    /* The browser would open a window that no picture shows. */
    g_auto(Spot) field = scribe->press;
    scribe->press = (Spot){0};
    notebook_turn_to(notebook, &field);
    message_free(notebook->recording->chooser);
    notebook->recording->chooser = word_chooser(page, spot_element(&field));
    if (notebook->recording->chooser == NULL)
        notebook_write(notebook, &field, NULL);
    return TRUE;
}

/* The option has come since a list was opened, or typed into. */
static gboolean is_picking(const Draft *draft, const Spot *option)
{
    if (draft->kind == DRAFT_NONE || pointed_is_shown(draft->spot.page, option->ref) ||
        pointed_use(draft->spot.page, draft->spot.ref) != USE_OPENED)
        return FALSE;
    return draft->kind == DRAFT_OPENING || draft->kind == DRAFT_ENTRY;
}

static gboolean record_choice(Notebook *notebook, const Spot *option)
{
    g_auto(Spot) list = spot_copy(&notebook->draft.spot);
    g_autoptr(GError) ignored = NULL;
    g_autoptr(Wording) chosen = notebook_look(notebook, SETTLE_AFTER_MS, &ignored);
    PbProposal *step = chosen != NULL ? word_choice(list.page, spot_element(&list), option->page,
                                                    option->ref, chosen)
                                      : NULL;
    if (step == NULL)
        return FALSE;
    notebook_drop_draft(notebook);
    notebook_write(notebook, &list, step);
    return TRUE;
}

static void record_slide(Notebook *notebook, const Spot *slider)
{
    notebook_turn_to(notebook, slider);
    notebook_draft(notebook, DRAFT_ENTRY, slider, NULL);
    notebook->draft.unread = g_string_new(NULL);
}

/* Otherwise it only selected some text. */
static gboolean has_moved_things(const Wording *before, const Wording *after)
{
    g_autofree char *was = screen_visible_text(wording_screen(before)),
                    *is = screen_visible_text(wording_screen(after));
    return !g_str_equal(was, is);
}

/* What is dragged is itself under the pointer, so the place is found on the earlier page. */
static void record_drag(Notebook *notebook, const Spot *spot, guint64 onto)
{
    notebook_turn_to(notebook, spot);
    g_autoptr(GError) ignored = NULL;
    g_autoptr(Wording) after = notebook_look(notebook, SETTLE_AFTER_MS, &ignored);
    if (after == NULL || !has_moved_things(spot->page, after))
        return;
    g_auto(Spot) place = spot_new(notebook->live, spot->page, onto);
    notebook_write(notebook, spot, word_drag(spot->page, spot_element(spot), spot_element(&place)));
}

/* Returns: whether it is a step already. */
static gboolean record_click(Notebook *notebook, const Spot *spot, PbVerb verb)
{
    Use use = pointed_use(spot->page, spot->ref);
    const Draft *draft = &notebook->draft;
    gboolean is_plain = verb == PB_VERB_CLICK;
    if (is_plain && use == USE_TYPED && draft->kind == DRAFT_ENTRY &&
        pointed_alike(spot->page, spot->ref, draft->spot.ref))
        return FALSE;
    if (is_plain && is_picking(draft, spot) && record_choice(notebook, spot))
        return FALSE;
    notebook_turn_to(notebook, spot);
    PbProposal *step = use != USE_NONE ? word_press(spot->page, spot_element(spot), verb) : NULL;
    DraftKind kind = use == USE_PRESSED             ? DRAFT_NONE
                     : !is_plain || use <= USE_READ ? DRAFT_IDLE
                     : use == USE_OPENED            ? DRAFT_OPENING
                                                    : DRAFT_FOCUS;
    if (kind == DRAFT_NONE)
        notebook_write(notebook, spot, step);
    else
        notebook_draft(notebook, kind, spot, step);
    return kind == DRAFT_NONE && step != NULL;
}

static void record_double_click(Scribe *scribe)
{
    Notebook *notebook = &scribe->notebook;
    const Spot *first = &scribe->last_press;
    Use use = pointed_use(first->page, first->ref);
    if (use != USE_PRESSED && use != USE_READ)
        return;
    PbProposal *step = word_press(first->page, spot_element(first), PB_VERB_DOUBLE_CLICK);
    if (step != NULL)
        step->replaces = scribe->last_is_step;
    if (use == USE_PRESSED)
        notebook_write(notebook, first, step);
    else
        notebook_draft(notebook, DRAFT_IDLE, first, step);
}

static gboolean release(Scribe *scribe, const PbInput *input, GError **error)
{
    Notebook *notebook = &scribe->notebook;
    if (scribe->press.page == NULL)
        return TRUE;
    g_auto(Spot) spot = scribe->press;
    scribe->press = (Spot){0};
    if (!live_page_deliver(notebook->live, input, error))
        return FALSE;
    Use use = pointed_use(spot.page, spot.ref);
    guint64 onto = pointed_by_box(spot.page, input->x, input->y);
    gboolean is_drag =
        hypot(input->x - scribe->pressed_at.x, input->y - scribe->pressed_at.y) >= SHORTEST_DRAG &&
        use != USE_TYPED && !pointed_alike(spot.page, spot.ref, onto);
    gboolean is_step = FALSE;
    if (use == USE_SLID)
        record_slide(notebook, &spot);
    else if (is_drag)
        record_drag(notebook, &spot, onto);
    else if (input->clicks == 2 && !input->secondary && scribe->last_press.page != NULL &&
             scribe->last_press.ref == spot.ref)
        record_double_click(scribe);
    else
        is_step =
            record_click(notebook, &spot, input->secondary ? PB_VERB_RIGHT_CLICK : PB_VERB_CLICK);
    spot_clear(&scribe->last_press);
    scribe->last_press = spot_copy(&spot);
    scribe->last_is_step = is_step;
    return TRUE;
}

gboolean scribe_follow_pointer(Scribe *scribe, const PbInput *input, GError **error)
{
    if (g_str_equal(input->kind, "down"))
        return press(scribe, input, error);
    if (g_str_equal(input->kind, "up"))
        return release(scribe, input, error);
    return live_page_deliver(scribe->notebook.live, input, error);
}
