/* The controls that view, edit and delete one of the explorer's own records, and no other. Each
 * function starts with its row shown. One that fails may leave the list, and notes no step. */
#pragma once

#include "cli/author/discover/record.h"

/* Opens the page that only shows it. */
gboolean own_view(RecordKind *kind, Record *record);
/* Opens its form. */
gboolean own_edit(RecordKind *kind, Record *record);

/* Finds out how it is deleted, short of doing so. Notes no step. */
gboolean own_learn_to_delete(RecordKind *kind, Record *record);
gboolean own_delete(RecordKind *kind, Record *record);
/* Answers the question, if any, that pressing Delete on @before has brought up. */
gboolean own_confirm_deletion(Scout *scout, const Inventory *before);
