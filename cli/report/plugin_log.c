#include "cli/report/plugin_log.h"

#include "cli/command.h"

static void print_line(const char *entry, const char *line)
{
    g_printerr("Plugin %s: %s\n", entry, line);
}

PluginLogSink plugin_log_sink(void)
{
    return global_options.verbose ? print_line : NULL;
}
