#include "common/error.h"

G_DEFINE_QUARK(agent_qa_error, qa_error)

gboolean fail(GError **error, QaError code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(QA_ERROR, code, format, arguments));
    va_end(arguments);
    return FALSE;
}

gboolean error_is(const GError *error, QaError code)
{
    return g_error_matches(error, QA_ERROR, code);
}
