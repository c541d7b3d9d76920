/* The committed list of tests that run but cannot fail a run: one JSON object a line. */
#pragma once

#include "cli/workspace/workspace.h"
#include "proto/message.h"

/* Adds what is wrong with the file to the workspace's problems.
 * Returns: (transfer full): an array of its entries, lapsed ones included. */
json_t *quarantine_read(const Workspace *workspace);
gboolean quarantine_write(const Workspace *workspace, const json_t *entries, GError **error);

/* An entry names a test by its ID, or if it has none by its file and name.
 * Returns: (transfer full) */
json_t *quarantine_entry_new(const PbTestInfo *info, const char *reason, int days);
gboolean quarantine_entry_names(const json_t *entry, const PbTestInfo *info);
gboolean quarantine_entry_has_lapsed(const json_t *entry);

/* Returns: (transfer full): what the @entries that have not lapsed name, for the two below. */
GHashTable *quarantine_index(const json_t *entries);
gboolean quarantine_holds(GHashTable *index, const PbTestInfo *info);
gboolean quarantine_holds_id(GHashTable *index, const char *id);
