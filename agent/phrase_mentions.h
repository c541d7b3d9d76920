/* Which of a project's phrases a step may stand for. The resolver decides; this tells the
 * submitter and the runner, beforehand, whose secrets and files the step could need. */
#pragma once

#include "proto/message.h"

/* Returns: (transfer container): each PbPhrase whose words occur in @step, or in the steps of
 * another such phrase. */
GPtrArray *phrases_mentioned(const char *step, PbPhrase *const *phrases, gsize count);

/* Appends each step of each of @phrases to @text, on a line of its own. */
void phrases_append_steps(const GPtrArray *phrases, GString *text);
