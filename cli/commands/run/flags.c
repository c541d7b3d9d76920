/* The options of `agent-qa run`. */
#include "cli/command.h"
#include "cli/commands/run/queueing.h"
#include "cli/commands/run/run.h"
#include "cli/commands/run/tracing.h"
#include "cli/report/terminal.h"
#include "cli/workspace/yaml/reader.h"

static RunOptions given;

static struct {
    gboolean tests, suites, all, list_files, dry_run, config_debug;
    gboolean headed, parallel, serial, record, no_record, no_cache, unsandboxed, ignored;
    char *workers, *retries, *repeat, *build_tag;
    char *llm, *max_tokens, *screenshot_mode, *trace, *wait_for_target;
    char **tags, **excluded_tags, **greps, **browsers, **reporters;
    char **platforms, **devices, **shards; /* Lists only so that a second can be refused. */
} raw;

#define FLAG(name, where, about) \
    { \
        name, 0, 0, G_OPTION_ARG_NONE, where, about \
    }
#define TEXT(name, where, about, what) \
    { \
        name, 0, 0, G_OPTION_ARG_STRING, where, about, what \
    }
#define PATH(name, where, about) \
    { \
        name, 0, 0, G_OPTION_ARG_FILENAME, where, about, "PATH" \
    }
#define MANY(name, where, about, what) \
    { \
        name, 0, 0, G_OPTION_ARG_STRING_ARRAY, where, about, what \
    }
#define OLDER(name, where) \
    { \
        name, 0, G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_NONE, where \
    }

const GOptionEntry run_flags[] = {
    FLAG("test", &raw.tests, "Run every test (the default)"),
    FLAG("suite", &raw.suites, "Run every suite"),
    FLAG("all", &raw.all, "Run every suite, and every test alone"),
    MANY("tag", &raw.tags, "Only tests with one of these tags", "TAG,TAG"),
    MANY("exclude-tag", &raw.excluded_tags, "No tests with one of these tags", "TAG,TAG"),
    MANY("grep", &raw.greps, "Only tests and suites whose name matches, in any case", "REGEX"),
    MANY("platform", &raw.platforms, "Only tests on web, android or ios targets", "NAME"),
    FLAG("last-failed", &given.last_failed, "Only tests that did not pass when last run here"),
    MANY("shard", &raw.shards, "Only one of N equal parts", "I/N"),
    TEXT("repeat", &raw.repeat, "Run each test this many times", "N"),
    TEXT("retries", &raw.retries, "Try a failed test again, up to this many times", "N"),
    FLAG("watch", &given.watches, "Then rerun what each saved file affects"),
    FLAG("bail", &given.bail, "Start no more tests after a failure"),

    MANY("var", &given.plan.variables, "Set variables", "NAME=VALUE…"),
    MANY("target-url", &given.plan.target_urls, "Test another deployment of a target", "NAME=URL"),
    TEXT("wait-for-target", &raw.wait_for_target, "Wait this long for targets to answer", "TIME"),
    MANY("browser", &raw.browsers, "chromium, firefox or webkit; a list runs on each", "A,B"),
    FLAG("headless", &given.headless, "Hide the browser"),
    FLAG("no-headless", &raw.headed, "Show the browser"),
    MANY("device", &raw.devices, "A name in registry.devices", "NAME"),
    FLAG("parallel", &raw.parallel, "Run tests side by side, whatever the config says"),
    FLAG("no-parallel", &raw.serial, "Run one test at a time"),
    TEXT("workers", &raw.workers,
         "The most tests that run at once (default: one for each core, or a fleet's slots)", "N"),
    TEXT("llm", &raw.llm, "A name in registry.llms", "NAME"),
    FLAG("no-model", &given.plan.no_model, "Fail a step rather than ask a model"),
    TEXT("max-tokens", &raw.max_tokens, "Ask no question that would take the run past this", "N"),
    FLAG("disable-cache", &raw.no_cache, "Neither replay nor keep what a model decides"),
    FLAG("refresh-cache", &given.plan.refresh_cache,
         "Ask the model anew, and keep what it decides"),
    FLAG("update-snapshots", &given.plan.update_baselines,
         "Write the screenshots that are missing or differ"),
    FLAG("allow-unsandboxed-hooks", &raw.unsandboxed,
         "If no sandbox can start here, run hooks without one"),

    MANY("reporter", &raw.reporters, "console, junit, json, html, markdown or stdout-live",
         "NAME…"),
    PATH("junit-output", &given.reporters.junit_output, "Write a JUnit report"),
    PATH("json-output", &given.reporters.json_output, "Write a JSON report"),
    PATH("html-output", &given.reporters.html_output, "Write a one-file HTML report"),
    PATH("markdown-output", &given.reporters.markdown_output,
         "Write a summary for a pull request or a CI job's page"),
    TEXT("screenshot-mode", &raw.screenshot_mode, "failure (default) or every-step", "MODE"),
    PATH("screenshot-dir", &given.screenshot_dir, "Save failures' screenshots here"),
    TRACE_OPTION(&raw.trace),
    FLAG("record", &raw.record, "Record video"),
    FLAG("no-record", &raw.no_record, "Record no video"),
    TEXT("build-tag", &raw.build_tag, "Name the build under test", "TAG"),
    MANY("run-attr", &given.attributes, "Label the run", "NAME=VALUE…"),
    FLAG("gate-run", &given.gate_run, "Label the run as a check of a draft"),
    FLAG("excluded-from-outcomes", &given.excluded_from_outcomes,
         "Label the run as one that statistics should leave out"),

    FLAG("list-tests", &raw.list_files, "Print the selected files, and run nothing"),
    FLAG("dry-run", &raw.dry_run, "Print the selected tests, and run nothing"),
    FLAG("config-debug", &raw.config_debug, "Print each test's settings, and run nothing"),
    FLAG("debug", &given.debug, "Pause at a failure in a visible browser, to try steps there"),

    OLDER("no-cache", &raw.no_cache),
    /* The cache is written on any branch, and nothing is learned after a verdict. */
    OLDER("save-cache", &raw.ignored),
    OLDER("detach", &raw.ignored),
    OLDER("no-memory", &raw.ignored),
    {NULL},
};

