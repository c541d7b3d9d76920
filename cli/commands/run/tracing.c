#include "cli/commands/run/tracing.h"

#include "common/error.h"

gboolean tracing_read(const char *word, PbTracing *tracing, GError **error)
{
    for (PbTracing mode = PB_TRACING_ON; word != NULL && mode <= PB_TRACING_OFF; mode++) {
        if (g_str_equal(word, enum_word(&pb_tracing__descriptor, mode))) {
            *tracing = mode;
            return TRUE;
        }
    }
    return word == NULL || fail(error, QA_ERROR_INVALID, "--trace must be on, retry or off");
}
