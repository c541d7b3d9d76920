/* Alerts, toasts and the errors of fields, each with its tone. */
#include "agent/resolve/outline/facts.h"
#include "agent/resolve/outline/passes.h"
#include "agent/resolve/text/lexicon.h"
#include "agent/resolve/text/text.h"

#define LONGEST_MESSAGE 600
#define LONGEST_FIELD_NOTE 160
#define NOT_MESSAGES \
    (KINDS_PRESSED | KINDS_FIELD | KIND_BADGE | KIND_STEPS | KIND_NAVIGATION | KIND_PROGRESS)

/* Only the first sentence tells of success. */
static guint tone_of_words(const char *text)
{
    g_auto(GStrv) sentences = g_regex_split_simple("[.!](\\s|$)|\\n", text, 0, 0);
    g_autofree char *key = text_key(text, -1),
                    *first = text_key(*sentences != NULL ? *sentences : "", -1);
    if (g_str_has_prefix(key, "warning"))
        return MARK_WARNING;
    if (lexicon_has_any("error-words", key))
        return g_regex_match_simple("(^| )(no|0|zero|without) (\\S+ )?(errors?|fail)|^(no|0) ", key,
                                    0, 0)
                   ? 0
                   : MARK_ERROR;
    return lexicon_has_any("success-words", first) && !lexicon_has_any("denials", key) &&
                   !lexicon_has_any("conditions", key) && !lexicon_has_any("hedges", first)
               ? MARK_SUCCESS
               : 0;
}

gboolean message_tells_of_success(const Outline *outline, const Thing *message)
{
    g_autofree char *text =
        message->departed ? g_strdup(message->value) : thing_text(outline, message);
    /* "New rooms added in May" is news, and no answer to anything. */
    return tone_of_words(text) == MARK_SUCCESS &&
           g_regex_match_simple("(has|have) been|success", text, G_REGEX_CASELESS, 0);
}

static guint sole_tone(guint marks)
{
    marks &= MARKS_TONE;
    return marks & MARK_ERROR     ? MARK_ERROR
           : marks & MARK_WARNING ? MARK_WARNING
           : marks & MARK_SUCCESS ? MARK_SUCCESS
                                  : marks;
}

static guint tone_of_departed(const PbNode *message)
{
    const char *class = pairs_find(message->attributes, message->n_attributes, "class");
    guint tone = sole_tone(hints_of_classes(class != NULL ? class : "").marks);
    tone = tone != 0 ? tone : tone_of_colour(message->fill);
    tone = tone != 0 ? tone : tone_of_colour(message->ink);
    return tone != 0 ? tone : tone_of_words(message->name);
}

static guint tone_of(const Outline *outline, int node)
{
    const View *view = outline->view;
    int outer = view_unit(view, node), end = MIN(view_end(view, node), node + 40);
    guint marks = 0, colour = 0;
    for (int at = node; at >= outer; at = view_parent(view, at))
        marks |= view->index[at].hints.marks;
    for (int at = node; at < end && !(marks & MARKS_TONE); at++) {
        if (view_is_control(view, at)) {
            at = view_end(view, at) - 1;
            continue;
        }
        const PbNode *element = view_node(view, at);
        marks |= view->index[at].hints.marks;
        colour = colour != 0 ? colour : tone_of_colour(element->fill);
        colour = colour != 0 ? colour : tone_of_colour(element->ink);
    }
    g_autofree char *text = view_text(view, node);
    return marks & MARKS_TONE ? sole_tone(marks) : colour != 0 ? colour : tone_of_words(text);
}

/* Returns: (nullable): the field that stands just before a note. */
static Thing *field_before(const Outline *outline, int node)
{
    const View *view = outline->view;
    int at = node;
    for (int depth = 0; at > 0 && depth < 4 && view_fields(view, at) == 0; depth++)
        at = view_parent(view, at);
    for (int field = node; field > MAX(at, node - 80); field--) {
        Thing *thing = outline->at[field];
        /* After the next field's label, a note is that field's. */
        if (view_has_role(view, field, "label") && view_fields(view, field) == 0 &&
            view_node(view, field)->controls != 0) {
            int labelled = view_find_ref(view, view_node(view, field)->controls);
            if (labelled > node)
                return outline_around(outline, labelled, KINDS_FIELD);
        }
        if (!thing_is(thing, KINDS_FIELD))
            continue;
        const PbBox *box = view_box(view, thing->from);
        return view_box(view, node)->y - (box->y + box->height) > 48 ? NULL
               : thing_is(thing->holder, KINDS_FIELD)                ? thing->holder
                                                                     : thing;
    }
    return NULL;
}

