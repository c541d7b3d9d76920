/* Writes down how a clause was read, for reports and for `explain`, and remembers what it named. */
#pragma once

#include "agent/resolve/clause.h"
#include "agent/resolve/evaluate/verdict.h"

/* Each keeps the actions already in @record. */
void record_unread(PbClause *record, Span words);
void record_task(PbClause *record, Finder *finder, const char *sentence, const Task *task);
void record_claim(PbClause *record, Finder *finder, const char *sentence, const Meaning *meaning,
                  const Verdict *verdict);

/* What "it" and "the invoice" will mean. */
void remember_task(Memory *memory, const Outline *outline, const Task *task);
void remember_case(Memory *memory, const Outline *outline, const Case *grounded);
