/* Selectors: how a script, which reads no English, finds an element again. */
#pragma once

#include "agent/resolve/outline/view.h"

typedef struct {
    const char *said;    /* A key. An entry of a list is best known by a text that this says. */
    const char *avoided; /* What is being checked, which must not identify it too; may be NULL. */
} SelectorUse;

/* Prefers a test ID, then role, text, label, placeholder and markup; with a container if need be,
 * and a position at worst. Returns: (transfer full): one that finds only @node. */
PbSelector *selector_of(const View *view, int node, SelectorUse use);

/* Returns: (transfer full): the nodes that it finds, as ints. */
GArray *selector_find(const View *view, const PbSelector *selector);

/* Returns: (transfer none): the new last hop. */
PbHop *selector_add_hop(PbSelector *selector, const char *by, const char *value);

/* What assistive technology calls it, as other tools compute that. Either may be "". */
const char *selector_role_of(const View *view, int node);
const char *selector_name_of(const View *view, int node);
