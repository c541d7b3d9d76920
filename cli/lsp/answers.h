/* What an editor asks about a studied document of the project. Each returns: (transfer full) */
#pragma once

#include "cli/lsp/last_runs.h"

typedef json_t *Answer(const Document *document, LastRuns *runs, const json_t *params);

/* diagnostics.c */
Answer answer_diagnostics, answer_code_actions;
/* completion.c */
Answer answer_completion;
/* navigation.c */
Answer answer_hover, answer_definition;
