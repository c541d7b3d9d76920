/* Where the pictures that pages are compared with are kept: beside the tests, as
 * __screenshots__/NAME.ENGINE.WIDTHxHEIGHT.png. Paths are from the workspace root. */
#pragma once

#include <glib.h>

/* Return: (transfer full) */
char *baseline_folder(const char *test_file);
/* What @name is in a file's name; "" if it has no letter or digit. */
char *baseline_stem(const char *name);
char *baseline_path(const char *test_file, const char *name, const char *engine, int width,
                    int height, GError **error);

/* Whether @path is one that baseline_path() could give. An agent's word is not taken for that. */
gboolean baseline_is_of(const char *path, const char *test_file);
