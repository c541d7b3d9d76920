/* A suggestion is about a step as it was shown, with its values filled in. This carries it back to
 * the step as it is written. */
#pragma once

#include "proto/message.h"

/* Whether the step failed for its words, and not because a check was false or the app broke. */
gboolean step_was_refused(const PbStepResult *result);

/* @shown is @written with its templates filled in, and @result has the refusal.
 * Returns: (transfer full): those of its suggestions that keep every value, with the templates. */
GStrv rewordings_of(const char *written, const char *shown, const PbStepResult *result);

/* Whether @shown is @written with something for each template, and each {parameter}. */
gboolean is_shown_as(const char *written, const char *shown);

/* Returns: how many bytes of @written the clauses before the refused one take, if the rest means
 * the same without them; otherwise -1. */
gssize length_done(const char *written, const PbStepResult *result);
