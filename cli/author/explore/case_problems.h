/* Case.problem has a line for each thing that keeps a case from being a test. */
#pragma once

#include "cli/author/authoring.h"

void case_problem_add(PbCase *test, const char *problem);

/* Returns: (transfer full): one line, with the failure's hint and what to write instead. */
char *case_problem_describe(const char *step, const PbFailure *failure);

/* Adds those of the sentences, from the one at @first, that no page could make readable. */
void case_problems_foresee(const Authoring *authoring, PbCase *test, gsize first);
