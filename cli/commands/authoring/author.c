#include "cli/commands/authoring/author.h"

#include "cli/author/memory.h"
#include "cli/author/phases/phases.h"
#include "cli/author/text.h"
#include "cli/interrupt.h"
#include "cli/report/terminal.h"

static struct {
    char *url, *module, *file_name, *format, *ticket;
    char **texts;
    gboolean yes, force, json, seed, no_explore, no_run, no_prove, no_model;
} given;

#define FLAG(name, at, help) \
    { \
        name, 0, 0, G_OPTION_ARG_NONE, &given.at, help \
    }
#define TEXT(name, at, help, what) \
    { \
        name, 0, 0, G_OPTION_ARG_STRING, &given.at, help, what \
    }
#define MODULE TEXT("module", module, "Only this module; or the name for a new one", "NAME")
#define FORMAT TEXT("format", format, "yaml, bdd or both (default)", "KIND")
#define JSON FLAG("json", json, "Print only the result, as JSON")
#define NO_MODEL FLAG("no-model", no_model, "Ask no model")
#define SEED FLAG("seed", seed, "The seed spec, in place of the generated tests")
#define FORCE FLAG("force", force, "Overwrite files that have been edited")
#define NO_PROVE FLAG("no-prove", no_prove, "Keep the tests without proving that they can fail")
#define APPROVE \
    { \
        "yes", 'y', 0, G_OPTION_ARG_NONE, &given.yes, "Approve the plan without being asked" \
    }
#define URL TEXT("url", url, "The page on which each case starts", "URL")
#define NO_EXPLORE FLAG("no-explore", no_explore, "Open no browser: use the test IDs in the source")

static const GOptionEntry source_options[] = {
    {"text", 0, 0, G_OPTION_ARG_STRING_ARRAY, &given.texts, "A case, or one step of it. Repeatable",
     "TEXT"},
    TEXT("jira", ticket, "A Jira ticket", "URL"),
    MODULE,
    TEXT("file-name", file_name, "The stem of the generated files", "NAME"),
    NO_MODEL,
    {NULL},
};

/* After `author process cases.csv`, a plan with only an address goes on with those cases. */
static char *name_of_waiting_module(const Authoring *authoring)
{
    g_auto(GStrv) files =
        authoring_find(authoring, authoring_text(authoring, "plansDir"), "*-parsed.md");
    g_autofree char *name = NULL;
    for (char **file = files; *file != NULL; file++) {
        g_autofree char *text = authoring_read(authoring, *file);
        g_autofree char *own =
            text_group(text != NULL ? text : "", "(?m)^\\*\\*Module:\\*\\* @?(.+)");
        g_autoptr(GPtrArray) recorded = memory_recordings(authoring, own != NULL ? own : "");
        if (own == NULL || (recorded->len > 0 && given.url != NULL &&
                            !g_str_equal(((PbModule *)recorded->pdata[0])->page_url, given.url)))
            continue;
        if (name != NULL)
            return NULL;
        name = g_steal_pointer(&own);
    }
    return g_steal_pointer(&name);
}

static char *name_module(const Authoring *authoring, const char *file, gboolean has_source)
{
    if (given.module != NULL)
        return g_strdup(given.module);
    g_autofree char *shown = file != NULL ? g_filename_display_basename(file) : NULL;
    char *name = has_source ? NULL : name_of_waiting_module(authoring);
    if (name == NULL)
        name = shown != NULL          ? text_group(shown, "(.+?)(\\.\\w+)?$")
               : given.ticket != NULL ? text_group(given.ticket, "([A-Z]\\w*-\\d+)(?!.*/)")
               : given.url != NULL
                   ? text_group(given.url, "//[^?#]*/(\\pL[\\pL_-]*)[^/]*/?(?:[?#]|$)")
                   : NULL;
    if (name == NULL)
        return g_strdup(has_source ? "Tests" : "Home");
    *name = g_ascii_toupper(*name);
    return name;
}

