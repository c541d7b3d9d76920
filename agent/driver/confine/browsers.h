/* Keeps a browser from the agent's files, and from other jobs', where its own sandbox cannot start
 * for want of user namespaces. AGENT_QA_CONFINE_BROWSERS says so for any machine, or for none. */
#pragma once

#include "agent/driver/confine/confinement.h"

/* @folder is the one place that @program may write to.
 * Returns: (transfer full) (nullable): NULL if there is no need, or this kernel cannot. */
Confinement *browser_confinement_new(const char *program, const char *folder, gboolean headed);

/* Returns: (transfer full): what a confined browser gets of our environment. */
GStrv browser_confined_environment(const char *folder, gboolean headed);
