/* The execution-manager: runs generated tests, and says what kind each failure is.
 *
 * A result is a JSON object with the counts `tests` and `passed`, and a list of `failures`. Each
 * of those has format, module, test, location, error, category, and perhaps the lost locator. */
#pragma once

#include "cli/author/authoring.h"

/* Returns: (transfer full) */
json_t *manager_new_result(void);

/* Whether Playwright and playwright-bdd are installed. If not, @error says how to get them. */
gboolean manager_check_playwright(const Authoring *authoring, GError **error);

/* Each adds to @result, and returns FALSE only if the tests could not be started. */
gboolean manager_run_seed(const Authoring *authoring, json_t *result, GError **error);
/* @features are the paths of the module's feature files. */
gboolean manager_run_bdd(const Authoring *authoring, const char *module, char *const *features,
                         json_t *result, GError **error);
gboolean manager_run_yaml(const Authoring *authoring, const char *module, const char *file,
                          json_t *result, GError **error);

/* Whether a new locator might mend it. */
gboolean failure_is_healable(const json_t *failure);

/* Adds status, fixesApplied, healableFailures, unhealableFailures and userEscalations. After
 * @healing, what is left needs a review. */
void manager_conclude(json_t *result, guint fixes, gboolean healing);
