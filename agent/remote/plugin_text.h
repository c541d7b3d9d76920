/* Makes what one plugin says fit to show. Use from any thread. */
#pragma once

#include "agent/remotes.h"

typedef struct PluginText PluginText;

/* @sink may be NULL. Returns: (transfer full) */
PluginText *plugin_text_new(const char *entry, PluginLogSink sink);
void plugin_text_free(PluginText *text);

/* Hides a secret from now on. */
void plugin_text_conceal(PluginText *text, const char *name, const char *value);
/* Hides each string of the "mask" in the result of an `acquire`. */
void plugin_text_take_masks(PluginText *text, const json_t *masks);
/* Returns: (transfer full): the newest of those strings, as connection-only PbSecrets. */
GPtrArray *plugin_text_recent_masks(PluginText *text);

/* Returns: (transfer full): the first line of @said, masked, plain and of bounded length. */
char *plugin_text_line(PluginText *text, const char *said, glong max_characters);

/* A PluginLogger, whose @data is the PluginText. */
void plugin_text_log(gpointer data, const char *line);
/* While an `acquire` runs, a log line may hold a token that its reply will ask us to hide. */
void plugin_text_hold_log(PluginText *text);
void plugin_text_resume_log(PluginText *text);
