/* What the parts of planning share. */
#pragma once

#include "cli/plan/plan.h"
#include "cli/plan/survey.h"
#include "cli/workspace/definitions.h"

typedef struct {
    const Workspace *workspace;
    const PlanOptions *options;
    Problems *problems;
    Definitions *definitions;
    Value *overrides;         /* Checked. */
    GHashTable *quarantine;   /* As quarantine_index() gives it. */
    Survey *survey;           /* NULL until planner_survey() is called. */
    GHashTable *test_ids;     /* To the Value that first gave each. */
    GHashTable *models;       /* For model.c. */
    GHashTable *remotes_seen; /* What plan_remote() has already looked up. */
    GHashTable *packages;     /* A hook's ID to the path of its archive, or to NULL. */
} Planner;

static inline const Survey *planner_survey(Planner *planner)
{
    if (planner->survey == NULL)
        planner->survey = survey_make(planner->workspace);
    return planner->survey;
}

/* job.c. Each returns: (transfer full). */
PlannedJob *plan_lone_test(Planner *planner, const Value *test);
PlannedJob *plan_suite(Planner *planner, const Value *suite);
PlannedJob *plan_session(Planner *planner, const char *target);
PlannedJob *planned_job_copy(const PlannedJob *planned);
void planned_job_free(gpointer data);

/* test.c. Adds a test to the job. @suite is NULL for a lone one. */
void plan_add_test(Planner *planner, PlannedJob *planned, const Value *document,
                   const Value *suite);
/* Returns: (transfer full): `use` and `meta` after every override. Either may be NULL. */
Value *plan_settings(const Planner *planner, const Value *suite, const Value *test);

/* Returns: (transfer full) */
PbLimits *plan_limits(const Value *settings);

/* steps.c. Fills in the steps and the hooks of @test, which is not yet in the job. */
void plan_steps(Planner *planner, PlannedJob *planned, PbTest *test, const Value *document,
                const Value *suite);
/* Returns: (transfer full): the @count IDs that begin a setup's @list, or end a teardown's. */
char **plan_plain_hooks(Planner *planner, PlannedJob *planned, const Value *list, gboolean is_setup,
                        gsize *count);

/* rows.c */
/* Returns: (transfer full): a document for each row of the data of @test, or else itself. */
GPtrArray *plan_rows(Planner *planner, const Value *test);
void plan_variables(Planner *planner, PlannedJob *planned, const Value *document, PbTest *test);
/* Returns: the text of that member of @map, whose secrets the job now has. */
const char *plan_need_for_scalar(Planner *planner, PlannedJob *planned, const Value *map,
                                 guint index);

/* errands.c. All that a step needs. */
void plan_need_for_step(Planner *planner, PlannedJob *planned, const char *text, Place place);
void plan_need_inbox(Planner *planner, PlannedJob *planned);

/* model.c. Adds the model's key to @job. Returns: (transfer full) (nullable) */
PbModel *plan_model(Planner *planner, PbJob *job, const Value *settings);

/* evidence.c. Adds axe-core to the job if it is needed. Returns: (transfer full) */
PbEvidence *plan_evidence(Planner *planner, PlannedJob *planned, const Value *settings);
/* Returns: (transfer full) (nullable) */
PbCache *plan_cache(Planner *planner, const PbTestInfo *info, const char *test_key,
                    const Value *settings);

/* remote.c. @name is NULL or "local" for the agent's own machine. */
void plan_remote(Planner *planner, PlannedJob *planned, const Value *name);

/* needs.c. Each adds to the job what it will need on an agent. */
void plan_need_hook(Planner *planner, PlannedJob *planned, const char *id, Place place);
void plan_need_secrets_of(Planner *planner, PlannedJob *planned, const char *text);
/* Beside the file of @place, or from the root. Returns: (transfer full) (nullable): its path. */
char *plan_find_file(const Planner *planner, const char *name, Place place);
/* Checks the templates of a value such as a URL. Returns: its text; "" if @value is NULL. */
const char *plan_need_for_value(Planner *planner, PlannedJob *planned, const Value *value);
/* What the templates and uploads of a step need. Returns: (transfer full): @text with the steps of
 * the phrases that it mentions; NULL if it will not run. */
char *plan_need_for_words(Planner *planner, PlannedJob *planned, const char *text, Place place);
/* @name is how the job refers to the file at the absolute @path. */
void plan_need_file(Planner *planner, PlannedJob *planned, const char *name, const char *path,
                    Place place);
void plan_need_every_secret(Planner *planner, PlannedJob *planned);
/* Of the secrets that the job has not been given, so that it can mask them all the same. */
void plan_need_digests(const Planner *planner, PlannedJob *planned);
/* Adds to a repeated string field, unless it is there already. */
#define APPEND_ONCE(message, field, text) \
    do { \
        if (!texts_contain((message)->field, (message)->n_##field, (text))) \
            APPEND(message, field, g_strdup(text)); \
    } while (0)
gboolean texts_contain(char *const *texts, gsize count, const char *text);

/* device.c. Call once the job has its tests. Returns: (nullable): its remote's name. */
const Value *plan_device(Planner *planner, PlannedJob *planned, const Value *document);

/* matrix.c. Takes @jobs. Returns: (transfer full) */
GPtrArray *plan_matrix(Planner *planner, GPtrArray *jobs);

/* filters.c */
/* Whether a test with these tags is left out. */
gboolean plan_excludes(const PlanOptions *options, const Value *tags);
gboolean plan_selects(const PlanOptions *options, const PlannedJob *planned);
/* Refuses a --tag that is on none of @jobs, nor anywhere else in the workspace. */
void plan_check_tags(Planner *planner, const GPtrArray *jobs);

/* order.c */
/* Takes @jobs. Shards and repeats them, puts those that capture auth states first, and gives each
 * the state that it loads. Returns: (transfer full) */
GPtrArray *plan_arrange(Planner *planner, GPtrArray *jobs);
