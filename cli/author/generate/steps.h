/* The code-generator: a module's step definitions, each once, in the folder that needs it. */
#pragma once

#include "cli/author/generate/output.h"

typedef struct StepBook StepBook;

StepBook *step_book_new(const char *base_url);
void step_book_free(StepBook *book);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(StepBook, step_book_free)

/* Defines the sentence at @index for a feature in @folder, and moves @index past it. Sentences
 * that fill or check two or more fields become one step.
 * Returns: (transfer full): its Gherkin after the keyword, with any table. */
char *step_book_add(StepBook *book, const PbCase *test, gsize *index, const char *folder);

/* Adds each folder's steps.js. */
void step_book_write(const StepBook *book, Output *output);

/* Returns: (transfer full): how the first line of @step's definition goes on after its keyword,
 * unless it is part of a table. */
char *step_definition_start(const PbPerformed *step);

#define TABLE_STEP "(?-i)^\\w+\\('(I fill the form with|the form shows)"
