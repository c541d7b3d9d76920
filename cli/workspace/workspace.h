/* A project's folder and its checked config. */
#pragma once

#include "cli/workspace/keys/keys.h"

#define CONFIG_NAME "agent-qa.config.yaml"
#define SECRETS_FILE ".env.secrets.local"
#define STATE_DIR ".agent-qa"
#define ARTIFACTS_DIR STATE_DIR "/artifacts"
#define MAX_FILE_SIZE (8 << 20)

typedef struct {
    char *root;
    char *config_file;  /* Relative to the root. */
    Value *config;      /* With the defaults, and with what AGENT_QA_* variables set. */
    Problems *problems; /* Of the config, and of every file read since. */
} Workspace;

/* @config_path may be NULL: the config is then sought in this folder and its parents.
 * Returns: (transfer full): NULL if the config has any error. */
Workspace *workspace_open(const char *config_path, GError **error);

/* The same, but a config that is YAML at all opens, so that its errors can be reported together
 * with those of other files. */
Workspace *workspace_open_leniently(const char *config_path, GError **error);

void workspace_free(Workspace *workspace);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Workspace, workspace_free)

/* Returns: (transfer full): @path, which may be relative to the root, made absolute. */
char *workspace_path(const Workspace *workspace, const char *path);
/* Returns: (transfer full): the absolute path that the config has at the dotted @key. */
char *workspace_path_at(const Workspace *workspace, const char *key);

/* Returns: (transfer full): where screenshots are saved. @workspace may be NULL. */
char *workspace_artifacts_dir(const Workspace *workspace);

/* Has every workspace read @text in place of the file at the absolute @path, or no longer if it is
 * NULL. For a process that reads on one thread. */
void workspace_set_unsaved(const char *path, const char *text);

/* Returns: (transfer full): NULL after adding a problem. */
GBytes *workspace_read(const Workspace *workspace, const char *file);
/* Returns: (transfer full): each document as keys_check() leaves it. If none could be read but
 * one is @needed, a problem has been added. */
GPtrArray *workspace_read_documents(const Workspace *workspace, const char *file, const Key *keys,
                                    gboolean needed);

/* Adds the state folder and the secrets to the .gitignore in @root, unless it has them. */
gboolean workspace_ignore_private_files(const char *root, gboolean *changed, GError **error);
