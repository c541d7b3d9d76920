#include "agent/resolve/ground/errand_parts.h"

#include "agent/resolve/ground/things/refs.h"

char *errand_part_find(const PbScreen *screen, const Memory *memory, const PbRef *ref,
                       GHashTable *css_answers, GArray *found)
{
    g_autoptr(Outline) outline = outline_new(screen);
    g_auto(Finder) finder = finder_new(outline, memory, css_answers);
    Want want = {KINDS_ALL, .sees = TRUE};
    Choice choice = choose(&finder, ground_ref(&finder, ref, want), want);
    /* A part that is only guessed at might hide the very change that is looked for. */
    for (guint i = 0; finder.css_wanted == NULL && !choice.rank.loose && i < choice.matches->len;
         i++)
        g_array_append_val(found, view_node(outline->view, choice_thing(&choice, i)->node)->ref);
    return g_strdup(finder.css_wanted);
}
