#include "cli/workspace/plan.h"

#include "cli/workspace/keys.h"
#include "common/dotenv.h"
#include "common/names.h"

#define MAX_STEPS 2000
#define MAX_STEP_BYTES (16 << 10)

typedef struct {
    const Workspace *workspace;
    const PlanOptions *options;
    Problems *problems;
    PbJob *shared; /* What every job starts from. */
} Planner;

static void add_variable(PbJob *job, const char *name, const char *value, const char *source)
{
    PbVariable *variable = pb_variable_new();
    set_text(&variable->name, name);
    set_text(&variable->value, value);
    set_text(&variable->source, source);
    APPEND(job, variables, variable);
}

static void add_env_entry(const char *name, const char *value, gpointer job)
{
    add_variable(job, name, value, "env");
}

static void load_variables(Planner *planner)
{
    const char *file = value_text_at(planner->workspace->config, "workspace.envFile", ".env");
    g_autofree char *path = workspace_path(planner->workspace, file);
    g_autoptr(GBytes) text = g_file_test(path, G_FILE_TEST_EXISTS)
                                 ? workspace_read(planner->workspace, file, planner->problems)
                                 : NULL;
    g_autoptr(GError) error = NULL;
    if (text != NULL && !dotenv_read(g_bytes_get_data(text, NULL), g_bytes_get_size(text),
                                     add_env_entry, planner->shared, &error))
        problems_add(planner->problems, (Place){file}, "%s", error->message);

    for (char **word = planner->options->variables; word != NULL && *word != NULL; word++) {
        g_auto(GStrv) parts = g_strsplit(*word, "=", 2);
        if (g_strv_length(parts) == 2)
            add_variable(planner->shared, parts[0], parts[1], "cli");
        else
            g_printerr("Warning: --var %s is ignored; write NAME=VALUE\n", *word);
    }
}

/* A test's own value, else the config's. */
static const Value *setting(const Planner *planner, const Value *test, const char *path)
{
    const Value *own = value_at(test, path);
    return own != NULL ? own : value_at(planner->workspace->config, path);
}

static PbTarget *plan_target(Planner *planner, const Value *test)
{
    const Value *targets = value_at(planner->workspace->config, "registry.targets");
    const Value *named = value_at(test, "target");
    const char *name = named != NULL               ? named->text
                       : value_count(targets) == 1 ? value_key(targets, 0)
                                                   : "";
    const Value *entry = value_member(targets, name);
    if (entry == NULL) {
        g_autoptr(GString) known = g_string_new(NULL);
        for (guint i = 0; i < value_count(targets); i++)
            g_string_append_printf(known, "%s%s", i > 0 ? ", " : "", value_key(targets, i));
        if (named != NULL)
            problems_add(planner->problems, named->place,
                         "unknown target \"%s\". Add it to registry.targets, or use one of: %s",
                         name, known->str);
        else
            problems_add(planner->problems, test->place, "\"target\" is missing. Name one of: %s",
                         known->str);
    }
    PbTarget *target = pb_target_new();
    set_text(&target->name, name);
    set_text(&target->platform, value_text_at(entry, "platform", ""));
    set_text(&target->url, value_text_at(entry, "url", ""));
    return target;
}

static PbBrowser *plan_browser(const Planner *planner, const Value *test)
{
    PbBrowser *browser = pb_browser_new();
    const Value *name = setting(planner, test, "use.browser.name");
    set_text(&browser->name, name != NULL ? name->text : "chromium");
    browser->headed = planner->options->headed ||
                      (!planner->options->headless &&
                       !value_as_bool(setting(planner, test, "use.browser.headless"), TRUE));
    browser->width = value_as_integer(setting(planner, test, "use.browser.viewport.width"), 0);
    browser->height = value_as_integer(setting(planner, test, "use.browser.viewport.height"), 0);
    return browser;
}

