#include "common/formats/office.h"

#include <archive.h>
#include <archive_entry.h>

#include "common/error.h"

#define MAX_PART_BYTES (32 << 20)

typedef struct archive Archive;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Archive, archive_read_free)

static xmlDoc *parse_entry(Archive *archive, GError **error)
{
    g_autoptr(GByteArray) content = g_byte_array_new();
    guint8 chunk[16384];
    for (la_ssize_t size; (size = archive_read_data(archive, chunk, sizeof chunk)) > 0;) {
        if (g_byte_array_append(content, chunk, size)->len > MAX_PART_BYTES) {
            fail(error, QA_ERROR_EXHAUSTED, "unpacked, it is past the limit of 32 MiB. Split it");
            return NULL;
        }
    }
    g_autoptr(GBytes) bytes = g_bytes_new_static(content->data, content->len);
    return xml_parse(bytes, error);
}

xmlDoc *office_read_part(GBytes *file, const char *name, gboolean needed, GError **error)
{
    g_autoptr(Archive) archive = archive_read_new();
    archive_read_support_format_zip_seekable(archive);
    struct archive_entry *entry = NULL;
    if (archive_read_open_memory(archive, g_bytes_get_data(file, NULL), g_bytes_get_size(file)) ==
        ARCHIVE_OK)
        while (archive_read_next_header(archive, &entry) == ARCHIVE_OK) {
            if (g_strcmp0(archive_entry_pathname(entry), name) == 0)
                return parse_entry(archive, error);
        }
    if (needed)
        fail(error, QA_ERROR_INVALID,
             "it is damaged, has a password, or is an older format under a new name. Open it, and "
             "save it again without a password");
    return NULL;
}

xmlDoc *office_read_related(GBytes *file, const char *folder, const char *main_part,
                            const xmlNode *reference, GError **error)
{
    g_autofree char *list = g_strdup_printf("%s/_rels/%s.rels", folder, main_part);
    g_autoptr(xmlDoc) related = office_read_part(file, list, TRUE, error);
    if (related == NULL)
        return NULL;
    g_autoptr(GPtrArray) links = xml_find_all(xmlDocGetRootElement(related), "Relationship");
    const char *target = "";
    for (guint i = 0; i < links->len; i++)
        if (g_str_equal(xml_attribute(links->pdata[i], "Id"), xml_attribute(reference, "id")))
            target = xml_attribute(links->pdata[i], "Target");
    g_autofree char *name =
        *target == '/' ? g_strdup(target + 1) : g_strconcat(folder, "/", target, NULL);
    return office_read_part(file, name, TRUE, error);
}

static void append_text(GString *text, const xmlNode *node)
{
    for (const xmlNode *child = node != NULL ? node->children : NULL; child; child = child->next) {
        if (child->type == XML_TEXT_NODE && (xml_is(node, "t") || xml_is(node, "v")))
            g_string_append(text, (const char *)child->content);
        else if (child->type == XML_ELEMENT_NODE && !xml_is(child, "rPh"))
            append_text(text, child);
        if (xml_is(child, "p") || xml_is(child, "br") || xml_is(child, "tab"))
            g_string_append_c(text, xml_is(child, "tab") ? ' ' : '\n');
    }
}

char *office_text_of(const xmlNode *node)
{
    GString *text = g_string_new(NULL);
    append_text(text, node);
    g_string_replace(text, "_x000D_", "", 0);
    return g_string_free(text, FALSE);
}
