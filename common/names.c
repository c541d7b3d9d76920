#include "common/names.h"

#include <string.h>
#include <sys/random.h>

char *random_name(const char *prefix)
{
    guint8 bytes[10];
    if (getentropy(bytes, sizeof bytes) != 0)
        g_error("the kernel gave no random bytes");
    GString *name = g_string_new(prefix);
    for (gsize i = 0; i < sizeof bytes; i++)
        g_string_append_printf(name, "%02x", bytes[i]);
    return g_string_free(name, FALSE);
}

static gsize edit_distance(const char *a, const char *b)
{
    gsize length = strlen(b);
    g_autofree gsize *row = g_new(gsize, length + 1);
    for (gsize j = 0; j <= length; j++)
        row[j] = j;
    for (; *a != '\0'; a++) {
        gsize diagonal = row[0]++;
        for (gsize j = 1; j <= length; j++) {
            gsize replaced = diagonal + (g_ascii_tolower(*a) != g_ascii_tolower(b[j - 1]));
            diagonal = row[j];
            row[j] = MIN(replaced, MIN(row[j], row[j - 1]) + 1);
        }
    }
    return row[length];
}

const char *nearest_name(const char *name, const char *const *names)
{
    const char *nearest = NULL;
    gsize length = strlen(name);
    gsize best = MAX(length / 2, 2) + 1;
    for (; *names != NULL && length < 256; names++) {
        gsize distance = edit_distance(name, *names);
        if (distance < best) {
            best = distance;
            nearest = *names;
        }
    }
    return nearest;
}

#define WORDS_IN_AN_ID 10

static const char vocabulary[] =
    "acorn alder amber anvil apple arch aspen badge basin beach berry birch bloom bluff brass "
    "brick brook cabin canoe cedar chalk cliff cloud clover coast comet coral cove crane creek "
    "daisy dawn delta dune eagle elm ember fable fern field finch fjord flint forge fox frost "
    "gale glade glen grain grove gull harbor hazel heath heron hill holly inlet iris ivory ivy "
    "jade juniper kelp kite lagoon lake lark leaf lemon lilac linen lotus maple marsh meadow mesa "
    "mint moss night oak ocean olive onyx opal otter owl pearl pine plum pond poppy quail quartz "
    "rain raven reed ridge river robin sage sand shell shore slate snow spruce stone swan thorn "
    "tide trail tulip vale vine walnut wave wheat willow wind wren yarrow yew zinc";

char *generate_id(const char *prefix)
{
    g_auto(GStrv) words = g_strsplit(vocabulary, " ", -1);
    GString *id = g_string_new(prefix);
    for (guint i = 0; i < WORDS_IN_AN_ID; i++)
        g_string_append_printf(id, "%s%s", i > 0 ? "-" : "",
                               words[g_random_int_range(0, (int)g_strv_length(words))]);
    return g_string_free(id, FALSE);
}
