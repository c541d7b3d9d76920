/* Runs a hook's script with the system's programs read-only, files of its own, and nothing else of
 * this machine. */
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

typedef enum {
    SANDBOX_NONE,
    /* A /workspace and a /tmp of its own. */
    SANDBOX_BUBBLEWRAP,
    /* Where that cannot start. The real paths, so scripts take turns at /tmp/agent-qa.env. */
    SANDBOX_LANDLOCK,
} SandboxKind;

/* Returns: the best that can start on this machine; SANDBOX_NONE with @error set. Each is tried
 * only once. */
SandboxKind sandbox_probe(GError **error);
/* If bubblewrap cannot start, scripts run as plain processes, one at a time. */
void sandbox_allow_none(void);
SandboxKind sandbox_in_use(void);
/* Whether scripts may run, one way or another. */
gboolean sandbox_is_usable(GError **error);

/* Returns: (transfer full): the path at which a script sees workspace/@name of @folder. */
char *sandbox_path(const char *folder, const char *name);

/* Sets @exported (transfer full) to what the script wrote to /tmp/agent-qa.env, or NULL. */
gboolean sandbox_run(const SandboxSpec *spec, Ending *ending, GBytes **exported, GError **error);
