/* flaky, and quarantine add, remove and list. */
#include "cli/workspace/files/quarantine.h"

#include "cli/commands/fleet/fleet.h"
#include "cli/commands/results/results.h"
#include "cli/plan/plan.h"
#include "cli/report/terminal.h"
#include "common/clock.h"
#include "common/files.h"

#define MAX_DAYS 365

static gboolean every_flaky;
static int days = 30;
static char *reason;

static PbListHistoriesRequest flaky_request(void)
{
    PbListHistoriesRequest request = PB_LIST_HISTORIES_REQUEST__INIT;
    request.project = (char *)connection_project();
    request.state = "flaky";
    request.limit = 1000;
    return request;
}

static void print_flaky(gconstpointer answer)
{
    const PbHistoryList *list = answer;
    for (gsize i = 0; i < list->n_histories; i++) {
        const PbHistory *history = list->histories[i];
        for (gsize j = 0; j < history->n_recent; j++) {
            PbOutcome outcome = history->recent[j];
            if (outcome == PB_OUTCOME_FLAKY)
                say(STYLE_YELLOW, "↻");
            else if (outcome == PB_OUTCOME_ERROR)
                say(STYLE_DIM, "·");
            else
                say(outcome_is_pass(outcome) ? STYLE_GREEN : STYLE_RED,
                    outcome_is_pass(outcome) ? "✓" : "✗");
        }
        say(STYLE_BOLD, "  %s", history->info->name);
        say(STYLE_DIM, "  %s, %u flaky result(s)%s\n", history->info->file, history->recoveries,
            history->info->quarantined ? ", quarantined" : "");
    }
    say(STYLE_PLAIN, list->total == 0 ? "No test is flaky.\n"
                                      : "\n`agent-qa quarantine add --flaky` keeps these from "
                                        "failing runs.\n");
}

static int list_flaky(char **arguments, GError **error)
{
    PbListHistoriesRequest request = flaky_request();
    return takes_no_arguments(arguments, error)
               ? fleet_ask(connection_open(NULL, 0, error), &runs_list_histories, &request,
                           print_flaky, error)
               : EXIT_SETUP;
}

static gboolean add_flaky(GPtrArray *infos, GError **error)
{
    PbListHistoriesRequest request = flaky_request();
    g_autoptr(Connection) connection = connection_open(NULL, 0, error);
    g_autoptr(PbHistoryList) list =
        connection != NULL ? rpc_unary(connection->channel, &runs_list_histories, &request,
                                       deadline_in_ms(CALL_TIMEOUT_MS), error)
                           : NULL;
    for (gsize i = 0; list != NULL && i < list->n_histories; i++)
        g_ptr_array_add(infos, g_steal_pointer(&list->histories[i]->info));
    return list != NULL;
}

static gboolean is_named(const Workspace *workspace, const char *word, const char *id,
                         const char *name, const char *file)
{
    g_autofree char *given = g_canonicalize_filename(word, NULL);
    g_autofree char *path = workspace_path(workspace, file);
    g_autofree char *both = g_strconcat(file, "::", name, NULL);
    /* A run on several browsers adds each one's name to the test's. */
    if (g_str_has_prefix(word, both) &&
        g_regex_match_simple("^( \\[(chromium|firefox|webkit)\\])?$", word + strlen(both), 0, 0))
        return TRUE;
    return *word != '\0' &&
           (g_str_equal(word, id) || g_str_equal(word, name) || g_str_equal(word, file) ||
            (*file != '\0' && g_str_equal(given, path)));
}

/* Returns: (transfer full): a TestInfo for each test of the workspace that @word names. */
static GPtrArray *find_tests(const Workspace *workspace, const Plan *plan, const char *word)
{
    GPtrArray *infos = g_ptr_array_new_with_free_func(message_free);
    for (gsize i = 0; i < plan->request->n_jobs; i++) {
        const PbJob *job = plan->request->jobs[i];
        for (gsize j = 0; j < job->n_tests; j++) {
            const PbTestInfo *info = job->tests[j]->info;
            if (is_named(workspace, word, info->id, info->name, info->file))
                g_ptr_array_add(infos, message_copy(info));
        }
    }
    return infos;
}

static gsize remove_entries(json_t *entries, const PbTestInfo *info)
{
    gsize before = json_array_size(entries);
    for (gsize i = before; i-- > 0;)
        if (quarantine_entry_names(json_array_get(entries, i), info))
            json_array_remove(entries, i);
    return before - json_array_size(entries);
}

