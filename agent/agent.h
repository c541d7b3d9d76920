/* The agent, as the command line sees it. */
#pragma once

#include "agent/remotes.h"
#include "proto/rpc.h"

typedef struct {
    RpcEndpoint coordinator;
    guint slots;
    const char *name;           /* NULL for the host's. */
    const char *const *labels;  /* K=V; may be NULL. */
    const char *project;        /* The only one that it serves; may be NULL. */
    gboolean embedded;          /* Part of `agent-qa run`, so its jobs are its own user's. */
    const char *root;           /* When embedded: the workspace, whose plugins it may run. */
    const char *const *plugins; /* The folders of those that its operator allows; may be NULL. */
    PluginLogSink plugin_log;   /* May be NULL. */
} AgentOptions;

typedef struct Agent Agent;

/* Connects, and keeps reconnecting, on threads of its own. Returns: (transfer full) */
Agent *agent_start(const AgentOptions *options, GError **error);
/* Returns: FALSE once the coordinator has refused it for good. */
gboolean agent_is_welcome(Agent *agent, GError **error);
/* Whether it is connected, and not draining. From any thread. */
gboolean agent_takes_jobs(Agent *agent);
/* Takes no more jobs, and hands back those that cannot finish in @grace_ms. */
void agent_drain(Agent *agent, gint64 grace_ms);
/* Stops its jobs and closes its browsers. */
void agent_stop(Agent *agent);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Agent, agent_stop)

/* Whether this machine has the browser. If not, @error says how to get it. */
gboolean agent_check_browser(const PbBrowser *browser, GError **error);

/* WebKit's server starts this program as its browser. Returns: FALSE at once in any other case. */
gboolean agent_serve_as_browser(void);

/* Whether the job's capabilities hold together, and a local device and Appium are here for it. */
gboolean agent_check_device(const PbJob *job, GError **error);
/* Return: (transfer full): descriptions of this machine's device for @profile, and of them all. */
char *agent_find_device(const char *platform, const PbDevice *profile, GError **error);
GStrv agent_list_devices(void);

/* Lets every agent in this process run hooks with no sandbox, if bubblewrap cannot start. */
void agent_allow_unsandboxed_hooks(void);
/* Whether this machine can run a hook in @runtime. If not, @error says what to do. */
gboolean agent_check_hook_runtime(const char *runtime, GError **error);
/* Returns: (nullable): the name of the sandbox that can start here. */
const char *agent_check_sandbox(GError **error);

/* Asks @model one small question. If that fails, @error says what to do. @key may be NULL. */
gboolean agent_check_model(const PbModel *model, const char *key, GError **error);

/* One question, answered in the form of @schema. Returns: (transfer full) */
json_t *agent_ask_model(const PbModel *model, const char *key, const char *instructions,
                        const char *prompt, json_t *schema, GError **error);

/* Reads a step without a page, as far as that goes. Templates stand for any value.
 * Returns: (transfer full): its clauses, and a failure if only a model could run it. A clause has
 * no tier if only a page can tell, since its verb may be a control's label. */
PbStepResult *agent_read_step(const char *text, PbPhrase *const *phrases, gsize phrase_count);

/* What its errands need, by its words alone. Returns: (transfer full) */
PbStepNeeds *agent_step_needs(const char *text, PbPhrase *const *phrases, gsize phrase_count);
