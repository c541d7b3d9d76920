/* Evidence that agents store gzipped. Each returns: (transfer full) */
#pragma once

#include "proto/message.h"

json_t *unpack_trace(GBytes *blob, GError **error);
PbSketches *unpack_sketches(GBytes *blob, GError **error);
