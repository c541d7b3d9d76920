/* What lasts for one errand, and what all kinds of errand need. */
#pragma once

#include "agent/resolve/errand.h"
#include "agent/runner/act/execution.h"

/* Of a body, a message or a file that is read. */
#define MAX_CONTENT_BYTES (64 << 20)

typedef struct {
    const PbErrand *errand;
    const ErrandClause *clause;
    PbClause *record;
    Execution *execution;
    RunningStep *step;
    RunningTest *test;
    RunningJob *job;
} RunningErrand;

/* Returns: (transfer full): NULL on success. */
typedef PbFailure *Chore(RunningErrand *run);

/* Returns: (transfer full): @text with its secrets' real values. */
char *errand_reveal(const RunningErrand *run, const char *text, GError **error);

/* Returns: (transfer full): the content of the file that the errand names. */
GBytes *errand_read_file(const RunningErrand *run, const char *name, GError **error);

/* Returns: (nullable): NULL in teardown, which goes on after a cancel. */
GCancellable *errand_cancellable(const RunningErrand *run);

/* Performs @action, whose values are real ones, and keeps no record of it. @answer may be NULL. */
gboolean errand_command(const RunningErrand *run, const PbAction *action, char **answer,
                        GError **error);
/* VERB_INSPECT, of something whose answer is JSON. Returns: (transfer full): not masked. */
json_t *errand_inspect(const RunningErrand *run, const char *what, const char *first,
                       const char *second, GError **error);

/* Calls @attempt on each settled look, until it finds nothing false or the time is up. */
PbFailure *errand_await(RunningErrand *run, Chore *attempt);

/* Returns: (transfer full): @text masked, and then cut to about @most bytes. */
char *errand_excerpt(const RunningErrand *run, const char *text, gsize most);
/* Adds evidence to the step, in place of any of that kind and title. Returns: (transfer none) */
PbAttachment *errand_attach(const RunningErrand *run, const char *kind, const char *title,
                            const char *text);

/* Returns: (transfer full): a check that was found false. */
PbFailure *failure_expecting(const char *expected, const char *found);
