#include "common/formats/gzip.h"

#include <gio/gio.h>

#include "common/error.h"

#define CHUNK_BYTES (64 << 10)

static GBytes *convert(GConverter *converter, GBytes *bytes, gsize most_bytes, GError **error)
{
    g_autoptr(GInputStream) plain = g_memory_input_stream_new_from_bytes(bytes);
    g_autoptr(GInputStream) converted = g_converter_input_stream_new(plain, converter);
    g_autoptr(GByteArray) output = g_byte_array_new();
    g_autofree guint8 *chunk = g_malloc(CHUNK_BYTES);
    for (gssize size; (size = g_input_stream_read(converted, chunk, CHUNK_BYTES, NULL, error));) {
        if (size < 0)
            return NULL;
        if (output->len + (gsize)size > most_bytes) {
            fail(error, QA_ERROR_INVALID, "it unpacks to more than %zu MiB", most_bytes >> 20);
            return NULL;
        }
        g_byte_array_append(output, chunk, size);
    }
    return g_byte_array_free_to_bytes(g_steal_pointer(&output));
}

GBytes *gzip_pack(gconstpointer data, gsize size)
{
    g_autoptr(GZlibCompressor) packer = g_zlib_compressor_new(G_ZLIB_COMPRESSOR_FORMAT_GZIP, 1);
    g_autoptr(GBytes) bytes = g_bytes_new_static(data, size);
    return convert(G_CONVERTER(packer), bytes, G_MAXSIZE, NULL);
}

GBytes *gzip_unpack(GBytes *packed, gsize most_bytes, GError **error)
{
    g_autoptr(GZlibDecompressor) unpacker = g_zlib_decompressor_new(G_ZLIB_COMPRESSOR_FORMAT_GZIP);
    return convert(G_CONVERTER(unpacker), packed, most_bytes, error);
}
