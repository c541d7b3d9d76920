/* The playwright-test-planner: performs cases in a browser, and records how. */
#pragma once

#include "cli/author/authoring.h"
#include "cli/client/visit.h"

typedef struct {
    /* A call is one fresh browser session: a look at the page, with any exploring from it, or a
     * case from start to end. */
    guint calls, budget;
    guint confirmed, stale; /* Of the remembered locators on the first page. */
    gboolean verifying;
} Exploration;

/* Gives each case of @module a status, or discovers cases if it has none. With what is @remembered
 * of the same page, which may be NULL, it performs only the cases that are new or stale. */
gboolean planner_explore(const Authoring *authoring, Visitor *visitor, PbModule *module,
                         const PbModule *remembered, Exploration *exploration, GError **error);

/* The same with no browser, from the test IDs in the application's source. */
void planner_infer(const Authoring *authoring, PbModule *module);
