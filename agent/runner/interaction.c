#include "agent/runner/interaction.h"

#include "agent/runner/auth_state.h"
#include "agent/runner/step.h"
#include "common/clock.h"
#include "proto/limits.h"

static PbCommand *next_command(const JobPort *port)
{
    PbCommand *command = NULL;
    for (gint64 deadline = deadline_in_ms(INTERACTION_IDLE_MS);
         command == NULL && !deadline_passed(deadline) &&
         !g_cancellable_is_cancelled(port->cancellable);)
        command = g_async_queue_timeout_pop(port->commands, 50000);
    return command;
}

static void report_nothing(G_GNUC_UNUSED gpointer data, G_GNUC_UNUSED const PbEvent *event)
{
}

static void obey(Session *session, const PbCommand *command, guint *step_index,
                 PbCommandReply *reply)
{
    g_autoptr(GError) error = NULL;
    session->test_deadline_us = deadline_in_ms(session->limits.test_ms);
    if (command->request == PB_REQUEST_RUN_STEP && command->step != NULL) {
        /* What is tried after a failure is no part of that test's record. */
        const JobPort *port = session->port;
        JobPort silent = *port;
        silent.report = report_nothing;
        session->port = session->test != NULL ? &silent : port;
        reply->step = step_run(session, command->step, (*step_index)++);
        session->port = port;
    } else if (command->request == PB_REQUEST_LOOK) {
        g_autoptr(PbScreen) screen =
            session_look(session, deadline_in_ms(session->limits.expect_ms), &error);
        g_autofree char *digest = screen != NULL ? session_save_screen(session, screen) : NULL;
        set_text(&reply->screen, digest);
    } else if (command->request == PB_REQUEST_SAVE_AUTH_STATE) {
        reply->auth_state = auth_state_capture(session, &error);
    } else {
        fail(&error, QA_ERROR_UNSUPPORTED, "this agent does not know that command");
    }
    if (error != NULL)
        set_text(&reply->error, error->message);
}

void interaction_run(Session *session, const PbFailure *failure)
{
    for (guint step_index = session->test != NULL ? session->test->n_steps : 0;;) {
        g_autoptr(PbCommand) command = next_command(session->port);
        if (command == NULL || command->request == PB_REQUEST_END)
            return;
        g_autoptr(PbCommandReply) reply = pb_command_reply_new();
        if (failure != NULL)
            set_text(&reply->error, failure->message);
        else
            obey(session, command, &step_index, reply);
        session_reply(session, reply);
    }
}
