/* Where Studio may write. Each returns: (transfer full) */
#pragma once

#include "cli/workspace/files/test_file.h"
#include "cli/workspace/workspace.h"

/* @file made absolute. NULL unless it is inside the project, once links are followed. */
char *studio_path(const Workspace *workspace, const char *file, GError **error);

/* The test or suite that @which names by its "file" and "index". */
TestFile *studio_read(const Workspace *workspace, const json_t *which, GError **error);

/* A path from the root that is free, and that the project would take for a test or a suite. */
char *studio_choose_file(const Workspace *workspace, const char *name, gboolean is_suite,
                         GError **error);
