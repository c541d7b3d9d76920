#include "cli/workspace/workspace.h"

#include <sys/stat.h>

#include "cli/workspace/keys/registry.h"
#include "cli/workspace/yaml/reader.h"
#include "common/error.h"
#include "common/files.h"

#define OLDER_LOCAL_CONFIG "agent-qa.local.yaml"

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

static Value *read_environment(Problems *problems)
{
    static const struct {
        const char *variable, *key;
        gboolean is_text;
    } settings[] = {
        {"AGENT_QA_HEADLESS", "use.browser.headless"},
        {"AGENT_QA_BUILD_TAG", "use.buildTag", TRUE},
        {"AGENT_QA_LOG_LEVEL", "services.logging.level", TRUE},
        {"AGENT_QA_CACHE_DIR", "services.cache.dir", TRUE},
        {"AGENT_QA_DASHBOARD_PORT", "services.dashboard.port"},
        {"AGENT_QA_MCP_PORT", "services.mcp.port"},
    };
    g_autoptr(Value) given = value_new(VALUE_MAP, (Place){"the environment"});
    for (gsize i = 0; i < G_N_ELEMENTS(settings); i++) {
        const char *text = g_getenv(settings[i].variable);
        if (text != NULL && *text != '\0')
            value_put(given, settings[i].key,
                      value_new_scalar(settings[i].is_text ? VALUE_TEXT : yaml_kind_of_scalar(text),
                                       text, (Place){settings[i].variable}));
    }
    return keys_check_part(&config_file_keys, given, problems);
}

static gboolean read_config(Workspace *workspace)
{
    g_autoptr(GPtrArray) documents =
        workspace_read_documents(workspace, workspace->config_file, &config_file_keys, TRUE);
    if (documents->len > 1)
        problems_add(workspace->problems, ((Value *)documents->pdata[1])->place,
                     "the config is one YAML document. Remove the --- before this");
    if (documents->len == 0)
        return FALSE;
    g_autoptr(Value) environment = read_environment(workspace->problems);
    g_autoptr(Value) given = value_merge(documents->pdata[0], environment);
    workspace->config = keys_add_defaults(&config_file_keys, given);
    registry_check(workspace->config, workspace->problems);

    g_autofree char *local = workspace_path(workspace, OLDER_LOCAL_CONFIG);
    if (g_file_test(local, G_FILE_TEST_EXISTS))
        problems_notice(workspace->problems, (Place){OLDER_LOCAL_CONFIG},
                        "this file has no effect. Describe devices in registry.devices");
    return TRUE;
}

Workspace *workspace_open_leniently(const char *config_path, GError **error)
{
    g_autofree char *path =
        config_path != NULL ? g_canonicalize_filename(config_path, NULL) : find_config();
    if (path == NULL) {
        fail(error, QA_ERROR_NOT_FOUND,
             "there is no " CONFIG_NAME " in this folder or above it. "
             "Create one with `agent-qa init`, or name it with --config");
        return NULL;
    }
    g_autoptr(Workspace) workspace = g_new0(Workspace, 1);
    workspace->root = g_path_get_dirname(path);
    workspace->config_file = g_path_get_basename(path);
    workspace->problems = problems_new();
    if (read_config(workspace))
        return g_steal_pointer(&workspace);
    problems_check(workspace->problems, error);
    return NULL;
}

Workspace *workspace_open(const char *config_path, GError **error)
{
    g_autoptr(Workspace) workspace = workspace_open_leniently(config_path, error);
    return workspace != NULL && problems_check(workspace->problems, error)
               ? g_steal_pointer(&workspace)
               : NULL;
}

void workspace_free(Workspace *workspace)
{
    g_clear_pointer(&workspace->config, value_unref);
    problems_free(workspace->problems);
    g_free(workspace->config_file);
    g_free(workspace->root);
    g_free(workspace);
}

char *workspace_path(const Workspace *workspace, const char *path)
{
    return g_canonicalize_filename(path, workspace->root);
}

char *workspace_path_at(const Workspace *workspace, const char *key)
{
    return workspace_path(workspace, value_text_at(workspace->config, key, ""));
}

