/* What the HTTP server serves. Add a page to the table in web.c. */
#pragma once

#include "coordinator/state.h"
#include "coordinator/store/tokens.h"

typedef struct {
    Coordinator *coordinator;
    const char *rest; /* What follows a route that ends with "/". */
    /* Set only if the route needs a role. */
    Database *database;
    Grant grant;

    GString *body;
    const char *content_type; /* Plain text unless set. */
} PageRequest;

/* Runs on a thread that may block. An error's code chooses the status, and its message is shown. */
typedef gboolean Page(PageRequest *request, GError **error);

Page page_run;
