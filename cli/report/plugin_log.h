#pragma once

#include "agent/remotes.h"

/* Returns: (nullable): what shows plugins' logs on standard error, at the debug level. */
PluginLogSink plugin_log_sink(void);
