/* Finds what a noun phrase names: "the second Edit link in the Billing section". */
#pragma once

#include "agent/resolve/context.h"
#include "agent/resolve/page/names.h"

typedef enum {
    WANT_ANYTHING,
    WANT_CLICKED,   /* Plain text will do, but a control is better. */
    WANT_PRESSABLE, /* Known to react to a press. */
    WANT_FIELD,
    WANT_CHOICE, /* An option, checkbox, radio button or switch. */
    WANT_REGION,
} Want;

typedef struct {
    int node;
    int score;
    Region region; /* What "in" it means. */
    Span label;    /* The words that the page itself says. */
    Span noun;     /* "invoice" in `the invoice "March"`. */
} Match;

/* Returns: (transfer full): the Matches that fit best, in page order. */
GArray *find_all(Context *context, Span phrase, Want want);

/* Succeeds only if one thing fits clearly best. Otherwise it records a miss. */
gboolean find_one(Context *context, Span phrase, Want want, Match *match);

/* Decides among @matches as find_one() does. */
gboolean choose_one(Context *context, Span phrase, GArray *matches, Match *match);

/* What follows is for the files of this folder, and for readings that build their own search. */

/* Returns: (transfer full): every Match for a phrase with no article, ordinal or place. */
GArray *match_thing(Context *context, Span phrase, Want want);
/* Adds the Matches for a label and a kind, either of which may be NULL. */
void match_label(Context *context, const Label *label, const Kind *kind, Want want,
                 GArray *matches);
void match_region(Context *context, const Label *label, const Kind *kind, GArray *matches);

GArray *matches_new(void);
void matches_add(GArray *matches, const View *view, int node, int score);
/* Leaves only the best, one for each thing. */
void matches_keep_best(const View *view, GArray *matches);

/* 2 if the node is of that kind, 1 if it might be called so, else 0. */
int kind_fit(const View *view, int node, const Kind *kind);

/* Whether a sibling looks like another entry of the same list. */
gboolean has_twin(const View *view, int node);

/* The row, card or list entry that holds @node. @kind may be NULL for any. */
int item_around(const View *view, int node, const Kind *kind);

/* Returns: (transfer full): the entries of the list, table or grid of cards at @node, as ints. */
GArray *entries_of(const View *view, int node);
/* Adds the entries that @noun, such as "result" or "invoices", stands for. */
void match_entries(Context *context, const char *noun, GArray *matches);

typedef enum {
    RELATION_IN,
    RELATION_NEAR,
    RELATION_WITH, /* "The row for Noor": inside it, or beside it. */
    RELATION_BELOW,
    RELATION_ABOVE,
    RELATION_LEFT,
    RELATION_RIGHT,
} Relation;

/* Takes "next to" or its like off the start of @span. */
gboolean span_eat_relation(Span *span, Relation *relation);
/* Keeps the @matches that stand in @relation to what @anchor names. */
void matches_relate(Context *context, GArray *matches, Relation relation, Span anchor);
