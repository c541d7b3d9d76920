/* A project's folder and its checked config. */
#pragma once

#include "cli/workspace/value.h"

#define CONFIG_NAME "agent-qa.config.yaml"
#define ARTIFACTS_DIR ".agent-qa/artifacts"

typedef struct {
    char *root;
    Value *config;
} Workspace;

/* @config_path may be NULL: the config is then sought in this folder and its parents.
 * Returns: (transfer full) */
Workspace *workspace_open(const char *config_path, GError **error);
void workspace_free(Workspace *workspace);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Workspace, workspace_free)

/* Returns: (transfer full): @path, which may be relative to the root, made absolute. */
char *workspace_path(const Workspace *workspace, const char *path);

/* Return: (transfer full): NULL after adding a problem. */
GBytes *workspace_read(const Workspace *workspace, const char *file, Problems *problems);
GPtrArray *workspace_read_yaml(const Workspace *workspace, const char *file, Problems *problems);

/* The test files that @patterns select, or all of them if it is empty.
 * Returns: (transfer full): at least one path relative to the root, or NULL. */
GPtrArray *workspace_select_tests(const Workspace *workspace, const char *const *patterns,
                                  GError **error);
