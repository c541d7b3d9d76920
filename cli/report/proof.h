/* What `agent-qa prove` found, for people and programs. */
#pragma once

#include "cli/workspace/workspace.h"
#include "proto/message.h"

void print_proof(const PbProof *proof);
gboolean proof_write_junit(const PbProof *proof, const char *path, GError **error);

/* Keeps each test's latest proof for the dashboard. */
gboolean proof_keep(const Workspace *workspace, const PbProof *proof, GError **error);
/* Returns: (transfer full): {tests}, each with its finishedMs, of the files that are still there.
 */
json_t *proof_read_kept(const Workspace *workspace);
