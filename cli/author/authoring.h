/* What every authoring agent works with: the project's settings, and its model if it has one. */
#pragma once

#include "cli/workspace/workspace.h"
#include "common/error.h"
#include "proto/message.h"

#define E2E_DIR "e2e-tests"
#define TESTING_ENV E2E_DIR "/.env.testing"

#define PROCESSOR "input-processor"
#define PLANNER "playwright-test-planner"
#define MANAGER "execution-manager"
#define HEALER "playwright-test-healer"

typedef struct {
    char *root;
    Workspace *workspace;    /* NULL until there is a config. */
    GHashTable *environment; /* .env, under our own, under .env.testing. */
    json_t *settings;        /* From .claude/agents, by key; a prompt by its agent's name. */
    PbModel *model;          /* May be NULL. */
    char *key;
    gboolean made_up_password; /* See new_password_provide(). */
} Authoring;

/* Returns: (transfer full) */
Authoring *authoring_open(gboolean with_model, GError **error);
void authoring_free(Authoring *authoring);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Authoring, authoring_free)

/* A budget such as "maxIterations", or a path from the root such as "plansDir". */
guint authoring_number(const Authoring *authoring, const char *key);
const char *authoring_text(const Authoring *authoring, const char *key);
/* Returns: "" if it is unset. */
const char *authoring_variable(const Authoring *authoring, const char *name);
gboolean authoring_has_variable(const Authoring *authoring, const char *name);

/* Returns: (transfer full): the web target on the origin of @url, or NULL. */
char *authoring_target_for(const Authoring *authoring, const char *url);

/* Returns: (transfer full): a file under the root, with plain line ends; NULL if unreadable. */
char *authoring_read(const Authoring *authoring, const char *file);
gboolean authoring_has(const Authoring *authoring, const char *file);
gboolean authoring_write(const Authoring *authoring, const char *file, const char *text,
                         GError **error);
/* Returns: (transfer full): the files in @folder that match, from the root and in order. */
GStrv authoring_find(const Authoring *authoring, const char *folder, const char *pattern);

/* Asks with @agent's prompt, which is @prompt unless the project has its own. Takes @properties.
 * Returns: (transfer full): NULL without a model, or after a warning if it cannot be used. */
json_t *authoring_ask(const Authoring *authoring, const char *agent, const char *prompt,
                      const char *question, json_t *properties);
