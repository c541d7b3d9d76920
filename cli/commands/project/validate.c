#include "cli/commands/project/project.h"
#include "cli/plan/plan.h"
#include "cli/plan/readability.h"
#include "cli/report/terminal.h"
#include "cli/workspace/files/terms.h"

static void print_notices(const Problems *problems)
{
    for (guint i = 0; i < problems->notices->len; i++) {
        say(STYLE_YELLOW, "Notice: ");
        say(STYLE_PLAIN, "%s\n", (char *)problems->notices->pdata[i]);
    }
}

/* One wording of a step, however many tests have it. */
typedef struct {
    const char *text;
    const PbJob *job;     /* For its phrases. */
    char *reason;         /* Why only a model could run it; NULL if it needs none. */
    gboolean needs_label; /* It has no verb that we know, so only a page can tell. */
} Wording;

static void wording_free(gpointer wording)
{
    g_free(((Wording *)wording)->reason);
    g_free(wording);
}

static void read_wording(gpointer data, G_GNUC_UNUSED gpointer user_data)
{
    Wording *wording = data;
    wording->reason = step_need_of_model(wording->text, wording->job, &wording->needs_label);
}

/* Returns: (transfer full): each step's text to its Wording. */
static GHashTable *read_steps(const PbSubmitRequest *request)
{
    GHashTable *wordings = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, wording_free);
    GThreadPool *readers =
        g_thread_pool_new(read_wording, NULL, (int)g_get_num_processors(), TRUE, NULL);
    for (gsize i = 0; i < request->n_jobs; i++) {
        const PbJob *job = request->jobs[i];
        for (gsize j = 0; j < job->n_tests; j++) {
            for (gsize k = 0; k < job->tests[j]->n_steps; k++) {
                char *text = job->tests[j]->steps[k]->text;
                if (g_hash_table_contains(wordings, text))
                    continue;
                Wording *wording = g_memdup2(&(Wording){text, job}, sizeof *wording);
                g_hash_table_insert(wordings, text, wording);
                g_thread_pool_push(readers, wording, NULL);
            }
        }
    }
    g_thread_pool_free(readers, FALSE, TRUE);
    return wordings;
}

typedef struct {
    GHashTable *wordings;
    GHashTable *listed;            /* A test that is also in a suite is listed once. */
    GPtrArray *certain, *possible; /* Of lines, which @listed owns. */
} Listing;

static void list_steps(const PbTest *test, Listing *listing)
{
    for (gsize i = 0; i < test->n_steps; i++) {
        const PbStep *step = test->steps[i];
        const Wording *wording = g_hash_table_lookup(listing->wordings, step->text);
        const char *reason = step->capture != NULL && step->capture->method == PB_CAPTURE_METHOD_AI
                                 ? "It captures by description."
                                 : wording->reason;
        if (reason == NULL && !wording->needs_label)
            continue;
        g_autofree char *line =
            g_strdup_printf("  %s:%u: %s\n%s%s%s", test->info->file, step->line, step->text,
                            reason != NULL ? "      " : "", reason != NULL ? reason : "",
                            reason != NULL ? "\n" : "");
        if (g_hash_table_contains(listing->listed, line))
            continue;
        g_ptr_array_add(reason != NULL ? listing->certain : listing->possible, line);
        g_hash_table_add(listing->listed, g_steal_pointer(&line));
    }
}

static void print_lines(const GPtrArray *lines, guint most)
{
    for (guint i = 0; i < MIN(lines->len, most); i++)
        say(STYLE_PLAIN, "%s", (char *)lines->pdata[i]);
    if (lines->len > most)
        say(STYLE_PLAIN, "  and %u more, which --verbose lists\n", lines->len - most);
}

static void print_steps_for_model(const PbSubmitRequest *request)
{
    g_autoptr(GHashTable) wordings = read_steps(request);
    g_autoptr(GHashTable) listed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) certain = g_ptr_array_new(), possible = g_ptr_array_new();
    for (gsize i = 0; i < request->n_jobs; i++)
        for (gsize j = 0; j < request->jobs[i]->n_tests; j++)
            list_steps(request->jobs[i]->tests[j], &(Listing){wordings, listed, certain, possible});
    if (certain->len > 0)
        say(STYLE_BOLD, "%u step(s) will need a model, or other words:\n", certain->len);
    print_lines(certain, G_MAXUINT);
    if (possible->len > 0)
        say(STYLE_BOLD,
            "%u step(s) will need a model unless a control on the page has their verb as its label:\n",
            possible->len);
    print_lines(possible, global_options.verbose ? G_MAXUINT : 10);
}

/* The config, hooks, phrases and terms are always checked, so naming one selects no test. */
static gboolean is_always_checked(const Workspace *workspace, const char *argument)
{
    g_autofree char *path = g_canonicalize_filename(argument, NULL);
    g_autofree char *config = workspace_path(workspace, workspace->config_file);
    g_autofree char *hooks = workspace_path_at(workspace, "workspace.hooksFile");
    g_autofree char *phrases = workspace_path_at(workspace, "workspace.phrasesFile");
    g_autofree char *file = terms_file(workspace), *terms = workspace_path(workspace, file);
    return g_file_test(path, G_FILE_TEST_EXISTS) &&
           (g_str_equal(path, config) || g_str_equal(path, terms) || g_str_equal(path, hooks) ||
            g_str_equal(path, phrases));
}

static int validate(char **arguments, GError **error)
{
    g_autoptr(Workspace) workspace = workspace_open_leniently(global_options.config_path, error);
    if (workspace == NULL)
        return EXIT_FAILED;
    g_autoptr(GPtrArray) patterns = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    for (char **argument = arguments; *argument != NULL; argument++)
        if (!is_always_checked(workspace, *argument))
            g_ptr_array_add(patterns, *argument);
    const PlanOptions options = {
        .patterns = (char **)patterns->pdata,
        .mode = patterns->len > 0 || *arguments == NULL ? SELECT_ALL : SELECT_NOTHING,
        .validating = TRUE,
        .checking_remotes = TRUE,
    };
    g_autoptr(Plan) plan = plan_build(workspace, &options, error);
    print_notices(workspace->problems);
    if (plan == NULL)
        return EXIT_FAILED;
    print_steps_for_model(plan->request);
    say(STYLE_GREEN, "✔ All files valid (%u file(s) checked)\n", plan->file_count);
    return EXIT_PASSED;
}

const Command validate_command = {
    .name = "validate",
    .arguments = "[PATTERN…]",
    .summary = "Check the workspace's files, and list steps that need a model",
    .details = "Checks the config, hooks, phrases, and every test and suite or those named.\n"
               "Exits 1 if any has an error. Notices do not count.",
    .run = validate,
};
