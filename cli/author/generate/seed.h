/* Plain Playwright files, with no Gherkin. Both return: (transfer full) */
#pragma once

#include "cli/author/authoring.h"

#define SIGN_IN_FILE E2E_DIR "/playwright/signIn.js"

/* The seed spec, with a test for each case of each PbModule. */
char *seed_write(const Authoring *authoring, const GPtrArray *modules);

/* The content of SIGN_IN_FILE. */
char *seed_write_sign_in(const Authoring *authoring, const PbModule *module);
