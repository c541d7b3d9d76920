/* Entering text, and making sure that a field kept it. */
#pragma once

#include "agent/driver/driver.h"

/* VERB_FILL and VERB_APPEND. If the text is @secret, no error quotes what the field holds. */
gboolean typing_fill(Driver *driver, const PbAction *action, gboolean secret, gint64 deadline_us,
                     GError **error);

/* VERB_PASTE. */
gboolean typing_paste(Driver *driver, guint64 ref, gint64 deadline_us, GError **error);
