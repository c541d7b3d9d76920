#pragma once

#include "cli/workspace/yaml/value.h"

/* Reads YAML 1.2, with aliases and merge keys. Empty documents are left out.
 * Returns: (transfer full): a Value for each document, or NULL after adding a problem. */
GPtrArray *yaml_read(const char *file, GBytes *text, Problems *problems);

/* What YAML makes of @text when it has no quotes. */
ValueKind yaml_kind_of_scalar(const char *text);
