/* Values that are made anew for each run, to suit their field. */
#pragma once

#include <glib.h>

#define DATA_PATTERN "<data:(\\w+)>"

/* Stands for {{unique}}. */
#define UNIQUE_KEY "unique"
#define UNIQUE_MARK "<data:" UNIQUE_KEY ">"

/* Both return: (transfer full). @key is the field's name in snake case. */
char *data_generate(const char *key);
/* A step's template that does the same. @earlier counts the values that its test has made. */
char *data_template(const char *key, guint earlier);
