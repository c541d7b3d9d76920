/* Runs a job, knowing nothing of how it arrived. */
#pragma once

#include "agent/driver/driver.h"

/* The job's way to the outside. Each function takes @data first. */
typedef struct {
    gpointer data;
    struct RunRemotes *remotes;
    GCancellable *cancellable;
    GAsyncQueue *commands; /* Of PbCommand, for an interactive job. */
    void (*report)(gpointer data, const PbEvent *event);
    void (*reply)(gpointer data, const PbCommandReply *reply);
    /* Returns: (transfer full): the digest. @error must not be NULL, here and below. */
    char *(*put_blob)(gpointer data, GBytes *bytes, GError **error);
    gboolean (*get_file)(gpointer data, const char *digest, const char *path, GError **error);
    gboolean (*is_watched)(gpointer data);
    /* Adds @tokens, which may be negative, to what the run has spent, and sets @total. */
    gboolean (*spend_tokens)(gpointer data, gint64 tokens, gint64 *total, GError **error);
} JobPort;

/* What lasts from one job to the next. Start it zeroed. */
typedef struct {
    Driver *driver;
    gboolean headed;
    guint sessions; /* That the driver has served. */
} Runner;

/* Its last report is always attempt_finished. */
void runner_run_job(Runner *runner, PbJob *job, const JobPort *port);
void runner_clear(Runner *runner);
