/* Keeps a browser that has no sandbox of its own from the agent's files, and from other jobs'. The
 * agent's image asks for it, with AGENT_QA_CONFINE_BROWSERS. */
#pragma once

#include "agent/driver/confine/confinement.h"

/* @folder is the one place that it may write to.
 * Returns: (transfer full) (nullable): NULL if that is not asked for, or this kernel cannot. */
Confinement *browser_confinement_new(const char *folder);

/* Returns: (transfer full): what a confined browser gets of our environment. */
GStrv browser_confined_environment(const char *folder);
