#include "agent/runner/hooks/hook.h"

#include <gio/gio.h>

#include "agent/runner/hooks/hook_runtime.h"
#include "agent/runner/hooks/packages.h"
#include "agent/runner/hooks/sandbox.h"
#include "agent/runner/state/template.h"
#include "common/clock.h"
#include "common/files.h"
#include "common/formats/dotenv.h"
#include "common/names.h"

#define DEFAULT_TIMEOUT_MS 60000
#define TEARDOWN_AFTER_CANCEL_MS 60000
#define MAX_REPORTED_OUTPUT (64 << 10)
#define STATE_FILE ".agent-qa-auth-state/storage-state.json"
#define STATE_PATH_VARIABLE "AGENT_QA_AUTH_STATE_STORAGE_STATE_PATH"
#define STATE_JSON_VARIABLE "AGENT_QA_AUTH_STATE_JSON"

typedef struct {
    RunningJob *job;
    const PbHook *hook;
    HookPhase phase;
    PbStepResult *step; /* Only for an inline hook. */
    PbHookResult *result;
    char *folder;
    const PbStep *spec; /* Of that step. */
} HookRun;

static char *fetched_path(const RunningJob *job, gsize file_index)
{
    return g_strdup_printf("%s/file-%zu", job->scratch->path, file_index);
}

static gboolean find_file(const PbJob *job, const char *name, gsize *index, GError **error)
{
    for (*index = 0; *index < job->n_files; ++*index)
        if (g_str_equal(job->files[*index]->path, name))
            return TRUE;
    return fail(error, QA_ERROR_NOT_FOUND, "the job does not have the file %s", name);
}

static gboolean fetch_files(RunningJob *job, const PbHook *hook, GError **error)
{
    for (gsize i = 0, index = 0; i < hook->n_files + (*hook->packages != '\0'); i++) {
        if (!find_file(job->spec, i < hook->n_files ? hook->files[i] : hook->packages, &index,
                       error))
            return FALSE;
        g_autofree char *path = fetched_path(job, index);
        if (!job->port->get_file(job->port->data, job->spec->files[index]->digest, path, error))
            return FALSE;
    }
    return hook->n_files > 0 ||
           fail(error, QA_ERROR_NOT_FOUND, "the hook %s has no script", hook->id);
}

PbFailure *hooks_fetch(RunningJob *job)
{
    g_autoptr(GError) error = NULL;
    if (job->spec->n_hooks > 0 && job->scratch == NULL)
        job->scratch = scratch_new_for_job(&error);
    for (gsize i = 0; error == NULL && i < job->spec->n_hooks; i++)
        fetch_files(job, job->spec->hooks[i], &error);
    return error != NULL ? failure_from_error(error) : NULL;
}

