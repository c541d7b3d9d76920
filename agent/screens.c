#include "agent/screens.h"

#include "agent/resolve/ground/locator.h"
#include "agent/resolve/ground/terms.h"
#include "agent/resolve/learning.h"

PbTerm *agent_define_term(const PbScreen *screen, guint64 element, const char *words,
                          GError **error)
{
    return term_define(screen, element, words, error);
}

char *agent_term_key(const char *words)
{
    return term_key(words);
}

char *agent_describe_element(const PbLocator *element)
{
    return locator_describe(element);
}
