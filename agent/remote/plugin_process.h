/* One running plugin, and the calls to it. Use from any thread. Nothing here is masked. */
#pragma once

#include <gio/gio.h>

#include "agent/remote/manifest.h"

/* What the calls of a cancelled job share: `end`, `release` and `shutdown`. */
#define HURRY_MS 5000

typedef struct PluginProcess PluginProcess;

/* Called, on a thread of the process's own, with each line of its standard error. */
typedef void (*PluginLogger)(gpointer data, const char *line);

/* Whoever makes a series of calls. Any member may be zero. */
typedef struct {
    GCancellable *cancellable;
    gint64 cancelled_us; /* When a call first noticed that. */
    /* Called on the caller's thread, with the params of "$/progress". */
    void (*progress)(gpointer data, const json_t *params);
    gpointer data;
} Caller;

typedef struct {
    const char *method;
    json_t *params; /* Taken. */
    gint64 deadline_us;
    /* The plugin is asked to finish it even if the caller is cancelled. */
    gboolean is_cleanup;
    /* How long after the caller's cancellation a reply is waited for; 0 is HURRY_MS. */
    gint64 patience_ms;
} PluginCall;

typedef struct {
    json_t *message; /* NULL after a fault, or if the caller's patience ran out. */
    gboolean late;   /* The deadline passed first. */
    char *log_line;  /* The first since the request, when a failure needs explaining. */
} PluginReply;

void plugin_reply_clear(PluginReply *reply);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PluginReply, plugin_reply_clear)

/* It starts in @folder. @logger may be NULL. Returns: (transfer full) */
PluginProcess *plugin_process_start(const Manifest *manifest, const char *folder,
                                    PluginLogger logger, gpointer data, GError **error);

/* A call that is still unanswered 5 s after its deadline is a fault. */
PluginReply plugin_process_call(PluginProcess *process, const PluginCall *call, Caller *caller);

/* Sends a line as it is. */
void plugin_process_write(PluginProcess *process, const char *line);

/* Returns: (transfer none) (nullable): words that complete "the plugin", once it is of no use. */
const char *plugin_process_fault(PluginProcess *process);

/* Returns: (transfer full): the handles in replies that came after their caller had left. */
json_t *plugin_process_take_late_handles(PluginProcess *process);

/* Closes its input if @signal is 0. Returns: whether it exits within @wait_ms. */
gboolean plugin_process_dismiss(PluginProcess *process, int signal, gint64 wait_ms, int *exit_code);

/* Kills whatever is left of its process group. No call may be running. */
void plugin_process_free(PluginProcess *process);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PluginProcess, plugin_process_free)
