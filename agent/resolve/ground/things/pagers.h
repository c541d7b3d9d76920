/* The controls that turn to a page of a list. */
#pragma once

#include "agent/resolve/ground/finder.h"

/* @page is a number, or a value of the lexicon's "page-turns". With @means_page, such a control
 * counts as shown only while its page is the current one. Returns: (transfer none) */
Found *find_page_links(Finder *finder, const char *page, gboolean means_page);
