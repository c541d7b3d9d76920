#pragma once

#include "cli/workspace/workspace.h"
#include "proto/message.h"

/* Moves the password of a recorded @step to the project's secrets file, unless a secret there has
 * that value already, and has the step name that secret. */
gboolean studio_keep_secret(const Workspace *workspace, PbProposal *step, GError **error);
