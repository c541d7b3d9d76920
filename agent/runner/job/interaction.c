#include "agent/runner/job/interaction.h"

#include "agent/resolve/ground/locators/selector.h"
#include "agent/runner/act/page.h"
#include "agent/runner/evidence/screenshots.h"
#include "agent/runner/job/auth_state.h"
#include "agent/runner/live/live.h"
#include "agent/runner/step/step.h"
#include "common/clock.h"

static void report_nothing(G_GNUC_UNUSED gpointer data, G_GNUC_UNUSED const PbEvent *event)
{
}

static void run_step(RunningTest *test, const PbCommand *command, guint index,
                     PbCommandReply *reply)
{
    /* What is tried after a failure is no part of that test's record. */
    const JobPort *port = test->job->port;
    JobPort silent = *port;
    silent.report = report_nothing;
    test->job->port = test->spec != NULL ? &silent : port;
    g_autoptr(GPtrArray) deeds = g_ptr_array_new();
    memory_record(test->memory, command->record ? deeds : NULL, command->step->text);
    reply->step = step_run(test, command->step, index);
    memory_record(test->memory, NULL, NULL);
    test->job->port = port;
    for (guint i = 0; i < deeds->len; i++)
        APPEND(reply, deeds, deeds->pdata[i]);
}

static void look(RunningTest *test, const PbCommand *command, PbCommandReply *reply, GError **error)
{
    g_autoptr(PbScreen) screen = test_look(test, deadline_in_ms(test->limits.expect_ms), error);
    if (screen == NULL)
        return;
    g_autofree char *digest = job_save_screen(test->job, screen);
    set_text(&reply->screen, digest);
    g_autoptr(View) view = view_new(screen);
    for (gsize i = 0; i < command->n_selectors; i++) {
        g_autoptr(GArray) found = selector_find(view, command->selectors[i]);
        APPEND(reply, counts, found->len);
    }
    reply->logs = pb_logs_new();
    Driver *driver = test->session->driver;
    driver->ops->take_logs(driver, reply->logs);
}

/* The job is the runner's own, and nothing keeps one of its phrases between steps. */
static void take_definitions(RunningTest *test, PbJob *given)
{
    PbJob *job = (PbJob *)test->job->spec;
    for (gsize i = 0; i < given->n_secrets; i++) {
        gsize at = 0;
        while (at < job->n_secrets && !g_str_equal(job->secrets[at]->name, given->secrets[i]->name))
            at++;
        if (at == job->n_secrets)
            APPEND(job, secrets, message_copy(given->secrets[i]));
        else if (!g_str_equal(job->secrets[at]->value, given->secrets[i]->value))
            set_text(&job->secrets[at]->value, given->secrets[i]->value);
        else
            continue;
        secret_add_to_masker(job->secrets[at], test->job->masker);
    }
    while (job->n_phrases > 0)
        message_free(job->phrases[--job->n_phrases]);
    for (gsize i = 0; i < given->n_phrases; i++)
        APPEND(job, phrases, message_copy(given->phrases[i]));
    memory_know_terms(test->memory, given->terms, given->n_terms);
}

static void obey(RunningTest *test, Live *live, const PbCommand *command, guint *step_index,
                 PbCommandReply *reply)
{
    g_autoptr(GError) error = NULL;
    test->deadline_us = deadline_in_ms(test->limits.test_ms);
    if (command->definitions != NULL)
        take_definitions(test, command->definitions);
    if (command->request == PB_REQUEST_RUN_STEP && command->step != NULL) {
        run_step(test, command, (*step_index)++, reply);
        live_note_step(live, reply->step);
    } else if (command->request == PB_REQUEST_USE || command->request == PB_REQUEST_POINT ||
               command->request == PB_REQUEST_PREVIEW) {
        live_obey(live, command, reply, &error);
    } else if (command->request == PB_REQUEST_LOOK) {
        look(test, command, reply, &error);
    } else if (command->request == PB_REQUEST_SAVE_AUTH_STATE) {
        reply->auth_state = auth_state_capture(test->session, &error);
    } else {
        fail(&error, QA_ERROR_UNSUPPORTED, "this agent does not know that command");
    }
    if (error != NULL)
        set_text(&reply->error, error->message);
}

void interaction_run(RunningTest *test, const PbFailure *failure)
{
    g_autoptr(Live) live = live_new(test);
    for (guint step_index = test->spec != NULL ? test->spec->n_steps : 0;;) {
        g_autoptr(PbCommand) command = job_await_command(test->job);
        if (command == NULL || command->request == PB_REQUEST_END)
            return;
        g_autoptr(PbCommandReply) reply = pb_command_reply_new();
        if (failure != NULL)
            set_text(&reply->error, failure->message);
        else
            obey(test, live, command, &step_index, reply);
        job_reply(test->job, reply);
    }
}
