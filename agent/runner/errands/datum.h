/* A value that an errand has found, to be checked or remembered. */
#pragma once

#include "agent/runner/errands/running_errand.h"

typedef struct {
    char *name;         /* Such as: the response's status */
    char *text;         /* NULL if there is no such thing. */
    char *instead;      /* What there is then. */
    gboolean is_absent; /* And its place was found, so that its absence is known. */
    json_t *json;       /* If it is JSON. */
    gboolean any_case;  /* It was written for people. */
} Datum;

void datum_clear(Datum *datum);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Datum, datum_clear)

void datum_set_number(Datum *datum, gint64 number);
/* Borrows @json. */
void datum_set_json(Datum *datum, json_t *json);

/* Whether @datum, which must have text, compares so with @expected. FALSE with @error set if the
 * two cannot be compared. */
gboolean datum_compares(const Datum *datum, PbComparison comparison, gboolean exactly,
                        const char *expected, GError **error);

/* Checks or remembers @datum, as the errand says. Returns: (transfer full): NULL on success. */
PbFailure *datum_conclude(const RunningErrand *run, const Datum *datum);
/* The same, with the errand's bound being @number. */
PbFailure *datum_conclude_against(const RunningErrand *run, const Datum *datum, gint64 number);
