/* The page's clock, viewport, colour scheme, locale and position. */
#pragma once

#include "agent/runner/errands/running_errand.h"

Chore surroundings_emulate, surroundings_time;
