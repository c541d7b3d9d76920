/* The paths at which a user asks for reports. */
#pragma once

#include <glib.h>

#define DEFAULT_HTML_REPORT "agent-qa-report.html"

/* Writes through a link, pipe or device that is there, and never replaces it. */
gboolean output_write(const char *path, const char *data, gssize length, GError **error);

/* Removes the reports that the options in @words name, unless those ask for no run. It comes before
 * any check, so that a run that is refused or killed leaves no earlier run's report to be read. */
void output_remove_stale(char **words);
