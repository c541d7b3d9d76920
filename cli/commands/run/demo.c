#include "cli/command.h"
#include "cli/commands/run/run.h"
#include "cli/demo/server.h"
#include "cli/interrupt.h"
#include "cli/report/terminal.h"
#include "common/files.h"

static gboolean serve_only, with_bug;
static int port;
static char *browsers;
static char *provider, *model, *base_url;

static const GOptionEntry entries[] = {
    {"serve", 0, 0, G_OPTION_ARG_NONE, &serve_only, "Only serve the app, until interrupted"},
    {"port", 0, 0, G_OPTION_ARG_INT, &port, "The app's port (default: any free one)", "N"},
    {"bug", 0, 0, G_OPTION_ARG_NONE, &with_bug, "Switch on two bugs, to see tests fail"},
    {"browser", 0, 0, G_OPTION_ARG_STRING, &browsers, "As for run (default: chromium)", "A,B"},
    {"model", 0, 0, G_OPTION_ARG_STRING, &model, "Run the loosely worded test, with this model",
     "ID"},
    {"llm", 0, 0, G_OPTION_ARG_STRING, &provider, "Its provider (default: openai-compatible)",
     "NAME"},
    {"base-url", 0, 0, G_OPTION_ARG_STRING, &base_url, "Its server", "URL"},
    {NULL},
};

/* The demo's config ends with its registry. JSON is also YAML. */
static void add_model(GString *config)
{
    g_autoptr(json_t) models = json_pack("[{ss ss ss ss* sb}]", "name", "demo", "provider",
                                         provider != NULL ? provider : "openai-compatible", "model",
                                         model, "baseURL", base_url, "vision", FALSE);
    g_autofree char *text = json_write(models);
    g_string_append_printf(config, "  llms: %s\n", text);
}

/* Returns: (transfer full) (nullable). With a model, the loose tests take the others' place. */
static char *place_of(const char *root, const char *asset)
{
    const char *name = strchr(asset, '/') + 1;
    if (g_str_has_prefix(asset, "loose/") && model != NULL)
        return g_build_filename(root, "tests", name, NULL);
    if (g_str_has_prefix(asset, "tour/") && model == NULL)
        return g_build_filename(root, "tests", "tour", name, NULL);
    gboolean is_test = g_str_has_prefix(name, "tests/") || g_str_has_prefix(name, "suites/");
    return g_str_has_prefix(asset, "project/") && (model == NULL || !is_test)
               ? g_build_filename(root, name, NULL)
               : NULL;
}

/* The folder outlives the command, so that its tests and screenshots can be looked at. */
static char *unpack_project(GError **error)
{
    g_autofree char *root = g_build_filename(g_get_user_cache_dir(), "agent-qa",
                                             model != NULL ? "demo-loose" : "demo", NULL);
    for (const Asset *file = demo_files; file->path != NULL; file++) {
        g_autofree char *path = place_of(root, file->path);
        if (path == NULL)
            continue;
        g_autoptr(GString) text = g_string_new_len(file->start, file->end - file->start);
        if (model != NULL && g_str_has_suffix(path, CONFIG_NAME))
            add_model(text);
        if (!write_file(path, text->str, (gssize)text->len, error))
            return NULL;
    }
    return g_build_filename(root, CONFIG_NAME, NULL);
}

static gboolean say_nothing(G_GNUC_UNUSED Reporter *reporter, G_GNUC_UNUSED const RunView *view,
                            G_GNUC_UNUSED GError **error)
{
    return TRUE;
}

/* None could be shipped, since fonts differ from one machine to the next, so it is taken from the
 * app without its bugs. What goes wrong in that, the run that follows meets and tells of too.
 * Returns: whether to go on. */
static gboolean write_baseline(const Workspace *workspace, GError **error)
{
    static const ReporterOps silent = {.finish = say_nothing};
    g_autoptr(DemoServer) sound = demo_server_start(0, FALSE, error);
    if (sound == NULL)
        return FALSE;
    g_autofree char *variable =
        g_strdup_printf("APP_URL=http://127.0.0.1:%d", demo_server_port(sound));
    const RunOptions options = {.plan = {.mode = SELECT_ALL,
                                         .variables = (char *[]){variable, NULL},
                                         .patterns = (char *[]){"tests/tour/looks.yaml", NULL},
                                         .update_baselines = TRUE},
                                .excluded_from_outcomes = TRUE};
    g_autoptr(Plan) plan = run_plan(workspace, &options, error);
    g_autoptr(Connection) connection = plan != NULL && run_prepare(plan, &options, error)
                                           ? run_connect(workspace, plan, error)
                                           : NULL;
    return connection != NULL &&
           run_submit(workspace, plan, &options, connection,
                      g_memdup2(&(Reporter){&silent}, sizeof(Reporter)),
                      error) != EXIT_INTERRUPTED &&
           *error == NULL;
}

static int run_project(const char *url, GError **error)
{
    g_autofree char *config_path = unpack_project(error);
    g_autoptr(Workspace) workspace =
        config_path != NULL ? workspace_open(config_path, error) : NULL;
    if (workspace == NULL)
        return EXIT_SETUP;
    say(STYLE_DIM, "The app is at %s, and its tests are in %s\n", url, workspace->root);
    g_autofree char *variable = g_strconcat("APP_URL=", url, NULL);
    RunOptions options = {.plan = {.mode = SELECT_ALL, .variables = (char *[]){variable, NULL}}};
    plan_options_override(&options.plan, "--model", "use.llm", VALUE_TEXT,
                          model != NULL ? "demo" : NULL);
    /* The only hook is ours, and a container often has no room for a sandbox. */
    agent_allow_unsandboxed_hooks();
    if (browsers == NULL && model == NULL && !write_baseline(workspace, error))
        return *error != NULL ? EXIT_SETUP : EXIT_INTERRUPTED;
    /* Not every engine can mock, or change the time. */
    char *untoured[] = {"tests/*.yaml", "suites/*.suite.yaml", NULL};
    options.plan.patterns = browsers != NULL && model == NULL ? untoured : NULL;
    plan_options_set_browsers(&options.plan, browsers);
    g_autoptr(Value) overrides = options.plan.overrides;
    g_auto(GStrv) engines = options.plan.engines;
    return run_tests(workspace, &options, error);
}

static int run(G_GNUC_UNUSED char **arguments, GError **error)
{
    g_autoptr(DemoServer) server = demo_server_start(port, with_bug, error);
    if (server == NULL)
        return EXIT_SETUP;
    g_autofree char *url = g_strdup_printf("http://127.0.0.1:%d", demo_server_port(server));
    if (!serve_only)
        return run_project(url, error);
    interrupt_catch();
    say(STYLE_PLAIN, "Serving the demo app at %s\n", url);
    interrupt_wait();
    return EXIT_PASSED;
}

const Command demo_command = {
    .name = "demo",
    .summary = "Test a bundled issue tracker, to see how it works",
    .options = entries,
    .takes_coordinator = TRUE,
    .run = run,
};
