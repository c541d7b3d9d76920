/* Arbitrary bytes as a plugin's standard output, and as its schema. */
#include "agent/remote/plugin_text.h"
#include "agent/remote/schema/schema.h"
#include "agent/remote/wire.h"
#include "common/plugin_protocol.h"

int LLVMFuzzerTestOneInput(const guint8 *data, gsize size);

static void check_shown_line(const char *said)
{
    PluginText *text = plugin_text_new("farm", NULL);
    plugin_text_conceal(text, "KEY", "hunter2");
    g_autofree char *line = plugin_text_line(text, said, PLUGIN_MAX_TEXT_CHARACTERS);
    g_assert(g_utf8_validate(line, -1, NULL) && strpbrk(line, "\r\n\033") == NULL);
    g_assert(g_utf8_strlen(line, -1) <= PLUGIN_MAX_TEXT_CHARACTERS);
    g_assert(strstr(line, "hunter2") == NULL);
    plugin_text_free(text);
}

static void note_reply(gpointer transcript, json_int_t id, json_t *message)
{
    json_array_append_new(transcript, json_pack("[IOO?]", id, message, wire_handle(message)));
}

static void note_progress(gpointer transcript, json_int_t id, json_t *params)
{
    g_assert(json_number_at(params, "queued") >= 0 && json_number_at(params, "percent") <= 100);
    check_shown_line(json_string_value(json_at(params, "message")));
    json_array_append_new(transcript, json_pack("[IO]", id, params));
}

static void note_fault(gpointer transcript, const char *what)
{
    json_array_append_new(transcript, json_string(what));
}

/* Returns: (transfer full): all that the reader said. */
static json_t *read_in_pieces(const GString *output, gsize piece)
{
    json_t *transcript = json_array();
    g_auto(Wire) wire = {transcript, note_reply, note_progress, note_fault};
    for (gsize at = 0; at < output->len; at += piece)
        wire_feed(&wire, output->str + at, MIN(piece, output->len - at));
    for (gsize i = 0; i + 1 < json_array_size(transcript); i++)
        g_assert(!json_is_string(json_array_get(transcript, i))); /* Nothing follows a fault. */
    return transcript;
}

/* The schema is also the value that it is asked about. */
static void read_as_schema(const GString *text)
{
    g_autoptr(json_t) schema = schema_parse(text->str, text->len, NULL);
    if (schema == NULL)
        return;
    g_autoptr(GPtrArray) problems = g_ptr_array_new_with_free_func(message_free);
    schema_validate(schema, schema, "options", TRUE, problems);
    json_decref(schema_fields(schema));
}

/* Chance would rarely spell a message, so the bytes from 0x80 stand for pieces of one. */
static GString *spell_out(const guint8 *data, gsize size)
{
    static const char *const pieces[] = {
        "{\"jsonrpc\":\"2.0\",\"id\":2,\"result\":{\"handle\":",
        "{\"jsonrpc\":\"2.0\",\"id\":2,\"error\":{\"data\":",
        "{\"jsonrpc\":\"2.0\",\"method\":\"$/progress\",\"params\":{\"message\":",
        ",\"queued\":",
        ",\"percent\":",
        ",\"id\":",
        "}}\n",
        "hunter2",
        "\\u001b[0m",
        "{\"properties\":",
        "{\"items\":",
        "{\"anyOf\":[",
        "{\"not\":",
        "{\"$ref\":\"#\"}",
        "{\"pattern\":",
        "{\"type\":\"object\"}",
        "{\"enum\":[",
    };
    GString *text = g_string_new(NULL);
    for (gsize i = 0; i < size; i++) {
        if (data[i] >= 0x80 && data[i] < 0x80 + G_N_ELEMENTS(pieces))
            g_string_append(text, pieces[data[i] - 0x80]);
        else
            g_string_append_c(text, (char)data[i]);
    }
    return text;
}

int LLVMFuzzerTestOneInput(const guint8 *data, gsize size)
{
    g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
    g_autoptr(GString) text = spell_out(data, size);
    g_autoptr(json_t) whole = read_in_pieces(text, text->len + 1);
    g_autoptr(json_t) pieces = read_in_pieces(text, 1 + size % 7);
    g_assert(json_equal(whole, pieces));
    check_shown_line(text->str);
    read_as_schema(text);
    return 0;
}
