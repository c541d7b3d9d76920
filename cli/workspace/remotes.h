/* The config's remotes and plugins, as messages. */
#pragma once

#include "cli/workspace/definitions.h"

/* Returns: (transfer none) (nullable): the list, unless it is absent or in the older form. */
const Value *workspace_plugins(const Workspace *workspace);
/* Returns: (transfer container): the remotes that name @entry. */
GPtrArray *workspace_remotes_of(const Workspace *workspace, const Value *entry);

/* Returns: (transfer full) */
PbPlugin *plugin_from_entry(const Value *entry);

/* Sets Job.remote, and adds the secrets that it names. */
void job_use_remote(PbJob *job, const Workspace *workspace, const Definitions *definitions,
                    const Value *remote);

/* Returns: (transfer full): the sorted names of those secrets that are not set. */
GPtrArray *remote_unset_secrets(const Workspace *workspace, const Definitions *definitions,
                                const Value *remote);

/* Returns: (transfer full): a remote that stands in for those that @entry lacks. */
Value *remote_with_no_settings(const Value *entry);

/* Returns: (transfer full): a job that has only the remote and its secrets. */
PbJob *job_for_remote(const Workspace *workspace, const Definitions *definitions,
                      const Value *remote);
