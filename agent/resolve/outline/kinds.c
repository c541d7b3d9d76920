#include "agent/resolve/outline/kinds.h"

#include <string.h>

#include "agent/resolve/text/lexicon.h"

#define LONGEST_CLASS 80

/* Each in the order of its bits. */
static const char *const kind_words[] = {
    "button",        "link",   "tab",        "menu-item", "option",   "checkbox",
    "radio",         "switch", "tree-item",  "textbox",   "select",   "slider",
    "heading",       "image",  "message",    "tooltip",   "progress", "dialog",
    "form",          "menu",   "navigation", "sidebar",   "header",   "footer",
    "toolbar",       "main",   "frame",      "section",   "card",     "panel",
    "table",         "list",   "tree",       "row",       "item",     "cell",
    "column-header", "badge",  "spinner",    "drawer",    "popup",    "breadcrumb",
    "pager",         "steps",  "step",       "opener",    "rating",   "date",
    "calendar",      "icon",   NULL};
static const char *const mark_words[] = {
    "error",       "success",   "warning",   "info",       "title",    "label",     "star-on",
    "placeholder", "selected",  "checked",   "unchecked",  "expanded", "collapsed", "disabled",
    "required",    "completed", "ascending", "descending", "outside",  "empty",     NULL};

static guint64 bit_of(const char *const *words, const char *word)
{
    for (int i = 0; word != NULL && words[i] != NULL; i++)
        if (g_str_equal(words[i], word))
            return BIT(i);
    return 0;
}

Kinds kinds_of_role(const char *role)
{
    return bit_of(kind_words, lexicon_value("roles", role));
}

char *class_in_parts(const char *class, gsize length)
{
    if (length > LONGEST_CLASS || strcspn(class, ":[/") < length)
        return NULL;
    GString *parts = g_string_sized_new(length + 4);
    for (gsize i = 0; i < length; i++) {
        gboolean cuts = class[i] == '-' || class[i] == '_' ||
                        (i > 0 && g_ascii_isupper(class[i]) && g_ascii_islower(class[i - 1]));
        if (cuts && parts->len > 0 && parts->str[parts->len - 1] != '-')
            g_string_append_c(parts, '-');
        if (class[i] != '-' && class[i] != '_')
            g_string_append_c(parts, g_ascii_tolower(class[i]));
    }
    if (g_str_has_suffix(parts->str, "-root"))
        g_string_truncate(parts, parts->len - strlen("-root"));
    return g_string_free(parts, FALSE);
}

static const char *convention_for(const char *class)
{
    GHashTable *conventions = lexicon_list("classes");
    char pattern[2 * LONGEST_CLASS + 4];
    const char *found = g_hash_table_lookup(conventions, class);
    for (const char *cut = class; found == NULL && (cut = strchr(cut + 1, '-')) != NULL;) {
        g_snprintf(pattern, sizeof pattern, "*%s", cut);
        found = g_hash_table_lookup(conventions, pattern);
    }
    for (int length = (int)strlen(class); found == NULL && --length > 0;) {
        if (class[length] != '-')
            continue;
        g_snprintf(pattern, sizeof pattern, "%.*s-*", length, class);
        found = g_hash_table_lookup(conventions, pattern);
    }
    return found;
}

Hints hints_of_classes(const char *classes)
{
    Hints hints = {0};
    for (gsize length; *(classes += strspn(classes, " \t\n")) != '\0'; classes += length) {
        length = strcspn(classes, " \t\n");
        g_autofree char *class = class_in_parts(classes, length);
        gboolean denies =
            class != NULL && (strstr(class, "-not-") != NULL || g_str_has_prefix(class, "not-") ||
                              g_str_has_prefix(class, "no-") || g_str_has_prefix(class, "non-"));
        const char *word =
            class != NULL && *class != '\0' && !denies ? convention_for(class) : NULL;
        hints.kinds |= bit_of(kind_words, word);
        hints.marks |= bit_of(mark_words, word);
    }
    return hints;
}

guint tone_of_colour(guint32 colour)
{
    int red = (int)(colour >> 24), green = (int)(colour >> 16 & 255),
        blue = (int)(colour >> 8 & 255);
    int most = MAX(red, MAX(green, blue)), least = MIN(red, MIN(green, blue));
    /* A pale ground is still clearly coloured; dark text has to be more so. */
    if ((colour & 255) == 0 || most - least < (least > 200 ? 10 : 40))
        return 0;
    double hue = 60.0 * (most == red     ? (green - blue) / (double)(most - least)
                         : most == green ? 2 + (blue - red) / (double)(most - least)
                                         : 4 + (red - green) / (double)(most - least));
    return hue >= -25 && hue < 16    ? MARK_ERROR
           : hue >= 20 && hue < 62   ? MARK_WARNING
           : hue >= 75 && hue < 170  ? MARK_SUCCESS
           : hue >= 180 && hue < 250 ? MARK_INFO
                                     : 0;
}
