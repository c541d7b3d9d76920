/* Saved sign-ins: Playwright storage-state files, at <dir>/<target>/<name>.json. */
#pragma once

#include "cli/workspace/workspace.h"
#include "proto/message.h"

/* Returns: (transfer full) */
char *auth_files_path(const Workspace *workspace, const char *target, const char *name);

/* Fills in the storage state and time of the named @state. QA_ERROR_NOT_FOUND if none is saved. */
gboolean auth_files_read(const Workspace *workspace, const char *target, PbAuthState *state,
                         GError **error);

/* Only their owner can read the files. */
gboolean auth_files_write(const Workspace *workspace, const char *target, const PbAuthState *state,
                          GError **error);
