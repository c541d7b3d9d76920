/* A tool's command, run as a process of its own so that its output is not the server's. */
#pragma once

#include "cli/mcp/tool.h"

typedef struct Child Child;

/* Call before the fleet's token leaves our environment. */
void child_keep_environment(void);

/* Runs the tool's command with the call's arguments. @run_id may be NULL.
 * Returns: (transfer full) */
Child *child_start(const ToolCall *call, const char *run_id, GError **error);

/* Returns: FALSE if it still runs after @duration_ms. */
gboolean child_wait(Child *child, gint64 duration_ms, int *exit_code);

/* Returns: (transfer full): all that it has printed. */
char *child_output(const Child *child);

/* Asks it to stop, as Ctrl+C does. */
void child_interrupt(Child *child);

/* Interrupts it if it still runs, and gives it a moment to clean up. */
void child_free(Child *child);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Child, child_free)
