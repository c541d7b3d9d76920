/* The coordinator's HTTP server. */
#pragma once

#include "coordinator/state.h"

typedef struct Web Web;

Web *web_start(Coordinator *coordinator, GError **error);
void web_stop(Web *web);

/* Where it listens, and where people reach it. Neither ends with a slash. */
const char *web_url(const Web *web);
const char *web_public_url(const Web *web);