char *workspace_artifacts_dir(const Workspace *workspace)
{
    return workspace != NULL ? workspace_path_at(workspace, "services.dashboard.artifactsDir")
                             : g_canonicalize_filename(ARTIFACTS_DIR, NULL);
}

static GHashTable *unsaved;

void workspace_set_unsaved(const char *path, const char *text)
{
    if (unsaved == NULL)
        unsaved = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_hash_table_insert(unsaved, g_strdup(path), g_strdup(text));
}

GBytes *workspace_read(const Workspace *workspace, const char *file)
{
    g_autofree char *path = workspace_path(workspace, file);
    const char *edited = unsaved != NULL ? g_hash_table_lookup(unsaved, path) : NULL;
    struct stat status;
    if (edited != NULL ? strlen(edited) > MAX_FILE_SIZE
                       : stat(path, &status) == 0 && status.st_size > MAX_FILE_SIZE) {
        problems_add(workspace->problems, (Place){file},
                     "larger than the limit of 8 MiB. Split it");
        return NULL;
    }
    if (edited != NULL)
        return g_bytes_new_take(g_strdup(edited), strlen(edited));
    g_autoptr(GError) error = NULL;
    char *text = NULL;
    gsize length = 0;
    if (g_file_get_contents(path, &text, &length, &error))
        return g_bytes_new_take(text, length);
    problems_add(workspace->problems, (Place){file}, "%s", error->message);
    return NULL;
}

/* Text copied from a web page has these, and the errors that they cause do not show them. */
static void point_out_no_break_space(const char *file, GBytes *text, Problems *problems)
{
    gsize size = 0;
    const char *start = g_bytes_get_data(text, &size);
    const char *found = memmem(start, size, ":\u00A0", strlen(":\u00A0"));
    if (found == NULL)
        return;
    Place place = {file, 1, 2};
    for (; start < found; start++) {
        place.line += *start == '\n';
        place.column = *start == '\n' ? 2 : place.column + ((*start & 0xC0) != 0x80);
    }
    problems_add(problems, place,
                 "YAML does not take this no-break space for a space. Type a plain one");
}

GPtrArray *workspace_read_documents(const Workspace *workspace, const char *file, const Key *keys,
                                    gboolean needed)
{
    guint error_count = workspace->problems->errors->len;
    g_autoptr(GBytes) text = workspace_read(workspace, file);
    g_autoptr(GPtrArray) documents =
        text != NULL ? yaml_read(file, text, workspace->problems) : NULL;
    if (documents != NULL && documents->len == 0 && needed)
        problems_add(workspace->problems, (Place){file},
                     "it holds no %s. `agent-qa init` writes an example", keys->name);
    GPtrArray *checked = g_ptr_array_new_with_free_func(value_unref);
    for (guint i = 0; documents != NULL && i < documents->len; i++) {
        Value *document = keys_check(keys, documents->pdata[i], workspace->problems);
        if (document != NULL)
            g_ptr_array_add(checked, document);
    }
    if (text != NULL && workspace->problems->errors->len > error_count)
        point_out_no_break_space(file, text, workspace->problems);
    return checked;
}

gboolean workspace_ignore_private_files(const char *root, gboolean *changed, GError **error)
{
    static const char *const private_files[] = {STATE_DIR "/*", "!" STATE_DIR "/cache/",
                                                SECRETS_FILE};
    g_autofree char *path = g_build_filename(root, ".gitignore", NULL);
    g_autofree char *before = NULL;
    gsize length = 0;
    if (g_file_test(path, G_FILE_TEST_EXISTS) &&
        !g_file_get_contents(path, &before, &length, error))
        return FALSE;
    g_autoptr(GString) text = g_string_new_len(before, (gssize)length);
    g_auto(GStrv) lines = g_strsplit_set(text->str, "\r\n", -1);
    for (gsize i = 0; i < G_N_ELEMENTS(private_files); i++)
        if (!g_strv_contains((const char *const *)lines, private_files[i]))
            g_string_append_printf(text, "%s%s\n",
                                   text->len > 0 && text->str[text->len - 1] != '\n' ? "\n" : "",
                                   private_files[i]);
    *changed = text->len > length;
    return !*changed || rewrite_file(path, text->str, (gssize)text->len, error);
}
