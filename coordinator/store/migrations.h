#pragma once

/* Entry N takes the schema from version N to N + 1. Append only. NULL ends the list. */
extern const char *const migrations[];
