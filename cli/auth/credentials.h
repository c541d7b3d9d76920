/* This user's keys for models, by their names in registry.llms. */
#pragma once

#include <unistd.h>

#include "common/json.h"

/* Returns: (transfer full): an object, which is empty if there is no file yet. */
json_t *credentials_load(GError **error);
gboolean credentials_save(const json_t *credentials, GError **error);

/* Held from loading to saving, by whoever changes the store. Returns: negative on failure. */
typedef int CredentialsLock;
CredentialsLock credentials_lock(GError **error);
G_DEFINE_AUTO_CLEANUP_FREE_FUNC(CredentialsLock, close, -1)

/* A key that was stored for another provider is not given out. Sets @is_bearer.
 * Returns: (transfer none) (nullable) */
const char *credentials_find(const json_t *credentials, const char *name, const char *provider,
                             gboolean *is_bearer);

/* Returns: the environment variable that usually holds @provider's key. */
const char *credentials_variable(const char *provider);
