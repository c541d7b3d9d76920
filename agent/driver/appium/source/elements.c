/* What the readers of both platforms' sources share. */
#include "agent/driver/appium/source/source.h"

const char *xml_text(const xmlNode *xml, const char *name)
{
    const xmlAttr *attribute = xmlHasProp(xml, (const xmlChar *)name);
    return attribute != NULL && attribute->type == XML_ATTRIBUTE_NODE &&
                   attribute->children != NULL && attribute->children->content != NULL
               ? (const char *)attribute->children->content
               : "";
}

gboolean xml_flag(const xmlNode *xml, const char *name)
{
    return g_str_equal(xml_text(xml, name), "true");
}

const char *role_of_type(const RoleOfType *rows, const char *type)
{
    for (; rows->type != NULL; rows++)
        if (g_str_has_suffix(type, rows->type))
            return rows->role;
    return "generic";
}

void node_set_box(PbNode *node, Rect rect)
{
    if (node->box == NULL)
        node->box = pb_box_new();
    node->box->x = (float)rect.x;
    node->box->y = (float)rect.y;
    node->box->width = (float)rect.width;
    node->box->height = (float)rect.height;
}

void node_add_attribute(PbNode *node, const char *name, const char *value)
{
    if (*value != '\0')
        APPEND(node, attributes, pair_new(name, value));
}

PbToggle toggle_of(gboolean on)
{
    return on ? PB_TOGGLE_ON : PB_TOGGLE_OFF;
}

Rect rect_of(const PbNode *node)
{
    const PbBox *box = node->box;
    return box != NULL ? (Rect){box->x, box->y, box->width, box->height} : (Rect){0};
}

gboolean rect_has(Rect rect, double x, double y)
{
    return x >= rect.x && x < rect.x + rect.width && y >= rect.y && y < rect.y + rect.height;
}

Rect android_read_bounds(const xmlNode *xml)
{
    g_auto(GStrv) parts = g_strsplit_set(xml_text(xml, "bounds"), "[,]", -1);
    if (g_strv_length(parts) != 7)
        return (Rect){0};
    double left = g_ascii_strtod(parts[1], NULL), top = g_ascii_strtod(parts[2], NULL);
    return (Rect){left, top, g_ascii_strtod(parts[4], NULL) - left,
                  g_ascii_strtod(parts[5], NULL) - top};
}
