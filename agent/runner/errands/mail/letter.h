/* An e-mail message, as its reader sees it. */
#pragma once

#include "proto/message.h"

typedef struct {
    char *subject, *sender, *text;
    GPtrArray *recipients;  /* Addresses, in lower case. */
    GPtrArray *links;       /* Of PbPair: the words that lead to it, and the URL. */
    GPtrArray *attachments; /* File names. */
    /* A step has taken it, when RunningTest.deeds was this. */
    gboolean taken;
    guint deeds;
    GPtrArray *awaited; /* The recipients whose wait it has ended. */
} Letter;

/* Returns: (transfer full) (nullable): NULL if @source is no message. */
Letter *letter_parse(const GString *source);
void letter_free(gpointer data);
