/* What a picture with no text stands for, by the names that icon sets give theirs. */
#include "agent/resolve/outline/passes.h"
#include "agent/resolve/text/lexicon.h"
#include "agent/resolve/text/text.h"

#define LARGEST_ICON 48
#define MOST_STROKES 16

static void name_by_identifier(Outline *outline, Thing *icon, const char *text, gsize length,
                               gboolean must_be_known)
{
    g_autofree char *class = class_in_parts(text, length);
    g_auto(GStrv) parts = g_strsplit(class != NULL ? class : "", "-", -1);
    g_autoptr(GString) words = g_string_new(NULL);
    for (char **part = parts; *part != NULL; part++) {
        (*part)[strcspn(*part, "0123456789")] = '\0';
        if (**part != '\0' && !lexicon_has("icon-noise", *part))
            g_string_append_printf(words, "%s%s", words->len > 0 ? " " : "", *part);
    }
    const char *meaning = lexicon_value("icons", words->str);
    const char *last = strrchr(words->str, ' ');
    if (meaning == NULL && last != NULL && key_is(last + 1, "close|delete|remove"))
        meaning = last + 1;
    if (meaning != NULL)
        thing_add_name(outline, icon, meaning, NAME_INFERRED);
    if (meaning != NULL || !must_be_known)
        thing_add_name(outline, icon, words->str, meaning != NULL ? NAME_INFERRED : NAME_MARKUP);
}

static void name_by_picture(Outline *outline, Thing *icon, int node)
{
    const View *view = outline->view;
    const char *classes = view_attribute(view, node, "class");
    for (gsize length; *(classes += strspn(classes, " ")) != '\0'; classes += length) {
        length = strcspn(classes, " ");
        g_autofree char *class = g_strndup(classes, length);
        g_autofree char *set = g_strndup(class, strcspn(class, "-"));
        gboolean is_icon = (hints_of_classes(class).kinds & KIND_ICON) ||
                           key_is(set, "lucide|fa|bi|mdi|icon|tabler|anticon|glyphicon");
        /* "right" is a place as often as it is an arrow. */
        if (is_icon || key_is(class, "delete|remove|destroy|edit|add"))
            name_by_identifier(outline, icon, class, length,
                               !is_icon || g_str_has_prefix(class, "Mui"));
    }
    static const char *const attributes[] = {"data-icon", "data-testid", "href", "xlink:href",
                                             "src"};
    for (gsize i = 0; i < G_N_ELEMENTS(attributes); i++) {
        const char *value = view_attribute(view, node, attributes[i]);
        if (*value == '\0' || view_has_tag(view, node, "a"))
            continue;
        for (const char *cut; (cut = strpbrk(value, "/#")) != NULL;)
            value = cut + 1;
        name_by_identifier(outline, icon, value, strcspn(value, ".?"), FALSE);
    }
    const PbNode *element = view_node(view, node);
    thing_add_name(outline, icon, element->glyph, NAME_INFERRED);
    thing_add_name(outline, icon, view_attribute(view, node, "title"), NAME_INFERRED);
    if (view_states(view, node, KIND_IMAGE)) {
        thing_add_name(outline, icon, element->name, NAME_INFERRED);
        name_by_identifier(outline, icon, element->name, strlen(element->name), TRUE);
    }
}

static void name_by_shape(Outline *outline, Thing *icon)
{
    const View *view = outline->view;
    guint64 mark = 0;
    for (int at = icon->from; at < MIN(icon->to, icon->from + MOST_STROKES); at++)
        mark ^= g_ascii_strtoull(view_attribute(view, at, "shape"), NULL, 16);
    g_autofree char *written = g_strdup_printf("%" G_GINT64_MODIFIER "x", mark);
    const char *meaning = lexicon_value("shapes", written);
    if (meaning != NULL)
        thing_add_name(outline, icon, meaning, NAME_INFERRED);
}

static gboolean is_small(const View *view, int node)
{
    return view_box(view, node)->width <= LARGEST_ICON &&
           view_box(view, node)->height <= LARGEST_ICON;
}

static gboolean is_picture(const View *view, int node)
{
    return (view_states(view, node, KIND_IMAGE) || view_hints(view, node, KIND_ICON)) &&
           view_runs(view, node) == 0 && view_fields(view, node) == 0 &&
           view_controls(view, node) == 0 && is_small(view, node);
}

static gboolean has_picture(const View *view, int node)
{
    for (int at = node + 1; at < view_end(view, node); at++)
        if (is_picture(view, at))
            return TRUE;
    return FALSE;
}

static gboolean is_wordless(const View *view, int node)
{
    g_autofree char *text = view_text_length(view, node) < 8 ? view_text(view, node) : NULL;
    /* A picture may carry a count. */
    gboolean is_count = text != NULL && *text != '\0' &&
                        text[strspn(text, "0123456789+")] == '\0' &&
                        view_end(view, node) - node < MOST_STROKES && has_picture(view, node);
    return text != NULL && (!text_has_words(text) || is_count) && view_fields(view, node) == 0;
}

void name_icons(Outline *outline)
{
    const View *view = outline->view;
    for (int node = 1; node < view->count; node++) {
        Thing *thing = outline->at[node];
        gboolean is_button = thing_is(thing, KINDS_PRESSED | KIND_CLICKABLE) &&
                             !thing_is(thing, KINDS_FIELD | KIND_OPTION) &&
                             is_wordless(view, node) &&
                             view_controls(view, node) <= view_is_control(view, node);
        if (!is_button && (!is_picture(view, node) || thing_is(thing, KINDS_FIELD)))
            continue;
        Thing *icon = outline_add(outline, node, KIND_ICON);
        int end = view_end(view, node);
        for (int at = node; at < MIN(end, node + 6); at++) {
            name_by_picture(outline, icon, at);
            if (at > node && outline->at[at] != NULL)
                outline->at[at]->kinds &= KIND_BADGE;
        }
        name_by_shape(outline, icon);
        if (is_button &&
            g_ascii_strncasecmp(thing_name(icon), "choose date", strlen("choose date")) == 0)
            thing_add_name(outline, icon, "calendar", NAME_INFERRED);
        if (thing_has_name(icon, "hide"))
            thing_add_name(outline, icon, "eye", NAME_MARKUP);
        if (is_button && (thing_has_name(icon, "actions") || thing_has_name(icon, "options")))
            thing_add_name(outline, icon, "more", NAME_INFERRED);
        icon->kinds |= is_button && thing_has_name(icon, "more") ? KIND_OPENER : 0;
        node = end - 1;
    }
}