static gboolean add_own_entry(Pipeline *pipeline, const GPtrArray *files, GError **error)
{
    const Authoring *authoring = pipeline->authoring;
    const char *file = files->len > 0 ? files->pdata[0] : NULL;
    g_autofree char *name =
        name_module(authoring, file, file != NULL || given.ticket != NULL || given.texts != NULL);
    g_autoptr(GPtrArray) recorded = memory_recordings(authoring, name);
    const char *url = given.url != NULL || recorded->len == 0
                          ? given.url
                          : ((PbModule *)recorded->pdata[0])->page_url;
    g_autoptr(json_t) fields =
        json_pack("{ss ss* ss* s{s{ss*}} s[] sb sb}", "moduleName", name, "fileName",
                  given.file_name, "pageURL", url, "inputs", "jira", "url", given.ticket,
                  "instructions", "explore", !given.no_explore, "runGeneratedCases", !given.no_run);
    for (char **text = given.texts; text != NULL && *text != NULL; text++)
        json_array_append_new(json_at(fields, "instructions"), json_string(*text));
    Entry *entry = entry_new(authoring, fields, "", error);
    if (entry == NULL)
        return FALSE;
    g_strfreev(entry->files);
    entry->files = g_new0(char *, files->len + 1);
    for (guint i = 0; i < files->len; i++)
        entry->files[i] = g_strdup(files->pdata[i]);
    g_ptr_array_add(pipeline->entries, entry);
    pipeline->module = entry->module->name;
    return TRUE;
}

typedef enum {
    NEEDS_NO_ENTRY,
    NEEDS_SOURCE,
    NEEDS_PAGE,
} Need;

static gboolean find_entries(Pipeline *pipeline, char **arguments, Need need, GError **error)
{
    g_autoptr(GPtrArray) files = g_ptr_array_new();
    for (; *arguments != NULL; arguments++) {
        char **address =
            text_matches(*arguments, "/browse/[A-Z]\\w*-\\d+") ? &given.ticket : &given.url;
        if (text_matches(*arguments, "^https?://") && *address == NULL)
            *address = g_strdup(*arguments);
        else
            g_ptr_array_add(files, *arguments);
    }
    gboolean has_source = files->len > 0 || given.ticket != NULL || given.texts != NULL;
    gboolean is_own = has_source || given.url != NULL;
    pipeline->entries = is_own ? g_ptr_array_new_with_free_func(entry_free)
                               : entries_read(pipeline->authoring, error);
    if (pipeline->entries == NULL)
        return FALSE;
    for (guint i = pipeline->entries->len; i-- > 0;) {
        Entry *entry = pipeline->entries->pdata[i];
        entry->explore &= !given.no_explore;
        entry->run_generated &= !given.no_run;
        if (!module_is_called(entry->module, given.module))
            g_ptr_array_remove_index(pipeline->entries, i);
    }
    if (need == NEEDS_NO_ENTRY || pipeline->entries->len > 0)
        return TRUE;
    g_autofree char *waiting = name_of_waiting_module(pipeline->authoring);
    if (has_source || (need == NEEDS_PAGE && (is_own || waiting != NULL || given.module != NULL)))
        return add_own_entry(pipeline, files, error);
    return fail(
        error, QA_ERROR_INVALID,
        "say what to test: give %sa file of cases, --text or --jira, or list entries in " E2E_DIR
        "/instructions.yaml",
        need == NEEDS_PAGE ? "--url, " : "");
}

/* The counts are saved even after a failure, since that is part of the score. */
static int run_counted(Pipeline *pipeline, Phase *phase, GError **error)
{
    g_autofree char *file =
        g_build_filename(authoring_text(pipeline->authoring, "reportsDir"), "counts.json", NULL);
    g_autofree char *before = authoring_read(pipeline->authoring, file);
    g_autoptr(json_t) saved = before != NULL ? json_parse(before, strlen(before), NULL) : NULL;
    g_autoptr(json_t) counts = pipeline->counts =
        json_is_object(saved) ? json_incref(saved) : json_object();
    int code = phase(pipeline, error);
    g_autofree char *after = json_write(counts);
    gboolean worth_saving =
        before != NULL || *error == NULL || json_number_at(counts, "processed") > 0;
    return !worth_saving ||
                   authoring_write(pipeline->authoring, file, after, *error == NULL ? error : NULL)
               ? code
               : EXIT_SETUP;
}

static int run_phase(Phase *phase, Need need, char **arguments, GError **error)
{
    const char *format = given.format != NULL ? given.format : "both";
    if (!text_matches(format, "(?-i)^(yaml|bdd|both)$"))
        fail(error, QA_ERROR_INVALID, "--format must be yaml, bdd or both");
    if (*error != NULL || (need == NEEDS_NO_ENTRY && !takes_no_arguments(arguments, error)))
        return EXIT_SETUP;
    interrupt_catch();
    if (given.json)
        say_only_json();
    g_autoptr(Authoring) authoring = authoring_open(!given.no_model, error);
    Pipeline pipeline = {authoring,
                         .module = given.module,
                         .yaml = !g_str_equal(format, "bdd"),
                         .bdd = !g_str_equal(format, "yaml"),
                         .yes = given.yes,
                         .force = given.force,
                         .json = given.json,
                         .proves = !given.no_prove && !given.no_run};
    int code = authoring != NULL && find_entries(&pipeline, arguments, need, error)
                   ? run_counted(&pipeline, phase, error)
                   : EXIT_SETUP;
    g_clear_pointer(&pipeline.visitor, visitor_close);
    g_clear_pointer(&pipeline.entries, g_ptr_array_unref);
    return interrupt_requested() ? EXIT_INTERRUPTED : code;
}

