/* Signing in to a model with a plan, by OAuth 2.0 with PKCE. The endpoints and the client are the
 * project's, from its entry in `plugins`. */
#pragma once

#include "agent/remotes.h"
#include "cli/workspace/yaml/value.h"

gboolean provider_is_subscription(const char *provider);

/* Returns: (transfer none): the options for @provider, or NULL if one that is needed is missing. */
const Value *subscription_options(const Value *config, const char *provider, GError **error);

/* Asks the user to sign in, and stores the tokens under @name. */
gboolean subscription_log_in(const Value *options, const char *name, const char *provider,
                             GError **error);

/* Refreshes it first, unless most of its life is left. Returns: (transfer full) */
char *subscription_access_token(const Value *options, const char *name, const char *provider,
                                GError **error);
