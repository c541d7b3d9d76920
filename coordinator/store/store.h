/* Where the runs are kept, and the way to connect to it. Use from any thread. */
#pragma once

#include "coordinator/store/database.h"
#include "coordinator/store/sql/sessions.h"

#define STORE_FILE "store.db"

/* One of the two is set. */
typedef struct {
    char *path;
    Server *server;
} Store;

/* Both create or upgrade the schema, and return: (transfer full). The second takes @server. */
Store *store_open_file(const char *path, GError **error);
Store *store_open_server(Server *server, GError **error);
void store_close(Store *store);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Store, store_close)

/* Both return: (transfer full). Any number may read; a server has few connections for writers. */
Database *store_connect_reader(const Store *store, GError **error);
Database *store_connect_writer(const Store *store, GError **error);

/* Call in a transaction. Returns: a key that no run has had. */
gint64 store_reserve_run_key(const Store *store, Database *database);
