/* Reading a Screen for its forms. Nodes are their indexes; -1 is none. */
#pragma once

#include "proto/message.h"

/* Returns: "" if it has none. */
const char *node_attribute(const PbNode *node, const char *name);
/* Its accessible name, or failing that its title or placeholder. */
const char *node_label(const PbNode *node);

/* The node or its nearest ancestor whose role matches the regular expression @roles. */
int page_closest(const PbScreen *screen, int node, const char *roles);
/* Whether a user could fill it in, or press it, now. */
gboolean page_is_usable(const PbScreen *screen, int node);

/* Whether @text can stand in quotes in a step, and mean only itself. */
gboolean is_quotable(const char *text);

/* Returns: (transfer full): such as `the second "Email" field`; NULL if it cannot be named. */
char *page_phrase(const PbScreen *screen, int node, const char *noun);
/* Returns: (transfer full): a step that submits the form that @field is in. */
char *page_submit_step(const PbScreen *screen, int field);
