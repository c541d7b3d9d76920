/* Who schedules a run. An owner is alive while it holds its file lock. */
#pragma once

#include "coordinator/store/database.h"

typedef struct {
    char *name;
    char *folder;
    int lock;
} Owner;

/* A @fleet's coordinator always has the same name, so its runs outlive it.
 * Returns: (transfer full) */
Owner *owner_claim(const char *data_dir, gboolean fleet, GError **error);
/* Takes no lock: the database chooses among them. Returns: (transfer full) */
Owner *owner_of_replicas(const char *data_dir);
void owner_release(Owner *owner);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Owner, owner_release)

/* Ends, as interrupted, the runs of embedded owners that have died. Call in a transaction. */
void owner_close_orphaned_runs(const Owner *owner, Database *database);
