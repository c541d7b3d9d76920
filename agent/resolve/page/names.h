/* What a node may be called, and how well a label fits it. */
#pragma once

#include "agent/resolve/page/view.h"

/* A label as a tester wrote it. */
typedef struct {
    char *text, *key, *canonical;
    GStrv words;     /* Of the canonical key. */
    gboolean quoted; /* Must match whole. */
    gboolean is_name;
} Label;

Label label_from_span(Span span);
Label label_from_text(const char *text, gboolean quoted);
void label_clear(Label *label);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Label, label_clear)

/* Scores. A whole name gives about SCORE_WHOLE; anything from SCORE_SURE up is no guess. */
enum {
    SCORE_WHOLE = 100,
    SCORE_SURE = 84
};

/* @in_part lets the label be only some of a name, as "email" is of "Email address".
 * Returns: 0 if it does not fit. */
int label_score(const View *view, int node, const Label *label, gboolean in_part);

/* Returns: (transfer full): what a user would call it, without a count that changes; "" if only its
 * markup names it. */
char *plain_name_of(const View *view, int node);

/* Whether the titles, names and identifiers around @node, or the page's title, have @word. */
gboolean surroundings_mention(const View *view, int node, const char *word);

/* The heading, legend or first line by which a container is known. */
int title_of(const View *view, int container);

/* The header of the column that @node is in. */
int column_header_of(const View *view, int node);
