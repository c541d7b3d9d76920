#include "agent/runner/state/running_job.h"

#include "common/clock.h"
#include "proto/limits.h"

RunningJob job_begin(const PbJob *spec, const JobPort *port)
{
    Masker *masker = secrets_masker(spec);
    return (RunningJob){spec,
                        port,
                        masker,
                        sightings_new(spec, masker),
                        credentials_new(spec, masker),
                        .variables = variables_new(spec),
                        .clock = page_clock_new(spec->browser->timezone),
                        .made = g_string_chunk_new(64)};
}

void job_end(RunningJob *job)
{
    g_clear_pointer(&job->scratch, scratch_free);
    message_free(job->auth_state);
    variables_free(job->variables);
    page_clock_clear(&job->clock);
    g_free(job->unique);
    g_string_chunk_free(job->made);
    sightings_free(job->sightings);
    credentials_free(job->credentials);
    masker_free(job->masker);
}

gpointer job_masked_copy(const RunningJob *job, gconstpointer message)
{
    gpointer copy = message_copy(message);
    masker_apply_to_message(job->masker, copy);
    return copy;
}

void job_report(const RunningJob *job, PbEvent__KindCase kind, gconstpointer message)
{
    g_autoptr(PbEvent) event = pb_event_new();
    event->time_ms = wall_clock_ms();
    event->test_index = job->test_index;
    event->kind_case = kind;
    event->notice = job_masked_copy(job, message); /* Every member of the union is a message. */
    job->port->report(job->port->data, event);
}

void job_notice(const RunningJob *job, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autoptr(PbNotice) notice = pb_notice_new();
    set_text(&notice->text, text);
    job_report(job, PB_EVENT__KIND_NOTICE, notice);
}

void job_reply(const RunningJob *job, const PbCommandReply *reply)
{
    g_autoptr(PbCommandReply) masked = job_masked_copy(job, reply);
    job->port->reply(job->port->data, masked);
}

PbCommand *job_await_command(const RunningJob *job)
{
    PbCommand *command = NULL;
    for (gint64 deadline = deadline_in_ms(INTERACTION_IDLE_MS);
         command == NULL && !deadline_passed(deadline) &&
         !g_cancellable_is_cancelled(job->port->cancellable);)
        command = g_async_queue_timeout_pop(job->port->commands, 50000);
    return command;
}
