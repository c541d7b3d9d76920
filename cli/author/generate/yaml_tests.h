/* The same cases as our own tests. Each returns: (transfer full) */
#pragma once

#include "cli/author/authoring.h"

char *yaml_tests_file(const Authoring *authoring, const PbModule *module);

/* Of the test that has the case at @index. */
char *yaml_tests_name(const PbModule *module, gsize index);

/* One test for each case, one for all that are chained, and one that signs in for them. NULL if
 * none is ready. */
char *yaml_tests_write(const PbModule *module, const char *target);

/* Whether the case at @index has a draft: its author wrote it and it is not ready, or it is
 * unproved. Chained cases share the draft of the first such one. */
gboolean yaml_tests_has_draft(const PbModule *module, gsize index);
/* A skipped test, with the case's problems. */
char *yaml_tests_write_draft(const PbModule *module, gsize index, const char *target);

/* How a sentence of Performed stands in that file, after its dash. */
char *yaml_tests_step(const char *sentence);
