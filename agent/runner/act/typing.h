/* Entering text, and making sure that a field kept it. */
#pragma once

#include "agent/driver/driver.h"

/* VERB_FILL and VERB_APPEND. */
gboolean typing_fill(Driver *driver, const PbAction *action, gint64 deadline_us, GError **error);

/* VERB_PASTE. */
gboolean typing_paste(Driver *driver, guint64 ref, gint64 deadline_us, GError **error);

/* Whether a field that holds @found kept what was @typed, allowing for the ways in which fields
 * format: they change case, add punctuation, regroup digits and pad decimals. */
gboolean typing_was_kept(const char *typed, const char *found, gboolean appended);
