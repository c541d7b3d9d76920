/* What the dashboard and the MCP server may show of a workspace. */
#pragma once

#include "cli/workspace/workspace.h"

/* Plugins lose their options, remotes their addresses and settings, and targets and models their
 * headers and credentials. Returns: (transfer full): {name, file, config}. */
json_t *workspace_describe(const Workspace *workspace);

/* Returns: (transfer full): a copy with "***" for each password that is written out. */
Value *config_without_passwords(const Value *config);
