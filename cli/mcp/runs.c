/* The tools that start runs and follow them. */
#include "cli/command.h"
#include "cli/mcp/child.h"
#include "cli/mcp/digest.h"
#include "cli/mcp/server.h"
#include "cli/report/findings.h"
#include "common/clock.h"
#include "common/names.h"
#include "coordinator/results/run_report.h"
#include "proto/blob_client.h"

#define POLL_MS 100
#define SUBMIT_TIMEOUT_MS (10 * 60 * 1000)
#define MAX_WAIT_SECONDS 600

static GMutex lock;
static Connection *shared_connection;
static GSList *running; /* Of Child. */

/* Opened on first use, so that the server starts in a folder that has no config yet. */
static Connection *connect_once(GError **error)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    if (shared_connection == NULL)
        shared_connection = connection_open(NULL, 0, error);
    return shared_connection;
}

/* Takes @child, and reaps those that have ended. */
static void keep_running(Child *child)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    for (GSList **link = &running; *link != NULL;) {
        int exit_code = 0;
        if (child_wait((*link)->data, 0, &exit_code)) {
            child_free((*link)->data);
            *link = g_slist_delete_link(*link, *link);
        } else {
            link = &(*link)->next;
        }
    }
    running = g_slist_prepend(running, child);
}

void mcp_end_runs(void)
{
    for (const GSList *link = running; link != NULL; link = link->next)
        child_interrupt(link->data);
    g_clear_slist(&running, (GDestroyNotify)child_free);
    g_clear_pointer(&shared_connection, connection_close);
}

static gboolean wait_for_end(ToolCall *call, Connection *connection, const char *run_id,
                             GError **error)
{
    gint64 seconds = MIN(tool_count(call, "waitSeconds", 0), MAX_WAIT_SECONDS);
    gint64 deadline = deadline_in_ms(seconds * 1000);
    g_autoptr(RpcCall) watch = connection_watch(connection, run_id, 0, WATCH_TO_END);
    while (!deadline_passed(deadline)) {
        g_autoptr(GError) problem = NULL;
        g_autoptr(PbEvents) batch = rpc_call_receive(watch, deadline_in_ms(POLL_MS), &problem);
        if (batch == NULL && !error_is(problem, QA_ERROR_DEADLINE))
            break;
        if (g_cancellable_set_error_if_cancelled(call->cancellable, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean say_digest(ToolCall *call, Connection *connection, const char *run_id,
                           GError **error)
{
    g_autoptr(PbRunReport) report = wait_for_end(call, connection, run_id, error)
                                        ? connection_read_run(connection, run_id, error)
                                        : NULL;
    return report != NULL && tool_say_json(call, digest_run(report));
}

gboolean tool_start_run(ToolCall *call, GError **error)
{
    g_autofree char *run_id = random_name("r_");
    Connection *connection = connect_once(error);
    g_autoptr(Child) child = connection != NULL ? child_start(call, run_id, error) : NULL;
    if (child == NULL)
        return FALSE;
    for (gint64 deadline = deadline_in_ms(SUBMIT_TIMEOUT_MS); !deadline_passed(deadline);) {
        int exit_code = 0;
        gboolean ended = child_wait(child, POLL_MS, &exit_code);
        g_autoptr(GError) absent = NULL;
        g_autoptr(PbRunReport) report = connection_read_run(connection, run_id, &absent);
        if (report != NULL) {
            keep_running(g_steal_pointer(&child));
            return say_digest(call, connection, run_id, error);
        }
        if (ended) {
            g_autofree char *output = child_output(child);
            return call->failed = tool_say(call, output);
        }
        if (g_cancellable_set_error_if_cancelled(call->cancellable, error))
            return FALSE;
    }
    return fail(error, QA_ERROR_DEADLINE, "the run was not accepted within 10 minutes");
}

gboolean tool_get_run_digest(ToolCall *call, GError **error)
{
    Connection *connection = connect_once(error);
    return connection != NULL &&
           say_digest(call, connection, json_text_at(call->arguments, "runId"), error);
}

static gboolean say_screenshot(ToolCall *call, GError **error)
{
    const EvidenceQuery query = {(int)tool_count(call, "test", 0), (int)tool_count(call, "try", -1),
                                 (int)tool_count(call, "step", 0) - 1, .first_step = 1};
    Connection *connection = connect_once(error);
    g_autoptr(PbRunReport) report =
        connection != NULL
            ? connection_read_run(connection, json_text_at(call->arguments, "runId"), error)
            : NULL;
    const PbTry *try = report != NULL ? findings_try(report, &query, error) : NULL;
    if (try == NULL)
        return FALSE;
    gsize index = query.step_index >= 0 ? (gsize)query.step_index : try->n_steps - 1;
    if (try->n_steps == 0 || *try->steps[index]->screenshot == '\0')
        return fail(error, QA_ERROR_NOT_FOUND,
                    "only a failed step keeps a screenshot, unless the run was started with "
                    "screenshotMode \"every-step\"");
    g_autoptr(GBytes) png = blob_get_bytes(connection->channel, connection->project,
                                           try->steps[index]->screenshot, error);
    if (png == NULL)
        return FALSE;
    g_autofree char *data = g_base64_encode(g_bytes_get_data(png, NULL), g_bytes_get_size(png));
    json_array_append_new(call->content, json_pack("{ss ss ss}", "type", "image", "mimeType",
                                                   "image/png", "data", data));
    return TRUE;
}

gboolean tool_get_run_evidence(ToolCall *call, GError **error)
{
    if (tool_count(call, "step", 1) == 0)
        return fail(error, QA_ERROR_INVALID, "steps count from 1");
    return g_str_equal(json_text_at(call->arguments, "kind"), "screenshot")
               ? say_screenshot(call, error)
               : tool_run_command(call, error);
}
