#include "cli/studio/session.h"

#include "cli/client/interaction.h"
#include "cli/interrupt.h"
#include "common/clock.h"

/* How long a command may hold up a new job before its own is cancelled. */
#define GRACE_MS 2000
#define POLL_US 10000

struct Session {
    Visitor *visitor;
    GMutex starting; /* Turn.visit changes only under both locks. */
    Turn turn;
    guint number;
};

Session *session_new(GError **error)
{
    Visitor *visitor = visitor_open(NULL, error);
    return visitor != NULL ? g_memdup2(&(Session){visitor}, sizeof(Session)) : NULL;
}

Connection *session_connection(const Session *session)
{
    return visitor_connection(session->visitor);
}

PbCommandReply *turn_ask(Turn *turn, const PbCommand *command, GError **error)
{
    PbCommand whole = *command;
    g_autoptr(PbJob) definitions = whole.definitions = g_steal_pointer(&turn->definitions);
    return interaction_ask(turn->visit->call, &whole, error);
}

gboolean turn_run_phase(Turn *turn, PbPhase phase, GError **error)
{
    const PbTest *test = turn->job->n_tests > 0 ? turn->job->tests[0] : NULL;
    for (gsize i = 0; test != NULL && i < test->n_steps; i++) {
        PbCommand command = PB_COMMAND__INIT;
        command.request = PB_REQUEST_RUN_STEP;
        command.step = test->steps[i];
        if (command.step->phase != phase)
            continue;
        g_autoptr(PbCommandReply) reply = turn_ask(turn, &command, error);
        if (reply == NULL)
            return FALSE;
        if (reply->step != NULL && reply->step->failure != NULL)
            return fail(error, QA_ERROR_INVALID, "the step on line %u failed: %s",
                        command.step->line, reply->step->failure->message);
    }
    return TRUE;
}

static void end_job(Turn *turn)
{
    g_autoptr(GError) ignored = NULL;
    if (turn->visit != NULL && !interrupt_requested())
        turn_run_phase(turn, PB_PHASE_TEARDOWN, &ignored);
    g_clear_pointer(&turn->visit, visit_end);
    g_clear_pointer(&turn->job, message_free);
    g_clear_pointer(&turn->definitions, message_free);
}

void session_free(Session *session)
{
    end_job(&session->turn);
    visitor_close(session->visitor);
    g_free(session);
}

static void seize_turn(Turn *turn)
{
    for (gint64 deadline = deadline_in_ms(GRACE_MS); !deadline_passed(deadline); g_usleep(POLL_US))
        if (g_mutex_trylock(&turn->lock))
            return;
    if (turn->visit != NULL)
        connection_cancel(turn->visit->connection, turn->visit->run_id, NULL);
    g_mutex_lock(&turn->lock);
}

guint session_start(Session *session, PbJob *job, GError **error)
{
    g_autoptr(GMutexLocker) starting = g_mutex_locker_new(&session->starting);
    seize_turn(&session->turn);
    g_autoptr(Turn) turn = &session->turn;
    end_job(turn);
    turn->job = message_copy(job);
    turn->visit = visit_begin_job(session->visitor, job, error);
    session->number++;
    return turn->visit != NULL ? session->number : 0;
}

Turn *session_take_turn(Session *session, guint number, GError **error)
{
    g_mutex_lock(&session->turn.lock);
    g_autoptr(Turn) turn = &session->turn;
    if (number == session->number && turn->visit != NULL)
        return g_steal_pointer(&turn);
    fail(error, QA_ERROR_PRECONDITION, "another window of Studio has taken the browser");
    return NULL;
}

void turn_end(Turn *turn)
{
    g_mutex_unlock(&turn->lock);
}
