/* The input-processor: requirements in, test cases out. */
#pragma once

#include "cli/author/authoring.h"

/* Gives @module the cases of @document and of its own instructions. */
gboolean processor_run(const Authoring *authoring, PbModule *module, const char *document,
                       GError **error);

/* Returns: (transfer full): what its author should be asked about cases that are too vague. */
GStrv processor_questions(const PbModule *module);

/* Returns: (transfer full): the parsed plan, which processor_run() reads back. */
char *processor_write(const PbModule *module);

/* Adds the cases that the model gives, if there is one. */
void processor_ask(const Authoring *authoring, PbModule *module, const char *agent,
                   const char *prompt, const char *question);
