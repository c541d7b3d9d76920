/* The coordinator, as the command line sees it. */
#pragma once

#include "common/asset.h"
#include "proto/rpc.h"

/* A bucket, with an optional prefix: https://HOST/BUCKET/PREFIX or https://BUCKET.HOST/PREFIX. */
typedef struct {
    const char *url; /* NULL keeps evidence on disk. */
    const char *region, *key_id, *secret_key;
    const char *session_token; /* May be NULL. */
} S3Options;

/* A PostgreSQL database, in place of the data folder's own store. */
typedef struct {
    const char *url; /* NULL if there is none. */
    const char *password_file;
} StoreOptions;

/* Borrowed for as long as the coordinator runs, except for the first two. */
typedef struct {
    const char *listen;   /* HOST:PORT or unix:PATH */
    const char *data_dir; /* Created if missing. */
    StoreOptions store;

    /* A fleet's coordinator carries on with its runs after a restart. A data folder's own store has
     * at most one, and a database any number. Others may share the store; each lives inside one
     * command, has one agent, and uses few of the options below. */
    gboolean fleet;
    const char *key_file; /* Seals secrets. Created if missing. */
    const RpcTls *tls;
    const char *tokens_dir; /* Holds tokens that were made elsewhere; may be NULL. */
    gboolean needs_tokens;  /* Refuse to start without any. */
    gboolean admits_anyone; /* While there are none; otherwise only the user that it runs as. */
    const char *http;       /* HOST:PORT, or NULL. */
    const char *public_url;
    gint64 keep_for_ms, max_bytes; /* 0 is no limit. */
    gint64 min_free_bytes;
    S3Options s3;
    /* The pools that scale: NAME=MOST_SLOTS and NAME:LABEL=VALUE. Either list may be NULL. */
    const char *const *pools, *const *pool_labels;
    /* For a project's own dashboard, from any thread. May be NULL.
     * Returns: (transfer full): its name, and what anyone may see of its config. */
    json_t *(*describe_workspace)(GError **error);
    /* Likewise. Returns: (transfer full): what `agent-qa prove` last found of each test. */
    json_t *(*read_proofs)(GError **error);
    /* Likewise. Plans the tests of the earlier @jobs from the files as they are now.
     * Returns: (transfer full): their jobs, whose files have been uploaded. */
    GPtrArray *(*plan_again)(const GPtrArray *jobs, GError **error);
    /* Likewise. Says in each TestInfo whether its test is in quarantine now. */
    void (*mark_quarantined)(const GPtrArray *infos);
    /* Likewise. Returns: (transfer full): the address of Studio, with its key. */
    char *(*open_studio)(GError **error);
    /* Likewise. @path is from the workspace root. */
    gboolean (*write_baseline)(const char *path, GBytes *png, GError **error);
} CoordinatorOptions;

typedef struct Coordinator Coordinator;

/* Returns: (transfer full): a coordinator that already serves, on threads of its own. */
Coordinator *coordinator_start(const CoordinatorOptions *options, GError **error);
int coordinator_port(const Coordinator *coordinator);
/* Returns: (transfer none) (nullable): where the HTTP server listens. */
const char *coordinator_http_url(const Coordinator *coordinator);
void coordinator_stop(Coordinator *coordinator);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Coordinator, coordinator_stop)

/* The dashboard's files, which the HTML report also carries. */
extern const Asset dashboard_files[];

/* Removes the runs that ended before @before_ms, and adds their owned IDs to @removed. */
gboolean coordinator_prune(Coordinator *coordinator, gint64 before_ms, GPtrArray *removed,
                           GError **error);
/* Gives the database's free space back. Other writers wait meanwhile. */
gboolean coordinator_compact(Coordinator *coordinator, GError **error);

/* Both copy to a new or empty folder, and leave nothing there on failure. @left_out gets the owned
 * path of each blob that is damaged or missing; if it is NULL, one is an error. A backup is of one
 * moment of a store, which may be in use. */
gboolean coordinator_backup(const char *data_dir, const char *backup_dir, GPtrArray *left_out,
                            GError **error);
gboolean coordinator_restore(const char *backup_dir, const char *data_dir, GPtrArray *left_out,
                             GError **error);

/* Copies a data folder's store, which no coordinator is using, to an empty database. If @s3 has a
 * URL, evidence on disk goes there too, and @left_out is as above. */
gboolean coordinator_copy_store(const char *data_dir, const StoreOptions *to, const S3Options *s3,
                                GPtrArray *left_out, GError **error);
