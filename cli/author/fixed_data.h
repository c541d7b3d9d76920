/* Finds data that a case uses up, so that its test may pass only once. */
#pragma once

#include "proto/message.h"

/* Returns: (transfer full): a warning that goes on from "Case 3 ", or NULL. */
char *fixed_data_warning(const PbModule *module, const PbCase *test);
