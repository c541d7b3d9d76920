#pragma once

#include "cli/prove/subject.h"

/* Whether each step from @from on changed the page in @go as it did in the sound run. Changes are
 * compared, and not pages, since each run adds to the application's data. */
gboolean has_same_effects(const Subject *subject, const Go *go, guint from);
