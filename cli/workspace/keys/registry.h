/* The config's rules that span several keys, and the names that it defines. */
#pragma once

#include "cli/workspace/yaml/value.h"

void registry_check(const Value *config, Problems *problems);

/* Checks the names in a `use` block, which may be NULL. */
void registry_check_use(const Value *config, const Value *use, Problems *problems);

/* Finds what @name, which may be NULL, names in the map or list at @path of the config.
 * Returns: (transfer none) (nullable): NULL for an unknown name, after adding a problem. */
const Value *registry_find(const Value *config, const char *path, const char *what,
                           const Value *name, Problems *problems);

/* Returns: (transfer full): the set of secrets that remotes, plugins, devices and models use. */
GHashTable *registry_connection_secrets(const Value *config);
/* Adds to @names, a set of owned strings, each secret named in @value, which may be NULL. */
void registry_collect_secrets(const Value *value, GHashTable *names);

/* @who is the subject of the message. A key that only has its default is not forbidden. */
void registry_require(const Value *entry, const char *key, const char *who, Problems *problems);
void registry_forbid(const Value *entry, const char *key, const char *who, Problems *problems);

/* registry_remotes.c */
void registry_check_remote(const Value *config, const Value *remote, Problems *problems);
void registry_check_plugin(const Value *config, const Value *plugin, Problems *problems);
/* Refuses a credential that is written out in capabilities, settings or options.
 * Returns: whether @value, which may be NULL, names a secret. */
gboolean registry_check_credentials(const Value *value, Problems *problems);
