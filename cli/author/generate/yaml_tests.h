/* The same cases as our own tests. Each returns: (transfer full) */
#pragma once

#include "cli/author/authoring.h"

char *yaml_tests_file(const Authoring *authoring, const PbModule *module);

/* One test for each case, and one for all that are chained. NULL if none is ready. */
char *yaml_tests_write(const PbModule *module, const char *target);

/* How a sentence of Performed stands in that file, after its dash. */
char *yaml_tests_step(const char *sentence);
