/* The test user and the sign-in strategy of .env.testing. */
#pragma once

#include "cli/author/authoring.h"

/* The secret for the accounts that tests make. */
#define NEW_PASSWORD "TEST_NEW_PASSWORD"

/* Makes one up, unless the settings have it. */
void new_password_provide(Authoring *authoring);
/* Adds it to the settings' file if @module uses it; else forgets one that was made up. */
gboolean new_password_settle(Authoring *authoring, const PbModule *module, GError **error);

/* Returns: "email-password", "oauth" or "none"; NULL if the settings are incomplete. */
const char *sign_in_strategy(const Authoring *authoring, GError **error);

/* Returns: (transfer full): the test user's values, by the names that steps use for them. */
GHashTable *sign_in_secrets(const Authoring *authoring);

/* A user's name such as "admin" is also a word of the application's headings and addresses. */
void sign_in_unmask_user(const Authoring *authoring, PbScreen *screen);

/* Sets @error. Returns: FALSE. */
gboolean sign_in_explain(const PbCase *sign_in, GError **error);
