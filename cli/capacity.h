#pragma once

#include <glib.h>

/* How many jobs to run at once when nobody says: one for each core, within what this process's
 * cgroups allow of processor time and, at 1 GiB a slot, of memory. At least 1. */
guint default_slots(void);
