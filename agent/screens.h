/* What the resolver can tell from a Screen that has been kept. */
#pragma once

#include "proto/message.h"

/* Says that @words, such as "the file list", mean the element with the Node.ref @element on pages
 * like this one. Returns: (transfer full): with its words, page and element. */
PbTerm *agent_define_term(const PbScreen *screen, guint64 element, const char *words,
                          GError **error);
/* Return: (transfer full): @words as in Term.words; an element in words. */
char *agent_term_key(const char *words);
char *agent_describe_element(const PbLocator *element);

/* Whether it may be one, by its first words alone. */
gboolean agent_is_check(const char *clause);
