/* The cache folder: a JSON file for each test that has needed a model. */
#pragma once

#include "cli/workspace/workspace.h"
#include "proto/message.h"

/* @test_key names the test across runs. Returns: (transfer full): a key that is also a file name.
 */
char *cache_files_key(const char *file, const char *test_key, const char *target);

/* A file that is missing, damaged or of a later version has no entries. Returns: (transfer full) */
PbCache *cache_files_read(const Workspace *workspace, const char *key);

/* Leaves a file alone that already says the same, and removes one that would be empty. */
gboolean cache_files_write(const Workspace *workspace, const char *key, const PbCache *cache,
                           GError **error);
