#include "cli/client/pruning.h"

#include "common/files.h"

gint64 pruning_keep_for_ms(const Workspace *workspace)
{
    return value_as_duration_ms(value_at(workspace->config, "services.history.keepFor"), 0);
}

int prune_runs(Connection *connection, const Workspace *workspace, gint64 before_ms, GError **error)
{
    g_autoptr(GPtrArray) removed = g_ptr_array_new_with_free_func(g_free);
    gboolean whole = coordinator_prune(connection->coordinator, before_ms, removed, error);
    g_autofree char *artifacts_dir = workspace_artifacts_dir(workspace);
    for (guint i = 0; i < removed->len; i++) {
        g_autofree char *saved = g_build_filename(artifacts_dir, removed->pdata[i], NULL);
        if (g_str_has_prefix(removed->pdata[i], "r_") && strchr(removed->pdata[i], '/') == NULL)
            remove_tree(saved);
    }
    return whole ? (int)removed->len : -1;
}
