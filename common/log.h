/* The log of a long-running command, on standard error. It is off until log_start(). */
#pragma once

#include <glib.h>

/* @format is "text", "json", or NULL for text. */
gboolean log_start(const char *format, GError **error);

/* After @message come pairs of a name and a string, then NULL. */
void log_info(const char *message, ...) G_GNUC_NULL_TERMINATED;
void log_warning(const char *message, ...) G_GNUC_NULL_TERMINATED;
