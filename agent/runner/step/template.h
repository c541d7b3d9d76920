/* Fills in {{env:NAME}} and its like. */
#pragma once

#include "agent/runner/job/session.h"

/* Evaluates scripts in the page, and puts SENTENCE_HOOK for each hook, which must have run.
 * Returns: (transfer full): a sentence for the resolver, in which values are marked as such. */
char *template_expand_step(Session *session, const char *text, GError **error);

/* Returns: (transfer full): the job's phrases as PbPhrase, expanded for the step @text. */
GPtrArray *template_expand_phrases(Session *session, const char *text, GError **error);

/* Returns: (transfer full): @text with the real values filled in, for a URL or a header. */
char *template_expand_plain(Session *session, const char *text, GError **error);

/* Returns: (transfer full): the step as people should see it before it has run. */
char *template_preview(Session *session, const char *text);

/* Returns: (transfer full): what the step @text and its phrases say, without the templates. */
char *template_own_words(const PbJob *job, const char *text);

/* Returns: (transfer full): a sentence in which each template is a value standing for itself. */
char *template_mark_placeholders(const char *text);
