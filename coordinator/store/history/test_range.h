/* Some consecutive tests of a finished run. */
#pragma once

#include <glib.h>

typedef struct {
    gint64 run_key;
    char *project;
    gint64 counted_ms; /* When the run ended, or 0 if statistics leave it out. */
    int first, end;
} TestRange;

static inline void test_range_clear(TestRange *tests)
{
    g_free(tests->project);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TestRange, test_range_clear)

/* For statements on the tests table whose first arguments are run_key, first and end. */
#define IN_RANGE "run = ?1 AND test_index >= ?2 AND test_index < ?3"
#define NAMES_OF_TESTS "substr(id, 1, 200), substr(name, 1, 200), substr(target, 1, 200)"
