/* Describes an element so that another look, or another run, finds that one and no other. */
#pragma once

#include "agent/resolve/outline/outline.h"

typedef struct {
    /* The key of what the tester wrote. A row is known by a text that it shares with this. */
    const char *said;
    /* Its text is about to be judged, so must not identify it. */
    gboolean for_check;
    /* It was picked by comparing it with others, as "the cheapest" is. */
    gboolean compared;
} LocatorUse;

/* Returns: (transfer full): one that finds @node on this page. */
PbLocator *locator_of(const Outline *outline, int node, LocatorUse use);

/* Returns: NO_NODE unless exactly that element is there. */
int locator_find(const Outline *outline, const PbLocator *locator);
/* The same under any heading, and with no regard to position. */
int locator_find_anywhere(const Outline *outline, const PbLocator *locator);

/* Returns: (transfer full): as in Locator.markup. */
char *locator_markup_of(const View *view, int node);

/* Returns: (transfer full): such as `button "Delete" beside "Milk" under "Basket"`. */
char *locator_describe(const PbLocator *locator);

/* Returns: (transfer full): what a model is told that an element is called. */
char *plain_name_of(const Outline *outline, int node);

/* Whether both have the same key. */
gboolean locator_same_text(const char *a, const char *b);
