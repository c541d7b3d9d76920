/* What a person sees on a page: controls, collections, pairs, messages and regions. */
#pragma once

#include "agent/resolve/outline/view.h"
#include "agent/resolve/text/dates.h"

typedef enum {
    NAME_STATED,   /* Its label, or the text that it shows. */
    NAME_INFERRED, /* A placeholder, an icon, or text that stands beside it. */
    NAME_MARKUP,   /* An identifier, which no user sees. */
} NameSource;

typedef struct {
    const char *text;
    NameSource source;
} Name;

typedef struct Thing Thing;

struct Thing {
    Kinds kinds;
    int node;     /* What stands for it, and is pressed. */
    int from, to; /* The nodes that it takes in. */
    int handle;   /* What is typed into. */
    int label;    /* The text that names it, or NO_NODE. */
    GArray *names;
    Thing *holder;     /* The collection of an item, the row of a cell, the group of a choice. */
    Thing *column;     /* Of a cell or a header. */
    GPtrArray *parts;  /* The reverse of those two. May be NULL. */
    const char *value; /* Of a pair within one line. */
    guint tone;        /* Of a message: one of MARKS_TONE, or 0. */
    gboolean inferred; /* Only shape, style or a class says what it is. */
    gboolean doubtful; /* A pair that may be two unrelated texts; a table with merged cells. */
    gboolean furniture;
    gboolean partial;  /* A collection that draws only the items near the window. */
    gboolean departed; /* A message that has gone since the last action. Its value is its text. */
    gboolean is_fragment; /* A text that shares its line. */
};

/* Runs of text with no break between them. */
typedef struct {
    int first, last;
} Line;

typedef struct Outline {
    View *view;
    GPtrArray *things; /* All but texts and what is derived from them, which are made on demand. */
    Thing **at;        /* By node. */
    GArray *lines;
    Thing *page;
    DateOrder date_order;

    GPtrArray *derived;
    GHashTable *derivations;
    GHashTable *ids;
    GHashTable *labelled; /* The node of a label, to its field. */
    GStringChunk *texts;
} Outline;

static inline gboolean thing_is(const Thing *thing, Kinds kinds)
{
    return thing != NULL && (thing->kinds & kinds) != 0;
}

/* Gives the thing at @node these kinds too, making it if need be. */
Thing *outline_add(Outline *outline, int node, Kinds kinds);
/* A thing that is no one element. */
Thing *outline_add_range(Outline *outline, int node, int from, int to, Kinds kinds);

/* Things that are worked out once, when first asked for. Each @sort has its own. */
typedef Thing *(*Derive)(Outline *outline, int node);
Thing *outline_derive(Outline *outline, int node, Derive derive);
/* For a Derive to return. */
Thing *outline_new_derived(Outline *outline, int node, int from, int to, Kinds kinds);

void thing_free(gpointer data);
void thing_add_name(Outline *outline, Thing *thing, const char *text, NameSource source);
void thing_name_by_node(Outline *outline, Thing *thing, int node, NameSource source);
void thing_add_part(Thing *holder, Thing *part);
guint thing_part_count(const Thing *thing);
Thing *thing_part(const Thing *thing, guint index);
/* Returns: (nullable): @column's cell in @row. */
Thing *cell_of(const Thing *row, const Thing *column);
/* Returns: (transfer none): the best that a user can see, or "". */
const char *thing_name(const Thing *thing);

gboolean thing_has_name(const Thing *thing, const char *text);

/* A thing is inside itself. A column holds its header and its cells. */
gboolean thing_holds(const Outline *outline, const Thing *outer, const Thing *inner);
gboolean thing_holds_node(const Outline *outline, const Thing *outer, int node);
/* Returns: (nullable): the innermost of @kinds at or around @node. */
Thing *outline_around(const Outline *outline, int node, Kinds kinds);
/* Returns: (nullable): the one of @kinds inside @outer, if there is just one. */
Thing *outline_sole(const Outline *outline, const Thing *outer, Kinds kinds);
/* Returns: (nullable): the thing at the element with that Node.ref. */
Thing *outline_by_ref(const Outline *outline, guint64 ref);
int outline_by_id(Outline *outline, const char *id);
/* Returns: (nullable): the field that the text at @node is the label of. */
Thing *outline_field_of_label(const Outline *outline, int node);

/* Sorts things as they are drawn: by line, and then from the left. */
int things_in_drawn_order(const View *view, const Thing *a, const Thing *b);

guint64 thing_ref(const Outline *outline, const Thing *thing);
/* Returns: (transfer full): its visible text. */
char *thing_text(const Outline *outline, const Thing *thing);
/* Returns: (transfer none): the line that holds the run at @node, or the first after it. */
const Line *outline_line_at(const Outline *outline, int node);
/* Returns: (transfer full) */
char *line_text(const Outline *outline, const Line *line);
