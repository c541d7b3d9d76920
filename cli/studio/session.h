/* Studio's one browser: an interactive job, which several threads take turns at. */
#pragma once

#include "cli/client/visit.h"

typedef struct Session Session;

Session *session_new(GError **error);
void session_free(Session *session);
Connection *session_connection(const Session *session);

/* Ends any earlier job, even in the middle of a step. Takes @job.
 * Returns: the number that later calls name it by, or 0. */
guint session_start(Session *session, PbJob *job, GError **error);

/* Held from one command to its reply, or longer. */
typedef struct {
    Visit *visit;
    PbJob *job;         /* As it was started. */
    PbJob *definitions; /* To go with the next command; may be NULL. */
    GMutex lock;
} Turn;

/* QA_ERROR_PRECONDITION if another job has been started since that one. */
Turn *session_take_turn(Session *session, guint number, GError **error);
void turn_end(Turn *turn);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Turn, turn_end)

/* Returns: (transfer full) */
PbCommandReply *turn_ask(Turn *turn, const PbCommand *command, GError **error);
/* Runs those steps of the job's test that are in @phase, until one fails. */
gboolean turn_run_phase(Turn *turn, PbPhase phase, GError **error);
