/* The project's own packages that a hook imports, as one archive, since agents have no checkout. */
#pragma once

#include "cli/workspace/workspace.h"

/* @files are the hook's, as absolute paths. Node and Bun get what they import from node_modules,
 * with all that it depends on. Python gets the project's own modules, and its virtual environment.
 * Returns: (transfer full): the archive's path; NULL with no @error if nothing is needed. */
char *hook_packages_pack(const Workspace *workspace, const char *id, const char *runtime,
                         const GPtrArray *files, GError **error);
