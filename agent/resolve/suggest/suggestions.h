/* Rewordings of a refused step. Its values and its "not" stay. */
#pragma once

#include "agent/resolve/clause.h"

/* Adds whole steps to @failure, each of which has been read against this page. */
void suggest_rewordings(Finder *finder, const Sentence *sentence, const Clause *clause,
                        PbFailure *failure);
