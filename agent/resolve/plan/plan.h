/* Turns a grounded instruction into actions, and confirms their effect where they have one. */
#pragma once

#include "agent/resolve/plan/intent.h"

/* Returns: (transfer full) */
Intent *plan(Finder *finder, const Task *task);