static gboolean copy_files(const HookRun *run, GError **error)
{
    for (gsize i = 0, index = 0; i < run->hook->n_files; i++) {
        if (!find_file(run->job->spec, run->hook->files[i], &index, error))
            return FALSE;
        g_autofree char *fetched = fetched_path(run->job, index);
        g_autofree char *name = g_path_get_basename(run->hook->files[i]);
        g_autoptr(GFile) from = g_file_new_for_path(fetched);
        g_autoptr(GFile) to = g_file_new_build_filename(run->folder, "workspace", name, NULL);
        if (!g_file_copy(from, to, G_FILE_COPY_NONE, NULL, NULL, NULL, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean give_auth_state(const HookRun *run, GHashTable *environment, GError **error)
{
    const PbAuthState *state = run->job->auth_state;
    if (state == NULL || state->storage_state.len == 0)
        return TRUE;
    char *seen_at = sandbox_path(run->folder, STATE_FILE);
    g_autoptr(json_t) metadata = json_pack(
        "{si ss ss ss ss ss}", "version", 1, "kind", "web", "target", run->job->spec->target->name,
        "name", state->name, "capturedAt", state->captured_at, "storageStatePath", seen_at);
    g_hash_table_insert(environment, STATE_PATH_VARIABLE, seen_at);
    g_hash_table_insert(environment, STATE_JSON_VARIABLE, json_write(metadata));
    g_autofree char *path = g_build_filename(run->folder, "workspace", STATE_FILE, NULL);
    return write_file(path, (const char *)state->storage_state.data,
                      (gssize)state->storage_state.len, error);
}

static GHashTable *new_environment(const RunningJob *job)
{
    GHashTable *environment = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    GHashTableIter variables;
    g_hash_table_iter_init(&variables, variables_values(job->variables));
    for (gpointer name, value; g_hash_table_iter_next(&variables, &name, &value);)
        g_hash_table_insert(environment, name, g_strdup(value));
    for (gsize i = 0; i < job->spec->n_secrets; i++) {
        const PbSecret *secret = job->spec->secrets[i];
        if (!secret->connection_only)
            g_hash_table_insert(environment, secret->name, g_strdup(secret->value));
    }
    return environment;
}

static gboolean give_arguments(const HookRun *run, GHashTable *environment, GError **error)
{
    for (gsize i = 0; run->spec != NULL && i < run->spec->n_hook_arguments; i++) {
        const PbPair *argument = run->spec->hook_arguments[i];
        char *value = template_expand_plain(run->job, argument->value, error);
        if (value == NULL)
            return FALSE;
        g_hash_table_insert(environment, argument->name, value);
    }
    return TRUE;
}

static gboolean give_packages(const HookRun *run, const char *workspace, GError **error)
{
    gsize index = 0;
    if (*run->hook->packages == '\0')
        return TRUE;
    g_autofree char *archive = find_file(run->job->spec, run->hook->packages, &index, error)
                                   ? fetched_path(run->job, index)
                                   : NULL;
    return archive != NULL && packages_unpack(archive, workspace, error);
}

static void take_output(const char *name, const char *value, gpointer data)
{
    HookRun *run = data;
    const PbJob *spec = run->job->spec;
    for (gsize i = 0; i < spec->n_secrets; i++)
        if (*value != '\0' && g_str_equal(spec->secrets[i]->value, value))
            return;
    if (g_str_equal(name, STATE_PATH_VARIABLE) || g_str_equal(name, STATE_JSON_VARIABLE))
        return;
    variables_set(run->job->variables, name, value, "hook", run->phase == HOOK_SUITE_SETUP);
    APPEND(run->result, variables, variable_new(name, value, "hook"));
    if (run->step != NULL)
        APPEND(run->step, variables, variable_new(name, value, "hook"));
}

/* Masked before it is cut, so that no secret is left in half. The end says the most. */
static void keep_stream(const RunningJob *job, char **field, const GString *stream)
{
    g_autofree char *valid = g_utf8_make_valid(stream->str, (gssize)stream->len);
    g_autofree char *masked = masker_apply(job->masker, valid);
    gsize excess = MAX(strlen(masked), MAX_REPORTED_OUTPUT) - MAX_REPORTED_OUTPUT;
    set_textf(field, "%s%s", excess > 0 ? "…" : "", masked + excess);
}

static gboolean judge(const Ending *ending, gint64 timeout_ms, GError **error)
{
    g_autofree char *limit = duration_format(timeout_ms);
    switch (ending->reason) {
    case ENDED_BY_CANCEL:
        return fail(error, QA_ERROR_CANCELLED, "the run was cancelled");
    case ENDED_BY_TIME:
        return fail(error, QA_ERROR_INVALID, "it reached its timeout of %s (exit code %d)", limit,
                    ending->exit_code);
    case ENDED_BY_OUTPUT:
        return fail(error, QA_ERROR_INVALID, "it printed more than the limit of 4 MiB");
    case ENDED_BY_MEMORY:
        return fail(error, QA_ERROR_INVALID, "it used more than the limit of 512 MiB of memory");
    case ENDED_BY_PROCESSES:
        return fail(error, QA_ERROR_INVALID, "it started more than the limit of 256 processes");
    default:
        return ending->exit_code == 0 ||
               fail(error, QA_ERROR_INVALID, "it exited with code %d", ending->exit_code);
    }
}

static gint64 time_allowed(const HookRun *run)
{
    RunningJob *job = run->job;
    gint64 timeout_ms = run->hook->timeout_ms > 0 ? run->hook->timeout_ms : DEFAULT_TIMEOUT_MS;
    if (run->phase != HOOK_TEARDOWN || !g_cancellable_is_cancelled(job->port->cancellable))
        return timeout_ms;
    if (job->cancelled_us == 0)
        job->cancelled_us = g_get_monotonic_time();
    return CLAMP(TEARDOWN_AFTER_CANCEL_MS - elapsed_ms(job->cancelled_us), 0, timeout_ms);
}

static gboolean run_script(HookRun *run, GError **error)
{
    RunningJob *job = run->job;
    g_autofree char *workspace = g_build_filename(run->folder, "workspace", NULL);
    g_autofree char *tmp = g_build_filename(run->folder, "tmp", NULL);
    g_autofree char *script = g_path_get_basename(run->hook->files[0]);
    g_autoptr(GHashTable) environment = new_environment(job);
    const SandboxSpec spec = {
        .interpreter = hook_runtime_find(run->hook->runtime, error),
        .folder = run->folder,
        .script = script,
        .environment = environment,
        .offline = run->hook->offline,
        .timeout_ms = time_allowed(run),
        .cancellable = run->phase != HOOK_TEARDOWN ? job->port->cancellable : job->port->teardown,
    };
    if (g_cancellable_is_cancelled(job->port->teardown))
        return fail(error, QA_ERROR_CANCELLED, "it was not run, since the job is no longer ours");
    if (spec.interpreter == NULL || !sandbox_is_usable(error) ||
        !make_folder(workspace, 0700, error) || !make_folder(tmp, 0700, error) ||
        !copy_files(run, error) || !give_packages(run, workspace, error) ||
        !give_arguments(run, environment, error) || !give_auth_state(run, environment, error))
        return FALSE;
    if (spec.offline && sandbox_in_use() == SANDBOX_NONE)
        job_notice(job, "The hook \"%s\" has no sandbox, so it has the network after all.",
                   run->hook->name);

    g_auto(Ending) ending = {0};
    g_autoptr(GBytes) exported = NULL;
    if (!sandbox_run(&spec, &ending, &exported, error))
        return FALSE;
    keep_stream(job, &run->result->standard_output, ending.output);
    keep_stream(job, &run->result->standard_error, ending.errors);
    if (!judge(&ending, spec.timeout_ms, error))
        return FALSE;
    if (exported == NULL ||
        dotenv_read(g_bytes_get_data(exported, NULL), g_bytes_get_size(exported), DOTENV_BY_PROGRAM,
                    take_output, run, error))
        return TRUE;
    g_prefix_error(error, "/tmp/agent-qa.env: ");
    return FALSE;
}

static PbFailure *explain(const HookRun *run, const GError *error)
{
    PbFailure *failure = failure_from_error(error);
    if (failure->cause == PB_CAUSE_CANCELLED)
        return failure;
    if (error_is(error, QA_ERROR_INVALID))
        failure->cause = PB_CAUSE_HOOK;
    set_textf(&failure->message, "The hook \"%s\" failed: %s.", run->hook->name, error->message);
    return failure;
}

static PbFailure *run_hook(RunningJob *job, const PbHook *hook, HookPhase phase, const PbStep *spec,
                           PbStepResult *step)
{
    static const char *const phases[] = {[HOOK_SUITE_SETUP] = "setup",
                                         [HOOK_SETUP] = "setup",
                                         [HOOK_INLINE] = "inline",
                                         [HOOK_TEARDOWN] = "teardown"};
    gint64 started_us = g_get_monotonic_time();
    g_autoptr(PbHookResult) result = pb_hook_result_new();
    set_text(&result->id, hook->id);
    set_text(&result->name, hook->name);
    set_text(&result->phase, phases[step != NULL ? HOOK_INLINE : phase]);
    job_report(job, PB_EVENT__KIND_HOOK_STARTED, result);

    g_autofree char *name = random_name("run-");
    g_autofree char *folder = g_build_filename(job->scratch->path, name, NULL);
    HookRun run = {job, hook, phase, step, result, folder, spec};
    g_autoptr(GError) error = NULL;
    PbFailure *failure = run_script(&run, &error) ? NULL : explain(&run, error);
    remove_tree(folder);
    result->outcome = outcome_of_failure(failure);
    result->duration_ms = elapsed_ms(started_us);
    set_text(&result->error, failure != NULL ? failure->message : NULL);
    job_report(job, PB_EVENT__KIND_HOOK_FINISHED, result);
    return failure;
}

static PbFailure *run_named(RunningJob *job, const char *id, HookPhase phase, const PbStep *spec,
                            PbStepResult *step)
{
    for (gsize i = 0; job->scratch != NULL && i < job->spec->n_hooks; i++)
        if (g_str_equal(job->spec->hooks[i]->id, id) && job->spec->hooks[i]->n_files > 0)
            return run_hook(job, job->spec->hooks[i], phase, spec, step);
    return failure_new(PB_CAUSE_TEST, "The job does not have the hook %s.", id);
}

PbFailure *hooks_run(RunningJob *job, char *const *ids, gsize count, HookPhase phase)
{
    for (gsize i = 0; i < count; i++) {
        g_autoptr(PbFailure) failure = run_named(job, ids[i], phase, NULL, NULL);
        if (failure != NULL && phase != HOOK_TEARDOWN)
            return g_steal_pointer(&failure);
        if (phase == HOOK_SUITE_SETUP)
            variables_reset(job->variables);
    }
    return NULL;
}

PbFailure *hook_run_inline(RunningJob *job, const char *id, const PbStep *spec, PbStepResult *step)
{
    return run_named(job, id,
                     spec->phase >= PB_PHASE_TEARDOWN      ? HOOK_TEARDOWN
                     : spec->phase == PB_PHASE_SUITE_SETUP ? HOOK_SUITE_SETUP
                                                           : HOOK_INLINE,
                     spec, step);
}
