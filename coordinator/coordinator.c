#include "coordinator/coordinator.h"

#include "common/files.h"
#include "coordinator/janitor.h"
#include "coordinator/replicas.h"
#include "coordinator/scheduler/scaling.h"
#include "coordinator/service/service.h"
#include "coordinator/store/access/token_files.h"
#include "coordinator/store/access/tokens.h"
#include "coordinator/store/election.h"
#include "coordinator/thread.h"
#include "coordinator/web/web.h"

static Store *find_store(const Coordinator *coordinator, GError **error)
{
    const CoordinatorOptions *options = &coordinator->options;
    if (options->store.url == NULL) {
        g_autofree char *path = g_build_filename(coordinator->data_dir, STORE_FILE, NULL);
        return store_open_file(path, error);
    }
    g_autofree char *label =
        options->fleet ? replica_label(coordinator, error) : g_strdup("agent-qa");
    Server *server =
        label != NULL ? server_new(options->store.url, options->store.password_file, label, error)
                      : NULL;
    return server != NULL ? store_open_server(server, error) : NULL;
}

static gboolean open_store(Coordinator *coordinator, GError **error)
{
    const CoordinatorOptions *options = &coordinator->options;
    gboolean replica = options->fleet && options->store.url != NULL;
    if (!make_folder(coordinator->data_dir, options->fleet ? 0700 : 0777, error) ||
        !seal_key_load(&coordinator->key, options->key_file, error) ||
        (coordinator->owner =
             replica ? owner_of_replicas(coordinator->data_dir)
                     : owner_claim(coordinator->data_dir, options->fleet, error)) == NULL ||
        (coordinator->store = find_store(coordinator, error)) == NULL ||
        (coordinator->database = store_connect_writer(coordinator->store, error)) == NULL)
        return FALSE;
    if (replica)
        coordinator->election = election_start(coordinator->store->server);
    /* The janitor checkpoints far more often. This one only lets the log start over. */
    else if (options->fleet)
        database_execute(coordinator->database, "PRAGMA wal_autocheckpoint = 12000", "");
    coordinator->blobs = blob_store_new(coordinator->data_dir, &options->s3);
    if (options->tokens_dir != NULL &&
        !token_files_adopt(coordinator->database, options->tokens_dir, error))
        return FALSE;
    gboolean has_tokens = tokens_are_on(coordinator->database);
    if (!database_check(coordinator->database, error))
        return FALSE;
    if (options->needs_tokens && !has_tokens)
        return fail(error, QA_ERROR_PRECONDITION,
                    "listening beyond loopback needs tokens. Make the first with `agent-qa tokens "
                    "create admin --role admin %s %s`, or pass --insecure",
                    replica ? "--store" : "--data-dir",
                    replica ? options->store.url : coordinator->data_dir);
    return blob_store_prepare(coordinator->blobs, error);
}

static void close_reader(gpointer reader)
{
    database_close(reader);
}

Coordinator *coordinator_start(const CoordinatorOptions *options, GError **error)
{
    g_autoptr(Coordinator) coordinator = g_new0(Coordinator, 1);
    coordinator->options = *options;
    coordinator->data_dir = g_strdup(options->data_dir);
    coordinator->readers = g_async_queue_new_full(close_reader);
    coordinator->pools = scaling_read_pools(options->pools, options->pool_labels, error);
    if (coordinator->pools == NULL || !open_store(coordinator, error) ||
        !thread_start(coordinator, error) ||
        (coordinator->election != NULL && !replica_check(coordinator, error)) ||
        (options->http != NULL && (coordinator->web = web_start(coordinator, error)) == NULL))
        return NULL;
    if (coordinator->web != NULL)
        coordinator->public_url = web_public_url(coordinator->web);
    if ((coordinator->service = service_start(coordinator, error)) == NULL)
        return NULL;
    if (options->fleet && (coordinator->janitor = janitor_start(coordinator, error)) == NULL)
        return NULL;
    return g_steal_pointer(&coordinator);
}

int coordinator_port(const Coordinator *coordinator)
{
    return service_port(coordinator->service);
}

const char *coordinator_http_url(const Coordinator *coordinator)
{
    return coordinator->web != NULL ? web_url(coordinator->web) : NULL;
}

void coordinator_stop(Coordinator *coordinator)
{
    g_clear_pointer(&coordinator->janitor, janitor_stop);
    g_clear_pointer(&coordinator->service, service_stop);
    g_clear_pointer(&coordinator->web, web_stop);
    g_clear_pointer(&coordinator->thread, thread_stop);
    g_async_queue_unref(coordinator->readers);
    g_clear_pointer(&coordinator->blobs, blob_store_free);
    g_clear_pointer(&coordinator->database, database_close);
    g_clear_pointer(&coordinator->election, election_stop);
    g_clear_pointer(&coordinator->store, store_close);
    g_clear_pointer(&coordinator->owner, owner_release);
    g_clear_pointer(&coordinator->pools, g_ptr_array_unref);
    g_free(coordinator->data_dir);
    g_free(coordinator);
}
