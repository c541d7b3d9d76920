/* The demo app's JSON API. */
#pragma once

#include "common/json.h"

typedef struct {
    json_t *tasks;
    json_int_t last_id;
    /* Finished tasks stay in the Assigned view. */
    gboolean with_bug;
} Tracker;

typedef struct {
    const char *method;
    const char *path; /* After /api/tasks. */
    const char *view; /* The query's, or NULL. */
    /* A browser sees the examples and its own tasks, so tests do not disturb each other.
     * NULL, for a caller with no cookie, sees all. */
    const char *visitor;
    const json_t *body;
} ApiRequest;

void tracker_init(Tracker *tracker, gboolean with_bug);

/* Returns: (transfer full): the body, with @status set. */
json_t *tracker_answer(Tracker *tracker, const ApiRequest *request, unsigned *status);
