/* Reads English against a Screen. Pure: no clock, browser or I/O.
 *
 * A sentence is UTF-8 in which substituted values are marked by sentence_append_value(), so that
 * nothing inside one changes how the rest is read. */
#pragma once

#include "proto/message.h"

/* See outline/outline.h. */
typedef struct Outline Outline;

/* Stands where a hook was run. The words that name the hook are then passed over. */
#define SENTENCE_HOOK "\uFDD2"

void sentence_append_value(GString *sentence, const char *value);
/* Returns: (transfer full): the sentence as people should see it. */
char *sentence_plain(const char *sentence);

/* Reads as much as can be without a page.
 * Returns: (transfer full): the clauses, and a failure if no page could make it readable. */
PbStepResult *sentence_preview(const char *text, PbPhrase *const *phrases, gsize phrase_count);

/* Returns: (transfer full): the text that a user sees, a line for each block. */
char *screen_visible_text(const PbScreen *screen);

/* Returns: (transfer full): the text of each error message that is shown, or has just gone. */
GStrv outline_error_messages(Outline *outline);

/* What "it" and "the task" mean. Lasts for a test. */
typedef struct Memory Memory;
Memory *memory_new(void);
void memory_free(Memory *memory);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Memory, memory_free)

/* Copies the project's @terms, in place of any that it had. */
void memory_know_terms(Memory *memory, PbTerm *const *terms, gsize count);
/* Adds how each term has fitted since the last call to @result, which may be NULL. */
void memory_report_terms(Memory *memory, PbStepResult *result);

/* Has readings add a PbDeed to @deeds for each action and check of @step, until it is NULL. */
void memory_record(Memory *memory, GPtrArray *deeds, const char *step);

typedef enum {
    /* Perform @action. If it was delivered, say so with reading_acted(). Then look again. */
    MOVE_ACT,
    /* Look again later. If the time runs out, @failure is the reason. */
    MOVE_WAIT,
    /* A clause is complete. The same Screen will do for the next. */
    MOVE_DONE,
    /* Waiting cannot help. CAUSE_NOT_UNDERSTOOD means that this tier declines. */
    MOVE_FAIL,
} MoveKind;

typedef struct {
    MoveKind kind;
    PbAction *action;
    PbFailure *failure;
    gboolean patient; /* The clause begins with "Wait", so it gets the longer limit. */
} Move;

void move_clear(Move *move);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Move, move_clear)

/* One sentence, on its way from the first clause to the last. */
typedef struct Reading Reading;

/* Borrows @memory, @phrases and @record, to which it adds each clause as it is read. */
Reading *reading_new(const char *sentence, Memory *memory, PbPhrase *const *phrases,
                     gsize phrase_count, PbStepResult *record);
/* For what a model decided. Borrows its arguments. */
Reading *reading_new_for_order(const PbOrder *order, Memory *memory, PbStepResult *record);
void reading_free(Reading *reading);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Reading, reading_free)

Move reading_next(Reading *reading, const PbScreen *screen);
/* The same, for a caller that keeps the outline of its Screen. */
Move reading_next_in(Reading *reading, Outline *outline);
/* @answer is what VERB_INSPECT found, and otherwise NULL. */
void reading_acted(Reading *reading, const PbAction *action, const char *answer);
/* Adds rewordings to the @failure that the step ends with. @screen is the last look. */
void reading_suggest(Reading *reading, const PbScreen *screen, PbFailure *failure);
/* Says which steps of phrases it happened in. */
void reading_place_failure(const Reading *reading, PbFailure *failure);
gboolean reading_is_finished(const Reading *reading);
/* Whether the next clause starts with a verb of action, whatever the page. */
gboolean reading_is_at_instruction(const Reading *reading);

/* A clause that another tier may take over. */
typedef struct {
    char *words; /* A sentence, with any opening place that governs it. */
    gboolean is_check;
    gboolean only_reads; /* "Copy the key from the header", at the end of a sentence. */
    PbClause *record;
} Declined;

void declined_clear(Declined *declined);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Declined, declined_clear)

/* Returns: whether the last look left the current clause unread, with nothing done for it. */
gboolean reading_declined(Reading *reading, Declined *declined);
/* Moves past a declined clause that another tier has completed. */
void reading_skip_clause(Reading *reading);
/* Moves past the current instruction with nothing done. Returns: FALSE if it is not yet read. */
gboolean reading_skip_instruction(Reading *reading);
