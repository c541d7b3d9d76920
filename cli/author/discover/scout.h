/* The explorer's browser session. What it does there is noted as the steps of a case, and a way
 * that led nowhere is struck out again. */
#pragma once

#include "agent/inventory.h"
#include "cli/author/explore/case_recorder.h"

typedef struct {
    CaseRecorder *recorder;
    PbModule *module;
    Inventory *page; /* Each action replaces it, and so ends what was borrowed from it. */
    PbCase *test;
    const char *keyword; /* Of the actions that are noted now. */
    const char *unique;  /* What {{unique}} stands for in this case. */
    char *failure;       /* Of the last step, if it failed. */
    GError *error;       /* Once the browser cannot be used, nothing more is done. */
} Scout;

// NOLINTBEGIN(bugprone-macro-parentheses): @item is declared.
#define FOR_EACH(type, item, array) \
    for (const type *item = NULL, *const *item##_at = (const type *const *)(array)->pdata, \
                    *const *item##_end = (array)->len > 0 ? item##_at + (array)->len : item##_at; \
         item##_at != item##_end && ((item) = *item##_at) != NULL; item##_at++)
// NOLINTEND(bugprone-macro-parentheses)

/* Looks at the page that @recorder is on. Borrows both. */
Scout scout_begin(CaseRecorder *recorder, PbModule *module);
void scout_clear(Scout *scout);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Scout, scout_clear)

/* Drops the case that was not kept. */
void scout_start_case(Scout *scout);
/* Gives the case to the module: as validated, unless it has been given another status.
 * Returns: (transfer none) */
PbCase *scout_keep_case(Scout *scout, const char *kind, const char *title, ...) G_GNUC_PRINTF(3, 4);
/* Tells the user, under the case's title. */
void scout_remark(Scout *scout, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* How many steps are noted, and back to that many. The page stays as it is. */
gsize scout_place(const Scout *scout);
void scout_strike_out(Scout *scout, gsize place);
/* Returns: (transfer full): @text as it stands in a case. */
char *scout_abstract(const Scout *scout, const char *text);

/* Each returns: whether it was done, and noted. */

/* Takes @step, which may be NULL. */
gboolean scout_do(Scout *scout, char *step);
gboolean scout_go(Scout *scout, const char *url);
gboolean scout_press(Scout *scout, const PageControl *control);
/* After a press that should bring something up: waits a little, if the page is still as @before. */
void scout_await_change(Scout *scout, const Inventory *before);
/* Only if it holds now. @claim goes on from "Verify ". */
gboolean scout_check(Scout *scout, const char *claim, ...) G_GNUC_PRINTF(2, 3);
/* The same for a claim about @text from the page, if that can be quoted. */
gboolean scout_check_text(Scout *scout, const char *before, const char *text, const char *after);

/* Whether they have one address, but for a place on the page. */
gboolean pages_are_same(const Inventory *a, const Inventory *b);
/* Whether it was on @earlier too, and so was not brought up by what has been pressed since. */
gboolean page_had(const Inventory *earlier, const Inventory *now, const PbNode *node);
gboolean texts_have(const GPtrArray *texts, const char *text);
