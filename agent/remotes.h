/* What the command line can ask about plugins and remotes, outside a run.
 *
 * @root is the workspace's folder. A job here needs only its remote, secrets, target and browser,
 * and its device if it has one. */
#pragma once

#include "proto/message.h"

/* Built in. It supplies no sessions, and its options describe a public OAuth client. */
#define SUBSCRIPTION_PACKAGE "@vostride/agent-qa-subscription-auth"

/* Shows a masked line of a plugin's standard error. */
typedef void (*PluginLogSink)(const char *entry, const char *line);

/* Runs no code of the plugin.
 * Returns: (transfer full): {origin, state, name?, version?, protocol?, reason?, install?,
 * builtIn}, and if the state is "ok" also {serves, methods, runFacts, skill?, options, settings}.
 */
json_t *remotes_describe_plugin(const char *root, const PbPlugin *entry);

/* Runs no code of the plugin.
 * Returns: (transfer full): a PbPair for each reason why @job's remote would refuse it: a dotted
 * path into "options" or "settings", or "" if it has none, and a message. */
GPtrArray *remotes_find_problems(const char *root, const PbJob *job);

/* Returns: (transfer full): "farm-eu (plugin farm)" or "lab (cdp http://127.0.0.1:9222)". */
char *remotes_label(const PbRemote *remote);

/* Whether anything answers HTTP at a URL remote, and how. Sends no credentials. */
gboolean remotes_probe(const PbRemote *remote, long *status, GError **error);

/* Starts the plugin that the remotes of @jobs share, and has it check their account if it can.
 * Returns: (transfer full): {state, lines}, masked. A failure is a "warn" with its line. */
json_t *remotes_check_account(const char *root, const GPtrArray *jobs, PluginLogSink log);

/* @problem is NULL if the plugin keeps the rule. */
typedef void (*RuleReporter)(const char *rule, const char *problem, gpointer data);

/* Puts the plugin of @job's remote through the protocol's rules. @with_sessions opens real ones. */
void remotes_test_plugin(const char *root, const PbJob *job, gboolean with_sessions,
                         PluginLogSink log, RuleReporter report, gpointer data);
