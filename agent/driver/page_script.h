/* The script in agent/page, which every web driver injects. */
#pragma once

#include "proto/message.h"

/* Returns: (transfer none): source to run in each document before the page's own scripts. */
const char *page_script_source(void);

/* Takes @arguments, an array. Returns: (transfer full): an expression whose promise gives JSON. */
char *page_script_expression(const char *method, json_t *arguments);

/* Reads that JSON. A "blocked" answer is QA_ERROR_ABORTED, a "refused" one QA_ERROR_INVALID.
 * Returns: (transfer full) */
json_t *page_script_answer(const char *text, GError **error);

/* Returns: (transfer full): the Screen in an answer to "look". */
PbScreen *page_script_screen(const json_t *answer);
