#include "cli/commands/fleet.h"
#include "cli/commands/project.h"
#include "cli/connection.h"
#include "cli/report/terminal.h"
#include "common/files.h"
#include "proto/blob_client.h"
#include "proto/run_report.h"

static int test_index, step_index = -1, action_index = -1;
static gint64 range_start, range_end = G_MAXINT64;
static char *kind, *screenshot, *output;
static gboolean as_json;

static const GOptionEntry entries[] = {
    {"test", 0, 0, G_OPTION_ARG_INT, &test_index, "The test, counting from 0 (default: 0)", "N"},
    {"step", 0, 0, G_OPTION_ARG_INT, &step_index, "Only this step, counting from 0", "N"},
    {"sub-action", 0, 0, G_OPTION_ARG_INT, &action_index, "Only this action of the step", "N"},
    {"kind", 0, 0, G_OPTION_ARG_STRING, &kind,
     "steps (default), console, network, variables, hooks or aria", "KIND"},
    {"screenshot", 0, 0, G_OPTION_ARG_STRING, &screenshot, "Save the screenshot with this digest",
     "SHA"},
    {"out", 0, 0, G_OPTION_ARG_FILENAME, &output, "The new file for it", "PATH"},
    {"range-start", 0, 0, G_OPTION_ARG_INT64, &range_start, "Its first byte", "N"},
    {"range-end", 0, 0, G_OPTION_ARG_INT64, &range_end, "The byte after its last", "N"},
    {"json", 0, 0, G_OPTION_ARG_NONE, &as_json, "Print JSON"},
    {NULL},
};

/* The entries of one kind, both as JSON and as lines for people. */
typedef struct {
    Connection *connection;
    const PbTry *try;
    json_t *entries;
    GString *text;
} Findings;

static void G_GNUC_PRINTF(3, 4)
    add(Findings *findings, gconstpointer message, const char *format, ...)
{
    json_array_append_new(findings->entries, message_to_json(message));
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(findings->text, format, arguments);
    va_end(arguments);
    g_string_append_c(findings->text, '\n');
}

static gboolean is_wanted(gint64 index)
{
    return step_index < 0 || index == step_index;
}

static void find_steps(Findings *findings, G_GNUC_UNUSED GError **error)
{
    for (gsize i = 0; i < findings->try->n_steps; i++) {
        const PbStepResult *step = findings->try->steps[i];
        if (is_wanted(step->index) && action_index < 0)
            add(findings, step, "%u [%s] %s%s%s", step->index,
                enum_word(&pb_outcome__descriptor, step->outcome), step->text,
                *step->screenshot != '\0' ? "\n  screenshot " : "", step->screenshot);
        for (gsize j = 0, seen = 0; is_wanted(step->index) && j < step->n_clauses; j++) {
            for (gsize k = 0; k < step->clauses[j]->n_actions; k++) {
                const PbAction *action = step->clauses[j]->actions[k];
                if ((int)seen++ == action_index)
                    add(findings, action, "%s %s %s", enum_word(&pb_verb__descriptor, action->verb),
                        action->target, action->text);
            }
        }
    }
}

static void find_console(Findings *findings, G_GNUC_UNUSED GError **error)
{
    for (gsize i = 0; i < findings->try->n_logs; i++) {
        const PbLogs *logs = findings->try->logs[i];
        for (gsize j = 0; is_wanted(logs->step_index) && j < logs->n_console; j++)
            add(findings, logs->console[j], "%s: %s", logs->console[j]->level,
                logs->console[j]->text);
    }
}

static void find_network(Findings *findings, G_GNUC_UNUSED GError **error)
{
    for (gsize i = 0; i < findings->try->n_logs; i++) {
        const PbLogs *logs = findings->try->logs[i];
        for (gsize j = 0; is_wanted(logs->step_index) && j < logs->n_network; j++) {
            const PbNetworkEntry *entry = logs->network[j];
            add(findings, entry, "%3u %s %s %s", entry->status, entry->method, entry->url,
                entry->error);
        }
    }
}

static void add_variables(Findings *findings, PbVariable *const *variables, gsize count)
{
    for (gsize i = 0; i < count; i++)
        add(findings, variables[i], "%s=%s (%s)", variables[i]->name, variables[i]->value,
            variables[i]->source);
}

static void find_variables(Findings *findings, G_GNUC_UNUSED GError **error)
{
    const PbTry *try = findings->try;
    for (gsize i = 0; step_index < 0 && i < try->n_hooks; i++)
        if (g_str_equal(try->hooks[i]->phase, "setup"))
            add_variables(findings, try->hooks[i]->variables, try->hooks[i]->n_variables);
    for (gsize i = 0; i < try->n_steps; i++)
        if (is_wanted(try->steps[i]->index))
            add_variables(findings, try->steps[i]->variables, try->steps[i]->n_variables);
}

