/* A Screen, indexed for asking questions. Nodes are their indexes; NO_NODE is none. */
#pragma once

#include "agent/resolve/outline/kinds.h"
#include "proto/message.h"

#define NO_NODE (-1)

typedef struct {
    int end;                    /* One past its last descendant. */
    guint text_start, text_end; /* In View.text. */
    Kinds stated;               /* By its role. */
    Hints hints;
    gboolean lays_out; /* A table, row or cell that only arranges the page, and so has no role. */
    /* How many there are before it. */
    int runs, fields, controls;
} NodeIndex;

typedef struct {
    const PbScreen *screen;
    int count;
    NodeIndex *index;
    GString *text; /* Everything visible, with a line for each block. */
    int modal;     /* The topmost dialog that blocks the rest. */
} View;

/* Borrows @screen. */
View *view_new(const PbScreen *screen);
void view_free(View *view);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(View, view_free)

static inline const PbNode *view_node(const View *view, int node)
{
    return view->screen->nodes[node];
}

static inline int view_parent(const View *view, int node)
{
    return node > 0 ? CLAMP(view_node(view, node)->parent, 0, node - 1) : NO_NODE;
}

static inline int view_end(const View *view, int node)
{
    return view->index[node].end;
}

static inline gboolean view_states(const View *view, int node, Kinds kinds)
{
    return (view->index[node].stated & kinds) != 0;
}

static inline gboolean view_hints(const View *view, int node, Kinds kinds)
{
    return (view->index[node].hints.kinds & kinds) != 0;
}

static inline gboolean view_marks(const View *view, int node, guint marks)
{
    return (view->index[node].hints.marks & marks) != 0;
}

#define FOR_CHILDREN(child, view, parent) \
    for (int(child) = (parent) + 1; (child) < view_end(view, parent); \
         (child) = view_end(view, child))

gboolean view_contains(const View *view, int outer, int inner);
int view_common_ancestor(const View *view, int a, int b);
/* The element, not a run of text, that has @ref. */
int view_find_ref(const View *view, guint64 ref);
int view_previous_sibling(const View *view, int node);

/* How many runs of visible text, fields, and buttons or links are in it. */
int view_runs(const View *view, int node);
int view_fields(const View *view, int node);
int view_controls(const View *view, int node);
gboolean view_is_run(const View *view, int node);
int view_first_run(const View *view, int node);
/* The outermost of the wrappers that add no text and no field to @node. */
int view_unit(const View *view, int node);

/* @roles are written as for key_is(). */
gboolean view_has_role(const View *view, int node, const char *roles);
/* The node or its nearest ancestor with one of @roles. */
int view_closest(const View *view, int node, const char *roles);
/* The node or an ancestor, at most @levels up, that is stated or hinted to be one of @kinds. */
int view_closest_kind(const View *view, int node, Kinds kinds, int levels);
/* Returns: "" if it has none. */
const char *view_attribute(const View *view, int node, const char *name);
gboolean view_has_attribute(const View *view, int node, const char *name);
gboolean view_has_tag(const View *view, int node, const char *tags);
/* Returns: (transfer full): the words of its class, ID and test ID, as a key. */
char *view_identifiers(const View *view, int node);

gsize view_text_length(const View *view, int node);
/* Return: (transfer full): visible text, without outer space. */
char *view_text(const View *view, int node);
char *view_text_between(const View *view, int from, int to);
/* Whether its text takes one line of View.text. */
gboolean view_is_one_line(const View *view, int node);

/* Takes a value. */
gboolean view_is_field(const View *view, int node);
/* A button, link, tab, option and so on, by its role. */
gboolean view_is_control(const View *view, int node);
/* A control, or a small element that reacts to a press. */
gboolean view_is_pressable(const View *view, int node);

/* Returns: (transfer none): an empty one if it has none. */
const PbBox *view_box(const View *view, int node);
gboolean view_on_same_line(const View *view, int a, int b);
/* Whether two nodes look like entries of one list. */
gboolean view_same_shape(const View *view, int a, int b);
gboolean view_has_twin(const View *view, int node);
