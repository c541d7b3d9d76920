/* Changes one value in the config's text, and leaves its comments and layout alone. */
#pragma once

#include "cli/workspace/workspace.h"

/* @path is dotted; a number in it picks a list's item. The file is written only if the change
 * adds no error to it. */
gboolean config_edit(const Workspace *workspace, const char *path, const char *text,
                     GError **error);

/* Returns: (transfer full): a scalar, list or map on one line of YAML. */
char *yaml_on_one_line(const Value *value);
