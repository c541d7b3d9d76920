/* Finds a plugin and reads what it says of itself. No code of the plugin runs. */
#pragma once

#include "agent/remote/refusal.h"

typedef enum {
    PLUGIN_OK,
    PLUGIN_NOT_INSTALLED,
    PLUGIN_BAD_MANIFEST,
    PLUGIN_VERSION_MISMATCH,
    PLUGIN_PROTOCOL_MISMATCH,
} PluginState;

/* Besides the plugins that ship with the binary. */
typedef struct {
    /* The workspace whose own plugins may run. NULL on a fleet's agent, where a job's paths mean
     * nothing. */
    const char *root;
    GHashTable *allowed; /* A package's name to its folder; may be NULL. */
} PluginPlaces;

/* Unless the state is OK, any member from @folder on may be NULL. */
typedef struct {
    PluginState state;
    const char *origin; /* "first-party", "third-party" or "path". */
    char *reason;       /* Why the state is not OK. */
    char *install;      /* A command that would fix that; may be NULL. */
    gboolean built_in;  /* It has no files and supplies no sessions. */

    char *folder;
    json_t *package;
    const json_t *declared; /* "agent-qa.plugin" in @package. */
    char *entry;            /* Absolute. */
    json_t *options_schema, *settings_schema;
    char *unused_copy; /* An npm package that ours takes the place of. */
} Manifest;

/* Returns: (transfer full): never NULL. */
Manifest *manifest_find(const PluginPlaces *places, const PbPlugin *entry);
/* Returns: (transfer full): whatever package is in @folder, never NULL. */
Manifest *manifest_read(const char *folder);
void manifest_free(Manifest *manifest);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Manifest, manifest_free)

/* Whether @item is in the manifest's "serves", "methods" or "runFacts". */
gboolean manifest_lists(const Manifest *manifest, const char *list, const char *item);

/* Whether the plugin can be started to supply sessions. */
gboolean manifest_check_usable(const Manifest *manifest, const PbPlugin *entry, Refusal **refusal);

/* Returns: (transfer full): the packages that ship with the binary, as they are installed. */
GPtrArray *bundled_packages(void);

/* The version of agent-qa. */
const char *host_version(void);

/* Rewords each of @problems, as from schema_validate(), whose key belongs in the other block. */
void manifest_explain_misplaced(const Manifest *manifest, const GPtrArray *problems);
