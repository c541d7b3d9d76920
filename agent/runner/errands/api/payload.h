/* The body that an errand gives to a request or a mock, and values put into it. */
#pragma once

#include "agent/runner/errands/running_errand.h"

typedef enum {
    ESCAPE_NOTHING,
    ESCAPE_JSON, /* Inside a string. */
    ESCAPE_FORM,
    ESCAPE_QUERY, /* After a URL's "?". */
} Escaping;

/* Returns: (transfer full): the real text of @words, whose substituted values stay values. */
char *payload_fill(const RunningErrand *run, const PbWords *words, Escaping escaping,
                   GError **error);

/* @type is the Content-Type that a header gives, or NULL; it is set (transfer full) if the errand
 * has a body. Returns: (transfer full): that body, which may be empty. */
GBytes *payload_of_request(const RunningErrand *run, char **type, GError **error);

/* The same for a mock, whose @type is set only by a file. */
GBytes *payload_of_mock(const RunningErrand *run, char **type, GError **error);
