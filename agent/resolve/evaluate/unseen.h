/* What a page shows or holds that its Screen cannot give as text. */
#pragma once

#include "agent/resolve/evaluate/trial.h"

/* Returns: (nullable): why a claim that was judged without them may be wrong. */
const char *unseen_doubt(const Trial *trial, const Verdict *verdict);
