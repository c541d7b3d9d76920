/* The Blobs service, for its callers. Nothing holds more than a chunk of a file in memory. */
#pragma once

#include "proto/rpc.h"

#define BLOB_CHUNK_SIZE (256 << 10)

/* Return: (transfer full): the digest. */
char *blob_put_file(RpcChannel *channel, const char *project, const char *path, GError **error);

/* Returns: (transfer full) */
GBytes *blob_get_bytes(RpcChannel *channel, const char *project, const char *digest,
                       GError **error);
/* The file appears only once it is whole. */
gboolean blob_get_file(RpcChannel *channel, const char *project, const char *digest,
                       const char *path, GError **error);

/* The same, for an agent, which must say what job it holds. */
char *blob_put_evidence(RpcChannel *channel, const char *project, const PbHolder *holder,
                        GBytes *bytes, GError **error);
gboolean blob_get_job_file(RpcChannel *channel, const char *project, const PbHolder *holder,
                           const char *digest, const char *path, GError **error);
