/* Turns a workspace's files into what is submitted. */
#pragma once

#include "cli/workspace/files/selection.h"
#include "proto/rpc.h"

/* What the command line asks for. It beats every file. Each pointer may be NULL. */
typedef struct {
    char **patterns;
    SelectionMode mode; /* 0 means tests. */
    char **variables;   /* NAME=VALUE */
    Value *overrides;   /* `use` and `meta`, as in a test. See plan_options_override(). */
    char **target_urls; /* NAME=URL */
    const char *build_tag;
    gint64 wait_for_target_ms;
    gboolean screenshot_every_step;
    PbTracing tracing;
    gboolean update_baselines;
    gboolean no_model, refresh_cache;
    guint max_tokens; /* 0 is any number. */

    char **tags, **excluded_tags;
    GPtrArray *greps; /* Of GRegex, any of which selects a test. */
    const char *platform;
    GHashTable *test_keys;    /* Only the jobs that have a test in this set. */
    guint shard, shard_count; /* The first counts from 1. */
    guint repeat;
    char **engines; /* Two or more, for a matrix. See plan_options_set_browsers(). */

    /* Not only those that a job needs. If jobs stay in this process, it may as well mask all. */
    gboolean every_secret;
    /* Only look for problems: nothing will run. */
    gboolean validating;
    /* What a remote would refuse is a problem. In a run it fails only that remote's tests. */
    gboolean checking_remotes;
} PlanOptions;

/* Sets @key, such as "use.browser.name", to what @flag said, unless @text is NULL. */
void plan_options_override(PlanOptions *options, const char *flag, const char *key, ValueKind kind,
                           const char *text);

/* Takes what --browser said, unless @list is NULL: an engine, or several with commas between. */
void plan_options_set_browsers(PlanOptions *options, const char *list);

typedef struct {
    PbJob *job;
    Place place;
    GHashTable *local_files; /* A path in Job.files to where it is on this machine. */
    /* For each test: its `use` and `meta` after every override, and what names it across runs. */
    GPtrArray *settings;
    GPtrArray *test_keys;
    gboolean needs_browser, calls_service; /* Some step does. */
} PlannedJob;

typedef struct {
    GPtrArray *jobs;          /* Of PlannedJob, in the order of the request's. */
    PbSubmitRequest *request; /* Borrows its jobs. */
    Selection selection;
    guint file_count; /* Every YAML file that was read. */
    gboolean serial;  /* The config turned parallel runs off. */
} Plan;

/* Returns: (transfer full): NULL if the workspace has any error by then, or nothing is selected. */
Plan *plan_build(const Workspace *workspace, const PlanOptions *options, GError **error);

/* Every test and suite that can be read, whatever is wrong with the rest, each with every secret.
 * Returns: (transfer full) */
Plan *plan_build_leniently(const Workspace *workspace);

/* One job with no tests, which opens @target and takes commands. @target may be NULL if there is
 * only one. The secrets and files of @steps, which may be NULL, travel with it.
 * Returns: (transfer full) */
Plan *plan_build_interactive(const Workspace *workspace, const PlanOptions *options,
                             const char *target, const char *const *steps, GError **error);

/* The profile of that @name in registry.devices; any device for "". Returns: (transfer full) */
PbDevice *plan_read_device(const Value *config, const char *name);

/* Uploads the files that the jobs need, and fills in their digests. Do this before submitting. */
gboolean plan_upload_files(Plan *plan, RpcChannel *channel, const char *project, GError **error);

void plan_free(Plan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Plan, plan_free)

/* Returns: (transfer full) (nullable): what a job has in place of a secret that it does not use. */
PbSecret *plan_digest_of(const char *name, const char *value);
