/* What a workspace holds for all of its tests: variables, secrets, hooks and phrases. */
#pragma once

#include "cli/workspace/workspace.h"
#include "proto/limits.h"
#include "proto/message.h"

typedef struct {
    PbJob *shared; /* The variables and phrases, which every job has. */
    PbTest *test; /* The one that is being planned, for its own variables. Borrowed; may be NULL. */
    GTree *secrets; /* Name to value. */
    GHashTable *connection_secrets;
    GPtrArray *terms; /* Of PbTerm, with the candidates. */
    Value *hooks;     /* A list; NULL if there are none. */
    gboolean hooks_unreadable;
    guint file_count; /* Of the YAML files among them. */
} Definitions;

/* @variables are the NAME=VALUE words of --var; may be NULL. Returns: (transfer full) */
Definitions *definitions_load(const Workspace *workspace, const char *const *variables);
void definitions_free(Definitions *definitions);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Definitions, definitions_free)

/* Returns: (transfer full): @text with the variables that are known before the run filled in. */
char *definitions_fill_variables(const Definitions *definitions, const char *text);

/* Checks the templates in @text. Only a test's step may run hooks and scripts. */
void definitions_check_templates(const Definitions *definitions, const char *text, Place place,
                                 gboolean is_step, Problems *problems);

/* Returns: (transfer full): the absolute paths of the hook's files, the script first. */
GPtrArray *definitions_hook_files(const Workspace *workspace, const Value *hook);
