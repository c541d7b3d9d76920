/* The errands that are about how the page looks. */
#pragma once

#include "agent/runner/errands/running_errand.h"

Chore pictures_compare, pictures_keep;
