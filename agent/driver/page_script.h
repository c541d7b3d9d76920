/* The script in agent/page, which every web driver injects. */
#pragma once

#include "proto/message.h"

/* Returns: (transfer none): source to run in each document before the page's own scripts. */
const char *page_script_source(void);

/* Returns: (transfer full): that source, for a protocol that does not announce navigations and
 * tabs before they begin. The script then does. */
char *page_script_announcing_source(void);

/* Takes @arguments, an array. Returns: (transfer full): an expression whose promise gives JSON. */
char *page_script_expression(const char *method, json_t *arguments);

/* Reads that JSON. A "blocked" answer is QA_ERROR_ABORTED, a "refused" one QA_ERROR_INVALID.
 * Returns: (transfer full) */
json_t *page_script_answer(const char *text, GError **error);

/* A Node.ref holds the number of its frame above the reference that the script gave it. */
#define REF_IN_FRAME(frame, local) ((local) != 0 ? (guint64)(frame) << 32 | (local) : 0)
#define FRAME_OF_REF(ref) ((guint)((ref) >> 32))
#define LOCAL_REF(ref) ((json_int_t)((ref)&G_MAXUINT32))

/* Nodes that nobody uses any more, and the rows that they were made from. */
typedef struct {
    json_t *rows;
    PbNode **nodes; /* NULL for one that has been taken. */
} Spares;

void spares_clear(Spares *spares);

/* Where a frame's document lies in the Screen. */
typedef struct {
    guint frame;
    int parent; /* The index of its iframe node; -1 for the top document. */
    double x, y, scale;
    Spares *spares; /* May be NULL. */
} FramePlace;

/* Adds a frame's nodes after its iframe node, which is the last of @screen. @owner is the
 * element's reference in its own document, and @place lacks only its frame number. */
typedef void (*FrameReader)(gpointer data, PbScreen *screen, guint32 owner, FramePlace place);

/* An answer to "look" refers to the rows that it shares with @held, an earlier one's. This puts
 * them into @answer. Returns: (transfer full): its rows, to hold for the next. */
json_t *page_script_restore_rows(json_t *answer, const json_t *held);

/* Adds what such an answer then holds to @screen. */
void page_script_add_document(PbScreen *screen, const json_t *answer, FramePlace place,
                              FrameReader read_frame, gpointer data);
