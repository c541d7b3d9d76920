/* Runs a hook's script in bubblewrap: the system's programs read-only, a private /workspace and
 * /tmp, and nothing else of this machine. */
#pragma once

#include "agent/runner/hooks/supervise.h"

typedef struct {
    const char *interpreter;
    const char *folder; /* Has workspace/, with the script, and an empty tmp/. */
    const char *script; /* A base name. */
    GHashTable *environment;
    gboolean offline;
    gint64 timeout_ms;
    GCancellable *cancellable;
} SandboxSpec;

/* Whether a sandbox can start on this machine. Only the first call tries. */
gboolean sandbox_probe(GError **error);
/* If none can, scripts run as plain processes, one at a time. */
void sandbox_allow_none(void);
/* Whether scripts may run, one way or the other. */
gboolean sandbox_is_usable(GError **error);

/* Returns: (transfer full): the path at which a script sees workspace/@name of @folder. */
char *sandbox_path(const char *folder, const char *name);

/* Sets @exported (transfer full) to what the script wrote to /tmp/agent-qa.env, or NULL. */
gboolean sandbox_run(const SandboxSpec *spec, Ending *ending, GBytes **exported, GError **error);
