/* Whether a text in an item names that item, or only speaks of something else, as a row does of its
 * manager. */
#pragma once

#include "agent/resolve/outline/outline.h"

/* @text is in an item, and has the @words whole. */
gboolean item_only_mentions(const Outline *outline, const Thing *text, const char *words);

/* Whether @text opens its item, is the first words after its number, or stands in the column of its
 * numbers. */
gboolean text_is_key_of_item(const Outline *outline, const Thing *text);
