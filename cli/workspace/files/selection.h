/* Which files a command line means. */
#pragma once

#include "cli/workspace/workspace.h"

typedef enum {
    SELECT_TESTS = 1,
    SELECT_SUITES = 2,
    SELECT_ALL = SELECT_TESTS | SELECT_SUITES,
    SELECT_NOTHING = 4,
} SelectionMode;

/* Paths relative to the root. */
typedef struct {
    GPtrArray *suites;
    GPtrArray *tests;
} Selection;

void selection_clear(Selection *selection);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Selection, selection_clear)

/* Without @patterns, selects every file of @mode. With them, each must match, and only
 * SELECT_ALL lets them mix tests and suites. A folder or link that may hide some of them is a
 * problem of the workspace. */
gboolean selection_make(Selection *selection, const Workspace *workspace,
                        const char *const *patterns, SelectionMode mode, GError **error);

/* Whether a file at @path, relative to the root, would be taken for a test or a suite. */
gboolean selection_would_find(const Workspace *workspace, const char *path);
