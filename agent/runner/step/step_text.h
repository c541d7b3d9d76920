/* Turns the text of a step, with its templates, into a sentence for the resolver. */
#pragma once

#include "agent/runner/state/running_step.h"

/* Evaluates scripts in the page, and puts SENTENCE_HOOK for each hook, which must have run.
 * Returns: (transfer full): a sentence in which values are marked as such. */
char *step_text_expand(RunningStep *step, const char *text, GError **error);

/* Returns: (transfer full): the job's phrases as PbPhrase, expanded for @step. */
GPtrArray *step_text_expand_phrases(RunningStep *step, GError **error);

/* Returns: (transfer full): what the step @text and its phrases say, without the templates. */
char *step_text_own_words(const PbJob *job, const char *text);

/* Returns: (transfer full): a sentence in which each template is a value standing for itself. */
char *step_text_mark_placeholders(const char *text);

/* Returns: (transfer full): what the step @text needs, in which templates stand for themselves. */
PbStepNeeds *step_text_needs(const char *text, PbPhrase *const *phrases, gsize phrase_count);
