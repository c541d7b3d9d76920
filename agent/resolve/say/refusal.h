/* Says why a clause was not read. */
#pragma once

#include "agent/resolve/clause.h"

/* Returns: a wait, or a failure if waiting cannot help. */
Move refuse_clause(Finder *finder, const Sentence *sentence, const Clause *clause);

/* Returns: (transfer full) (nullable): why the words alone show that they need a model. */
char *refuse_by_words(Span words, gboolean is_claim);
