/* --trace, which a run and a rerun both take. */
#pragma once

#include "proto/message.h"

#define TRACE_OPTION(where) \
    { \
        "trace", 0, 0, G_OPTION_ARG_STRING, where, \
            "Keep snapshots, headers and bodies: on, retry (default) or off", "WHEN" \
    }

/* Leaves @tracing alone if @word is NULL. */
gboolean tracing_read(const char *word, PbTracing *tracing, GError **error);
