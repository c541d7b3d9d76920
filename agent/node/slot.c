#include "agent/node/slot.h"

#include "agent/runner/runner.h"
#include "common/clock.h"
#include "proto/blob_client.h"

/* How long a transfer waits for a coordinator that has gone away. */
#define OUTAGE_MS 60000

static gboolean should_retry(Holding *holding, gint64 deadline_us, GError **error)
{
    if (!error_is(*error, QA_ERROR_UNAVAILABLE) || deadline_passed(deadline_us) ||
        holding_is_lost(holding))
        return FALSE;
    g_clear_error(error);
    g_usleep(200000);
    return TRUE;
}

static char *put_blob(gpointer data, GBytes *bytes, GError **error)
{
    Holding *holding = data;
    gint64 deadline = deadline_in_ms(OUTAGE_MS);
    char *digest = NULL;
    do
        digest =
            blob_put_bytes(link_channel(holding->link), holding->assignment->project, bytes, error);
    while (digest == NULL && should_retry(holding, deadline, error));
    return digest;
}

static gboolean get_file(gpointer data, const char *digest, const char *path, GError **error)
{
    Holding *holding = data;
    gint64 deadline = deadline_in_ms(OUTAGE_MS);
    while (!blob_get_file(link_channel(holding->link), holding->assignment->project, digest, path,
                          error))
        if (!should_retry(holding, deadline, error))
            return FALSE;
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

static gpointer run_slot(gpointer link)
{
    Runner runner = {0};
    for (Holding *holding; (holding = link_take_job(link)) != NULL; holding_release(holding)) {
        JobPort port = {
            .data = holding,
            .cancellable = holding->cancellable,
            .commands = holding->commands,
            .report = report,
            .reply = reply,
            .put_blob = put_blob,
            .get_file = get_file,
        };
        runner_run_job(&runner, holding->assignment->job, &port);
    }
    runner_clear(&runner);
    return NULL;
}

GThread *slot_start(Link *link)
{
    return g_thread_new("slot", run_slot, link);
}