static int process(char **arguments, GError **error)
{
    return run_phase(phase_process, NEEDS_SOURCE, arguments, error);
}

static int plan_and_approve(Pipeline *pipeline, GError **error)
{
    int code = phase_plan(pipeline, error);
    return code == EXIT_PASSED ? phase_approve(pipeline, error) : code;
}

static int plan(char **arguments, GError **error)
{
    return run_phase(plan_and_approve, NEEDS_PAGE, arguments, error);
}

static int generate(char **arguments, GError **error)
{
    return run_phase(phase_generate, NEEDS_NO_ENTRY, arguments, error);
}

static int validate(char **arguments, GError **error)
{
    return run_phase(given.seed ? phase_validate_seed : phase_validate, NEEDS_NO_ENTRY, arguments,
                     error);
}

static int heal(char **arguments, GError **error)
{
    return run_phase(given.seed ? phase_heal_seed : phase_heal, NEEDS_NO_ENTRY, arguments, error);
}

static int score(char **arguments, GError **error)
{
    return run_phase(phase_score, NEEDS_NO_ENTRY, arguments, error);
}

static int automate(char **arguments, GError **error)
{
    return run_phase(phase_automate, NEEDS_PAGE, arguments, error);
}

const Command author_process_command = {
    .name = "author process",
    .arguments = "[FILE…]",
    .summary = "Read test cases from a file, text or a ticket",
    .details =
        "With no source, reads each entry of " E2E_DIR "/instructions.js or instructions.yaml.",
    .options = source_options,
    .run = process,
};

const Command author_plan_command = {
    .name = "author plan",
    .arguments = "[FILE…]",
    .summary = "Perform the cases in a browser, and write a plan",
    .details =
        "With only --url, explores the application for cases. Exits 3 while the plan waits for approval.",
    .options = (const GOptionEntry[]){URL, APPROVE, NO_EXPLORE, {NULL}},
    .more_options = source_options,
    .takes_coordinator = TRUE,
    .run = plan,
};

const Command author_generate_command = {
    .name = "author generate",
    .summary = "Write YAML and playwright-bdd tests from the plan",
    .details = "Each is first proved to be able to fail, which acts on the application.",
    .options = (const GOptionEntry[]){MODULE, FORMAT, APPROVE, FORCE, NO_PROVE, {NULL}},
    .takes_coordinator = TRUE,
    .run = generate,
};

const Command author_validate_command = {
    .name = "author validate",
    .summary = "Run the generated tests, and classify their failures",
    .options = (const GOptionEntry[]){MODULE, FORMAT, SEED, JSON, {NULL}},
    .run = validate,
};

const Command author_heal_command = {
    .name = "author heal",
    .summary = "Repair the locators of generated tests that fail",
    .details =
        "It never changes what a test expects. What it cannot repair goes into a review plan.",
    .options = (const GOptionEntry[]){MODULE,
                                      FORMAT,
                                      SEED,
                                      JSON,
                                      NO_MODEL,
                                      {"yes", 'y', 0, G_OPTION_ARG_NONE, &given.yes,
                                       "Also make the rewordings of YAML steps"},
                                      {NULL}},
    .takes_coordinator = TRUE,
    .run = heal,
};

const Command author_score_command = {
    .name = "author score",
    .summary = "Score the last plan, run and healing",
    .options = (const GOptionEntry[]){JSON, {NULL}},
    .run = score,
};

const Command author_automate_command = {
    .name = "author automate",
    .arguments = "[FILE…]",
    .summary = "Go from requirements to passing tests, in one command",
    .details =
        "Processes, plans, generates, proves, runs, heals and scores. Exits 3 while the plan waits for approval.",
    .options =
        (const GOptionEntry[]){URL,
                               FORMAT,
                               APPROVE,
                               FORCE,
                               NO_EXPLORE,
                               NO_PROVE,
                               FLAG("no-run", no_run, "Do not run or prove the generated tests"),
                               {NULL}},
    .more_options = source_options,
    .takes_coordinator = TRUE,
    .run = automate,
};
