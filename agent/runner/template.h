/* {{env:NAME}} and its like. */
#pragma once

#include "agent/runner/session.h"

/* Returns: (transfer full): a sentence for the resolver, in which values are marked as such. */
char *template_expand_step(Session *session, const char *text, GError **error);

/* Returns: (transfer full): @text with the values filled in, for a URL or a header. */
char *template_expand_plain(Session *session, const char *text, GError **error);

/* Returns: (transfer full): a sentence in which each template is a value standing for itself. */
char *template_mark_placeholders(const char *text);