static void find_hooks(Findings *findings, G_GNUC_UNUSED GError **error)
{
    for (gsize i = 0; i < findings->try->n_hooks; i++) {
        const PbHookResult *hook = findings->try->hooks[i];
        add(findings, hook, "%s [%s] %s\n%s%s", hook->phase,
            enum_word(&pb_outcome__descriptor, hook->outcome), hook->name, hook->standard_output,
            hook->standard_error);
    }
}

static void add_screen(Findings *findings, const PbScreen *screen)
{
    add(findings, screen, "%s", screen->url);
    g_autofree int *depths = g_new0(int, screen->n_nodes);
    for (gsize i = 0; i < screen->n_nodes; i++) {
        const PbNode *node = screen->nodes[i];
        gboolean plain = g_str_equal(node->role, "generic") && *node->name == '\0';
        int depth = node->parent >= 0 && (gsize)node->parent < i ? depths[node->parent] : 0;
        depths[i] = depth + !plain;
        if (!plain)
            g_string_append_printf(findings->text, "%*s- %s \"%s\"%s%s\n", MIN(depth, 40) * 2, "",
                                   node->role, node->name, *node->value != '\0' ? ": " : "",
                                   node->value);
    }
}

static void find_screens(Findings *findings, GError **error)
{
    for (gsize i = 0; *error == NULL && i < findings->try->n_steps; i++) {
        const PbStepResult *step = findings->try->steps[i];
        g_autoptr(GBytes) packed =
            is_wanted(step->index) && *step->screen != '\0'
                ? blob_get_bytes(findings->connection->channel, findings->connection->project,
                                 step->screen, error)
                : NULL;
        g_autoptr(PbScreen) screen =
            packed != NULL ? message_unpack(&pb_screen__descriptor, g_bytes_get_data(packed, NULL),
                                            g_bytes_get_size(packed), error)
                           : NULL;
        if (screen != NULL)
            add_screen(findings, screen);
    }
}

static const struct {
    const char *name;
    void (*find)(Findings *findings, GError **error);
} kinds[] = {
    {"steps", find_steps},
    {"console", find_console},
    {"network", find_network},
    {"variables", find_variables},
    {"hooks", find_hooks},
    {"aria", find_screens},
    {"a11y", NULL},
};

static gboolean print_evidence(Connection *connection, const PbRunReport *report, GError **error)
{
    gsize chosen = 0;
    while (kind != NULL && chosen < G_N_ELEMENTS(kinds) && !g_str_equal(kinds[chosen].name, kind))
        chosen++;
    if (chosen == G_N_ELEMENTS(kinds))
        return fail(error, QA_ERROR_INVALID,
                    "--kind must be steps, console, network, variables, hooks or aria");
    if (test_index < 0 || (gsize)test_index >= report->n_tests)
        return fail(error, QA_ERROR_NOT_FOUND, "the run has %zu test(s), and --test counts from 0",
                    report->n_tests);
    const PbTry *try = test_report_last_try(report->tests[test_index]);
    gsize step_count = try != NULL ? try->n_steps : 0;
    if (step_index >= 0 && (gsize)step_index >= step_count)
        return fail(error, QA_ERROR_NOT_FOUND, "the test ran %zu step(s), and --step counts from 0",
                    step_count);

    g_autoptr(json_t) json = json_pack("{ss s[]}", "kind", kinds[chosen].name, "entries");
    g_autoptr(GString) text = g_string_new(NULL);
    if (try != NULL && kinds[chosen].find != NULL)
        kinds[chosen].find(&(Findings){connection, try, json_at(json, "entries"), text}, error);
    if (*error != NULL)
        return FALSE;
    if (as_json)
        print_json(json);
    else if (text->len > 0)
        say(STYLE_PLAIN, "%s", text->str);
    else
        say(STYLE_PLAIN, "No %s evidence was kept for that.\n", kinds[chosen].name);
    return TRUE;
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
    if (!write_file(output, (const char *)g_bytes_get_data(png, NULL) + start, end - start, error))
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
    g_autoptr(Connection) connection =
        has_one_argument(arguments, "name one run. `agent-qa runs list` shows them", error)
            ? connection_open(NULL, 0, error)
            : NULL;
    g_autoptr(PbRunReport) report =
        connection != NULL ? connection_read_run(connection, arguments[0], error) : NULL;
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
    .details =
        "It is that of the test's last try. A Screen (aria) is kept with each screenshot.\n\n"
        "  agent-qa runs evidence r_… --test 2 --kind network",
    .options = entries,
    .takes_coordinator = TRUE,
    .run = evidence,
};
