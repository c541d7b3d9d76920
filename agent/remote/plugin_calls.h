/* The parts of a call that do not depend on who makes it. */
#pragma once

#include "agent/remote/plugin_process.h"
#include "agent/remote/plugin_text.h"

#define CHECK_MS 15000
/* For `started`, `end`, `release` and `shutdown`. */
#define SHORT_CALL_MS 30000

/* How to start one entry's plugin. */
typedef struct {
    Manifest *manifest;
    char *folder;
    json_t *initialize; /* The params, with secrets revealed. */
    PluginText *text;
} PluginSetup;

/* Checks the entry of @job's remote, its options and the remote's settings, and fills in @setup,
 * which must be zeroed, and cleared whatever the outcome. */
gboolean plugin_setup_prepare(PluginSetup *setup, const PluginPlaces *places, const PbJob *job,
                              const char *run_id, PluginLogSink sink, Refusal **refusal);
void plugin_setup_clear(PluginSetup *setup);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PluginSetup, plugin_setup_clear)

/* Returns: (transfer full): the settings of @job's remote, checked and with secrets revealed. */
json_t *plugin_settings(const PluginSetup *setup, const PluginPlaces *places, const PbJob *job,
                        Refusal **refusal);

/* Returns: (transfer full): a process that has not been initialized. */
PluginProcess *plugin_launch(const PluginSetup *setup, Refusal **refusal);
gboolean plugin_initialize(const PluginSetup *setup, PluginProcess *process, Caller *caller,
                           Refusal **refusal);

/* Returns: (transfer full): the result of a call that succeeded in time. */
json_t *plugin_result(const PluginSetup *setup, PluginProcess *process, const char *method,
                      const PluginReply *reply, const Caller *caller, Refusal **refusal);

/* Whether a protocol that the plugin serves could run @job. */
gboolean plugin_serves_job(const Manifest *manifest, const PbJob *job, Refusal **refusal);
/* Returns: (transfer full): the params of `acquire`. @capabilities is NULL for a browser. */
json_t *plugin_acquire_params(const PluginSetup *setup, const PbJob *job, const json_t *settings,
                              const json_t *capabilities);
/* Returns: (transfer full): where the result of an `acquire` says to connect, if we may. */
PbEndpoint *plugin_endpoint(const PluginSetup *setup, const PbJob *job, const json_t *result,
                            Refusal **refusal);

/* Whether the result of a `check` has its form. */
gboolean plugin_check_is_wellformed(const json_t *result, Refusal **refusal);
