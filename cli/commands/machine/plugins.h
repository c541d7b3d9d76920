/* How `plugins` and `doctor` speak of a plugin. */
#pragma once

#include "cli/workspace/workspace.h"

/* Returns: (transfer full): as remotes_describe_plugin(), with the entry's name, its package or
 * path, and its remotes. The state may be "unused". */
json_t *describe_plugin(const Workspace *workspace, const Value *entry);

/* Returns: (transfer full): "farm-plugin  third-party  2.0.0  protocol 1". */
char *plugin_heading(const json_t *plugin);
/* Returns: (transfer full) (nullable): why its state is not ok, and the fix. */
char *plugin_trouble(const json_t *plugin);

/* Returns: (transfer full): the strings of @list with commas between, or @if_none. */
char *join_words(const json_t *list, const char *if_none);

/* Returns: (transfer none): the item of @list, each of which is a @what, with this name. */
const Value *find_named(const Value *list, const char *what, const char *name, GError **error);
