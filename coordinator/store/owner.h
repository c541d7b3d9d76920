/* Who schedules a run. An owner is alive while it holds its file lock. */
#pragma once

#include "coordinator/store/database.h"

typedef struct {
    char *name;
    char *folder;
    int lock;
} Owner;

/* Returns: (transfer full) */
Owner *owner_claim(const char *data_dir, GError **error);
void owner_release(Owner *owner);

/* Ends, as interrupted, the unfinished runs of owners that have died. Call in a transaction. */
void owner_close_orphaned_runs(const Owner *owner, Database *database);
