#include "cli/lsp/wire.h"

#include <poll.h>
#include <stdio.h>
#include <unistd.h>

#include "common/error.h"

#define MAX_HEADER_BYTES 4096
#define MAX_MESSAGE_BYTES (64 << 20)
#define LENGTH_HEADER "content-length:"

static WireState take_message(GString *pending, json_t **message, GError **error)
{
    const char *end = memmem(pending->str, MIN(pending->len, MAX_HEADER_BYTES), "\r\n\r\n", 4);
    if (end == NULL && pending->len < MAX_HEADER_BYTES)
        return WIRE_QUIET;
    g_autofree char *headers = g_ascii_strdown(pending->str, end != NULL ? end - pending->str : 0);
    const char *header = strstr(headers, LENGTH_HEADER);
    guint64 length =
        header != NULL ? g_ascii_strtoull(header + strlen(LENGTH_HEADER), NULL, 10) : 0;
    if (end == NULL || length == 0 || length > MAX_MESSAGE_BYTES) {
        fail(error, QA_ERROR_INVALID,
             "each message needs a Content-Length of at most 64 MiB. Have an editor start this");
        return WIRE_CLOSED;
    }
    gsize start = end + 4 - pending->str;
    if (pending->len < start + length)
        return WIRE_QUIET;
    *message = json_parse_exactly(pending->str + start, length, NULL);
    g_string_erase(pending, 0, (gssize)(start + length));
    return WIRE_MESSAGE;
}

WireState wire_receive(GString *pending, int duration_ms, json_t **message, GError **error)
{
    WireState state = WIRE_QUIET;
    while ((state = take_message(pending, message, error)) == WIRE_QUIET &&
           poll(&(struct pollfd){STDIN_FILENO, POLLIN}, 1, duration_ms) > 0) {
        char buffer[1 << 16];
        gssize size = read(STDIN_FILENO, buffer, sizeof buffer);
        if (size <= 0)
            return WIRE_CLOSED;
        g_string_append_len(pending, buffer, size);
    }
    return state;
}

void wire_send(json_t *message)
{
    g_autoptr(json_t) owned = message;
    json_object_set_new(owned, "jsonrpc", json_string("2.0"));
    g_autofree char *text = json_write(owned);
    printf("Content-Length: %zu\r\n\r\n%s", strlen(text), text);
    fflush(stdout);
}
