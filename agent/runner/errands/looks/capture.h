/* Takes a picture of the whole page, or of the errand's part of it, while nothing moves. */
#pragma once

#include "agent/runner/errands/looks/picture.h"
#include "agent/runner/errands/running_errand.h"

/* Needs a fresh look. Sets @picture (transfer full), unless it returns a failure. */
PbFailure *capture_picture(RunningErrand *run, Picture **picture);