static PbLimits *plan_limits(const Planner *planner, const Value *test)
{
    PbLimits *limits = pb_limits_new();
    limits->test_ms =
        value_as_duration_ms(value_at(test, "meta.timeout"),
                             value_as_duration_ms(setting(planner, test, "use.timeout.test"), 0));
    limits->step_ms = value_as_duration_ms(setting(planner, test, "use.timeout.step"), 0);
    limits->expect_ms = value_as_duration_ms(setting(planner, test, "use.timeout.expect"), 0);
    limits->wait_ms = value_as_duration_ms(setting(planner, test, "use.timeout.wait"), 0);
    limits->navigation_ms =
        value_as_duration_ms(setting(planner, test, "use.timeout.navigation"), 0);
    return limits;
}

static void plan_steps(Planner *planner, const Value *steps, PbTest *test)
{
    if (value_count(steps) == 0 || value_count(steps) > MAX_STEPS)
        problems_add(planner->problems, steps->place, "a test has 1 to 2,000 steps, not %u",
                     value_count(steps));
    for (guint i = 0; i < MIN(value_count(steps), MAX_STEPS); i++) {
        const Value *item = value_item(steps, i);
        PbStep *step = pb_step_new();
        set_text(&step->text, value_text_at(item, "step", item->text));
        step->line = item->place.line;
        step->timeout_ms = value_as_duration_ms(value_at(item, "timeout"), 0);
        step->screenshot = value_as_bool(value_at(item, "screenshot"), FALSE);
        if (strlen(step->text) > MAX_STEP_BYTES)
            problems_add(planner->problems, item->place, "a step may be at most 16 KiB. Split it");
        APPEND(test, steps, step);
    }
}

static PbJob *plan_test(Planner *planner, const Value *document)
{
    PbJob *job = message_copy(planner->shared);
    job->target = plan_target(planner, document);
    job->browser = plan_browser(planner, document);
    job->placement = pb_placement_new();
    job->placement->alone = !value_as_bool(setting(planner, document, "use.parallel"), TRUE);

    PbTest *test = pb_test_new();
    plan_steps(planner, value_at(document, "steps"), test);
    test->limits = plan_limits(planner, document);
    test->retries = value_as_integer(value_at(document, "meta.retries"), 0);
    set_text(&test->context, value_text_at(document, "context", ""));
    test->evidence = pb_evidence_new();
    test->evidence->screenshot_every_step = planner->options->screenshot_every_step;
    test->evidence->omit_console =
        !value_as_bool(setting(planner, document, "use.logCapture.console"), TRUE);
    test->evidence->omit_network =
        !value_as_bool(setting(planner, document, "use.logCapture.network"), TRUE);

    PbTestInfo *info = test->info = pb_test_info_new();
    set_text(&info->id, value_text_at(document, "test-id", ""));
    set_text(&info->name, value_text_at(document, "name", document->place.file));
    set_text(&info->file, document->place.file);
    set_text(&info->target, job->target->name);
    info->line = document->place.line;
    info->step_count = test->n_steps;
    APPEND(job, tests, test);
    return job;
}

PbSubmitRequest *plan_build(const Workspace *workspace, const PlanOptions *options, GError **error)
{
    g_autoptr(GPtrArray) files =
        workspace_select_tests(workspace, (const char *const *)options->patterns, error);
    if (files == NULL)
        return NULL;
    g_autoptr(Problems) problems = problems_new();
    g_autoptr(PbJob) shared = pb_job_new();
    Planner planner = {workspace, options, problems, shared};
    load_variables(&planner);

    g_autoptr(PbSubmitRequest) plan = pb_submit_request_new();
    for (guint i = 0; i < files->len; i++) {
        g_autoptr(GPtrArray) documents = workspace_read_yaml(workspace, files->pdata[i], problems);
        if (documents != NULL && documents->len == 0)
            problems_add(problems, (Place){files->pdata[i]}, "it holds no test. Add its steps");
        for (guint j = 0; documents != NULL && j < documents->len; j++)
            if (keys_check(test_keys, documents->pdata[j], problems))
                APPEND(plan, jobs, plan_test(&planner, documents->pdata[j]));
    }
    plan->header = pb_run_header_new();
    plan->header->workers = options->workers > 0
                                ? options->workers
                                : value_as_integer(value_at(workspace->config, "use.workers"), 0);
    return problems_check(problems, error) ? g_steal_pointer(&plan) : NULL;
}
