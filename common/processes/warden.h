/* A small process that ends process groups and removes folders if we die before we have. It runs
 * only while there are any. Use from any thread. */
#pragma once

#include <glib.h>

void warden_watch_group(GPid leader);
void warden_forget_group(GPid leader);

/* A folder or a file. @path is absolute. */
void warden_watch_path(const char *path);
void warden_forget_path(const char *path);
