/* The parts of a device's screen that may hold more than is in view. */
#pragma once

#include "agent/driver/appium/source/source.h"

/* The attribute of such a part, and its values. */
#define UNDRAWN "undrawn"
#define ROWS "rows"                         /* Dragging it up and down shows them all. */
#define UNREACHABLE_ROWS "unreachable rows" /* It does not. */

/* Gives those parts their attribute. */
void scrollers_mark(Snapshot *snapshot);
gboolean scroller_has_rows(const PbNode *node);
