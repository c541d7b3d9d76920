/* One entry's plugin, for one run: started once, shared by the run's jobs, and made to release
 * every session that it gave, however the run or the plugin ends. Use from any thread. */
#pragma once

#include "agent/remote/plugin_calls.h"

typedef struct PluginRun PluginRun;

/* Takes what @setup holds, and starts the plugin in the background. Returns: (transfer full) */
PluginRun *plugin_run_start(PluginSetup *setup);
/* Returns: (transfer none) */
const PluginSetup *plugin_run_setup(const PluginRun *run);

/* Returns: (transfer full): the result. */
json_t *plugin_run_call(PluginRun *run, const PluginCall *call, Caller *caller, Refusal **refusal);

/* The same for `acquire`, whose @params it takes. Masks are registered on return. Sets @handle
 * (transfer full) if there is one to release, even after a failure. */
json_t *plugin_run_acquire(PluginRun *run, json_t *params, gint64 deadline_us, Caller *caller,
                           json_t **handle, Refusal **refusal);
/* Returns once the plugin, or a fresh one in its place, has had its chance to. */
void plugin_run_release(PluginRun *run, json_t *handle, Caller *caller);

/* Returns: FALSE once the plugin has crashed, hung or written stray output. */
gboolean plugin_run_is_sound(PluginRun *run, Refusal **refusal);

/* Begins its shutdown. No call may be running, or follow. */
void plugin_run_stop(PluginRun *run);
/* Waits for that. */
void plugin_run_free(PluginRun *run);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PluginRun, plugin_run_free)
