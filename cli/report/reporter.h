/* Reporters turn a run into something for people or programs to read. */
#pragma once

#include "cli/client/connection.h"

/* A run as far as it has gone. A test with no verdict has the outcome UNSPECIFIED. */
typedef struct {
    PbRunReport *report;
    const char *artifacts_dir;
    const char *link; /* Its page in a fleet's dashboard; NULL or empty if there is none. */
} RunView;

/* Downloads the test's video and the screenshot of its failed step, if it has them. */
void run_view_save_evidence(const RunView *view, Connection *connection, guint test_index);
/* Return: (transfer full) (nullable): where they were saved. */
char *run_view_screenshot_path(const RunView *view, guint test_index);
char *run_view_video_path(const RunView *view, guint test_index);
/* The same for the baseline that it did not match, the page, and their difference. */
GStrv run_view_comparison_paths(const RunView *view, guint test_index);

/* Returns: (transfer full) */
PbScreen *screen_download(Connection *connection, const char *digest, GError **error);

/* With headers and bodies if the try has a trace. Returns: (transfer full) */
json_t *har_download(Connection *connection, const PbTry *try, GError **error);

typedef struct Reporter Reporter;

typedef struct {
    /* Optional. @view already includes @event. */
    void (*event)(Reporter *reporter, const RunView *view, const PbEvent *event);
    /* Optional. Called about ten times a second. */
    void (*tick)(Reporter *reporter, const RunView *view);
    /* Required. Called once, also for a run that was cut short. */
    gboolean (*finish)(Reporter *reporter, const RunView *view, GError **error);
} ReporterOps;

/* The start of a single allocation, which g_free() frees. */
struct Reporter {
    const ReporterOps *ops;
};

Reporter *console_reporter_new(void);
Reporter *live_reporter_new(void);
/* These borrow their argument. A NULL @path is standard output, for JSON. */
Reporter *junit_reporter_new(const char *path);
Reporter *markdown_reporter_new(const char *path);
Reporter *json_reporter_new(const char *path);
/* A NULL @path is agent-qa-report.html. */
Reporter *html_reporter_new(const char *path, Connection *connection);
/* Must come after every reporter that prints. */
Reporter *github_reporter_new(const char *root);

/* What --reporter and the output options ask for. Each may be NULL. */
typedef struct {
    char **names;
    char *junit_output, *json_output, *html_output, *markdown_output;
} ReporterChoice;

gboolean reporter_choice_check(const ReporterChoice *choice, GError **error);
/* Borrows all three. Returns: (transfer full): also those that the environment turns on. */
GPtrArray *reporters_new(const ReporterChoice *choice, const char *root, Connection *connection);
