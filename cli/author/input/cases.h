/* Finds test cases in a document. */
#pragma once

#include "cli/author/input/columns.h"
#include "common/json.h"
#include "proto/message.h"

/* Adds those of its tables, then those written under headings or in Given, When and Then. */
void cases_read(PbModule *module, const char *document);

/* Adds one for each paragraph that starts with something to do. */
void cases_read_paragraphs(PbModule *module, const char *document);

/* Returns: (transfer full): the columns of its tables of cases that have a cell that is not read.
 */
GStrv cases_ignored_columns(const char *document);

/* What follows is for the files of this folder. */

#define CASE_NUMBER \
    "^(?:(?:test\\s*case|tc|test|scenario|case)[\\s_#-]*\\d*\\s*[:–]|tc[_-]?\\d+\\b\\W*)\\s*"

/* A title may start with a phase and its role: "@1-Check (workflow-consumer): …".
 * Returns: (transfer none) */
PbCase *case_begin(PbModule *module, const char *title);
/* Adds each step, precondition or result in @text, or sets the title, kind or phase. */
void case_add(PbCase *test, Column column, const char *text);

/* Adds a row's steps. With @paired, results have the numbers of their steps. */
void case_add_script(PbCase *test, const char *steps, const char *data, const char *expected,
                     gboolean paired);

/* Returns: (transfer none) (nullable): the member of a case or step that stands for @column. */
json_t *record_member(json_t *object, Column column);

/* In Expected.after, until its story is split. */
#define CRITERION G_MAXUINT32
void story_add_criterion(PbCase *story, const char *text);
/* Whether one line has both what is done and, after "then", what follows. */
gboolean story_is_scenario(const char *text);
/* Takes @story, and adds a case for each of its criteria, or itself if it has fewer than two. */
void story_split(PbModule *module, PbCase *story);

/* Returns: how many of @lines, from the first, were rows. */
guint cases_read_table(PbModule *module, char *const *lines);
