/* The authoring commands' work: each reads the files, calls an agent, and writes what it gives. */
#pragma once

#include "cli/author/entries.h"
#include "cli/client/visit.h"
#include "cli/command.h"

typedef struct {
    Authoring *authoring;
    GPtrArray *entries;
    const char *module; /* Only this one; may be NULL. */
    gboolean yaml, bdd;
    gboolean yes, force, json, proves;
    json_t *counts; /* For the scorer. They last from one command to the next. */
    Visitor *visitor;
} Pipeline;

/* Returns: (transfer none): opened on first use. */
Visitor *pipeline_visitor(Pipeline *pipeline, GError **error);
void pipeline_count(Pipeline *pipeline, const char *name, double value);
void pipeline_flag(Pipeline *pipeline, const char *name, gboolean value);

/* Each returns: the exit code, and sets @error with EXIT_SETUP. */
typedef int Phase(Pipeline *pipeline, GError **error);
Phase phase_process, phase_plan, phase_approve, phase_generate, phase_validate, phase_heal,
    phase_score, phase_automate;
/* The same for the seed spec. */
Phase phase_validate_seed, phase_heal_seed;

/* What follows is for the files of this folder. */

/* Returns: (transfer full) */
char *parsed_file_name(const Authoring *authoring, const Entry *entry);
/* Returns: (transfer full): the entry's module with its cases, which it also saves. */
PbModule *process_entry(Pipeline *pipeline, const Entry *entry, GError **error);

/* Returns: (transfer full): each recorded PbModule that has a plan; with @all, of any module. */
GPtrArray *planned_modules(const Pipeline *pipeline, gboolean all);
gboolean rewrite_seed(const Pipeline *pipeline, GError **error);

/* Returns: (transfer full): the result of the generated tests, or of the seed. */
json_t *run_generated(Pipeline *pipeline, gboolean seed, GError **error);
int report_result(Pipeline *pipeline, json_t *result, guint fixes, gboolean healing);
