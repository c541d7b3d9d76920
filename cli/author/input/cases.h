/* Finds test cases in a document. */
#pragma once

#include "cli/author/input/columns.h"
#include "proto/message.h"

/* Adds those of its tables, then those written under headings or in Given, When and Then. */
void cases_read(PbModule *module, const char *document);

/* Adds one for each paragraph that starts with something to do. */
void cases_read_paragraphs(PbModule *module, const char *document);

/* What follows is for the files of this folder. */

#define CASE_NUMBER \
    "^(?:(?:test\\s*case|tc|test|scenario|case)[\\s_#-]*\\d*\\s*[:–]|tc[_-]?\\d+\\b\\W*)\\s*"

/* A title may start with a phase and its role: "@1-Check (workflow-consumer): …".
 * Returns: (transfer none) */
PbCase *case_begin(PbModule *module, const char *title);
/* Adds each step, precondition or result in @text, or sets the title, kind or phase. */
void case_add(PbCase *test, Column column, const char *text);

/* Returns: how many of @lines, from the first, were rows. */
guint cases_read_table(PbModule *module, char *const *lines);
