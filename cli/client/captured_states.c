#include "cli/client/captured_states.h"

#include <unistd.h>

#include "cli/workspace/files/auth_files.h"
#include "common/files.h"
#include "common/secrets/envelope.h"
#include "proto/blob_client.h"

struct CapturedStates {
    const Workspace *workspace;
    const PbSubmitRequest *request;
    EnvelopeKeys keys;
    GError *error; /* The first. */
};

typedef struct {
    Reporter reporter;
    CapturedStates *states;
    Connection *connection;
} Saver;

static gboolean check_writable(const Workspace *workspace, const PbJob *job, GError **error)
{
    g_autofree char *path = auth_files_path(workspace, job->target->name, job->auth_state->name);
    g_autofree char *folder = g_path_get_dirname(path);
    return make_folder(folder, 0700, error) &&
           (access(folder, W_OK) == 0 || fail_with_errno(error, "save auth states in", folder));
}

CapturedStates *captured_states_expect(const Workspace *workspace, PbSubmitRequest *request,
                                       GError **error)
{
    g_autoptr(CapturedStates) states = g_new0(CapturedStates, 1);
    states->workspace = workspace;
    states->request = request;
    envelope_make_keys(&states->keys);
    for (gsize i = 0; i < request->n_jobs; i++) {
        PbAuthState *state = request->jobs[i]->auth_state;
        if (state == NULL || !state->capture)
            continue;
        if (!check_writable(workspace, request->jobs[i], error))
            return NULL;
        state->public_key = (ProtobufCBinaryData){
            ENVELOPE_KEY_SIZE, g_memdup2(states->keys.public_key, ENVELOPE_KEY_SIZE)};
    }
    return g_steal_pointer(&states);
}

void captured_states_free(CapturedStates *states)
{
    g_clear_error(&states->error);
    g_free(states);
}

/* The file's name comes from our own job, whatever the agent says. */
static gboolean save(const Saver *saver, const PbJob *job, const char *digest, GError **error)
{
    const Connection *connection = saver->connection;
    g_autoptr(GBytes) sealed =
        blob_get_bytes(connection->channel, connection->project, digest, error);
    g_autoptr(GBytes) packed =
        sealed != NULL ? envelope_open(sealed, &saver->states->keys, error) : NULL;
    g_autoptr(PbAuthState) state =
        packed != NULL ? message_unpack(&pb_auth_state__descriptor, g_bytes_get_data(packed, NULL),
                                        g_bytes_get_size(packed), error)
                       : NULL;
    if (state == NULL)
        return FALSE;
    set_text(&state->name, job->auth_state->name);
    return auth_files_write(saver->states->workspace, job->target->name, state, error);
}

static void save_on_verdict(Reporter *reporter, G_GNUC_UNUSED const RunView *view,
                            const PbEvent *event)
{
    const Saver *saver = (Saver *)reporter;
    CapturedStates *states = saver->states;
    if (event->kind_case != PB_EVENT__KIND_VERDICT || *event->verdict->sealed_auth_state == '\0' ||
        event->job_index >= states->request->n_jobs)
        return;
    const PbJob *job = states->request->jobs[event->job_index];
    g_autoptr(GError) error = NULL;
    if (job->auth_state != NULL && !save(saver, job, event->verdict->sealed_auth_state, &error) &&
        states->error == NULL)
        g_propagate_prefixed_error(&states->error, g_steal_pointer(&error),
                                   "the auth state \"%s\" was not saved: ", job->auth_state->name);
}

static gboolean tell_of_failure(Reporter *reporter, G_GNUC_UNUSED const RunView *view,
                                GError **error)
{
    CapturedStates *states = ((Saver *)reporter)->states;
    if (states->error == NULL)
        return TRUE;
    g_propagate_error(error, g_steal_pointer(&states->error));
    return FALSE;
}

Reporter *captured_states_reporter_new(CapturedStates *states, Connection *connection)
{
    static const ReporterOps ops = {.event = save_on_verdict, .finish = tell_of_failure};
    return g_memdup2(&(Saver){{&ops}, states, connection}, sizeof(Saver));
}
