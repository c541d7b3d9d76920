/* Whether a container's label says more than what is inside it. Many only join the labels of their
 * descendants, those out of view among them. */
#include "agent/driver/appium/source/source.h"

static void strike_words(GHashTable *words, const char *text)
{
    if (*text == '\0')
        return;
    g_auto(GStrv) said = g_str_tokenize_and_fold(text, NULL, NULL);
    for (char **word = said; *word != NULL; word++)
        g_hash_table_remove(words, *word);
}

static void strike_descendants(GHashTable *words, xmlNode *xml)
{
    for (xmlNode *child = xmlFirstElementChild(xml); child != NULL && g_hash_table_size(words) > 0;
         child = xmlNextElementSibling(child)) {
        strike_words(words, xml_text(child, "text"));
        strike_words(words, xml_text(child, "label"));
        strike_words(words, xml_text(child, "value"));
        if (strstr(xml_text(child, "class"), "Image") == NULL)
            strike_words(words, xml_text(child, "content-desc"));
        strike_descendants(words, child);
    }
}

gboolean label_says_more(const char *label, xmlNode *xml)
{
    if (xmlFirstElementChild(xml) == NULL)
        return TRUE;
    g_auto(GStrv) all = g_str_tokenize_and_fold(label, NULL, NULL);
    g_autoptr(GHashTable) words = g_hash_table_new(g_str_hash, g_str_equal);
    for (char **word = all; *word != NULL; word++)
        g_hash_table_add(words, *word);
    strike_descendants(words, xml);
    return g_hash_table_size(words) > 0;
}
