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
