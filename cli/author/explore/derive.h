/* Cases for a page that nobody has written any for. */
#pragma once

#include "proto/message.h"

/* Adds a happy path for each form, and a negative case for each of its constraints. @opening is
 * the step that led to @screen; with one, only forms in a dialog or on another page count. */
void derive_cases(PbModule *module, const PbScreen *screen, const char *opening);

/* Returns: (transfer full): steps that seem to lead to a form, such as Click "New task". */
GStrv derive_openings(const PbScreen *screen);

/* Returns: (transfer full): a check of what a happy path brought about; NULL if nothing shows. */
char *derive_outcome(const PbScreen *before, const PbScreen *after, GHashTable *data);
