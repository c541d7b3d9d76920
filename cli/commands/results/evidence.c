#include "cli/commands/fleet/fleet.h"
#include "cli/commands/project/project.h"
#include "cli/commands/results/named_run.h"
#include "cli/report/findings.h"
#include "cli/report/output.h"
#include "cli/report/reporter.h"
#include "cli/report/terminal.h"
#include "proto/blob_client.h"

static EvidenceQuery query = {.try_index = -1, .step_index = -1, .action_index = -1};
static gint64 range_start, range_end = G_MAXINT64;
static char *screenshot, *output;
static gboolean as_json;

static const GOptionEntry entries[] = {
    {"test", 0, 0, G_OPTION_ARG_INT, &query.test_index, "The test, counting from 0 (default: 0)",
     "N"},
    {"try", 0, 0, G_OPTION_ARG_INT, &query.try_index,
     "The try, counting from 0 (default: the last)", "N"},
    {"step", 0, 0, G_OPTION_ARG_INT, &query.step_index, "Only this step, counting from 0", "N"},
    {"steps-from-one", 0, G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_NONE, &query.first_step},
    {"sub-action", 0, 0, G_OPTION_ARG_INT, &query.action_index, "Only this action of the step",
     "N"},
    {"kind", 0, 0, G_OPTION_ARG_STRING, &query.kind,
     "steps (default), console, network, har, variables, hooks, aria or a11y", "KIND"},
    {"screenshot", 0, 0, G_OPTION_ARG_STRING, &screenshot, "Save the screenshot with this digest",
     "SHA"},
    {"out", 0, 0, G_OPTION_ARG_FILENAME, &output, "The new file for it", "PATH"},
    {"range-start", 0, 0, G_OPTION_ARG_INT64, &range_start, "Its first byte", "N"},
    {"range-end", 0, 0, G_OPTION_ARG_INT64, &range_end, "The byte after its last", "N"},
    {"json", 0, 0, G_OPTION_ARG_NONE, &as_json, "Print JSON"},
    {NULL},
};

static gboolean print_evidence(Connection *connection, const PbRunReport *report, GError **error)
{
    const PbTry *try = findings_try(report, &query, error);
    if (try == NULL)
        return FALSE;
    gboolean as_har = g_strcmp0(query.kind, "har") == 0;
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(json_t) json = as_har ? har_download(connection, try, error)
                                    : findings_collect(connection, try, &query, text, error);
    if (json != NULL && (as_json || as_har))
        print_json(json);
    else if (json != NULL)
        say(STYLE_PLAIN, "%s", text->str);
    return json != NULL;
}

static gboolean save_screenshot(Connection *connection, GError **error)
{
    if (output == NULL || g_file_test(output, G_FILE_TEST_EXISTS))
        return fail(error, QA_ERROR_INVALID,
                    "--screenshot needs --out, with a file that does not exist yet");
    if (range_start < 0 || range_end < range_start)
        return fail(error, QA_ERROR_INVALID,
                    "the range must start at 0 or later, and not end before that");
    g_autoptr(GBytes) png =
        blob_get_bytes(connection->channel, connection->project, screenshot, error);
    if (png == NULL)
        return FALSE;
    gint64 end = MIN(range_end, (gint64)g_bytes_get_size(png)), start = MIN(range_start, end);
    if (!output_write(output, (const char *)g_bytes_get_data(png, NULL) + start, end - start,
                      error))
        return FALSE;
    g_autoptr(json_t) json = json_pack("{sI}", "bytes", (json_int_t)(end - start));
    if (as_json)
        print_json(json);
    else
        say(STYLE_PLAIN, "Saved %s\n", output);
    return TRUE;
}

static int evidence(char **arguments, GError **error)
{
    query.step_index -= query.step_index > 0 ? query.first_step : 0;
    g_autoptr(Connection) connection = NULL;
    g_autoptr(PbRunReport) report = read_named_run(arguments, &connection, error);
    if (report == NULL)
        return EXIT_FAILED;
    return (screenshot != NULL ? save_screenshot(connection, error)
                               : print_evidence(connection, report, error))
               ? EXIT_PASSED
               : EXIT_FAILED;
}

const Command runs_evidence_command = {
    .name = "runs evidence",
    .arguments = "RUN_ID",
    .summary = "Show what a test logged, requested, set and saw",
    .details = "A test that failed has a Screen (aria) for each step.\n\n"
               "  agent-qa runs evidence r_… --test 2 --kind network\n"
               "  agent-qa runs evidence r_… --test 2 --kind har > requests.har",
    .options = entries,
    .takes_coordinator = TRUE,
    .run = evidence,
};