static gboolean add(const Workspace *workspace, json_t *entries, char **words, GError **error)
{
    if (*words == NULL && !every_flaky)
        return fail(error, QA_ERROR_INVALID, "name a test's file, ID or name, or give --flaky");
    if (days < 1 || days > MAX_DAYS)
        return fail(error, QA_ERROR_INVALID, "--days must be from 1 to 365");
    g_autoptr(GPtrArray) infos = g_ptr_array_new_with_free_func(message_free);
    g_autoptr(Plan) plan = *words != NULL ? plan_build_leniently(workspace) : NULL;
    for (guint before = 0; *words != NULL; words++, before = infos->len) {
        g_ptr_array_extend_and_steal(infos, find_tests(workspace, plan, *words));
        if (infos->len == before)
            return fail(error, QA_ERROR_NOT_FOUND,
                        "no test has the file, ID or name \"%s\". `agent-qa run --dry-run` lists "
                        "them",
                        *words);
    }
    if (every_flaky && !add_flaky(infos, error))
        return FALSE;
    for (guint i = 0; i < infos->len; i++) {
        remove_entries(entries, infos->pdata[i]);
        json_array_append_new(
            entries,
            quarantine_entry_new(infos->pdata[i], reason != NULL ? reason : "flaky", days));
    }
    return infos->len == 0 || quarantine_write(workspace, entries, error);
}

/* An entry may outlive its test, so its own words count too. */
static gboolean release(const Workspace *workspace, json_t *entries, char **words, GError **error)
{
    if (*words == NULL)
        return fail(error, QA_ERROR_INVALID, "name a test's file, ID or name");
    g_autoptr(Plan) plan = plan_build_leniently(workspace);
    for (; *words != NULL; words++) {
        gsize before = json_array_size(entries);
        g_autoptr(GPtrArray) infos = find_tests(workspace, plan, *words);
        for (guint i = 0; i < infos->len; i++)
            remove_entries(entries, infos->pdata[i]);
        for (gsize i = json_array_size(entries); i-- > 0;) {
            const json_t *entry = json_array_get(entries, i);
            if (is_named(workspace, *words, json_text_at(entry, "testId"),
                         json_text_at(entry, "name"), json_text_at(entry, "file")))
                json_array_remove(entries, i);
        }
        if (json_array_size(entries) == before)
            return fail(error, QA_ERROR_NOT_FOUND,
                        "\"%s\" is not in quarantine. `agent-qa quarantine list` shows what is",
                        *words);
    }
    return quarantine_write(workspace, entries, error);
}

static void print_entries(json_t *entries)
{
    g_autoptr(json_t) json = json_pack("{sO}", "entries", entries);
    if (fleet_json) {
        print_json(json);
        return;
    }
    say(STYLE_PLAIN, "%zu test(s) in quarantine.\n", json_array_size(entries));
    for (gsize i = 0; i < json_array_size(entries); i++) {
        const json_t *entry = json_array_get(entries, i);
        say(STYLE_BOLD, "  %s", json_text_at(entry, json_at(entry, "name") ? "name" : "testId"));
        say(STYLE_DIM, "  %s %s  %s\n", quarantine_entry_has_lapsed(entry) ? "ended" : "until",
            json_text_at(entry, "until"), json_text_at(entry, "reason"));
    }
}

/* @change may be NULL. */
static int with_entries(gboolean (*change)(const Workspace *, json_t *, char **, GError **),
                        char **arguments, GError **error)
{
    g_autoptr(Workspace) workspace = workspace_open(global_options.config_path, error);
    g_auto(FolderLock) lock = workspace != NULL ? lock_folder(workspace->root, error) : -1;
    g_autoptr(json_t) entries = lock >= 0 ? quarantine_read(workspace) : NULL;
    if (entries == NULL || !problems_check(workspace->problems, error) ||
        !(change != NULL ? change(workspace, entries, arguments, error)
                         : takes_no_arguments(arguments, error)))
        return EXIT_FAILED;
    print_entries(entries);
    return EXIT_PASSED;
}

static int run_add(char **arguments, GError **error)
{
    return with_entries(add, arguments, error);
}

static int run_remove(char **arguments, GError **error)
{
    return with_entries(release, arguments, error);
}

static int run_list(char **arguments, GError **error)
{
    return with_entries(NULL, arguments, error);
}

static const GOptionEntry json_only[] = {FLEET_JSON_OPTION, {NULL}};

const Command flaky_command = {
    .name = "flaky",
    .summary = "List the tests that have passed on a retry, or on a build that they failed on",
    .options = json_only,
    .takes_coordinator = TRUE,
    .run = list_flaky,
};

const Command quarantine_add_command = {
    .name = "quarantine add",
    .arguments = "[TEST…]",
    .summary = "Let tests run without failing the run",
    .details =
        "A test is named by its ID, its name, or FILE::NAME. A file names all of its tests.\n"
        "Commit the quarantine file afterwards.",
    .options =
        (const GOptionEntry[]){
            {"flaky", 0, 0, G_OPTION_ARG_NONE, &every_flaky, "Every test that `flaky` lists"},
            {"reason", 0, 0, G_OPTION_ARG_STRING, &reason, "Why, for readers", "TEXT"},
            {"days", 0, 0, G_OPTION_ARG_INT, &days, "For how long (default: 30)", "N"},
            FLEET_JSON_OPTION,
            {NULL},
        },
    .takes_coordinator = TRUE,
    .run = run_add,
};

const Command quarantine_remove_command = {
    .name = "quarantine remove",
    .arguments = "TEST…",
    .summary = "Make tests count again",
    .options = json_only,
    .run = run_remove,
};

const Command quarantine_list_command = {
    .name = "quarantine list",
    .summary = "List the tests in quarantine",
    .options = json_only,
    .run = run_list,
};
