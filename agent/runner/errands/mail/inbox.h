/* The messages that have come to an IMAP mailbox or to Mailpit since it was opened. The server's
 * own order says which those are, so no two clocks need agree. */
#pragma once

#include <gio/gio.h>

#include "agent/runner/errands/mail/letter.h"

typedef struct Inbox Inbox;

/* @settings have their real values. Returns: (transfer full) */
Inbox *inbox_open(const PbInbox *settings, GCancellable *cancellable, GError **error);
void inbox_free(gpointer data);

/* Fetches what is new. Returns: (transfer none): every Letter so far, oldest first. */
GPtrArray *inbox_refresh(Inbox *inbox, GCancellable *cancellable, GError **error);
