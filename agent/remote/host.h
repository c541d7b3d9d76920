/* The plugins of one agent, and what each run has learnt of its remotes. Use from any thread. */
#pragma once

#include "agent/remote/plugin_run.h"

typedef struct RemoteHost RemoteHost;
typedef struct RunRemotes RunRemotes;

/* @root is as in PluginPlaces, and @allowed, which may be NULL, lists folders of plugins.
 * Returns: (transfer full) */
RemoteHost *remote_host_new(const char *root, const char *const *allowed, PluginLogSink sink,
                            GError **error);
/* Shuts every plugin down. No run may still be entered. */
void remote_host_free(RemoteHost *host);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RemoteHost, remote_host_free)

/* Returns: (transfer full): the packages that a fleet's job can use here. */
GPtrArray *remote_host_packages(const RemoteHost *host);

/* An agent is not told that a run has ended, so each of its jobs enters it, and its plugins stop
 * once none has for a while. Returns: (transfer none): valid until run_remotes_leave(). */
RunRemotes *remote_host_enter(RemoteHost *host, const char *run_id);
void run_remotes_leave(RunRemotes *run);

const PluginPlaces *run_remotes_places(const RunRemotes *run);

/* Returns: (transfer none): the plugin of @job's remote, started if this is its first use. */
PluginRun *run_remotes_plugin(RunRemotes *run, const PbJob *job, Refusal **refusal);

/* Keeps the first refusal that is filed under @key. */
void run_remotes_file_refusal(RunRemotes *run, const char *key, const Refusal *refusal);
/* Returns: (transfer full) (nullable) */
Refusal *run_remotes_find_refusal(RunRemotes *run, const char *key);

/* Returns: (transfer full): what the remote calls the app. */
typedef char *(*Uploader)(gpointer data, Refusal **refusal);
/* Calls @upload unless another job has, or is doing so, for @key. Returns: (transfer full) */
char *run_remotes_upload_once(RunRemotes *run, const char *key, Uploader upload, gpointer data,
                              GCancellable *cancellable, Refusal **refusal);
