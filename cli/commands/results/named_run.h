/* For the commands whose one argument is a run's ID. */
#pragma once

#include "cli/client/connection.h"

#define NAME_ONE_RUN "name one run. `agent-qa runs list` shows them"

/* Sets @connection, which the caller frees even on failure. Returns: (transfer full) */
PbRunReport *read_named_run(char **arguments, Connection **connection, GError **error);
