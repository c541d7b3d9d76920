/* What generated tests need around them. */
#pragma once

#include "cli/author/generate/output.h"

/* Adds the helpers, fixtures, shared steps and config of playwright-bdd. */
void scaffold_playwright(const Authoring *authoring, const PbModule *module, Output *output);
/* Returns: (transfer none): the name of that config. */
const char *scaffold_playwright_config(const Authoring *authoring);

/* Writes .env.testing with the module's origin as BASE_URL, unless that file is there. */
gboolean scaffold_environment(Authoring *authoring, const PbModule *module, GError **error);

/* Gives the workspace, which it makes if need be, a target for the module's page and the secrets
 * of its sign-in. Returns: (transfer full): the target's name. */
char *scaffold_workspace(Authoring *authoring, const PbModule *module, GError **error);
