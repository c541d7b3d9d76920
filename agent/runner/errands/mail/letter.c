#include "agent/runner/errands/mail/letter.h"

#include <gmime/gmime.h>
#include <libxml/HTMLparser.h>

#include "agent/resolve/text/text.h"
#include "common/formats/xml.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(InternetAddressList, g_object_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GMimeStream, g_object_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GMimeParser, g_object_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GMimeMessage, g_object_unref)

void letter_free(gpointer data)
{
    Letter *letter = data;
    g_free(letter->subject);
    g_free(letter->sender);
    g_free(letter->text);
    g_ptr_array_unref(letter->recipients);
    g_ptr_array_unref(letter->links);
    g_ptr_array_unref(letter->attachments);
    g_ptr_array_unref(letter->awaited);
    g_free(letter);
}

static void add_addresses(GPtrArray *addresses, InternetAddressList *list)
{
    for (int i = 0; list != NULL && i < internet_address_list_length(list); i++) {
        InternetAddress *address = internet_address_list_get_address(list, i);
        if (INTERNET_ADDRESS_IS_GROUP(address))
            add_addresses(addresses, INTERNET_ADDRESS_GROUP(address)->members);
        else
            g_ptr_array_add(addresses,
                            g_ascii_strdown(INTERNET_ADDRESS_MAILBOX(address)->addr, -1));
    }
}

static void add_link(Letter *letter, const char *words, const char *url)
{
    g_autofree char *tidy = text_tidy(words, -1);
    if (g_regex_match_simple("^https?://", url, G_REGEX_CASELESS, 0))
        g_ptr_array_add(letter->links, pair_new(tidy, url));
}

/* In plain text, a link is called by what stands before it in its sentence or line. */
static void add_written_links(Letter *letter, const char *text)
{
    g_autoptr(GRegex) regex = g_regex_new("https?://[^\\s<>\"]*[^\\s<>\".,;:!?)\\]']", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    int from = 0, start = 0, end = 0;
    for (g_regex_match(regex, text, 0, &match); g_match_info_fetch_pos(match, 0, &start, &end);
         g_match_info_next(match, NULL), from = end) {
        g_autofree char *url = g_match_info_fetch(match, 0);
        g_autofree char *before = g_strchomp(g_strndup(text + from, start - from));
        const char *line = strrchr(before, '\n');
        add_link(letter, line != NULL ? line + 1 : before, url);
    }
}

static gboolean is_hidden(const xmlNode *node)
{
    return key_is((const char *)node->name, "head|style|script|template") ||
           xmlHasProp(node, (const xmlChar *)"hidden") != NULL ||
           g_regex_match_simple("display\\s*:\\s*none|visibility\\s*:\\s*hidden",
                                xml_attribute(node, "style"), G_REGEX_CASELESS, 0);
}

static void add_html(Letter *letter, const xmlNode *node, GString *text)
{
    for (; node != NULL; node = node->next) {
        if (node->type == XML_TEXT_NODE)
            g_string_append(text, (const char *)node->content);
        if (node->type != XML_ELEMENT_NODE || is_hidden(node))
            continue;
        const char *gap =
            key_is((const char *)node->name, "a|b|i|u|em|strong|span|font|code|small") ? "" : "\n";
        gsize start = g_string_append(text, gap)->len;
        g_string_append(text, xml_is(node, "img") ? xml_attribute(node, "alt") : "");
        add_html(letter, node->children, text);
        if (xml_is(node, "a"))
            add_link(letter, text->str + start, xml_attribute(node, "href"));
        g_string_append(text, gap);
    }
}

static void add_text(Letter *letter, GMimeTextPart *part, GString *text)
{
    g_autofree char *decoded = g_mime_text_part_get_text(part);
    g_autofree char *content = g_utf8_make_valid(decoded != NULL ? decoded : "", -1);
    gboolean is_html = g_mime_content_type_is_type(
        g_mime_object_get_content_type(GMIME_OBJECT(part)), "text", "html");
    g_autoptr(xmlDoc) page = is_html
                                 ? htmlReadMemory(content, (int)strlen(content), NULL, "UTF-8",
                                                  HTML_PARSE_NONET | HTML_PARSE_NOERROR |
                                                      HTML_PARSE_NOWARNING | HTML_PARSE_IGNORE_ENC)
                                 : NULL;
    gsize start = text->len;
    guint links = letter->links->len;
    if (page != NULL)
        add_html(letter, page->children, text);
    else
        g_string_append(text, content);
    if (letter->links->len == links)
        add_written_links(letter, text->str + start);
    g_string_append_c(text, '\n');
}

static void add_part(Letter *letter, GMimeObject *part, GString *text)
{
    if (GMIME_IS_MULTIPART(part)) {
        int count = g_mime_multipart_get_count(GMIME_MULTIPART(part));
        /* A mail program shows the last of the alternatives. */
        gboolean chooses = g_mime_content_type_is_type(g_mime_object_get_content_type(part),
                                                       "multipart", "alternative");
        for (int i = chooses ? MAX(count - 1, 0) : 0; i < count; i++)
            add_part(letter, g_mime_multipart_get_part(GMIME_MULTIPART(part), i), text);
    } else if (GMIME_IS_PART(part) && g_mime_part_get_filename(GMIME_PART(part)) != NULL) {
        g_ptr_array_add(letter->attachments,
                        g_utf8_make_valid(g_mime_part_get_filename(GMIME_PART(part)), -1));
    } else if (GMIME_IS_TEXT_PART(part)) {
        add_text(letter, GMIME_TEXT_PART(part), text);
    }
}

static void add_recipients(Letter *letter, GMimeObject *message)
{
    static const char *const names[] = {"To", "Cc", "Bcc", "Delivered-To", "X-Original-To"};
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        const char *header = g_mime_object_get_header(message, names[i]);
        g_autoptr(InternetAddressList) list =
            header != NULL ? internet_address_list_parse(NULL, header) : NULL;
        add_addresses(letter->recipients, list);
    }
}

