/* Makes terms, and sees that they read back as what they were made for. */
#pragma once

#include "agent/resolve/resolve.h"

/* Says that @words mean the element with the Node.ref @element, on pages like this one.
 * Returns: (transfer full): with its words, page and element. */
PbTerm *term_define(const PbScreen *screen, guint64 element, const char *words, GError **error);

/* A model has done the declined @clause by this one @order, from this page. @first is the first
 * action of that, or NULL for a check.
 * Returns: (transfer full) (nullable): a term with which the built-in tier would do the same. */
PbTerm *term_infer(const PbScreen *screen, const char *clause, const PbOrder *order,
                   const PbAction *first);
