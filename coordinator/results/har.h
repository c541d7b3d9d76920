/* A try's requests as an HTTP Archive 1.2. */
#pragma once

#include "proto/message.h"

/* Headers and bodies are never kept, so its entries have none. Returns: (transfer full) */
json_t *har_of_try(const PbTry *try);
