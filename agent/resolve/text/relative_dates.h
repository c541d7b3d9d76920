/* Dates such as "tomorrow", "in 3 days" and "next Friday at 10:00". */
#pragma once

#include <glib.h>

/* @today is such as "2031-03-03", or "" if it is not known.
 * Returns: (transfer full) (nullable): the date in that form, and then any time that @text has. */
char *date_from_relative(const char *text, const char *today);
