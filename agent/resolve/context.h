/* What is known while one clause is read against one Screen. */
#pragma once

#include "agent/resolve/memory.h"

/* A part of the page. */
typedef struct {
    int from, to;          /* Nodes. */
    int column;            /* A header: only its cells count. Else NO_NODE. */
    gboolean content_only; /* Navigation and other furniture does not count. */
} Region;

/* How near a failed reading came. The nearest explains the failure. */
typedef enum {
    NEAR_NOTHING,
    NEAR_WORDS,  /* The words fit a pattern, but what they name is not there. */
    NEAR_PLACE,  /* Something that they name is there. */
    NEAR_TARGET, /* The target is there, but will not do. */
    NEAR_CHOICE, /* Several things fit. Waiting does not help. */
} Nearness;

/* What a clause has learnt from the actions that it has asked for. */
typedef struct {
    guint64 opened_view; /* The tab or link that was pressed to reach a view. */
    guint page_before;   /* A hash of the text before that. */
    gboolean answered;
    char *answer; /* To the last VERB_INSPECT. */
} Progress;

typedef struct {
    View *view;
    Memory *memory;
    Progress *progress;
    Region scope;   /* From "In the dialog, …", else the whole page. */
    int scope_node; /* The element that such an opening names, or NO_NODE. */
    Span following; /* Words after the clause that may yet belong to it. */
    GHashTable *gathered;

    /* The longest stretch of words that the page itself was found to say. */
    Span matched;
    /* What "it" should mean if this reading is taken. */
    char *noun, *name;

    Nearness nearness;
    PbFailure *failure;
    GPtrArray *checks; /* A PbDeed for each verdict that held, while those are recorded. */
} Context;

Context context_new(View *view, Memory *memory, Progress *progress);
void context_clear(Context *context);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Context, context_clear)

/* Records why a reading failed, unless another came nearer.
 * Returns: (transfer none) (nullable): the failure, if it was kept. */
PbFailure *context_miss(Context *context, Nearness nearness, PbCause cause, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

/* Whether @word can be no more than the sort of a named thing: "invoice" in `invoice "March"`. */
gboolean context_knows_sort(Context *context, const Token *word);

void context_matched(Context *context, Span span);
/* @noun may be NULL. */
void context_name(Context *context, const char *noun, const char *name);

Region region_of(const View *view, int node);
gboolean region_has(const View *view, Region region, int node);
gboolean region_is_page(const View *view, Region region);
/* Returns: (transfer full): its visible text. */
char *region_text(const View *view, Region region);
