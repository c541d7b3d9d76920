/* Writes down how a clause was read, for reports and for `explain`. */
#pragma once

#include "agent/resolve/clause.h"

/* Keeps the actions already in @record. */
void record_reading(PbClause *record, Context *context, const Clause *clause);
