/* A Screen, indexed for asking questions. Nodes are their indexes; NO_NODE is none. */
#pragma once

#include "agent/resolve/english/lexicon.h"
#include "proto/message.h"

#define NO_NODE (-1)

typedef struct {
    int end;                    /* One past its last descendant. */
    guint text_start, text_end; /* In View.text. */
    guint traits;
    GArray *names;     /* Worked out on first use. */
    char *identifiers; /* The same. */
} NodeIndex;

typedef struct {
    const PbScreen *screen;
    int count;
    NodeIndex *index;
    GString *text; /* Everything visible, with a line for each block. */
    char *key;     /* Of that text, on first use. */
    int modal;     /* The topmost dialog that blocks the rest. */
} View;

/* Borrows @screen. */
View *view_new(const PbScreen *screen);
void view_free(View *view);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(View, view_free)

const PbNode *view_node(const View *view, int node);
int view_parent(const View *view, int node);
int view_end(const View *view, int node);
gboolean view_contains(const View *view, int outer, int inner);
int view_common_ancestor(const View *view, int a, int b);
/* The element, not a run of text, that has @ref. */
int view_find_ref(const View *view, guint64 ref);

/* @roles and @hints are written as for span_eat(). */
gboolean view_has_role(const View *view, int node, const char *roles);
/* The node or its nearest ancestor with one of @roles. */
int view_closest(const View *view, int node, const char *roles);
/* Returns: "" if it has none. */
const char *view_attribute(const View *view, int node, const char *name);
/* The words of its class, ID and test ID, as a key. */
const char *view_identifiers(const View *view, int node);
gboolean view_has_hint(const View *view, int node, const char *hints);

gsize view_text_length(const View *view, int node);
/* Return: (transfer full): visible text, without outer space. */
char *view_text(const View *view, int node);
char *view_text_between(const View *view, int from, int to);
/* Whether the page, its title, its URL or its markup has @word, singular or plural. */
gboolean view_mentions(View *view, const char *word);

/* Takes a value. */
gboolean view_is_field(const View *view, int node);
/* A button, link, tab, option and so on, by its role. */
gboolean view_is_control(const View *view, int node);
/* A control, or a small element that reacts to a press. */
gboolean view_is_pressable(const View *view, int node);
/* The pressable node or field that a press on @node would work. */
int view_pressed_by(const View *view, int node);

/* By its state, else by its class or that of a wrapper. UNSPECIFIED if nothing says. */
PbToggle view_checked(const View *view, int node);
PbToggle view_selected(const View *view, int node);
PbToggle view_expanded(const View *view, int node);

gboolean view_on_same_line(const View *view, int a, int b);
/* Whether two nodes look like entries of one list. */
gboolean view_same_shape(const View *view, int a, int b);

/* Returns: (transfer full): such as `button "Save"`. */
char *view_describe(const View *view, int node);
/* The same, and where it is: `button "Edit" in "Milk 2.50 Edit"`. */
char *view_describe_with_place(const View *view, int node);
