/* Values that are made anew for each run, to suit their field. */
#pragma once

#include <glib.h>

#define DATA_PATTERN "<data:(\\w+)>"

/* Both return: (transfer full). @key is the field's name in snake case. */
char *data_generate(const char *key);
/* A JavaScript expression that does the same, with no double quote in it. */
char *data_script(const char *key);
