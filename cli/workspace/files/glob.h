/* File patterns: *, **, ?, [..] and {a,b}. Wildcards skip names that start with a dot. */
#pragma once

#include <glib.h>

gboolean glob_has_wildcard(const char *pattern);
gboolean glob_matches(const char *pattern, const char *path);

/* Adds to @paths, a set of owned strings, the matching files' paths relative to @root. ** follows
 * links, except upwards, and enters each folder once. @blocked, which may be NULL, gets the owned
 * path of each folder or link that may hide more, with its errno. */
void glob_find(const char *root, const char *pattern, GHashTable *paths, GHashTable *blocked);
