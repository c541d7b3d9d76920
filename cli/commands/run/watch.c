#include "cli/commands/run/watch.h"

#include <poll.h>
#include <stdio.h>
#include <unistd.h>

#include "cli/command.h"
#include "cli/interrupt.h"
#include "cli/mend/fingerprint.h"
#include "cli/mend/saves.h"
#include "cli/report/terminal.h"
#include "cli/workspace/files/terms.h"

#define POLL_MS 100

typedef struct {
    const RunOptions *options;
    Saves *saves;
    Connection *connection;   /* Stays open, so that its browsers stay warm. */
    GHashTable *fingerprints; /* Of the jobs as they last ran. */
    char *complaint;          /* The last error, which is not printed twice. */
} Watch;

static void watch_clear(Watch *watch)
{
    g_clear_pointer(&watch->saves, saves_free);
    g_clear_pointer(&watch->connection, connection_close);
    g_clear_pointer(&watch->fingerprints, g_hash_table_unref);
    g_free(watch->complaint);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Watch, watch_clear)

static void watch_file(const Watch *watch, const Workspace *workspace, const char *file)
{
    g_autofree char *path = workspace_path(workspace, file);
    saves_watch_file(watch->saves, workspace->root, path);
}

static void watch_globs(const Watch *watch, const Workspace *workspace, const Value *globs)
{
    for (guint i = 0; i < value_count(globs); i++) {
        const char *glob = value_item(globs, i)->text;
        const char *slash = memrchr(glob, '/', strcspn(glob, "*?[{"));
        g_autofree char *fixed = g_strndup(glob, slash != NULL ? slash - glob : 0);
        g_autofree char *folder = workspace_path(workspace, fixed);
        if (*fixed != '\0')
            saves_watch_file(watch->saves, workspace->root, folder);
        saves_watch_tree(watch->saves, folder);
    }
}

static void watch_workspace(const Watch *watch, const Workspace *workspace)
{
    static const char *const keys[] = {"envFile", "secretsFile", "hooksFile", "phrasesFile"};
    const Value *files = value_at(workspace->config, "workspace");
    g_autofree char *terms = terms_file(workspace);
    watch_file(watch, workspace, workspace->config_file);
    watch_file(watch, workspace, terms);
    for (gsize i = 0; i < G_N_ELEMENTS(keys); i++)
        watch_file(watch, workspace, value_text_at(files, keys[i], workspace->config_file));
    watch_globs(watch, workspace, value_at(files, "testMatch"));
    watch_globs(watch, workspace, value_at(files, "suiteMatch"));
}

/* Saving a test with no change is a way to ask for it again. */
static gboolean was_saved(const Workspace *workspace, const PlannedJob *planned, GHashTable *saved)
{
    for (gsize i = 0; i <= planned->job->n_tests; i++) {
        g_autofree char *path = workspace_path(
            workspace, i > 0 ? planned->job->tests[i - 1]->info->file : planned->place.file);
        if (g_hash_table_contains(saved, path))
            return TRUE;
    }
    return FALSE;
}

/* Returns: (transfer full): the keys of the tests to run, borrowed from @plan. */
static GHashTable *find_affected(Watch *watch, const Workspace *workspace, const Plan *plan,
                                 GHashTable *saved)
{
    GHashTable *affected = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) before = watch->fingerprints;
    watch->fingerprints = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < plan->jobs->len; i++) {
        const PlannedJob *planned = plan->jobs->pdata[i];
        char *fingerprint = fingerprint_of(planned);
        gboolean runs = saved == NULL || before == NULL ||
                        !g_hash_table_contains(before, fingerprint) ||
                        was_saved(workspace, planned, saved);
        g_hash_table_add(watch->fingerprints, fingerprint);
        for (guint j = 0; runs && j < planned->test_keys->len; j++)
            g_hash_table_add(affected, planned->test_keys->pdata[j]);
        g_autoptr(GList) files = g_hash_table_get_values(planned->local_files);
        for (const GList *link = files; link != NULL; link = link->next)
            watch_file(watch, workspace, link->data);
    }
    return affected;
}

/* @saved is NULL to run everything. Returns: whether anything ran. */
static gboolean run_affected(Watch *watch, GHashTable *saved, GError **error)
{
    g_autoptr(Workspace) workspace = workspace_open_leniently(global_options.config_path, error);
    if (workspace == NULL)
        return FALSE;
    watch_workspace(watch, workspace);
    RunOptions options = *watch->options;
    g_autoptr(Plan) whole = run_plan(workspace, &options, error);
    g_autoptr(GHashTable) affected =
        whole != NULL ? find_affected(watch, workspace, whole, saved) : NULL;
    if (affected == NULL || g_hash_table_size(affected) == 0)
        return FALSE;
    options.plan.test_keys = affected;
    g_autoptr(Plan) plan = run_plan(workspace, &options, error);
    if (plan == NULL || !run_prepare(plan, &options, error) ||
        (watch->connection == NULL &&
         (watch->connection = run_connect(workspace, plan, error)) == NULL))
        return FALSE;
    run_submit(workspace, plan, &options, watch->connection, NULL, error);
    return TRUE;
}

static void take_turn(Watch *watch, GHashTable *saved)
{
    g_autoptr(GError) error = NULL;
    gboolean ran = run_affected(watch, saved, &error);
    const char *complaint = error != NULL ? error->message : NULL;
    gboolean is_news = g_strcmp0(complaint, watch->complaint) != 0;
    g_free(watch->complaint);
    watch->complaint = g_strdup(complaint);
    if (is_news && complaint != NULL)
        say(STYLE_RED, "Error: %s\n", complaint);
    if ((ran || is_news) && !interrupt_requested())
        say(STYLE_DIM, "\nWatching for saves. %sCtrl+C stops.\n\n",
            isatty(STDIN_FILENO) ? "Enter runs everything; " : "");
    fflush(stdout);
}

static gboolean has_pressed_enter(void)
{
    char line[256];
    return tcgetpgrp(STDIN_FILENO) == getpgrp() &&
           poll(&(struct pollfd){STDIN_FILENO, POLLIN}, 1, 0) > 0 &&
           read(STDIN_FILENO, line, sizeof line) > 0;
}

int run_watching(const RunOptions *options, GError **error)
{
    if (options->listing != LIST_NOTHING || options->last_failed || options->plan.shard_count > 0 ||
        g_getenv("AGENT_QA_RUN_ID") != NULL) {
        fail(error, QA_ERROR_INVALID,
             "--watch chooses what runs, again and again. Leave out --last-failed, --shard, the "
             "options that only list, and AGENT_QA_RUN_ID");
        return EXIT_SETUP;
    }
    g_auto(Watch) watch = {options, saves_new(error)};
    if (watch.saves == NULL)
        return EXIT_SETUP;
    interrupt_catch();
    take_turn(&watch, NULL);
    while (!interrupt_requested()) {
        g_autoptr(GHashTable) saved = saves_wait(watch.saves, POLL_MS);
        if (has_pressed_enter())
            take_turn(&watch, NULL);
        else if (g_hash_table_size(saved) > 0)
            take_turn(&watch, saved);
    }
    return EXIT_INTERRUPTED;
}
