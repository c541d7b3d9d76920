/* What a model is told about one clause, and how its answer becomes orders. Pure. */
#pragma once

#include "agent/model/listing.h"

typedef enum {
    TASK_ACT,
    TASK_HEAL,
    TASK_JUDGE,
    TASK_DOUBT, /* The opposite of a claim that was judged true. */
    TASK_CAPTURE,
} Task;

/* Borrows everything. */
typedef struct {
    Task task;
    gboolean touch;     /* The target is a phone. */
    const char *clause; /* A sentence. */
    const char *step;
    const char *background; /* The test's context, and its earlier steps. */
    const char *rules;
    const char *today;
    GPtrArray *done;       /* Each PbOrder that was carried out for the clause. */
    const PbOrder *lost;   /* To heal. */
    const char *complaint; /* About the last answer; may be NULL. */
} Brief;

/* Each returns: (transfer full) */
char *brief_instructions(const Brief *brief);
char *brief_prompt(const Brief *brief, const Listing *listing);
json_t *brief_schema(const Brief *brief);

typedef enum {
    STATUS_MALFORMED,
    STATUS_YES,  /* The orders complete the clause, or prove it. */
    STATUS_MORE, /* Look again after the orders. */
    STATUS_NO,
} Status;

typedef struct {
    Status status;
    char *reason;
    GPtrArray *orders; /* Of PbOrder. */
    char *complaint;   /* Why the orders must not be carried out; else NULL. */
} Answer;

Answer brief_read_answer(const Brief *brief, const Listing *listing, const json_t *given);
void answer_clear(Answer *answer);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Answer, answer_clear)
