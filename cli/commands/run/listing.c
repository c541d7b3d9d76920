/* --list-tests, --dry-run and --config-debug. */
#include "cli/commands/run/run.h"
#include "cli/report/terminal.h"

static void print_files(const Workspace *workspace, const Plan *plan)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GString) lines = g_string_new(NULL);
    for (guint i = 0; i < plan->jobs->len; i++) {
        const char *file = ((PlannedJob *)plan->jobs->pdata[i])->place.file;
        g_autofree char *path = workspace_path(workspace, file);
        if (g_hash_table_add(seen, (char *)file))
            g_string_append_printf(lines, "%s\n", path);
    }
    say(STYLE_PLAIN, "Discovered %u test file(s):\n%s", g_hash_table_size(seen), lines->str);
}

static void print_tests(const PbSubmitRequest *request)
{
    gsize suite_count = 0, test_count = 0;
    for (gsize i = 0; i < request->n_jobs; i++) {
        suite_count += request->jobs[i]->suite != NULL;
        test_count += request->jobs[i]->n_tests;
    }
    if (suite_count > 0)
        say(STYLE_PLAIN, "Found %zu suite(s), %zu test(s):\n", suite_count, test_count);
    else
        say(STYLE_PLAIN, "Found %zu test(s):\n", test_count);
    for (gsize i = 0; i < request->n_jobs; i++) {
        const PbJob *job = request->jobs[i];
        if (job->suite != NULL)
            say(STYLE_BOLD, "  Suite: %s\n", job->suite->name);
        for (gsize j = 0; j < job->n_tests; j++) {
            const PbTest *test = job->tests[j];
            say(STYLE_PLAIN, "%s%s", job->suite != NULL ? "    " : "  ", test->info->name);
            say(STYLE_DIM, "  %s%s%s\n", test->info->file,
                *test->skip_reason != '\0' ? ", skipped: " : "", test->skip_reason);
        }
    }
}

static void print_setting(const char *path, const Value *value)
{
    for (guint i = 0; value->kind == VALUE_MAP && i < value_count(value); i++) {
        g_autofree char *inner =
            g_strconcat(path, *path != '\0' ? "." : "", value_key(value, i), NULL);
        print_setting(inner, value_item(value, i));
    }
    if (value->kind == VALUE_MAP)
        return;
    g_autoptr(json_t) json = value_to_json(value);
    g_autofree char *text = value->text != NULL ? g_strdup(value->text) : json_write(json);
    g_autofree char *source = place_describe(value->place);
    say(STYLE_PLAIN, "  %-32s %-20s %s\n", path, text, source);
}

static void print_settings(const Plan *plan)
{
    for (guint i = 0; i < plan->jobs->len; i++) {
        const PlannedJob *planned = plan->jobs->pdata[i];
        for (guint j = 0; j < planned->settings->len; j++) {
            say(STYLE_BOLD, "%s\n", planned->job->tests[j]->info->name);
            say(STYLE_DIM, "  %-32s %-20s %s\n", "Key", "Value", "Source");
            print_setting("", planned->settings->pdata[j]);
        }
    }
}

void print_listing(const Workspace *workspace, const Plan *plan, Listing listing)
{
    if (listing == LIST_FILES)
        print_files(workspace, plan);
    else if (listing == LIST_TESTS)
        print_tests(plan->request);
    else
        print_settings(plan);
}
