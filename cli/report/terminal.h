/* Standard output, with colour and a status line where they make sense. */
#pragma once

#include "common/json.h"

typedef enum {
    STYLE_PLAIN = 0,
    STYLE_BOLD = 1,
    STYLE_DIM = 2,
    STYLE_RED = 31,
    STYLE_GREEN = 32,
    STYLE_YELLOW = 33,
} Style;

/* Control characters other than newlines and tabs are replaced: pages write some of this text. */
void say(Style style, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Shows one line that the next output replaces. Does nothing unless on a terminal. */
void show_status(const char *text);

void print_json(const json_t *json);
/* From now on, nothing else is printed. */
void say_only_json(void);

/* One line on standard error, unless the log level hides it. */
void warn(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* In the user's own. */
void show_in_browser(const char *url);
