/* Checks on the file that the last action downloaded. */
#pragma once

#include "agent/runner/errands/running_errand.h"

Chore download_read;
