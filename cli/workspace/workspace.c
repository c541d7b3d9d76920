#include "cli/workspace/workspace.h"

#include <sys/stat.h>

#include "cli/workspace/keys.h"
#include "cli/workspace/yaml_reader.h"
#include "common/error.h"

#define MAX_FILE_SIZE (8 << 20)

static char *find_config(void)
{
    g_autofree char *folder = g_get_current_dir();
    for (;;) {
        g_autofree char *path = g_build_filename(folder, CONFIG_NAME, NULL);
        if (g_file_test(path, G_FILE_TEST_EXISTS))
            return g_steal_pointer(&path);
        if (g_str_equal(folder, "/"))
            return NULL;
        char *parent = g_path_get_dirname(folder);
        g_free(folder);
        folder = parent;
    }
}

Workspace *workspace_open(const char *config_path, GError **error)
{
    g_autofree char *path =
        config_path != NULL ? g_canonicalize_filename(config_path, NULL) : find_config();
    if (path == NULL) {
        fail(error, QA_ERROR_NOT_FOUND,
             "there is no " CONFIG_NAME " in this folder or above it. "
             "Create one, or name it with --config");
        return NULL;
    }
    g_autoptr(Workspace) workspace = g_new0(Workspace, 1);
    workspace->root = g_path_get_dirname(path);
    g_autofree char *file = g_path_get_basename(path);
    g_autoptr(Problems) problems = problems_new();
    g_autoptr(GPtrArray) documents = workspace_read_yaml(workspace, file, problems);
    if (documents != NULL && documents->len != 1)
        problems_add(problems, (Place){file}, "write one YAML document, with registry.targets");
    else if (documents != NULL && keys_check(config_keys, documents->pdata[0], problems))
        workspace->config = value_ref(documents->pdata[0]);
    return problems_check(problems, error) ? g_steal_pointer(&workspace) : NULL;
}

void workspace_free(Workspace *workspace)
{
    g_clear_pointer(&workspace->config, value_unref);
    g_free(workspace->root);
    g_free(workspace);
}

char *workspace_path(const Workspace *workspace, const char *path)
{
    return g_canonicalize_filename(path, workspace->root);
}

GBytes *workspace_read(const Workspace *workspace, const char *file, Problems *problems)
{
    g_autofree char *path = workspace_path(workspace, file);
    struct stat status;
    if (stat(path, &status) == 0 && status.st_size > MAX_FILE_SIZE) {
        problems_add(problems, (Place){file}, "larger than the limit of 8 MiB. Split it");
        return NULL;
    }
    g_autoptr(GError) error = NULL;
    char *text = NULL;
    gsize length = 0;
    if (g_file_get_contents(path, &text, &length, &error))
        return g_bytes_new_take(text, length);
    problems_add(problems, (Place){file}, "%s", error->message);
    return NULL;
}

GPtrArray *workspace_read_yaml(const Workspace *workspace, const char *file, Problems *problems)
{
    g_autoptr(GBytes) text = workspace_read(workspace, file, problems);
    return text != NULL ? yaml_read(file, text, problems) : NULL;
}
