/* Cases for an application that nobody has written any for, found by using it. */
#pragma once

#include "cli/author/explore/case_recorder.h"

/* Adds them to @module as they were performed, from the page that @recorder is on. It changes and
 * deletes only records that it made. */
gboolean discover_cases(CaseRecorder *recorder, PbModule *module, GError **error);
