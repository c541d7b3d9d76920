#include "agent/runner/secrets/decoding.h"

#include <string.h>

#define SPACES " \t\r\n"

/* Returns: 0 unless there are @count digits. */
static gunichar read_hex(const char *at, int count)
{
    gunichar value = 0;
    for (int i = 0; i < count; i++) {
        if (!g_ascii_isxdigit(at[i]))
            return 0;
        value = value * 16 + g_ascii_xdigit_value(at[i]);
    }
    return value;
}

/* Each reader appends what @at stands for. Returns: how many bytes it read; 0 if it is no escape.
 */

static gsize read_percent(const char *at, GString *text)
{
    gunichar byte = *at == '%' ? read_hex(at + 1, 2) : 0;
    if (byte == 0)
        return 0;
    g_string_append_c(text, (char)byte);
    return 3;
}

static gunichar read_code_unit(const char *at)
{
    return g_str_has_prefix(at, "\\u") ? read_hex(at + 2, 4) : 0;
}

static gsize read_backslash(const char *at, GString *text)
{
    static const char letters[] = "\"'\\/bfnrt", meanings[] = "\"'\\/\b\f\n\r\t";
    if (*at != '\\' || at[1] == '\0')
        return 0;
    const char *letter = strchr(letters, at[1]);
    if (letter != NULL) {
        g_string_append_c(text, meanings[letter - letters]);
        return 2;
    }
    gunichar unit = read_code_unit(at);
    if (unit == 0)
        return 0;
    gunichar low = (unit & 0xFC00) == 0xD800 ? read_code_unit(at + 6) : 0;
    gboolean is_pair = (low & 0xFC00) == 0xDC00;
    g_string_append_unichar(text,
                            is_pair ? 0x10000 + ((unit & 0x3FF) << 10) + (low & 0x3FF) : unit);
    return is_pair ? 12 : 6;
}

static gsize read_spaces(const char *at, G_GNUC_UNUSED GString *text)
{
    return strspn(at, SPACES);
}

Extent decoded_origin(const Decoded *decoded, gsize start, gsize length)
{
    if (decoded->origins == NULL)
        return (Extent){start, start + length};
    return (Extent){g_array_index(decoded->origins, Extent, start).start,
                    g_array_index(decoded->origins, Extent, start + length - 1).end};
}

gboolean decode(const Decoded *from, Decoding decoding, Decoded *to)
{
    static const struct {
        const char *starts;
        gsize (*read)(const char *at, GString *text);
    } readers[] = {
        [DECODE_PERCENT] = {"%", read_percent},
        [DECODE_BACKSLASHES] = {"\\", read_backslash},
        [DECODE_SPACES] = {SPACES, read_spaces},
    };
    if (strpbrk(from->text, readers[decoding].starts) == NULL)
        return FALSE;
    GString *text = g_string_new(NULL);
    GArray *origins = g_array_new(FALSE, FALSE, sizeof(Extent));
    gsize at = 0;
    while (from->text[at] != '\0') {
        gsize length = readers[decoding].read(from->text + at, text);
        if (length == 0)
            g_string_append_c(text, from->text[at]);
        Extent origin = decoded_origin(from, at, MAX(length, 1));
        while (origins->len < text->len)
            g_array_append_val(origins, origin);
        at += MAX(length, 1);
    }
    gboolean changed = text->len < at;
    *to = (Decoded){g_string_free(text, FALSE), origins};
    if (!changed)
        decoded_clear(to);
    return changed;
}

void decoded_clear(Decoded *decoded)
{
    g_clear_pointer(&decoded->text, g_free);
    g_clear_pointer(&decoded->origins, g_array_unref);
}
