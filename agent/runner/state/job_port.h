#pragma once

#include <gio/gio.h>

#include "proto/message.h"

/* The job's way to the outside. Each function takes @data first. */
typedef struct {
    gpointer data;
    struct RunRemotes *remotes;
    GCancellable *cancellable;
    GCancellable *teardown; /* Stops teardown too: the job's lock is about to be another's. */
    GAsyncQueue *commands;  /* Of PbCommand, for an interactive job. */
    gboolean is_retry;
    void (*report)(gpointer data, const PbEvent *event);
    void (*reply)(gpointer data, const PbCommandReply *reply);
    /* Returns: (transfer full): the digest. @error must not be NULL, here and below. */
    char *(*put_blob)(gpointer data, GBytes *bytes, GError **error);
    /* The same, but it tries once, and gives NULL with no reason. */
    char *(*offer_blob)(gpointer data, GBytes *bytes);
    gboolean (*get_file)(gpointer data, const char *digest, const char *path, GError **error);
    gboolean (*is_watched)(gpointer data);
    /* Adds @tokens, which may be negative, to what the run has spent, and sets @total. */
    gboolean (*spend_tokens)(gpointer data, gint64 tokens, gint64 *total, GError **error);
} JobPort;
