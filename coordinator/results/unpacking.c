#include "coordinator/results/unpacking.h"

#include "common/formats/gzip.h"
#include "proto/limits.h"

json_t *unpack_trace(GBytes *blob, GError **error)
{
    g_autoptr(GBytes) text = gzip_unpack(blob, MAX_TRACE_BYTES, error);
    return text != NULL
               ? json_parse_exactly(g_bytes_get_data(text, NULL), g_bytes_get_size(text), error)
               : NULL;
}

PbSketches *unpack_sketches(GBytes *blob, GError **error)
{
    g_autoptr(GBytes) packed = gzip_unpack(blob, MAX_SKETCHES_BYTES, error);
    return packed != NULL
               ? message_unpack_bounded(&pb_sketches__descriptor, g_bytes_get_data(packed, NULL),
                                        g_bytes_get_size(packed), error)
               : NULL;
}
