#include "coordinator/coordinator.h"

#include "common/files.h"
#include "coordinator/janitor.h"
#include "coordinator/service/service.h"
#include "coordinator/store/token_files.h"
#include "coordinator/store/tokens.h"
#include "coordinator/thread.h"
#include "coordinator/web/web.h"

static gboolean open_store(Coordinator *coordinator, GError **error)
{
    const CoordinatorOptions *options = &coordinator->options;
    if (!make_folder(coordinator->data_dir, options->fleet ? 0700 : 0777, error) ||
        !seal_key_load(&coordinator->key, options->key_file, error) ||
        (coordinator->owner = owner_claim(coordinator->data_dir, options->fleet, error)) == NULL ||
        (coordinator->database = database_open(coordinator->store_path, error)) == NULL)
        return FALSE;
    /* The janitor checkpoints far more often. This one only lets the log start over. */
    if (options->fleet)
        database_execute(coordinator->database, "PRAGMA wal_autocheckpoint = 12000", "");
    coordinator->blobs = blob_store_new(coordinator->data_dir, &options->s3);
    if (options->tokens_dir != NULL &&
        !token_files_adopt(coordinator->database, options->tokens_dir, error))
        return FALSE;
    if (options->needs_tokens && !tokens_are_on(coordinator->database))
        return fail(error, QA_ERROR_PRECONDITION,
                    "listening beyond loopback needs tokens. Make the first with `agent-qa tokens "
                    "create admin --role admin --data-dir %s`, or pass --insecure",
                    coordinator->data_dir);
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
    coordinator->store_path = g_build_filename(options->data_dir, STORE_FILE, NULL);
    coordinator->readers = g_async_queue_new_full(close_reader);
    if (!open_store(coordinator, error) || !thread_start(coordinator, error) ||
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
    g_clear_pointer(&coordinator->owner, owner_release);
    g_free(coordinator->store_path);
    g_free(coordinator->data_dir);
    g_free(coordinator);
}
