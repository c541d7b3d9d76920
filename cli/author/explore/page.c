#include "cli/author/explore/page.h"

#include "cli/author/text.h"

const char *node_attribute(const PbNode *node, const char *name)
{
    const char *value = pairs_find(node->attributes, node->n_attributes, name);
    return value != NULL ? value : "";
}

const char *node_label(const PbNode *node)
{
    const char *label = *node->name != '\0' ? node->name : node_attribute(node, "title");
    return *label != '\0' ? label : node_attribute(node, "placeholder");
}

int page_closest(const PbScreen *screen, int node, const char *roles)
{
    while (node >= 0 && !text_matches(screen->nodes[node]->role, roles))
        node = screen->nodes[node]->parent < node ? screen->nodes[node]->parent : -1;
    return node;
}

gboolean page_is_usable(const PbScreen *screen, int node)
{
    int modal = -1;
    for (gsize i = 0; i < screen->n_nodes; i++)
        modal = screen->nodes[i]->modal ? (int)i : modal;
    int at = node;
    while (at > modal && screen->nodes[at]->parent < at)
        at = screen->nodes[at]->parent;
    return at == modal && !screen->nodes[node]->disabled;
}

gboolean is_quotable(const char *text)
{
    return text_matches(text, "^[^\"“”\\n]{1,100}$") &&
           !text_matches(text, "\\{\\{|<data:|_test_data|\\[secret:");
}

char *page_phrase(const PbScreen *screen, int node, const char *noun)
{
    static const char *const ordinals[] = {"first ", "second ", "third ", "fourth ", "fifth "};
    const PbNode *own = screen->nodes[node];
    const char *label = *node_label(own) != '\0' ? node_label(own) : node_attribute(own, "name");
    gsize twins = 0, earlier = 0;
    for (int i = 0; i < (int)screen->n_nodes; i++) {
        if (i != node && g_str_equal(screen->nodes[i]->role, own->role) &&
            g_ascii_strcasecmp(node_label(screen->nodes[i]), label) == 0 &&
            page_is_usable(screen, i)) {
            twins++;
            earlier += i < node;
        }
    }
    return is_quotable(label) && earlier < G_N_ELEMENTS(ordinals)
               ? g_strdup_printf("the %s\"%s\" %s", twins > 0 ? ordinals[earlier] : "", label, noun)
               : NULL;
}

char *page_submit_step(const PbScreen *screen, int field)
{
    int form = page_closest(screen, field, "^(form|search)$");
    for (int i = field; form >= 0 && i < (int)screen->n_nodes; i++) {
        const PbNode *node = screen->nodes[i];
        if (!g_str_equal(node->role, "button") ||
            page_closest(screen, i, "^(form|search)$") != form ||
            !text_matches(node_attribute(node, "tag"), "^(button|input)$") ||
            text_matches(node_attribute(node, "type"), "^(button|reset|file)$"))
            continue;
        g_autofree char *phrase = page_phrase(screen, i, "button");
        if (phrase != NULL)
            return g_strconcat("Click ", phrase, NULL);
    }
    return g_strdup("Press Enter");
}
