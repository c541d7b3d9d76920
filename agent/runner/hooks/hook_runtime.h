/* The programs that run hooks' scripts. */
#pragma once

#include <glib.h>

/* Returns: (transfer full): those of node, bun, python and bash that are on PATH. */
GStrv hook_runtimes_available(void);

/* Returns: (transfer none): the interpreter's own file, not a link or a version manager's shim. */
const char *hook_runtime_find(const char *runtime, GError **error);
