#include "coordinator/coordinator.h"

#include "common/files.h"
#include "coordinator/live_runs.h"
#include "coordinator/loop.h"
#include "coordinator/service/handlers.h"
#include "coordinator/service/nodes.h"

static const RpcRoute routes[] = {
    {&runs_submit, .serve = serve_submit},
    {&runs_watch, .serve = serve_watch},
    {&runs_cancel, .serve = serve_cancel},
    {&runs_list, .serve = serve_list},
    {&runs_interact, .serve = serve_interact},
    {&nodes_connect, .accept = nodes_accept},
    {&blobs_put, .serve = serve_put_blob},
    {&blobs_get, .serve = serve_get_blob},
    {NULL},
};

static gboolean open_store(Coordinator *coordinator, GError **error)
{
    if (!make_folder(coordinator->data_dir, 0777, error) ||
        (coordinator->owner = owner_claim(coordinator->data_dir, error)) == NULL ||
        (coordinator->database = database_open(coordinator->store_path, error)) == NULL)
        return FALSE;
    database_begin(coordinator->database);
    owner_close_orphaned_runs(coordinator->owner, coordinator->database);
    return database_commit(coordinator->database, error);
}

Coordinator *coordinator_start(const CoordinatorOptions *options, GError **error)
{
    g_autoptr(Coordinator) coordinator = g_new0(Coordinator, 1);
    coordinator->data_dir = g_strdup(options->data_dir);
    coordinator->store_path = g_build_filename(options->data_dir, "store.db", NULL);
    coordinator->scheduler = scheduler_new();
    coordinator->runs = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, live_run_free);
    coordinator->nodes = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, live_node_free);
    coordinator->links = g_hash_table_new(NULL, NULL);
    coordinator->nodes_with_mail = g_ptr_array_new();
    if (!open_store(coordinator, error))
        return NULL;
    loop_start(coordinator);
    coordinator->server = rpc_server_start(options->listen, routes, coordinator, error);
    return coordinator->server != NULL ? g_steal_pointer(&coordinator) : NULL;
}

int coordinator_port(const Coordinator *coordinator)
{
    return rpc_server_port(coordinator->server);
}

static void count_links(Coordinator *coordinator, gpointer count)
{
    *(guint *)count = g_hash_table_size(coordinator->links);
}

void coordinator_stop(Coordinator *coordinator)
{
    if (coordinator->server != NULL) {
        rpc_server_stop(coordinator->server);
        /* Each link was cancelled, and is freed once the loop hears of it. */
        for (guint links = 1; links > 0;)
            loop_call(coordinator->loop, count_links, &links);
        rpc_server_free(coordinator->server);
    }
    g_clear_pointer(&coordinator->loop, loop_stop);
    g_ptr_array_unref(coordinator->nodes_with_mail);
    g_hash_table_unref(coordinator->links);
    g_hash_table_unref(coordinator->nodes);
    g_hash_table_unref(coordinator->runs);
    scheduler_free(coordinator->scheduler);
    g_clear_pointer(&coordinator->database, database_close);
    g_clear_pointer(&coordinator->owner, owner_release);
    g_free(coordinator->store_path);
    g_free(coordinator->data_dir);
    g_free(coordinator);
}
