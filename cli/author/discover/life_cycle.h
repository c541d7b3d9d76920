/* The case in which a record is added, read back, found, edited and deleted. */
#pragma once

#include "cli/author/discover/record.h"

/* Adds it, or a case that says why there is none. Returns: whether records can be added, and
 * deleted again. */
gboolean life_cycle_explore(RecordKind *kind);

/* Deletes @record, which is the explorer's own, or tells the user that it is left. */
gboolean life_cycle_remove(RecordKind *kind, Record *record);