/* Replaces @words with their comma-separated parts. */
static char **split_commas(char ***words)
{
    g_auto(GStrv) whole = *words;
    g_autofree char *joined = whole != NULL ? g_strjoinv(",", whole) : NULL;
    *words = joined != NULL ? g_strsplit(joined, ",", -1) : NULL;
    for (char **word = *words; word != NULL && *word != NULL; word++)
        g_strstrip(*word);
    return *words;
}

static const char *first_of(char **values)
{
    return values != NULL ? *values : NULL;
}

/* If the last one counted, tests that were asked for would be left out. */
static gboolean is_given_once(const char *flag, char **values, GError **error)
{
    return values == NULL || values[1] == NULL ||
           fail(error, QA_ERROR_INVALID, "%s is given twice. Make a run for each", flag);
}

static gboolean read_greps(GError **error)
{
    if (raw.greps != NULL)
        given.plan.greps = g_ptr_array_new();
    for (char **text = raw.greps; text != NULL && *text != NULL; text++) {
        GRegex *grep = g_regex_new(*text, G_REGEX_CASELESS, 0, error);
        if (grep == NULL) {
            g_prefix_error(error, "--grep: ");
            return FALSE;
        }
        g_ptr_array_add(given.plan.greps, grep);
    }
    return TRUE;
}

static gboolean read_switch(const char *name, const char *key, gboolean on, gboolean off,
                            GError **error)
{
    g_autofree char *flag = g_strconcat(off ? "--no-" : "--", name, NULL);
    if (on && off)
        return fail(error, QA_ERROR_INVALID, "give --%s or %s, not both", name, flag);
    if (on || off)
        plan_options_override(&given.plan, g_intern_string(flag), key, VALUE_BOOL,
                              on ? "true" : "false");
    return TRUE;
}

static void read_number(const char *flag, const char *key, const char *text)
{
    if (text != NULL)
        plan_options_override(&given.plan, flag, key, yaml_kind_of_scalar(text), text);
}

/* Their values are checked like those in a test. */
static gboolean read_overrides(GError **error)
{
    PlanOptions *plan = &given.plan;
    g_autofree char *browsers = raw.browsers != NULL ? g_strjoinv(",", raw.browsers) : NULL;
    plan_options_set_browsers(plan, browsers);
    plan_options_override(plan, "--llm", "use.llm", VALUE_TEXT, raw.llm);
    plan_options_override(plan, "--device", "use.device", VALUE_TEXT, first_of(raw.devices));
    plan_options_override(plan, "--disable-cache", "use.cache", VALUE_BOOL,
                          raw.no_cache ? "false" : NULL);
    read_number("--workers", "use.workers", raw.workers);
    read_number("--retries", "meta.retries", raw.retries);
    return read_switch("headless", "use.browser.headless", given.headless, raw.headed, error) &&
           read_switch("parallel", "use.parallel", raw.parallel, raw.serial, error) &&
           read_switch("record", "meta.record", raw.record, raw.no_record, error);
}

