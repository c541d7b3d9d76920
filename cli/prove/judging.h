#pragma once

#include "cli/prove/subject.h"

/* Fills in the subject's findings and outcome, once its trials have run. @control is its job run
 * after them with no fault. */
void subject_judge(Subject *subject, const Go *control);
