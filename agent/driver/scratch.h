/* A private temporary folder for a browser's profile and files. One that a killed agent left
 * behind is removed when the next is made. */
#pragma once

#include <glib.h>

typedef struct {
    char *path;
    int lock;
} Scratch;

/* Returns: (transfer full) */
Scratch *scratch_new(GError **error);
/* Removes the folder. */
void scratch_free(Scratch *scratch);

/* Returns: (transfer full): our environment, with a TMPDIR that goes with the folder. */
GStrv scratch_environment(const Scratch *scratch);
/* Returns: a descriptor for the browser's own output, to be closed by the caller. */
int scratch_open_log(const Scratch *scratch);
/* Returns: (transfer full): that output so far. */
char *scratch_read_log(const Scratch *scratch);
/* Sets @error for a @program that did not start. @variable is what selects another. */
void scratch_explain_failed_start(const Scratch *scratch, const char *program, const char *variable,
                                  GError **error);
