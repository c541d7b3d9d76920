/* One kind of a try's evidence, for `runs evidence` and the MCP server. */
#pragma once

#include "cli/client/connection.h"

/* -1 is the last try, and every step or action. */
typedef struct {
    int test_index, try_index, step_index, action_index;
    char *kind;     /* NULL is "steps". */
    int first_step; /* What the first step is called in text: 0 or 1. */
} EvidenceQuery;

/* Returns: (transfer none): an empty try for a test that has not run. */
const PbTry *findings_try(const PbRunReport *report, const EvidenceQuery *query, GError **error);

/* Adds lines for people to the empty @text. Returns: (transfer full): {kind, entries}. */
json_t *findings_collect(Connection *connection, const PbTry *try, const EvidenceQuery *query,
                         GString *text, GError **error);

/* Adds an indented line for each node that has a role or a name. */
void outline_screen(const PbScreen *screen, GString *text);
