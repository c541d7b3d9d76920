#pragma once

#include "common/error.h"
#include "proto/message.h"

/* Returns: (transfer full): what a driver's or a template's error means for a test. */
PbFailure *failure_from_error(const GError *error);
PbOutcome outcome_of_failure(const PbFailure *failure);
