/* The sign-in strategies of .env.testing. */
#pragma once

#include "cli/author/explore/stage.h"

/* Returns: "email-password", "oauth" or "none"; NULL if the settings are incomplete. */
const char *sign_in_strategy(const Studio *studio, GError **error);

/* Returns: (transfer full): the test user's values, by the names that steps use for them. */
GHashTable *sign_in_secrets(const Studio *studio);

/* Signs in, from the module's page if that asks for it, and notes how in @module. */
gboolean sign_in_discover(Stage *stage, PbModule *module, GError **error);

/* Sets @error. Returns: FALSE. */
gboolean sign_in_explain(const PbCase *sign_in, GError **error);
