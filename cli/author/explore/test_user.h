/* The test user and the sign-in strategy of .env.testing. */
#pragma once

#include "cli/author/authoring.h"

/* Returns: "email-password", "oauth" or "none"; NULL if the settings are incomplete. */
const char *sign_in_strategy(const Authoring *authoring, GError **error);

/* Returns: (transfer full): the test user's values, by the names that steps use for them. */
GHashTable *sign_in_secrets(const Authoring *authoring);

/* Sets @error. Returns: FALSE. */
gboolean sign_in_explain(const PbCase *sign_in, GError **error);
