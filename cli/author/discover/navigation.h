/* Follows an application's navigation, and nothing that may change it. */
#pragma once

#include "cli/author/discover/scout.h"

/* Adds a case that visits each kind of page, up to @budget of them. Sets @left to how many more
 * ways were found. Returns: (transfer full): the addresses of the pages that opened. */
GPtrArray *navigation_follow(Scout *scout, guint budget, guint *left);

/* Returns: (transfer full): the same for two addresses that differ only in a record's ID. */
char *page_kind_of(const char *url);
