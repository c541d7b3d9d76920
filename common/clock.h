/* Times and durations. A deadline is in g_get_monotonic_time() microseconds. */
#pragma once

#include <glib.h>

/* Milliseconds since the Unix epoch. */
gint64 wall_clock_ms(void);

gint64 deadline_in_ms(gint64 duration_ms);
gboolean deadline_passed(gint64 deadline_us);
gint64 elapsed_ms(gint64 start_us);

/* Reads "250", "1.5s" or "2 days". A number with no unit is milliseconds. */
gboolean duration_parse(const char *text, gint64 *duration_ms, GError **error);

/* Returns: (transfer full): "840ms", "2.1s" or "1m 4s". */
char *duration_format(gint64 duration_ms);
