/* The project's one error domain. */
#pragma once

#include <glib.h>

#define QA_ERROR (qa_error_quark())
GQuark qa_error_quark(void);

/* The numbers are gRPC's status codes, so an error crosses the wire unchanged. */
typedef enum {
    QA_ERROR_CANCELLED = 1,
    QA_ERROR_INVALID = 3,
    QA_ERROR_DEADLINE = 4,
    QA_ERROR_NOT_FOUND = 5,
    QA_ERROR_EXISTS = 6,
    QA_ERROR_DENIED = 7,
    QA_ERROR_EXHAUSTED = 8,
    QA_ERROR_PRECONDITION = 9,
    /* Nothing happened, and trying again may work. */
    QA_ERROR_ABORTED = 10,
    QA_ERROR_UNSUPPORTED = 12,
    QA_ERROR_INTERNAL = 13,
    QA_ERROR_UNAVAILABLE = 14,
    QA_ERROR_UNAUTHENTICATED = 16,
} QaError;

/* Sets @error. Returns: FALSE, for `return fail(...)`. */
gboolean fail(GError **error, QaError code, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* @error may be NULL. */
gboolean error_is(const GError *error, QaError code);
