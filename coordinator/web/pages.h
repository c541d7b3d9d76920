/* What the HTTP server serves. Add a page to the table in routes.c, and to docs/api.md. */
#pragma once

#include "coordinator/service/handlers.h"

#define MAX_NAMES 2

typedef struct {
    /* Its database and grant are set only if the route needs a role. */
    Visit visit;
    const char *path;
    char *names[MAX_NAMES]; /* What each "*" of the route stands for. */
    GHashTable *parameters;
    const char *token;    /* The caller's; may be NULL. */
    gboolean has_session; /* It came from a session's cookie. */

    /* The answer is the first of these that is set: visit.answer, a file, the body. */
    int file;
    GString *body;
    const char *content_type; /* Plain text unless set. */
    const char *save_as;      /* Makes it a download. */
    char *cookie;             /* To set; owned. */
    gboolean missing;         /* Sent with the status 404. */
} PageRequest;

/* Runs on a thread that may block. An error's code chooses the status, and its message is shown. */
typedef gboolean Page(PageRequest *request, GError **error);

typedef struct {
    const char *method;
    const char *pattern; /* A "*" is one segment. */
    guint roles;
    Page *page;
} Route;

/* routes.c. Fills in @request's names. */
const Route *route_find(const char *method, PageRequest *request, GError **error);

/* request.c */
/* Returns: (transfer none): "" if it is absent. */
char *request_text(const PageRequest *request, const char *name);
/* Leaves @number alone if the parameter is absent. */
gboolean request_number(const PageRequest *request, const char *name, gint64 least, gint64 most,
                        gint64 *number, GError **error);
/* Returns: (transfer none): the project that is asked about; "" for all that the caller may see. */
const char *request_project(const PageRequest *request, GError **error);
/* Returns: (transfer full): the run that the first name stands for. */
PbRun *request_run(PageRequest *request, gint64 *key, GError **error);
/* Takes @json. Returns: TRUE. */
gboolean request_answer(PageRequest *request, json_t *json);
/* Returns: (transfer full): a text column as valid UTF-8. */
json_t *column_to_json(Rows *rows, int column);

Page page_dashboard, page_run, page_asset;
Page api_runs, api_run, api_timeline, api_cancel, api_rerun;
Page api_run_tests, api_test, api_har, api_watch, api_last_pass;
Page api_accept, api_blob, api_screen, api_sketches;
Page api_histories, api_history, api_insights;
Page api_info, api_studio, api_fleet, api_drain, api_resume, api_workspace, api_proofs, api_new_id;

/* api_history.c. Returns: (transfer full): the History, with its project. */
json_t *history_to_json(Database *database, const PbHistory *history);

/* api_fleet.c. Returns: (transfer full): why the job of @run waits, or the whole run if @job_index
 * is negative; "" if that is not known here. */
json_t *explain_wait(PageRequest *request, const PbRun *run, int job_index);

/* api_run_tests.c. Finds the test that the two names stand for. */
gboolean request_test(PageRequest *request, gint64 *key, guint *test_index, GError **error);
/* Returns: (transfer full): the test's verdict, or else only its info. */
json_t *read_test_result(Database *database, gint64 key, guint test_index);

/* api_evidence.c. Returns: (transfer full): a blob of the run that the first name stands for. */
GBytes *request_blob(PageRequest *request, const char *digest, GError **error);