static gboolean read_positive(const char *text, guint most, guint *number)
{
    guint64 read = 0;
    gboolean valid = g_ascii_string_to_unsigned(text, 10, 1, most, &read, NULL);
    *number = read;
    return valid;
}

static gboolean read_selection(GError **error)
{
    static const char *const platforms[] = {"web", "android", "ios", NULL};
    PlanOptions *plan = &given.plan;
    if (raw.tests + raw.suites + raw.all > 1)
        return fail(error, QA_ERROR_INVALID, "give only one of --test, --suite and --all");
    plan->mode = raw.all ? SELECT_ALL : raw.suites ? SELECT_SUITES : SELECT_TESTS;
    plan->tags = split_commas(&raw.tags);
    plan->excluded_tags = split_commas(&raw.excluded_tags);
    plan->platform = first_of(raw.platforms);
    if (plan->platform != NULL && !g_strv_contains(platforms, plan->platform))
        return fail(error, QA_ERROR_INVALID, "--platform must be web, android or ios");
    if (raw.repeat != NULL && !read_positive(raw.repeat, G_MAXINT32, &plan->repeat))
        return fail(error, QA_ERROR_INVALID, "--repeat must be a whole number, 1 or more");
    if (raw.max_tokens != NULL && !read_positive(raw.max_tokens, G_MAXUINT32, &plan->max_tokens))
        return fail(error, QA_ERROR_INVALID, "--max-tokens must be a whole number, 1 or more");
    g_auto(GStrv) shard = raw.shards != NULL ? g_strsplit(*raw.shards, "/", 2) : NULL;
    if (shard != NULL &&
        !(g_strv_length(shard) == 2 && read_positive(shard[1], G_MAXINT32, &plan->shard_count) &&
          read_positive(shard[0], plan->shard_count, &plan->shard)))
        return fail(error, QA_ERROR_INVALID, "--shard takes I/N, from 1/N to N/N");
    return is_given_once("--platform", raw.platforms, error) &&
           is_given_once("--device", raw.devices, error) &&
           is_given_once("--shard", raw.shards, error) && read_greps(error);
}

static gboolean read_pairs(GError **error)
{
    for (char **word = given.plan.variables; word != NULL && *word != NULL; word++)
        if (strchr(*word, '=') == NULL)
            warn("--var %s is ignored; write NAME=VALUE", *word);
    for (char **word = given.attributes; word != NULL && *word != NULL; word++)
        if (strchr(*word, '=') == NULL || **word == '=')
            return fail(error, QA_ERROR_INVALID, "--run-attr %s is not NAME=VALUE", *word);
    return TRUE;
}

static gboolean read_evidence(GError **error)
{
    given.plan.screenshot_every_step = g_strcmp0(raw.screenshot_mode, "every-step") == 0;
    if (raw.screenshot_mode != NULL && !given.plan.screenshot_every_step &&
        !g_str_equal(raw.screenshot_mode, "failure"))
        return fail(error, QA_ERROR_INVALID, "--screenshot-mode must be failure or every-step");
    given.reporters.names = split_commas(&raw.reporters);
    return tracing_read(raw.trace, &given.plan.tracing, error) &&
           reporter_choice_check(&given.reporters, error);
}

RunOptions *run_flags_read(GError **error)
{
    given.listing = raw.config_debug ? LIST_SETTINGS
                    : raw.dry_run    ? LIST_TESTS
                    : raw.list_files ? LIST_FILES
                                     : LIST_NOTHING;
    given.plan.build_tag = raw.build_tag;
    if (raw.unsandboxed)
        agent_allow_unsandboxed_hooks();
    return read_selection(error) && read_overrides(error) && read_pairs(error) &&
                   read_evidence(error) &&
                   duration_option("--wait-for-target", raw.wait_for_target,
                                   &given.plan.wait_for_target_ms, error)
               ? &given
               : NULL;
}
