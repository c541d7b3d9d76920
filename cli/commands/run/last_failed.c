#include "cli/commands/run/last_failed.h"

#include "cli/report/terminal.h"
#include "common/files.h"

#define FILE_NAME STATE_DIR "/last-failed.json"

typedef struct {
    Reporter reporter;
    const Workspace *workspace;
    const Plan *plan;
} Recorder;

GHashTable *last_failed_read(const Workspace *workspace)
{
    g_autofree char *path = workspace_path(workspace, FILE_NAME);
    g_autoptr(json_t) saved = json_load_file(path, 0, NULL);
    GHashTable *keys = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    gsize index = 0;
    const json_t *key = NULL;
    json_array_foreach (json_at(saved, "tests"), index, key)
        if (json_is_string(key))
            g_hash_table_add(keys, g_strdup(json_string_value(key)));
    return keys;
}

/* A repeated test that failed even once stays in the list. */
static void update(GHashTable *keys, const Plan *plan, const PbRunReport *report)
{
    g_autoptr(GHashTable) failed_now = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0, index = 0; i < plan->jobs->len; i++) {
        const PlannedJob *planned = plan->jobs->pdata[i];
        for (guint j = 0; j < planned->job->n_tests && index < report->n_tests; j++, index++) {
            char *key = planned->test_keys->pdata[j];
            if (!outcome_is_pass(report->tests[index]->result->outcome) &&
                *planned->job->tests[j]->skip_reason == '\0')
                g_hash_table_add(failed_now, key);
            if (g_hash_table_contains(failed_now, key))
                g_hash_table_add(keys, g_strdup(key));
            else
                g_hash_table_remove(keys, key);
        }
    }
}

static gboolean record(Reporter *reporter, const RunView *view, G_GNUC_UNUSED GError **error)
{
    const Recorder *recorder = (Recorder *)reporter;
    g_autoptr(GError) problem = NULL;
    g_auto(FolderLock) lock = lock_folder(recorder->workspace->root, &problem);
    g_autoptr(GHashTable) keys = last_failed_read(recorder->workspace);
    guint count_before = g_hash_table_size(keys);
    update(keys, recorder->plan, view->report);
    if (count_before + g_hash_table_size(keys) == 0)
        return TRUE;

    g_autoptr(json_t) saved = json_pack("{s[]}", "tests");
    g_autoptr(GList) all = g_hash_table_get_keys(keys);
    for (GList *link = all; link != NULL; link = link->next)
        json_array_append_new(json_at(saved, "tests"), json_string(link->data));
    g_autofree char *path = workspace_path(recorder->workspace, FILE_NAME);
    g_autofree char *text = json_write(saved);
    if (lock < 0 || !write_file(path, text, -1, &problem))
        warn("--last-failed will not know of this run: %s", problem->message);
    return TRUE;
}

Reporter *last_failed_reporter_new(const Workspace *workspace, const Plan *plan)
{
    static const ReporterOps ops = {.finish = record};
    return g_memdup2(&(Recorder){{&ops}, workspace, plan}, sizeof(Recorder));
}
