#pragma once

/* @relative is from the folder above the binary's, in the build tree and under any prefix.
 * Returns: (transfer full) */
char *installed_path(const char *relative);
