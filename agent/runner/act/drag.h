#pragma once

#include "agent/driver/driver.h"

/* VERB_DRAG, as a hand would do it, which serves HTML drag and drop as well as widgets that follow
 * the pointer. */
gboolean drag_perform(Driver *driver, const PbAction *action, gint64 deadline_us, GError **error);
