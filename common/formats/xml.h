/* libxml2, by local names. */
#pragma once

#include <glib.h>
#include <libxml/tree.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(xmlDoc, xmlFreeDoc)

/* Loads nothing from outside, and expands no entity. Returns: (transfer full) */
xmlDoc *xml_parse(GBytes *content, GError **error);

gboolean xml_is(const xmlNode *node, const char *name);
/* Returns: (transfer container): the outermost elements of that name below @node, in order. */
GPtrArray *xml_find_all(const xmlNode *node, const char *name);
/* The first of those, or NULL. @node may be NULL. */
const xmlNode *xml_find(const xmlNode *node, const char *name);
/* Returns: "" if there is none. @node may be NULL. */
const char *xml_attribute(const xmlNode *node, const char *name);
