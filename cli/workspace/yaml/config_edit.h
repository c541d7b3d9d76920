/* Changes one value in the config's text, and leaves its comments and layout alone. */
#pragma once

#include "cli/workspace/workspace.h"

/* @path is dotted; a number in it picks a list's item. The file is written only if the change
 * adds no error to it. */
gboolean config_edit(const Workspace *workspace, const char *path, const char *text,
                     GError **error);

typedef struct {
    const char *path, *text;
    gboolean appends; /* @text is a new last item for the list at @path. */
    /* Paths that must stay as they are, even through an anchor. May be NULL. */
    const char *const *frozen;
} ConfigChange;

/* As config_edit(). */
gboolean config_change(const Workspace *workspace, const ConfigChange *change, GError **error);

/* Returns: (transfer full): a scalar, list or map on one line of YAML. */
char *yaml_on_one_line(const Value *value);
