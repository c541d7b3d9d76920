/* A test that is being proved, and the faults that are tried on it. */
#pragma once

#include "cli/prove/rounds.h"

#define RELOAD_STEP "Reload the page"

typedef struct {
    Rounds *rounds;
    const Go *sound; /* Its job, as it ran with no fault. The others are made from this. */
    guint member;
    /* Its own steps, without setup and teardown. If it reloads, that step is at @end. */
    guint first, end;
    gboolean reloads;
    gboolean is_brief; /* Only the faults that can decide its outcome are tried. */
    GPtrArray *trials;
    PbTestProof *proof;
} Subject;

typedef struct Trial {
    PbFault *fault;
    char *what; /* Such as "POST /notes is lost". */
    Go *go;
    Go *control; /* A run with no fault just before, if an earlier trial may have left data. */
    PbFinding *finding; /* Borrowed from the subject's proof. */
    gboolean noticed_by_check;

    /* Of a request. */
    gboolean is_surely_write; /* By its method, or what it carries. */
    gboolean is_aside;        /* By its name, it only reads or reports. */
    gboolean is_foreign;
    const struct Trial *twin; /* The other fault of the same request. */
} Trial;

void trial_free(gpointer data);
gboolean trial_is_of_request(const Trial *trial);

static inline const PbTest *subject_test(const Subject *subject)
{
    return subject->sound->job->tests[subject->member];
}

/* Returns: (transfer none): the sound run's. */
static inline const PbStepResult *subject_step(const Subject *subject, guint step)
{
    return go_step(subject->sound, subject->member, step);
}

/* Return: (transfer none) (nullable): the page in @go. */
const PbScreen *subject_screen_after(const Subject *subject, const Go *go, guint step);
const PbScreen *subject_screen_before(const Subject *subject, const Go *go, guint step);

/* Whether @claim was false before one of the sound run's actions, up to the step @until. */
gboolean subject_denied_before(const Subject *subject, const char *claim, guint until);

/* Returns: (transfer full): the sound job, with @fault unless that is NULL. It waits only as long
 * as the sound run shows that it must. */
Go *subject_go(const Subject *subject, const PbFault *fault);

/* Puts the steps @texts before the step @index. */
void test_insert_steps(PbTest *test, guint index, const char *const *texts);
void test_remove_step(PbTest *test, guint index);

gboolean clause_is_check(const PbClause *clause);
/* Something that a user does, and not a pause, a reload or a scroll. */
gboolean clause_is_deed(const PbClause *clause);
gboolean step_has(const PbStepResult *step, gboolean (*is_wanted)(const PbClause *clause));
gboolean request_writes(const PbNetworkEntry *request);
