/* What a clause was read to mean, and how far carrying that out has got.
 *
 * Until its first action is delivered, an intent is read afresh from each Screen. After that it
 * is kept, so nothing is done twice. A check is never kept. */
#pragma once

#include "agent/resolve/context.h"

typedef struct Intent Intent;

struct Intent {
    Move (*next)(Intent *intent, Context *context);
    char *reading; /* In words, for people. */
    gboolean is_check;

    guint64 ref;
    char *target; /* The element in words. */
    char *value;
    GPtrArray *actions;  /* Of PbAction. */
    GStrv parts;         /* Labels to pick in turn, or sentences that stand for the clause. */
    PbFailure *failure;  /* Why a check is false. */
    GHashTable *earlier; /* References that were there before a list was opened. */
    guint64 picked;
    int wanted;

    int stage, stage_if_delivered;
};

/* @node may be NO_NODE. Returns: (transfer full) */
Intent *intent_new(Move (*next)(Intent *, Context *), const View *view, int node,
                   const char *format, ...) G_GNUC_PRINTF(4, 5);
void intent_free(Intent *intent);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Intent, intent_free)

/* Returns: (transfer full). @node may be NO_NODE, and @text NULL. */
PbAction *action_new(PbVerb verb, const View *view, int node, const char *text);

/* An intent that is just actions. Both take @action. */
Intent *intent_to_act(const View *view, PbAction *action);
void intent_add_action(Intent *intent, PbAction *action);

/* An intent that stands for other sentences. Takes @sentences. */
Intent *intent_to_rewrite(GStrv sentences);
gboolean intent_is_rewrite(const Intent *intent);

/* Takes @action. Once it is delivered, the intent is at @stage. */
Move move_act(Intent *intent, PbAction *action, int stage);
Move move_wait(PbCause cause, const char *format, ...) G_GNUC_PRINTF(2, 3);
#define MOVE_IS_DONE ((Move){MOVE_DONE})
