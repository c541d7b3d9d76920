/* Brings the auth states that a run captures back to the workspace. Agents seal them for a key
 * that only this process ever has, so the copy that the coordinator stores is of use to nobody. */
#pragma once

#include "cli/report/reporter.h"
#include "cli/workspace/workspace.h"

typedef struct CapturedStates CapturedStates;

/* Gives each job that captures the public key. Fails now if a state could not be saved later.
 * Returns: (transfer full) */
CapturedStates *captured_states_expect(const Workspace *workspace, PbSubmitRequest *request,
                                       GError **error);
void captured_states_free(CapturedStates *states);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CapturedStates, captured_states_free)

/* Saves each state with its test's verdict. Borrows both. */
Reporter *captured_states_reporter_new(CapturedStates *states, Connection *connection);
