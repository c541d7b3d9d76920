/* YAML ends unquoted text at " #", which is not always what its author meant. */
#pragma once

#include "cli/workspace/yaml/value.h"

/* Returns: FALSE after adding a problem, if @value's comment may be the rest of its text. */
gboolean comment_check(const Value *value, Problems *problems);
