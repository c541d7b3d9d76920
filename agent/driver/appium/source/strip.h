/* The screenfuls of one list, joined by where their words lie in each other. */
#pragma once

#include "agent/driver/appium/source/source.h"

typedef struct Strip Strip;

/* Begins with the list @ref as @screen has it. Returns: (transfer full) */
Strip *strip_new(const PbScreen *screen, guint64 ref);
void strip_free(Strip *strip);

/* Adds what followed the last screenful. Returns: FALSE if it cannot be told how far the list has
 * moved. */
gboolean strip_add(Strip *strip, const PbScreen *screen);
/* How far down the list has been scrolled since the first screenful. */
double strip_offset(const Strip *strip);
/* Says that both ends have been seen. */
void strip_finish(Strip *strip);

/* Gives the list in @screen all of its rows, or else says that it has some out of reach. */
void strip_lay_into(Strip *strip, PbScreen *screen);
