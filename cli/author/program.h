/* Outside programs: node, npx and pdftotext. */
#pragma once

#include "common/error.h"

typedef struct {
    const char *const *argv;
    const char *folder;             /* May be NULL. */
    const char *const *environment; /* May be NULL. */
    const char *if_missing;         /* How to get it. */
    gint64 timeout_ms;
} Program;

/* Returns: (transfer full): what it printed on either stream, whatever its @exit_code. */
char *program_run(const Program *program, int *exit_code, GError **error);

/* Returns: (transfer full): its standard output. Any exit code but 0 is an error. */
char *program_output(const Program *program, GError **error);
