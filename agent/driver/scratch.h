/* A private temporary folder for a browser's profile or a job's files. One that was left behind
 * is removed when the next is made. */
#pragma once

#include "agent/driver/confine/confinement.h"

typedef struct {
    char *path;
    int lock;
    Confinement *confinement; /* For a browser that is kept in it; otherwise NULL. */
    gboolean headed;
} Scratch;

/* Both return: (transfer full). @program is NULL for a browser on another machine. */
Scratch *scratch_new_for_job(GError **error);
Scratch *scratch_new_for_browser(const char *program, gboolean headed, GError **error);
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
