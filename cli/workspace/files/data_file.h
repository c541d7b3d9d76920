/* A CSV or XLSX file whose rows a test is run with. */
#pragma once

#include "cli/workspace/yaml/value.h"

/* The first row names the columns. Returns: (transfer full): a list of at least one map, all at
 * @place. */
Value *data_file_read(const char *path, Place place, GError **error);
