#include "common/formats/xml.h"

#include <libxml/parser.h>

#include "common/error.h"

xmlDoc *xml_parse(GBytes *content, GError **error)
{
    xmlDoc *parsed = xmlReadMemory(
        g_bytes_get_data(content, NULL), (int)g_bytes_get_size(content), NULL, NULL,
        XML_PARSE_NONET | XML_PARSE_NOERROR | XML_PARSE_NOWARNING | XML_PARSE_NOCDATA);
    const xmlError *problem = parsed == NULL ? xmlGetLastError() : NULL;
    if (parsed == NULL)
        fail(error, QA_ERROR_INVALID,
             "its XML is malformed at line %d. Mend it, or export it again",
             problem != NULL ? problem->line : 1);
    return parsed;
}

gboolean xml_is(const xmlNode *node, const char *name)
{
    return node->type == XML_ELEMENT_NODE && g_str_equal(node->name, name);
}

static void add_all(const xmlNode *node, const char *name, GPtrArray *found)
{
    for (xmlNode *child = node != NULL ? node->children : NULL; child; child = child->next) {
        if (xml_is(child, name))
            g_ptr_array_add(found, child);
        else if (child->type == XML_ELEMENT_NODE)
            add_all(child, name, found);
    }
}

GPtrArray *xml_find_all(const xmlNode *node, const char *name)
{
    GPtrArray *found = g_ptr_array_new();
    add_all(node, name, found);
    return found;
}

const xmlNode *xml_find(const xmlNode *node, const char *name)
{
    g_autoptr(GPtrArray) found = xml_find_all(node, name);
    return found->len > 0 ? found->pdata[0] : NULL;
}

const char *xml_attribute(const xmlNode *node, const char *name)
{
    const char *value = "";
    /* The last wins, since a slide has both id and r:id. */
    for (const xmlAttr *each = node != NULL ? node->properties : NULL; each; each = each->next)
        if (g_str_equal(each->name, name) && each->children && each->children->content)
            value = (const char *)each->children->content;
    return value;
}
