#pragma once

#include "cli/prove/subject.h"

/* Fills the subject's trials from what its sound run did. Those of writes come first, while the
 * application's data is still as the sound run left it. */
void subject_plan_trials(Subject *subject);
