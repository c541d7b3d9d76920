/* The IDs and tags of every test and suite in the workspace, selected or not. */
#pragma once

#include "cli/workspace/workspace.h"

typedef struct {
    GHashTable *ids;  /* Each test-id to a GPtrArray of the Values that give it. */
    GHashTable *tags; /* A set. */
} Survey;

/* Passes over whatever is wrong with the files. Returns: (transfer full) */
Survey *survey_make(const Workspace *workspace);
void survey_free(Survey *survey);
