/* Turns what a page made into an HTTP response. */
#pragma once

#include <microhttpd.h>

#include "coordinator/web/pages.h"

/* Takes @request's file. @error, if set, is sent in place of its answer. */
enum MHD_Result response_send(struct MHD_Connection *connection, PageRequest *request,
                              const GError *error);

/* Returns: (transfer none) (nullable) */
const char *request_header(struct MHD_Connection *connection, const char *name);
