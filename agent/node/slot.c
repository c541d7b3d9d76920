#include "agent/node/slot.h"

#include "agent/runner/job/runner.h"
#include "common/clock.h"
#include "common/log.h"
#include "proto/blob_client.h"

/* How long a transfer waits for a coordinator that has gone away. */
#define OUTAGE_MS (10 * 60 * 1000)

static gboolean should_retry(Holding *holding, gint64 deadline_us, GError **error)
{
    if (!rpc_error_is_outage(*error) || deadline_passed(deadline_us) || holding_is_lost(holding) ||
        holding_is_cut_off(holding))
        return FALSE;
    g_clear_error(error);
    g_usleep(200000);
    return TRUE;
}

static char *put_blob(gpointer data, GBytes *bytes, GError **error)
{
    Holding *holding = data;
    gint64 deadline = deadline_in_ms(OUTAGE_MS);
    PbHolder proof = holding_proof(holding);
    char *digest = NULL;
    do
        digest = blob_put_evidence(link_channel(holding->link), holding->assignment->project,
                                   &proof, bytes, error);
    while (digest == NULL && should_retry(holding, deadline, error));
    if (digest == NULL) {
        g_autofree char *text =
            g_strdup_printf("Some evidence was not kept: %s.", (*error)->message);
        holding_notice(holding, text);
    }
    return digest;
}

static char *offer_blob(gpointer data, GBytes *bytes)
{
    Holding *holding = data;
    PbHolder proof = holding_proof(holding);
    g_autoptr(GError) ignored = NULL;
    return blob_put_evidence(link_channel(holding->link), holding->assignment->project, &proof,
                             bytes, &ignored);
}

static gboolean get_file(gpointer data, const char *digest, const char *path, GError **error)
{
    Holding *holding = data;
    gint64 deadline = deadline_in_ms(OUTAGE_MS);
    PbHolder proof = holding_proof(holding);
    while (!blob_get_job_file(link_channel(holding->link), holding->assignment->project, &proof,
                              digest, path, error))
        if (!should_retry(holding, deadline, error))
            return FALSE;
    return TRUE;
}

static gboolean spend_tokens(gpointer data, gint64 tokens, gint64 *total, GError **error)
{
    Holding *holding = data;
    gint64 deadline = deadline_in_ms(OUTAGE_MS);
    PbHolder proof = holding_proof(holding);
    PbSpending spending = PB_SPENDING__INIT;
    spending.project = holding->assignment->project;
    spending.node_id = proof.node_id;
    spending.lease = proof.lease;
    spending.tokens = tokens;
    g_autoptr(PbSpending) sum = NULL;
    while ((sum = rpc_unary(link_channel(holding->link), &nodes_spend_tokens, &spending, deadline,
                            error)) == NULL)
        if (!should_retry(holding, deadline, error))
            return FALSE;
    *total = sum->tokens;
    return TRUE;
}

static void report(gpointer holding, const PbEvent *event)
{
    holding_report(holding, event);
}

static void reply(gpointer holding, const PbCommandReply *message)
{
    holding_reply(holding, message);
}

static gboolean is_watched(gpointer holding)
{
    return holding_is_watched(holding);
}

typedef struct {
    Link *link;
    RemoteHost *remotes;
} Slot;

static gpointer run_slot(gpointer data)
{
    g_autofree Slot *slot = data;
    Link *link = slot->link;
    Runner runner = {0};
    for (Holding *holding; (holding = link_take_job(link)) != NULL; holding_release(holding)) {
        JobPort port = {
            .data = holding,
            .remotes = remote_host_enter(slot->remotes, holding->assignment->lease->run_id),
            .cancellable = holding->cancellable,
            .teardown = holding->teardown,
            .is_retry = holding->assignment->lease->attempt > 1,
            .commands = holding->commands,
            .report = report,
            .reply = reply,
            .put_blob = put_blob,
            .offer_blob = offer_blob,
            .get_file = get_file,
            .is_watched = is_watched,
            .spend_tokens = spend_tokens,
        };
        const PbLease *lease = holding->assignment->lease;
        g_autofree char *job = g_strdup_printf("%u", lease->job_index);
        log_info("Job started", "run", lease->run_id, "job", job, NULL);
        runner_run_job(&runner, holding->assignment->job, &port);
        run_remotes_leave(port.remotes);
        log_info(holding_is_lost(holding) ? "Job dropped: its lease was lost" : "Job ended", "run",
                 lease->run_id, "job", job, NULL);
    }
    runner_clear(&runner);
    return NULL;
}

GThread *slot_start(Link *link, RemoteHost *remotes)
{
    return g_thread_new("slot", run_slot, g_memdup2(&(Slot){link, remotes}, sizeof(Slot)));
}
