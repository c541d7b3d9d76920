/* An agent's answers to an orchestrator: /healthz while it runs, /readyz while it takes jobs. */
#pragma once

#include "agent/agent.h"

typedef struct MHD_Daemon AgentProbes;

/* Borrows @agent until it is stopped. @address is HOST:PORT. Returns: (transfer full) */
AgentProbes *agent_probes_start(Agent *agent, const char *address, GError **error);
void agent_probes_stop(AgentProbes *probes);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AgentProbes, agent_probes_stop)
