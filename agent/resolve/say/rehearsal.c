#include "agent/resolve/say/rehearsal.h"

#include "common/template.h"

#define MOST_MOVES 50
/* Text may overhang its element by this many pixels. */
#define OVERHANG 4

struct Wording {
    PbScreen *screen;
    PbScreen settled; /* The same nodes. A rehearsal cannot wait. */
    Memory *memory, *own_memory;
    Outline *outline;
    Finder finder;
};

Wording *wording_new(PbScreen *screen, Memory *memory)
{
    Wording *page = g_rc_box_new0(Wording);
    page->screen = screen;
    page->settled = *screen;
    page->settled.pending = page->settled.expecting = "";
    page->own_memory = memory == NULL ? memory_new() : NULL;
    page->memory = memory != NULL ? memory : page->own_memory;
    return page;
}

Wording *wording_ref(Wording *page)
{
    return g_rc_box_acquire(page);
}

static void wording_clear(gpointer data)
{
    Wording *page = data;
    if (page->outline != NULL) {
        finder_clear(&page->finder);
        outline_free(page->outline);
    }
    g_clear_pointer(&page->own_memory, memory_free);
    message_free(page->screen);
}

void wording_unref(Wording *page)
{
    g_rc_box_release_full(page, wording_clear);
}

const PbScreen *wording_screen(const Wording *page)
{
    return page->screen;
}

Finder *wording_finder(Wording *page)
{
    if (page->outline == NULL) {
        page->outline = outline_new(&page->settled);
        page->finder = finder_new(page->outline, page->memory, NULL);
    }
    return &page->finder;
}

Outline *wording_outline(Wording *page)
{
    return wording_finder(page)->outline;
}

static Rehearsal begin_with(const Wording *page, const char *sentence, const GPtrArray *phrases)
{
    Rehearsal rehearsal = {memory_copy(page->memory), pb_step_result_new()};
    rehearsal.reading = reading_new(sentence, rehearsal.memory,
                                    phrases != NULL ? (PbPhrase *const *)phrases->pdata : NULL,
                                    phrases != NULL ? phrases->len : 0, rehearsal.record);
    return rehearsal;
}

Rehearsal rehearsal_begin(Wording *page, const char *sentence, Element element)
{
    Rehearsal rehearsal = begin_with(page, sentence, NULL);
    rehearsal.elements[0] = element;
    return rehearsal;
}

void rehearsal_clear(Rehearsal *rehearsal)
{
    move_clear(&rehearsal->move);
    reading_free(rehearsal->reading);
    message_free(rehearsal->record);
    memory_free(rehearsal->memory);
}

static gboolean is_css_question(const Move *move)
{
    return move->kind == MOVE_ACT && move->action->verb == PB_VERB_INSPECT &&
           g_str_equal(move->action->text, "css");
}

static char *find_known_selector(gpointer data, const PbAction *action)
{
    const Rehearsal *rehearsal = data;
    for (gsize i = 0; i < G_N_ELEMENTS(rehearsal->elements); i++)
        if (g_strcmp0(rehearsal->elements[i].selector, action->arguments[0]) == 0)
            return g_strdup_printf("%" G_GUINT64_FORMAT, rehearsal->elements[i].ref);
    return NULL;
}

static MoveKind read_on(Rehearsal *rehearsal, const Wording *page, Inspector *inspect,
                        gpointer data)
{
    Move *move = &rehearsal->move;
    for (int i = 0; i < MOST_MOVES && !reading_is_finished(rehearsal->reading); i++) {
        move_clear(move);
        *move = reading_next(rehearsal->reading, &page->settled);
        if (move->kind == MOVE_DONE)
            continue;
        if (inspect == NULL || !is_css_question(move))
            break;
        g_autofree char *answer = inspect(data, move->action);
        reading_acted(rehearsal->reading, move->action, answer);
    }
    return move->kind;
}

MoveKind rehearsal_next(Rehearsal *rehearsal, Wording *page)
{
    if (rehearsal->move.action != NULL)
        reading_acted(rehearsal->reading, rehearsal->move.action, NULL);
    return read_on(rehearsal, page, find_known_selector, rehearsal);
}

const PbBox *rehearsal_box(const Rehearsal *rehearsal)
{
    const PbStepResult *record = rehearsal->record;
    return record->n_clauses > 0 ? record->clauses[record->n_clauses - 1]->box : NULL;
}

static gboolean box_holds(const PbBox *outer, const PbBox *inner)
{
    return inner->x >= outer->x - OVERHANG && inner->y >= outer->y - OVERHANG &&
           inner->x + inner->width <= outer->x + outer->width + OVERHANG &&
           inner->y + inner->height <= outer->y + outer->height + OVERHANG;
}

gboolean boxes_nest(const PbBox *a, const PbBox *b)
{
    return a != NULL && b != NULL && (box_holds(a, b) || box_holds(b, a));
}

gboolean rehearse_check(Wording *page, const char *sentence, Element element, const PbBox *about)
{
    g_auto(Rehearsal) rehearsal = rehearsal_begin(page, sentence, element);
    return rehearsal_next(&rehearsal, page) == MOVE_DONE && rehearsal.record->n_clauses == 1 &&
           (about == NULL || boxes_nest(rehearsal_box(&rehearsal), about));
}

PbStepResult *wording_preview(Wording *page, const char *sentence, const GPtrArray *phrases,
                              Inspector *inspect, gpointer data)
{
    g_auto(Rehearsal) rehearsal = begin_with(page, sentence, phrases);
    read_on(&rehearsal, page, inspect, data);
    if (rehearsal.move.failure != NULL)
        reading_suggest(rehearsal.reading, &page->settled, rehearsal.move.failure);
    PbStepResult *result = message_copy(rehearsal.record);
    result->failure = g_steal_pointer(&rehearsal.move.failure);
    return result;
}

void wording_remember(Wording *page, const PbProposal *step)
{
    g_autoptr(PbStepResult) record = pb_step_result_new();
    g_autoptr(Reading) reading = reading_new(step->step, page->memory, NULL, 0, record);
    g_auto(Move) move = reading_next(reading, &page->settled);
}

PbProposal *proposal_new(const char *sentence, const char *kind, const PbBox *box)
{
    g_auto(Template) template = {0};
    if (template_next(&template, sentence))
        return NULL;
    g_autoptr(GRegex) secret = g_regex_new("\\[secret:(\\w+)\\]", 0, 0, NULL);
    g_autofree char *step = g_regex_replace(secret, sentence, -1, 0, "{{secret:\\1}}", 0, NULL);
    PbProposal *proposal = pb_proposal_new();
    set_text(&proposal->step, step);
    set_text(&proposal->kind, kind);
    proposal->box = message_copy(box);
    return proposal;
}

void proposals_add(GPtrArray *proposals, PbProposal *proposal)
{
    g_autoptr(PbProposal) owned = proposal;
    for (guint i = 0; owned != NULL && i < proposals->len; i++)
        if (g_str_equal(((PbProposal *)proposals->pdata[i])->step, owned->step))
            return;
    if (owned != NULL)
        g_ptr_array_add(proposals, g_steal_pointer(&owned));
}
