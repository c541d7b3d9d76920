/* Typing, and keys. */
#include "agent/resolve/say/pointing.h"
#include "agent/runner/live/scribe.h"

#define SETTLE_AFTER_ENTER_MS 300

static gboolean matches(const char *pattern, const PbInput *input)
{
    return g_regex_match_simple(pattern, input->text, 0, 0);
}

/* Whether all that @input does is done to the field's value or caret. */
static gboolean edits(const Thing *field, Use use, const PbInput *input)
{
    if (use < USE_TYPED || thing_is(field, KIND_FILE) ||
        (use == USE_OPENED && !thing_is(field, KIND_TEXTBOX)))
        return FALSE;
    gboolean has_lines = thing_is(field, KIND_TEXT_AREA);
    gboolean steps = has_lines || use == USE_CHOSEN || use == USE_SLID;
    return g_str_equal(input->kind, "text") ||
           matches("^(Control\\+)?(Shift\\+)?(Backspace|Delete|Home|End|ArrowLeft|ArrowRight)$|"
                   "^Control\\+(Shift\\+)?[acxyz]$",
                   input) ||
           (steps && matches("^(Shift\\+)?Arrow(Up|Down)$", input)) ||
           (has_lines && matches("^(Shift\\+)?Enter$", input));
}

static gboolean is_at_entry(const Notebook *notebook, Wording *page, guint64 field)
{
    const Draft *draft = &notebook->draft;
    return draft->kind == DRAFT_ENTRY && pointed_alike(page, field, draft->spot.ref);
}

static void begin_entry(Notebook *notebook, Wording *page, guint64 field)
{
    const Draft *draft = &notebook->draft;
    /* Typing opens a list by itself, so the press that opened it is not needed. */
    gboolean goes_on = draft->kind == DRAFT_OPENING && pointed_alike(page, field, draft->spot.ref);
    g_auto(Spot) spot = goes_on ? spot_copy(&draft->spot) : spot_new(notebook->live, page, field);
    if (!goes_on)
        notebook_turn_to(notebook, &spot);
    notebook_draft(notebook, DRAFT_ENTRY, &spot, NULL);
}

/* In a message box, Enter sends what is there in place of adding a line. */
static gboolean follow_line_break(Notebook *notebook, Wording *page, GError **error)
{
    g_autoptr(Wording) after = live_page_look(notebook->live, SETTLE_AFTER_ENTER_MS, error);
    if (after == NULL)
        return FALSE;
    g_autofree char *value = pointed_value(after, notebook->draft.spot.ref);
    if ((value != NULL && *value != '\0') || *notebook->draft.value == '\0') {
        notebook->draft.unread = g_string_new(NULL);
        live_page_drop_look(notebook->live);
        return TRUE;
    }
    notebook_turn_to(notebook, NULL);
    notebook_write(notebook, &(Spot){page}, word_key(page, (Element){0}, "Enter"));
    return TRUE;
}

static gboolean follow_edit(Notebook *notebook, Wording *page, guint64 field, const PbInput *input,
                            GError **error)
{
    if (!is_at_entry(notebook, page, field))
        begin_entry(notebook, page, field);
    gboolean is_text = g_str_equal(input->kind, "text");
    if (!live_page_deliver(notebook->live, input, error))
        return FALSE;
    if (!is_text && g_str_equal(input->text, "Enter"))
        return follow_line_break(notebook, page, error);
    notebook->draft.unread = g_string_new(is_text ? input->text : NULL);
    return TRUE;
}

static void record_key(Notebook *notebook, const Spot *focus, const char *chord)
{
    Use use = pointed_use(focus->page, focus->ref);
    gboolean follows_entry = is_at_entry(notebook, focus->page, focus->ref);
    gboolean follows_opening = notebook->draft.kind == DRAFT_OPENING;
    if (g_str_has_suffix(chord, "Tab")) {
        notebook_turn_to(notebook, focus);
        notebook_draft(notebook, DRAFT_FOCUS, focus, word_key(focus->page, (Element){0}, chord));
        return;
    }
    notebook_turn_to(notebook, focus);
    const Thing *thing = pointed_thing(focus->page, focus->ref);
    gboolean presses = g_str_equal(chord, "Space")
                           ? thing_is(thing, KINDS_TICKED | KIND_BUTTON)
                           : g_str_equal(chord, "Enter") && !thing_is(thing, KINDS_FIELD);
    if (use == USE_PRESSED && presses) {
        notebook_write(notebook, focus,
                       word_press(focus->page, spot_element(focus), PB_VERB_CLICK));
        return;
    }
    /* The step that put the focus there may have been left out. */
    gboolean names_field = thing_is(thing, KINDS_FIELD) && !follows_opening &&
                           !(follows_entry && notebook->last_entry != 0);
    PbProposal *step =
        word_key(focus->page, names_field ? spot_element(focus) : (Element){0}, chord);
    if (use <= USE_READ && g_regex_match_simple("^(Arrow.*|Page.*|Home|End|Space)$", chord, 0, 0))
        notebook_draft(notebook, DRAFT_IDLE, focus, step);
    else
        notebook_write(notebook, focus, step);
}

gboolean scribe_follow_keys(Notebook *notebook, const PbInput *input, GError **error)
{
    g_autoptr(Wording) page = notebook_current(notebook, error);
    if (page == NULL)
        return FALSE;
    guint64 field = pointed_by_focus(page);
    if (edits(pointed_thing(page, field), pointed_use(page, field), input))
        return follow_edit(notebook, page, field, input, error);
    g_auto(Spot) focus = spot_new(notebook->live, page, field);
    if (g_str_equal(input->kind, "key")) {
        record_key(notebook, &focus, input->text);
    } else if (g_utf8_strlen(input->text, -1) == 1) {
        record_key(notebook, &focus, g_str_equal(input->text, " ") ? "Space" : input->text);
    } else {
        notebook_turn_to(notebook, &focus);
        notebook_write(notebook, &focus, NULL);
    }
    return live_page_deliver(notebook->live, input, error);
}
