/* A request and its response: the test's own, or one of the page's. */
#pragma once

#include "agent/runner/errands/datum.h"

typedef struct {
    char *method, *url;
    char *id;     /* The driver's, if the page sent it. */
    GBytes *sent; /* NULL until it has been read; and so is the next. */
    GBytes *received;
    long status;         /* 0 if no answer came. */
    GPtrArray *headers;  /* Of PbPair, with names in lower case. NULL if they are not known. */
    gint64 duration_ms;  /* -1 if it is not known. */
    guint deeds;         /* RunningTest.deeds when it was sent or chosen. */
    gboolean is_earlier; /* The page sent it before the last action. */
    PbPhase phase;       /* With the next, the step that last spoke of it. */
    guint step_index;
} Exchange;

void exchange_free(gpointer data);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Exchange, exchange_free)

/* What "the response" means. Returns: (nullable) */
Exchange *exchange_last(RunningTest *test);
/* Takes @exchange, which may be NULL. */
void exchange_keep(const RunningErrand *run, Exchange *exchange);
void exchange_note_mention(const RunningErrand *run, Exchange *exchange);

/* From now on, what is named like a credential in @body is masked. */
void exchange_learn_body(const RunningErrand *run, GBytes *body);

/* Also learns its credentials. @headers are the request's, a line each; may be NULL. */
void exchange_attach(const RunningErrand *run, const Exchange *exchange, const char *headers);

/* Fills in @datum with the text of @body, and with its JSON if it is that. */
void datum_set_body(Datum *datum, GBytes *body);
