#pragma once

#include <glib.h>

/* Escapes the arguments. XML 1.0 forbids control characters even as references. */
void append_xml(GString *xml, const char *format, ...) G_GNUC_PRINTF(2, 3);
