/* Bringing up the rows of the explorer's own records. */
#pragma once

#include "cli/author/discover/record.h"

/* Finds out how the row of the first @record is brought up, and leaves it shown. Notes no step. */
gboolean finding_learn(RecordKind *kind, Record *record);

/* Loads the list afresh, where the case's records are or would be. */
gboolean finding_go(RecordKind *kind, const Record *record);

/* Searches the list that is shown. @label is that of the field whose value @term is. */
gboolean finding_search(RecordKind *kind, const char *label, const char *term);
