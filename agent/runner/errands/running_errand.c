#include "agent/runner/errands/running_errand.h"

#include "agent/runner/act/actions.h"
#include "common/files.h"

#define ATTACHED_BYTES (16 << 10)
/* A secret that begins before a cut ends within this. */
#define LONGEST_SECRET (64 << 10)

char *errand_reveal(const RunningErrand *run, const char *text, GError **error)
{
    g_autoptr(PbAction) holder = pb_action_new();
    set_text(&holder->text, text);
    return step_secrets_reveal(run->step->secrets, holder, error) ? g_strdup(holder->text) : NULL;
}

static GBytes *fetch(const JobPort *port, const PbFile *file, GError **error)
{
    g_autofree char *folder = make_temporary_folder("agent-qa-file-XXXXXX", error);
    if (folder == NULL)
        return NULL;
    g_autofree char *path = g_build_filename(folder, "content", NULL);
    g_autoptr(GMappedFile) mapped = port->get_file(port->data, file->digest, path, error)
                                        ? g_mapped_file_new(path, FALSE, error)
                                        : NULL;
    remove_temporary_folder(folder);
    if (mapped != NULL && g_mapped_file_get_length(mapped) > MAX_CONTENT_BYTES)
        fail(error, QA_ERROR_NOT_FOUND, "%s is larger than the limit of 64 MiB", file->path);
    return *error == NULL ? g_mapped_file_get_bytes(mapped) : NULL;
}

GBytes *errand_read_file(const RunningErrand *run, const char *name, GError **error)
{
    const PbJob *job = run->job->spec;
    for (gsize i = 0; i < job->n_files; i++)
        if (g_str_equal(job->files[i]->path, name))
            return fetch(run->job->port, job->files[i], error);
    fail(error, QA_ERROR_NOT_FOUND,
         "the file \"%s\" was not found. Write its path in the step, relative to the test file or "
         "the project's folder",
         name);
    return NULL;
}

GCancellable *errand_cancellable(const RunningErrand *run)
{
    return run->step->spec->phase >= PB_PHASE_TEARDOWN ? run->job->port->teardown
                                                       : run->job->port->cancellable;
}

gboolean errand_command(const RunningErrand *run, const PbAction *action, char **answer,
                        GError **error)
{
    return action_perform(run->test, run->job->masker, action, answer,
                          run->step->limits.deadline_us, error);
}

json_t *errand_inspect(const RunningErrand *run, const char *what, const char *first,
                       const char *second, GError **error)
{
    PbAction action = PB_ACTION__INIT;
    action.verb = PB_VERB_INSPECT;
    action.text = (char *)what;
    action.arguments = (char *[]){(char *)first, (char *)second};
    action.n_arguments = 2;
    g_autofree char *answer = NULL;
    return errand_command(run, &action, &answer, error) ? json_parse(answer, strlen(answer), error)
                                                        : NULL;
}

PbFailure *errand_await(RunningErrand *run, Chore *attempt)
{
    run->execution->stale = TRUE;
    for (;;) {
        PbFailure *failure = execution_look(run->execution);
        if (failure != NULL)
            return failure;
        failure = attempt(run);
        if (failure == NULL || failure->cause != PB_CAUSE_CHECK ||
            (failure = execution_wait(run->execution, run->errand->patient, 0, failure)) != NULL)
            return failure;
    }
}

char *errand_excerpt(const RunningErrand *run, const char *text, gsize most)
{
    g_autofree char *start = g_utf8_make_valid(text, (gssize)strnlen(text, most + LONGEST_SECRET));
    g_autofree char *masked = masker_apply(run->job->masker, start);
    if (strlen(masked) <= most)
        return g_steal_pointer(&masked);
    *g_utf8_prev_char(masked + most) = '\0';
    return g_strconcat(masked, "…", NULL);
}

PbAttachment *errand_attach(const RunningErrand *run, const char *kind, const char *title,
                            const char *text)
{
    PbStepResult *result = run->step->result;
    PbAttachment *attachment = NULL;
    for (gsize i = 0; i < result->n_attachments; i++)
        if (g_str_equal(result->attachments[i]->kind, kind) &&
            g_str_equal(result->attachments[i]->title, title))
            attachment = result->attachments[i];
    if (attachment == NULL)
        APPEND(result, attachments, attachment = pb_attachment_new());
    g_autofree char *excerpt = errand_excerpt(run, text, ATTACHED_BYTES);
    set_text(&attachment->kind, kind);
    set_text(&attachment->title, title);
    set_text(&attachment->text, excerpt);
    return attachment;
}

PbFailure *failure_expecting(const char *expected, const char *found)
{
    PbFailure *failure = failure_new(PB_CAUSE_CHECK, "Expected %s, but found %s.", expected, found);
    set_text(&failure->expected, expected);
    set_text(&failure->found, found);
    return failure;
}
