#include "cli/prove/prove.h"

#include "cli/command.h"
#include "cli/interrupt.h"
#include "cli/report/output.h"
#include "cli/report/proof.h"
#include "cli/report/terminal.h"
#include "cli/workspace/yaml/reader.h"

static PlanOptions options;
static char *tags, *excluded_tags, *workers, *junit_output, *json_output;
static gboolean suites, as_json;

static const GOptionEntry entries[] = {
    {"suite", 0, 0, G_OPTION_ARG_NONE, &suites, "Prove the tests of every suite"},
    {"tag", 0, 0, G_OPTION_ARG_STRING, &tags, "Only tests with one of these tags", "TAG,TAG"},
    {"exclude-tag", 0, 0, G_OPTION_ARG_STRING, &excluded_tags, "No tests with one of these tags",
     "TAG,TAG"},
    {"var", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options.variables, "Set variables", "NAME=VALUE…"},
    {"target-url", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options.target_urls,
     "Use another deployment of a target", "NAME=URL"},
    {"workers", 0, 0, G_OPTION_ARG_STRING, &workers, "The most runs at once", "N"},
    {"no-model", 0, 0, G_OPTION_ARG_NONE, &options.no_model, "Fail a step rather than ask a model"},
    {"json", 0, 0, G_OPTION_ARG_NONE, &as_json, "Print JSON"},
    {"json-output", 0, 0, G_OPTION_ARG_FILENAME, &json_output, "Write that JSON to a file", "PATH"},
    {"junit-output", 0, 0, G_OPTION_ARG_FILENAME, &junit_output, "Write a JUnit report", "PATH"},
    {NULL},
};

static gboolean report(const Workspace *workspace, const PbProof *proof, GError **error)
{
    g_autoptr(json_t) json = message_to_json(proof);
    g_autofree char *text = json_write(json);
    g_autoptr(GError) problem = NULL;
    if (as_json)
        print_json(json);
    else
        print_proof(proof);
    if (!proof_keep(workspace, proof, &problem))
        warn("the dashboard will not show this: %s", problem->message);
    return (json_output == NULL || output_write(json_output, text, -1, error)) &&
           (junit_output == NULL || proof_write_junit(proof, junit_output, error));
}

static int prove(char **arguments, GError **error)
{
    g_autoptr(Workspace) workspace = workspace_open_leniently(global_options.config_path, error);
    if (workspace == NULL)
        return EXIT_SETUP;
    options.patterns = arguments;
    options.mode = suites ? SELECT_SUITES : SELECT_TESTS;
    options.tags = tags != NULL ? g_regex_split_simple(" *, *", tags, 0, 0) : NULL;
    options.excluded_tags =
        excluded_tags != NULL ? g_regex_split_simple(" *, *", excluded_tags, 0, 0) : NULL;
    if (workers != NULL)
        plan_options_override(&options, "--workers", "use.workers", yaml_kind_of_scalar(workers),
                              workers);
    if (as_json)
        say_only_json();
    say(STYLE_PLAIN,
        "Running each test many times, with one fault at a time. Like `run`, this acts "
        "on the application.\n");
    interrupt_catch();
    g_autoptr(PbProof) proof = prove_tests(workspace, &options, error);
    if (proof == NULL || !report(workspace, proof, error))
        return interrupt_requested() ? EXIT_INTERRUPTED : EXIT_SETUP;
    return g_str_equal(proof->outcome, "proved") ? EXIT_PASSED
           : g_str_equal(proof->outcome, "weak") ? EXIT_FAILED
                                                 : EXIT_SETUP;
}

const Command prove_command = {
    .name = "prove",
    .arguments = "[PATTERN…]",
    .summary = "Show whether tests fail when the application does",
    .details =
        "Runs each passing test again with one fault at a time: an action is skipped, a write is\n"
        "lost or answers 500, or the data behind a check is changed. Like `run` it acts on the\n"
        "application, many times, and a faulted run may leave half of its data behind.\n"
        "Exits 0 if every test notices the loss of each write and has a check that depends on its\n"
        "actions, 1 if not, 2 if tests could not be run or judged, and 130 if interrupted.",
    .options = entries,
    .takes_coordinator = TRUE,
    .writes_reports = TRUE,
    .run = prove,
};