Letter *letter_parse(const GString *source)
{
    /* GMime's tables of charsets are shared, and not all are guarded. */
    static GMutex lock;
    static gboolean ready;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    if (!ready)
        g_mime_init();
    ready = TRUE;
    g_autoptr(GMimeStream) stream = g_mime_stream_mem_new_with_buffer(source->str, source->len);
    g_autoptr(GMimeParser) parser = g_mime_parser_new_with_stream(stream);
    g_autoptr(GMimeMessage) message = g_mime_parser_construct_message(parser, NULL);
    if (message == NULL)
        return NULL;
    g_autoptr(GPtrArray) senders = g_ptr_array_new_with_free_func(g_free);
    add_addresses(senders, g_mime_message_get_from(message));
    const char *subject = g_mime_message_get_subject(message);
    Letter *letter = g_new(Letter, 1);
    *letter = (Letter){g_utf8_make_valid(subject != NULL ? subject : "", -1),
                       g_utf8_make_valid(senders->len > 0 ? senders->pdata[0] : "", -1),
                       .recipients = g_ptr_array_new_with_free_func(g_free),
                       .links = g_ptr_array_new_with_free_func(message_free),
                       .attachments = g_ptr_array_new_with_free_func(g_free),
                       .awaited = g_ptr_array_new_with_free_func(g_free)};
    add_recipients(letter, GMIME_OBJECT(message));
    g_autoptr(GString) text = g_string_new(NULL);
    add_part(letter, g_mime_message_get_mime_part(message), text);
    g_autoptr(GRegex) blank = g_regex_new("\\s*\\n\\s*", 0, 0, NULL);
    letter->text = g_strstrip(g_regex_replace_literal(blank, text->str, -1, 0, "\n", 0, NULL));
    return letter;
}
