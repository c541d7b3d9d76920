/* Cases in which a form is refused for what is left out. */
#pragma once

#include "cli/author/discover/record.h"

/* For a kind of record. Only with @can_delete is a form sent that the application might accept. */
void refusals_explore(RecordKind *kind, gboolean can_delete);

/* For any other empty form on the page that the case has gone to, if the browser refuses it. */
void refusals_explore_page(Scout *scout);
