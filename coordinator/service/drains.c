#include "coordinator/service/drains.h"

static char *id_key(const char *node_id)
{
    return g_strconcat("#", node_id, NULL);
}

static char *name_key(const char *project, const char *name)
{
    return g_strconcat(project, " ", name, NULL);
}

static char *read_name_key(Rows *rows)
{
    return name_key(database_column_text(rows, 0), database_column_text(rows, 1));
}

void drains_load(Coordinator *coordinator)
{
    Database *database = coordinator->database;
    g_hash_table_remove_all(coordinator->drains);
    g_autoptr(Rows) ids = database_query(database, "SELECT node_id FROM drained_nodes", "");
    g_autoptr(Rows) names = database_query(database, "SELECT project, name FROM drained_names", "");
    while (database_next_row(database, ids))
        g_hash_table_add(coordinator->drains, id_key(database_column_text(ids, 0)));
    while (database_next_row(database, names))
        g_hash_table_add(coordinator->drains, read_name_key(names));
}

gboolean drains_cover(const Coordinator *coordinator, const LiveNode *node)
{
    g_autofree char *id = id_key(node->id);
    g_autofree char *name = name_key(node->hello->project, node->hello->name);
    return g_hash_table_contains(coordinator->drains, id) ||
           g_hash_table_contains(coordinator->drains, name);
}

void drains_set_id(Coordinator *coordinator, const char *node_id, gboolean drained)
{
    g_autofree char *key = id_key(node_id);
    if (drained ? g_hash_table_add(coordinator->drains, g_steal_pointer(&key))
                : g_hash_table_remove(coordinator->drains, key))
        database_execute(coordinator->database,
                         drained ? "INSERT INTO drained_nodes VALUES (?) ON CONFLICT DO NOTHING"
                                 : "DELETE FROM drained_nodes WHERE node_id = ?",
                         "s", node_id);
}

void drains_add_name(Coordinator *coordinator, const char *project, const char *name)
{
    g_hash_table_add(coordinator->drains, name_key(project, name));
    database_execute(coordinator->database,
                     "INSERT INTO drained_names VALUES (?, ?) ON CONFLICT DO NOTHING", "ss",
                     project, name);
}

gboolean drains_remove_name(Coordinator *coordinator, const char *project, const char *name)
{
    g_autoptr(Rows) rows = database_query(
        coordinator->database,
        "DELETE FROM drained_names WHERE ? IN ('', project) AND name = ? RETURNING project, name",
        "ss", project, name);
    gboolean found = FALSE;
    for (; database_next_row(coordinator->database, rows); found = TRUE) {
        g_autofree char *key = read_name_key(rows);
        g_hash_table_remove(coordinator->drains, key);
    }
    return found;
}
