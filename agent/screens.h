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

typedef enum {
    CLAIM_UNKNOWN,
    CLAIM_TRUE,
    CLAIM_FALSE,
} ClaimTruth;

/* With no memory of earlier steps. @screen may be NULL. */
ClaimTruth agent_judge_on(const PbScreen *screen, const char *check);
/* Returns: (transfer full): checks that pass on @after and not on @before, the most telling first.
 */
GStrv agent_propose_checks(const PbScreen *before, const PbScreen *after);

/* Whether it may be one, by its first words alone. */
gboolean agent_is_check(const char *clause);
