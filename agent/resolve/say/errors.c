/* The error messages of a page, for a failed test's evidence. */
#include "agent/resolve/outline/outline.h"
#include "agent/resolve/resolve.h"

GStrv outline_error_messages(Outline *outline)
{
    g_autoptr(GStrvBuilder) messages = g_strv_builder_new();
    for (guint i = 0; i < outline->things->len; i++) {
        const Thing *thing = outline->things->pdata[i];
        if (!thing_is(thing, KIND_MESSAGE) || thing->tone != MARK_ERROR)
            continue;
        g_autofree char *text =
            thing->departed ? g_strdup(thing->value) : thing_text(outline, thing);
        g_strv_builder_add(messages, g_strstrip(g_strdelimit(text, "\n", ' ')));
    }
    return g_strv_builder_end(messages);
}
