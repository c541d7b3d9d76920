#include "agent/remote/wire.h"

#include "common/plugin_protocol.h"

/* Returns: 0, which no call has, unless @value is a whole number. */
static json_int_t read_id(const json_t *value)
{
    double number = json_number_value(value);
    return number >= 1 && number < 1e15 && number == (double)(json_int_t)number ? (json_int_t)number
                                                                                : 0;
}

static void keep_if_within(json_t *params, const char *key, double most)
{
    const json_t *value = json_object_get(params, key);
    if (!json_is_number(value) || json_number_value(value) < 0 || json_number_value(value) > most)
        json_object_del(params, key);
}

static void take_line(const char *line, gsize length, gpointer data)
{
    Wire *wire = data;
    if (wire->faulted)
        return;
    g_autoptr(json_t) message = line != NULL ? json_parse_exactly(line, length, NULL) : NULL;
    json_t *params = json_at(message, "params");
    if (!g_str_equal(json_text_at(message, "jsonrpc"), "2.0")) {
        /* The line is not repeated: it may hold a token that we have not been told to mask. */
        wire->faulted = TRUE;
        wire->fault(wire->data, line == NULL
                                    ? "wrote a line of more than 1 MiB"
                                    : "wrote something other than JSON-RPC to standard output");
    } else if (json_at(message, "method") == NULL) {
        wire->reply(wire->data, read_id(json_at(message, "id")), message);
    } else if (g_str_equal(json_text_at(message, "method"), "$/progress") &&
               json_is_string(json_at(params, "message"))) {
        keep_if_within(params, "queued", G_MAXINT32);
        keep_if_within(params, "percent", 100);
        wire->progress(wire->data, read_id(json_at(params, "id")), params);
    }
}

void wire_feed(Wire *wire, const char *bytes, gsize size)
{
    wire->lines.limit = PLUGIN_MAX_LINE_BYTES;
    line_reader_feed(&wire->lines, bytes, size, take_line, wire);
}

void wire_clear(Wire *wire)
{
    line_reader_clear(&wire->lines);
}

json_t *wire_handle(const json_t *reply)
{
    json_t *handle = json_at(reply, "result.handle");
    return handle != NULL ? handle : json_at(reply, "error.data.handle");
}
