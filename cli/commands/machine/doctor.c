#include "agent/device_names.h"
#include "cli/client/connection.h"
#include "cli/commands/machine/doctor_remotes.h"
#include "cli/commands/project/project.h"
#include "cli/plan/plan.h"
#include "cli/report/terminal.h"
#include "common/clock.h"

#define COORDINATOR_TIMEOUT_MS 5000

static gboolean as_json;
static char *only_remote;

typedef enum {
    ROW_OK,
    ROW_WARN,
    ROW_FAIL,
} RowStatus;

static const char *const status_words[] = {"ok", "warn", "fail"};

/* Clears @error, which says what is wrong if it is set. */
static void add_row(json_t *rows, const char *name, const char *if_well, GError **error,
                    RowStatus if_not)
{
    g_autofree char *message = g_utf8_make_valid(*error != NULL ? (*error)->message : if_well, -1);
    json_array_append_new(rows, json_pack("{ss ss ss}", "name", name, "status",
                                          status_words[*error != NULL ? if_not : ROW_OK], "message",
                                          message));
    g_clear_error(error);
}

static Plan *check_workspace(json_t *rows)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Workspace) workspace = workspace_open_leniently(global_options.config_path, &error);
    if (workspace == NULL) {
        /* A fleet's machine has no project. */
        add_row(rows, "workspace", "", &error,
                error_is(error, QA_ERROR_NOT_FOUND) ? ROW_WARN : ROW_FAIL);
        return NULL;
    }
    Plan *plan =
        plan_build(workspace, &(PlanOptions){.mode = SELECT_ALL, .validating = TRUE}, &error);
    g_autofree char *well = g_strdup_printf("%u valid file(s) in %s",
                                            plan != NULL ? plan->file_count : 0, workspace->root);
    add_row(rows, "workspace", well, &error, ROW_FAIL);
    if (workspace->problems->notices->len > 0) {
        fail(&error, QA_ERROR_INVALID, "%u notice(s); `agent-qa validate` lists them",
             workspace->problems->notices->len);
        add_row(rows, "notices", "", &error, ROW_WARN);
    }
    return plan;
}

static void check_browser(json_t *rows, const PbBrowser *browser, RowStatus if_not,
                          GHashTable *seen)
{
    char *name = g_strconcat(browser->name, browser->headed ? " (windowed)" : "", NULL);
    if (!g_hash_table_add(seen, name))
        return;
    g_autoptr(GError) error = NULL;
    agent_check_browser(browser, &error);
    add_row(rows, name, "installed", &error, if_not);
}

static void check_device(json_t *rows, const PbJob *job, RowStatus if_not, GHashTable *seen)
{
    char *name = device_pairing(job);
    if (!g_hash_table_add(seen, name))
        return;
    g_autoptr(GError) error = NULL;
    agent_check_device(job, &error);
    add_row(rows, name,
            *job->device->remote != '\0' ? "on a remote" : "the device and Appium are here", &error,
            if_not);
}

/* What the tests need matters less here if a fleet runs them. */
static void check_machine(json_t *rows, const Plan *plan)
{
    RowStatus if_not = connection_endpoint().address != NULL ? ROW_WARN : ROW_FAIL;
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GError) error = NULL;
    gboolean has_hooks = FALSE;
    for (gsize i = 0; plan != NULL && i < plan->request->n_jobs; i++) {
        const PbJob *job = plan->request->jobs[i];
        if (job->device != NULL)
            check_device(rows, job, if_not, seen);
        else if (job->remote == NULL)
            check_browser(rows, job->browser, if_not, seen);
        for (gsize j = 0; j < job->n_hooks; j++) {
            has_hooks = TRUE;
            if (!g_hash_table_add(seen, g_strdup(job->hooks[j]->runtime)))
                continue;
            agent_check_hook_runtime(job->hooks[j]->runtime, &error);
            add_row(rows, job->hooks[j]->runtime, "installed, for hooks", &error, if_not);
        }
    }
    PbBrowser usual = PB_BROWSER__INIT;
    usual.name = "chromium";
    if (plan == NULL || plan->request->n_jobs == 0)
        check_browser(rows, &usual, if_not, seen);
    g_autofree char *found = g_strconcat("hooks can run in ", agent_check_sandbox(&error), NULL);
    add_row(rows, "sandbox", found, &error, has_hooks ? if_not : ROW_WARN);
}

static void check_coordinator(json_t *rows)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Connection) connection = connection_open(NULL, 0, &error);
    PbListRunsRequest request = PB_LIST_RUNS_REQUEST__INIT;
    request.project = (char *)connection_project();
    request.limit = 1;
    if (connection != NULL)
        message_free(rpc_unary(connection->channel, &runs_list, &request,
                               deadline_in_ms(COORDINATOR_TIMEOUT_MS), &error));
    add_row(rows, "coordinator", "answers, and lets us list runs", &error, ROW_FAIL);
}

static int doctor(char **arguments, GError **error)
{
    if (!takes_no_arguments(arguments, error))
        return EXIT_SETUP;
    /* So that each runtime's row is about the runtime. The sandbox has its own. */
    agent_allow_unsandboxed_hooks();
    g_autoptr(json_t) rows = json_array();
    g_autoptr(Plan) plan = check_workspace(rows);
    check_machine(rows, plan);
    if (!doctor_check_remotes(rows, only_remote, error))
        return EXIT_SETUP;
    if (connection_endpoint().address != NULL)
        check_coordinator(rows);

    gboolean well = TRUE;
    for (gsize i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        gboolean ok = g_str_equal(json_text_at(row, "status"), status_words[ROW_OK]);
        gboolean failed = g_str_equal(json_text_at(row, "status"), status_words[ROW_FAIL]);
        well &= !failed;
        if (as_json)
            continue;
        say(ok       ? STYLE_GREEN
            : failed ? STYLE_RED
                     : STYLE_YELLOW,
            "%s",
            ok       ? "✓"
            : failed ? "✗"
                     : "!");
        say(STYLE_PLAIN, " %-12s %s\n", json_text_at(row, "name"), json_text_at(row, "message"));
    }
    g_autoptr(json_t) report = json_pack("{si sb sO}", "format", 1, "ok", well, "rows", rows);
    if (as_json)
        print_json(report);
    return well ? EXIT_PASSED : EXIT_CHECK_FAILED;
}

const Command doctor_command = {
    .name = "doctor",
    .summary = "Check that this machine can run the workspace's tests",
    .details = "Exits 3 if a check fails.",
    .options =
        (const GOptionEntry[]){{"json", 0, 0, G_OPTION_ARG_NONE, &as_json, "Print JSON"},
                               {"remote", 0, 0, G_OPTION_ARG_STRING, &only_remote,
                                "Of the remotes and plugins, check only this remote and its plugin",
                                "NAME"},
                               {NULL}},
    .takes_coordinator = TRUE,
    .run = doctor,
};
