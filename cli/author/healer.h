/* The playwright-test-healer: finds new locators for failed tests, and never new expectations. */
#pragma once

#include "cli/author/authoring.h"
#include "cli/client/visit.h"

#define FIXES_HEADING "Selector Fixes (Most Recent 20)"
/* How a finding starts if no repair can make the test pass. */
#define SENTENCES_FAIL "Its sentences fail too. "

typedef struct {
    char *from, *to;           /* As they stand in a statement. */
    char *from_keys, *to_keys; /* And in a FIELD_CONFIG; may be NULL. */
    char *definition;          /* How the step's definition starts; NULL for any. */
    char *reason;
    gboolean of_check;
} Fix;

/* Returns: (transfer full): an empty array of Fix. */
GArray *fixes_new(void);

/* Performs the case of @module that @failure names, or its whole chain, and adds a Fix for each
 * locator that is now another. Updates the recording, and adds its `finding` to @failure. */
gboolean healer_replay(const Authoring *authoring, Visitor *visitor, PbModule *module,
                       json_t *failure, GArray *fixes, GError **error);

/* For steps with no recording: goes by earlier fixes, then by the test IDs in the source. */
void healer_search_source(const Authoring *authoring, json_t *failure, GArray *fixes);

/* Returns: (transfer full): @code with @fix made, or NULL if it has nothing to fix. */
char *healer_patch(const char *code, const Fix *fix);

/* Returns: (transfer full): the review plan for the failures that remain. */
char *healer_write_review(const char *module, const json_t *failures);
