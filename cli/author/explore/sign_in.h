/* Finds out how the test user signs in. */
#pragma once

#include "cli/author/explore/case_recorder.h"
#include "cli/author/explore/test_user.h"

/* Signs in, from the module's page if that asks for it, and notes how in @module. */
gboolean sign_in_discover(CaseRecorder *recorder, PbModule *module, GError **error);
