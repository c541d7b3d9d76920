/* A try's requests as an HTTP Archive 1.2. */
#pragma once

#include "proto/message.h"

/* Headers and bodies come from @trace_blob, the try's, which may be NULL. Returns: (transfer full)
 */
json_t *har_of_try(const PbTry *try, GBytes *trace_blob);
