/* What an instruction was read to mean, and how far carrying that out has got.
 *
 * Until its first action is delivered, an intent is made afresh from each Screen. After that it
 * is kept, so nothing is done twice. It holds references, since things last for one look. */
#pragma once

#include "agent/resolve/ground/tasks/tasks.h"

typedef struct Intent Intent;
typedef Move (*NextMove)(Intent *intent, Finder *finder);

struct Intent {
    NextMove next;
    guint64 ref;       /* Of the thing's handle. */
    char *target;      /* The thing in words. */
    GPtrArray *values; /* Texts. */
    guint done;        /* How many of them. */
    char *option;
    GPtrArray *actions;  /* Of PbAction. */
    GHashTable *earlier; /* References that were there before something was opened. */
    guint64 other;
    double number;
    int tries;
    const PbInstruction *instruction; /* Borrowed. */
    const PbRef *place;               /* The same. */
    /* Instructions that carry on from it, each grounded in its turn. */
    GPtrArray *sequel;
    gboolean leaves_open; /* Its list or calendar may still cover the page. */

    int stage, stage_if_delivered;
};

/* @thing and @value may be NULL. Returns: (transfer full) */
Intent *intent_new(NextMove next, const Outline *outline, const Thing *thing, const char *value);
void intent_free(Intent *intent);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Intent, intent_free)

/* Returns: (nullable): its thing in this look. */
Thing *intent_thing(const Intent *intent, const Finder *finder);
/* Returns: (nullable): the value that it is at. */
const char *intent_value(const Intent *intent);

/* Returns: (transfer full). @thing and @text may be NULL. */
PbAction *action_new(PbVerb verb, const Outline *outline, const Thing *thing, const char *text);
/* The same, at the element that takes its keys. */
PbAction *action_at_handle(PbVerb verb, const Outline *outline, const Thing *thing,
                           const char *text);

/* An intent that is just actions. Both take @action, which may be NULL for the first. */
Intent *intent_to_act(PbAction *action);
void intent_add_action(Intent *intent, PbAction *action);

/* An intent that only fails. */
Intent *plan_failure(PbCause cause, gboolean may_wait, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Return: (transfer none): a new last instruction of its sequel. */
PbInstruction *intent_then(Intent *intent, PbAct act);
PbInstruction *intent_then_press(Intent *intent, const PbWords *label);

void intent_note_page(Intent *intent, const View *view);
/* Whether the node has come since then. */
gboolean intent_finds_new(const Intent *intent, const View *view, int node);

/* Takes @action. Once it is delivered, the intent is at @stage. */
Move move_act(Intent *intent, PbAction *action, int stage);
Move move_wait(PbCause cause, const char *format, ...) G_GNUC_PRINTF(2, 3);
Move move_fail(PbCause cause, const char *format, ...) G_GNUC_PRINTF(2, 3);
#define MOVE_IS_DONE ((Move){MOVE_DONE})

/* Returns: (transfer none): the part of @thing that a person would point at. */
Thing *press_point(Outline *outline, Thing *thing, gboolean opens);
