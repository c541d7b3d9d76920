/* Keeps secrets and auth state unreadable in the store. */
#pragma once

#include "coordinator/store/database.h"

typedef struct {
    unsigned char bytes[32];
} SealKey;

/* Creates the file if it is missing. With no @path, the key lasts only as long as the process. */
gboolean seal_key_load(SealKey *key, const char *path, GError **error);

/* Empties the values of @job's secrets and auth state, leaving their names.
 * Returns: (transfer full) (nullable): what was taken, sealed. */
GBytes *seal_take_from_job(const SealKey *key, PbJob *job);
void seal_save(Database *database, gint64 run_key, guint job_index, GBytes *sealed);

void seal_save_captured(Database *database, const SealKey *key, gint64 run_key, guint job_index,
                        const PbAuthState *captured);

/* Puts the values back, with any auth state that a job in Placement.after captured.
 * Returns: FALSE if they were sealed with another key. */
gboolean seal_restore_job(Database *database, const SealKey *key, gint64 run_key, guint job_index,
                          PbJob *job);

/* For a browser to hold. Both return: (transfer full); the second NULL unless the first made it. */
char *seal_session(const SealKey *key, const char *text);
char *unseal_session(const SealKey *key, const char *sealed);
