#pragma once

#include <glib.h>

/* Unpacks the plain files of a tar archive into @folder, and nothing outside it. */
gboolean packages_unpack(const char *archive, const char *folder, GError **error);
