/* Checks that the page shows what was entered, and the figures that follow from it. */
#pragma once

#include "cli/author/discover/record.h"

/* Each adds the label of every value that it checks to @read, which may be NULL. */

gboolean read_back_listed(Scout *scout, const Record *record, gboolean still);
/* Unless @only is NULL, just the value of that label. */
gboolean read_back_row(Scout *scout, Record *record, const char *only, GHashTable *read);
/* On its own page, or in its form. */
gboolean read_back_page(Scout *scout, const Record *record, const char *only, GHashTable *read);

/* Checks the figures in its row that nobody entered, if its @twin has the same. */
void read_back_figures(Scout *scout, Record *record, Record *twin);
/* Checks a line that counts the rows. It had another figure on the page from @before. */
void read_back_count(Scout *scout, Record *record, const Inventory *before, gboolean is_search);
/* Checks what the application says of an action, since @before. */
void read_back_answer(Scout *scout, const Inventory *before);
