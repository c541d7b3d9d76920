/* An entry of registry.llms, as a job carries it. */
#pragma once

#include "cli/workspace/workspace.h"
#include "proto/message.h"

/* Sets @key (transfer full) (nullable). What makes the model unusable goes into Model.problem,
 * since that must not stop plain steps. Returns: (transfer full) */
PbModel *model_entry_read(const Workspace *workspace, const Value *entry, char **key);

/* Returns: (transfer full): `agentRules` and the policies, as one text. */
char *model_entry_rules(const Workspace *workspace);
