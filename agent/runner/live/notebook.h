/* The steps that a person's input has come to, and the one that is not over yet. */
#pragma once

#include "agent/runner/live/reveals.h"

typedef enum {
    DRAFT_NONE,
    DRAFT_ENTRY,   /* A field is being given a value. */
    DRAFT_OPENING, /* A list was opened, and an option may follow. */
    DRAFT_FOCUS,   /* The focus was moved, which is a step only if something comes of it. */
    DRAFT_IDLE,    /* A press or a key that is a step only if it changes the page. */
} DraftKind;

typedef struct {
    DraftKind kind;
    Spot spot;        /* With the page as it was before. */
    PbProposal *step; /* NULL if no sentence reads back. */
    gint64 idle_until_us;
    /* Of an entry. */
    char *value;
    char *secret_name; /* NULL unless it is a password. */
    GString *unread;   /* What was typed since its value was read; NULL if it was not edited. */
} Draft;

typedef struct {
    LivePage *live;
    PbRecording *recording; /* Since the last reply. */
    Reveals *reveals;
    Draft draft;
    guint64 last_entry; /* The field of the last step, if that was an entry. */
    /* The page before the last action, and until when checks of its changes are proposed; or 0. */
    Wording *before;
    gint64 watch_until_us;
} Notebook;

Notebook notebook_new(LivePage *live);
void notebook_clear(Notebook *notebook);

/* As live_page_look(), and brings the draft up to date. The second looks only if it must. */
Wording *notebook_look(Notebook *notebook, gint64 settle_ms, GError **error);
Wording *notebook_current(Notebook *notebook, GError **error);

/* Ends the draft, since @next is about to be used; or, if that is NULL, for good. Then adds any
 * steps that bring @next up. */
void notebook_turn_to(Notebook *notebook, const Spot *next);
/* Both take @step. If it is NULL, the person is told that what they did was not recorded. */
void notebook_write(Notebook *notebook, const Spot *spot, PbProposal *step);
void notebook_draft(Notebook *notebook, DraftKind kind, const Spot *spot, PbProposal *step);
void notebook_drop_draft(Notebook *notebook);

/* Has checks proposed for what changes from @before on. */
void notebook_watch(Notebook *notebook, Wording *before);

/* Returns: (transfer full): what has been written since the last call. */
PbRecording *notebook_take(Notebook *notebook);
