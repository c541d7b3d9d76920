#include "agent/resolve/evaluate/trial.h"

#include "agent/resolve/text/text.h"

void verdict_clear(Verdict *verdict)
{
    g_free(verdict->found);
    message_free(verdict->question);
    *verdict = (Verdict){0};
}

Verdict verdict_new(Truth truth, const Thing *witness, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    Verdict verdict = {truth, witness, g_strdup_vprintf(format, arguments)};
    va_end(arguments);
    return verdict;
}

Verdict verdict_quoting(Truth truth, const Thing *witness, const char *text)
{
    return (Verdict){truth, witness, *text != '\0' ? text_quote(text) : g_strdup("nothing")};
}

Verdict verdict_and(Verdict a, Verdict b)
{
    gboolean keeps_first = a.found != NULL && truth_and(a.truth, b.truth) == a.truth;
    Verdict kept = keeps_first ? a : b;
    kept.rests_on_absence = a.rests_on_absence || b.rests_on_absence;
    kept.unswept = a.unswept != NULL ? a.unswept : b.unswept;
    verdict_clear(keeps_first ? &b : &a);
    return kept;
}
