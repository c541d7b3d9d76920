/* Reads a proposed sentence on a page, with nothing done and nothing remembered. */
#pragma once

#include "agent/resolve/ground/finder.h"
#include "agent/resolve/say/wording.h"

/* Return: (transfer none): made when first asked for. */
Finder *wording_finder(Wording *page);
Outline *wording_outline(Wording *page);

typedef struct {
    Memory *memory;
    PbStepResult *record;
    Reading *reading;
    Element elements[2]; /* Whose selectors it may use. */
    Move move;           /* The latest. */
} Rehearsal;

Rehearsal rehearsal_begin(Wording *page, const char *sentence, Element element);
/* Takes the latest action as delivered, and reads on at @page. Returns: the kind of the move. */
MoveKind rehearsal_next(Rehearsal *rehearsal, Wording *page);
void rehearsal_clear(Rehearsal *rehearsal);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Rehearsal, rehearsal_clear)

/* Returns: (transfer none) (nullable): of what the clause last read touches, or has as witness. */
const PbBox *rehearsal_box(const Rehearsal *rehearsal);
/* Whether @sentence is a check that passes. Unless @about is NULL, its witness must be in that box
 * or around it. */
gboolean rehearse_check(Wording *page, const char *sentence, Element element, const PbBox *about);

/* Whether one is inside the other. Either may be NULL. */
gboolean boxes_nest(const PbBox *a, const PbBox *b);

/* @kind and @box may be NULL. Returns: (transfer full) (nullable): NULL if @sentence has text that
 * a step would take for a template. */
PbProposal *proposal_new(const char *sentence, const char *kind, const PbBox *box);
/* Takes @proposal, which may be NULL, and adds it unless its step is there. */
void proposals_add(GPtrArray *proposals, PbProposal *proposal);
