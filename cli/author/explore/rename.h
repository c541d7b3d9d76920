/* Finds what a control that has gone is now called. */
#pragma once

#include "cli/author/authoring.h"

/* Returns: (transfer full): NULL unless one newcomer on the same page clearly took its place. */
char *rename_find(const Authoring *authoring, const PbDeed *lost, const PbScreen *screen);

/* Returns: (transfer full): @step's sentence with @name for @lost's; NULL if it cannot be. */
char *rename_in_sentence(const PbPerformed *step, const PbDeed *lost, const char *name);