static gboolean is_red_note(const Outline *outline, int node)
{
    const View *view = outline->view;
    g_autofree char *text = NULL;
    return tone_of_colour(view_node(view, node)->ink) == MARK_ERROR &&
           view_text_length(view, node) <= LONGEST_FIELD_NOTE &&
           view_closest(view, node, "label|legend|cell|gridcell|heading") == NO_NODE &&
           text_has_words(text = view_text(view, node)) && field_before(outline, node) != NULL;
}

/* A short entry of a list that floats in a corner of the window. */
static gboolean is_toast(const View *view, int node)
{
    const PbBox *box = view_box(view, node), *window = view->screen->viewport;
    return window != NULL && view_states(view, node, KIND_ITEM) &&
           view_node(view, view_parent(view, node))->floating &&
           view_has_attribute(view, node, "data-state") && view_runs(view, node) > 0 &&
           view_text_length(view, node) <= LONGEST_FIELD_NOTE &&
           MIN(box->x, window->width - box->x - box->width) < 48;
}

static gboolean is_message(const Outline *outline, int node)
{
    const View *view = outline->view;
    if (is_toast(view, node))
        return TRUE;
    gboolean is_stated = view_states(view, node, KIND_MESSAGE);
    gboolean is_hinted = view_hints(view, node, KIND_MESSAGE);
    gboolean has_tone = view_marks(view, node, MARKS_TONE & ~MARK_INFO);
    if (view_runs(view, node) == 0 ||
        (!is_stated && !is_hinted && !has_tone && view_node(view, node)->ink == 0))
        return FALSE;
    for (int at = node; !is_stated && at < MIN(view_end(view, node), node + 6); at++)
        if (view_states(view, at, KIND_TABLE | KIND_ROW))
            return FALSE;
    if (is_stated)
        return outline_around(outline, node, KINDS_VALUED) == NULL;
    if (!is_hinted && !has_tone && !is_red_note(outline, node))
        return FALSE;
    if (view_text_length(view, node) > LONGEST_MESSAGE || view_fields(view, node) > 0 ||
        outline_around(outline, node, NOT_MESSAGES) != NULL ||
        view_closest(view, node, "label|legend") != NO_NODE || view_has_tag(view, node, "body"))
        return FALSE;
    g_autofree char *text = view_text(view, node);
    /* A tone alone also colours amounts and the cells of a table. */
    return is_hinted ||
           (outline_around(outline, node, KIND_CELL | KIND_ROW) == NULL &&
            !g_ascii_isdigit(text[strspn(text, "+-$ ")]) && text_has_words(text)) ||
           field_before(outline, node) != NULL;
}

void find_messages(Outline *outline)
{
    const View *view = outline->view;
    for (int node = 1; node < view->count; node++) {
        if (!is_message(outline, node))
            continue;
        Thing *outer = outline_around(outline, node, KIND_MESSAGE);
        guint tone = tone_of(outline, node);
        /* What holds several messages is none itself. What holds one is the same one. */
        gboolean is_own = view_states(view, node, KIND_MESSAGE) ||
                          (view_marks(view, node, MARKS_TONE) && view_has_twin(view, node));
        if (outer != NULL && (!is_own || view_runs(view, outer->node) == view_runs(view, node))) {
            outer->tone = outer->tone != 0 ? outer->tone : tone;
            continue;
        }
        if (outer != NULL)
            outer->kinds &= ~KIND_MESSAGE;
        Thing *message = outline_add(outline, node, KIND_MESSAGE);
        message->tone = tone;
        message->inferred = !view_states(view, node, KIND_MESSAGE);
        message->holder =
            view_text_length(view, node) <= LONGEST_FIELD_NOTE && message->holder == NULL
                ? field_before(outline, node)
                : message->holder;
    }
    for (gsize i = 0; i < view->screen->n_departed; i++) {
        Thing *message = outline_add_range(outline, 0, 0, 0, KIND_MESSAGE);
        message->departed = TRUE;
        message->value = view->screen->departed[i]->name;
        message->tone = tone_of_departed(view->screen->departed[i]);
    }
}
