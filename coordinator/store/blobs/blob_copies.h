#pragma once

#include "coordinator/store/blobs/blobs.h"
#include "coordinator/store/database.h"

/* Copies the blobs on disk that @copy, a copy of a store, names. It forgets those that are damaged
 * or missing, and @left_out gets their owned paths; if that is NULL, one is an error. */
gboolean blobs_copy_all(Database *copy, const BlobStore *from, const BlobStore *to,
                        GPtrArray *left_out, GError **error);
