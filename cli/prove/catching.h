/* Finds steps that would catch a fault that went unnoticed, and tries them both ways. */
#pragma once

#include "cli/prove/subject.h"

/* Returns: (transfer full): an array for the calls below. */
GPtrArray *catches_new(void);

/* Adds what the kept Screens suggest to @catches, and the runs that would verify it to @goes, which
 * borrows them. */
void catches_propose(const Subject *subject, GPtrArray *catches, GPtrArray *goes);

/* Once those have run: gives each finding the first that passes, and fails under its fault. */
void catches_keep_verified(const GPtrArray *catches);
