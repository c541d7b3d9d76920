/* What the agents keep between commands: a MEMORY.md each, and the planner's recordings. */
#pragma once

#include "cli/author/authoring.h"

/* Returns: (transfer full): as much of it as a model is shown. */
char *memory_excerpt(const Authoring *authoring, const char *agent);

/* Returns: (transfer full): what stands under "## @heading", or NULL. */
char *memory_section(const Authoring *authoring, const char *agent, const char *heading);
/* Replaces or adds that section. A NULL @body only adds the heading, if it is missing. */
gboolean memory_set_section(const Authoring *authoring, const char *agent, const char *heading,
                            const char *body, GError **error);

/* Returns: (transfer full): each PbModule that is recorded and is called @name, which may be NULL.
 */
GPtrArray *memory_recordings(const Authoring *authoring, const char *name);
/* Returns: (transfer full): the recording with @module's names, or NULL. */
PbModule *memory_recording(const Authoring *authoring, const PbModule *module);
/* Whether the planner's notes still tell of @module's page. */
gboolean memory_knows_page(const Authoring *authoring, const PbModule *module);

/* Saves the recording, and the planner's notes on it. */
gboolean memory_record_module(const Authoring *authoring, const PbModule *module, GError **error);

/* Saves the manager's notes on a module that was run. @source_ids are from source_ids_find(). */
gboolean memory_note_run(const Authoring *authoring, const PbModule *module, GHashTable *source_ids,
                         const json_t *failures, GError **error);
