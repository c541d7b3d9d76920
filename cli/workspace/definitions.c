#include "cli/workspace/definitions.h"

#include "cli/workspace/files/terms.h"
#include "cli/workspace/keys/registry.h"
#include "common/formats/dotenv.h"
#include "common/template.h"

#define SECRET_VARIABLE_PREFIX "AGENT_QA_SECRET_"

/* Returns: (nullable): the file that the config names at @key, if it exists. */
static const char *optional_file(const Workspace *workspace, const char *key)
{
    const Value *name = value_at(workspace->config, key);
    g_autofree char *path = workspace_path_at(workspace, key);
    if (g_file_test(path, G_FILE_TEST_EXISTS))
        return name->text;
    if (name->place.line > 0)
        problems_notice(workspace->problems, name->place,
                        "%s does not exist, so it counts as empty", name->text);
    return NULL;
}

static void read_env_file(const Workspace *workspace, const char *key, DotenvEntry entry,
                          gpointer data)
{
    const char *file = optional_file(workspace, key);
    g_autoptr(GBytes) text = file != NULL ? workspace_read(workspace, file) : NULL;
    g_autoptr(GError) error = NULL;
    if (text != NULL && !dotenv_read(g_bytes_get_data(text, NULL), g_bytes_get_size(text),
                                     DOTENV_BY_PERSON, entry, data, &error))
        problems_add(workspace->problems, (Place){file}, "%s", error->message);
}

/* Returns: (transfer full) (nullable) */
static Value *read_yaml_file(Definitions *definitions, const Workspace *workspace, const char *key,
                             const Key *keys)
{
    const char *file = optional_file(workspace, key);
    if (file == NULL)
        return NULL;
    definitions->file_count++;
    g_autoptr(GPtrArray) documents = workspace_read_documents(workspace, file, keys, FALSE);
    if (documents->len > 1)
        problems_add(workspace->problems, ((Value *)documents->pdata[1])->place,
                     "this file is one YAML document. Remove the --- before this");
    return documents->len > 0 ? keys_add_defaults(keys, documents->pdata[0]) : NULL;
}

static void add_env_entry(const char *name, const char *value, gpointer data)
{
    PbJob *job = data;
    APPEND(job, variables, variable_new(name, value, "env"));
}

static void add_secret(const char *name, const char *value, gpointer secrets)
{
    g_tree_insert(secrets, g_strdup(name), g_strdup(value));
}

static int compare_names(gconstpointer a, gconstpointer b, G_GNUC_UNUSED gpointer data)
{
    return strcmp(a, b);
}

static void load_secrets(Definitions *definitions, const Workspace *workspace)
{
    definitions->connection_secrets = registry_connection_secrets(workspace->config);
    definitions->secrets = g_tree_new_full(compare_names, NULL, g_free, g_free);
    read_env_file(workspace, "workspace.secretsFile", add_secret, definitions->secrets);
    /* A CI system sets the variable of a secret that it does not have to "". */
    g_auto(GStrv) names = g_listenv();
    for (char **name = names; *name != NULL; name++)
        if (g_str_has_prefix(*name, SECRET_VARIABLE_PREFIX) && *g_getenv(*name) != '\0')
            add_secret(*name + strlen(SECRET_VARIABLE_PREFIX), g_getenv(*name),
                       definitions->secrets);
}

static void check_unique(const Value *hooks, const char *key, Problems *problems)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < value_count(hooks); i++) {
        const Value *value = value_member(value_item(hooks, i), key);
        if (value != NULL && !g_hash_table_add(seen, value->text))
            problems_add(problems, value->place, "two hooks have the %s \"%s\". Change one", key,
                         value->text);
    }
}

static void load_hooks(Definitions *definitions, const Workspace *workspace)
{
    guint error_count = workspace->problems->errors->len;
    g_autoptr(Value) file =
        read_yaml_file(definitions, workspace, "workspace.hooksFile", &hooks_file_keys);
    if (value_at(file, "hooks") != NULL)
        definitions->hooks = value_ref(value_at(file, "hooks"));
    definitions->hooks_unreadable = file == NULL && workspace->problems->errors->len > error_count;
    check_unique(definitions->hooks, "id", workspace->problems);
    check_unique(definitions->hooks, "name", workspace->problems);
}

static void load_phrases(Definitions *definitions, const Workspace *workspace)
{
    g_autoptr(Value) file =
        read_yaml_file(definitions, workspace, "workspace.phrasesFile", &phrases_file_keys);
    for (guint i = 0; i < value_count(file); i++) {
        const Value *steps = value_item(file, i);
        PbPhrase *phrase = pb_phrase_new();
        set_text(&phrase->sentence, value_key(file, i));
        if (value_count(steps) == 0)
            problems_add(workspace->problems, steps->place, "a phrase needs at least one step");
        for (guint j = 0; j < value_count(steps); j++) {
            const Value *step = value_item(steps, j);
            definitions_check_templates(definitions, step->text, step->place, FALSE,
                                        workspace->problems);
            APPEND(phrase, steps, g_strdup(step->text));
            APPEND(phrase, places, g_strdup_printf("%s:%u", step->place.file, step->place.line));
        }
        APPEND(definitions->shared, phrases, phrase);
    }
}

Definitions *definitions_load(const Workspace *workspace, const char *const *variables)
{
    Definitions *definitions = g_new0(Definitions, 1);
    definitions->shared = pb_job_new();
    read_env_file(workspace, "workspace.envFile", add_env_entry, definitions->shared);
    for (; variables != NULL && *variables != NULL; variables++) {
        g_auto(GStrv) parts = g_strsplit(*variables, "=", 2);
        if (g_strv_length(parts) == 2)
            APPEND(definitions->shared, variables, variable_new(parts[0], parts[1], "cli"));
    }
    load_secrets(definitions, workspace);
    load_hooks(definitions, workspace);
    load_phrases(definitions, workspace);
    definitions->terms = terms_list(workspace);
    return definitions;
}

void definitions_free(Definitions *definitions)
{
    message_free(definitions->shared);
    g_ptr_array_unref(definitions->terms);
    g_tree_unref(definitions->secrets);
    g_hash_table_unref(definitions->connection_secrets);
    g_clear_pointer(&definitions->hooks, value_unref);
    g_free(definitions);
}

static const char *find_variable(const Definitions *definitions, const char *name)
{
    const PbJob *job = definitions->shared;
    const PbTest *test = definitions->test;
    const PbVariable *own = NULL;
    for (gsize i = 0; test != NULL && i < test->n_variables; i++)
        own = g_str_equal(test->variables[i]->name, name) ? test->variables[i] : own;
    for (gsize i = job->n_variables; i-- > 0;)
        if (g_str_equal(job->variables[i]->name, name) &&
            (own == NULL ||
             (g_str_equal(job->variables[i]->source, "cli") && !g_str_equal(own->source, "row"))))
            return job->variables[i]->value;
    return own != NULL ? own->value : NULL;
}

char *definitions_fill_variables(const Definitions *definitions, const char *text)
{
    GString *filled = g_string_new(NULL);
    const char *rest = text;
    for (g_auto(Template) template = {0}; template_next(&template, text);) {
        const char *value =
            template.kind == TEMPLATE_ENV ? find_variable(definitions, template.argument) : NULL;
        if (value == NULL)
            continue;
        g_string_append_len(filled, rest, template.start - rest);
        g_string_append(filled, value);
        rest = template.end;
    }
    return g_string_free(g_string_append(filled, rest), FALSE);
}

static void check_secret(const Definitions *definitions, const char *name, Place place,
                         Problems *problems)
{
    if (g_hash_table_contains(definitions->connection_secrets, name))
        problems_add(problems, place,
                     "the secret %s is for connecting to a remote, plugin or model, so a test "
                     "cannot use it. Give the test a secret of its own",
                     name);
    else if (g_tree_lookup(definitions->secrets, name) == NULL)
        problems_notice(
            problems, place,
            "the secret %s is not set. Add it to the secrets file, or set " SECRET_VARIABLE_PREFIX
            "%s",
            name, name);
}

void definitions_check_templates(const Definitions *definitions, const char *text, Place place,
                                 gboolean is_step, Problems *problems)
{
    if (strlen(text) > MAX_STEP_BYTES) {
        problems_add(problems, place, "a %s may be at most 16 KiB. Shorten it",
                     is_step ? "step" : "value");
        return;
    }
    for (g_auto(Template) template = {0}; template_next(&template, text);) {
        g_autoptr(GError) error = NULL;
        if (template.kind == TEMPLATE_SECRET || template.kind == TEMPLATE_TOTP)
            check_secret(definitions, template.argument, place, problems);
        else if (template.kind == TEMPLATE_UNKNOWN && !template_refuse(&template, &error))
            problems_add(problems, place, "%s", error->message);
        else if (!template_is_value(&template) && !is_step)
            problems_add(problems, place, "only {{env:NAME}} and {{secret:NAME}} work here");
    }
}

static void add_hook_file(const Workspace *workspace, const Value *name, GPtrArray *paths)
{
    if (name == NULL)
        return;
    g_autofree char *hooks_file = workspace_path_at(workspace, "workspace.hooksFile");
    g_autofree char *folder = g_path_get_dirname(hooks_file);
    g_autofree char *from_root = workspace_path(workspace, name->text);
    g_autofree char *path = g_file_test(from_root, G_FILE_TEST_IS_REGULAR)
                                ? g_steal_pointer(&from_root)
                                : g_canonicalize_filename(name->text, folder);
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        problems_add(workspace->problems, name->place, "there is no file %s. Correct the path",
                     name->text);
        return;
    }
    for (guint i = 0; i < paths->len; i++) {
        const char *other = paths->pdata[i];
        if (!g_str_equal(strrchr(other, '/'), strrchr(path, '/')))
            continue;
        if (!g_str_equal(other, path))
            problems_add(workspace->problems, name->place,
                         "a hook's files are copied into one folder, and two are named %s. "
                         "Rename one",
                         strrchr(path, '/') + 1);
        return;
    }
    g_ptr_array_add(paths, g_steal_pointer(&path));
}

GPtrArray *definitions_hook_files(const Workspace *workspace, const Value *hook)
{
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    add_hook_file(workspace, value_at(hook, "file"), paths);
    add_hook_file(workspace, value_at(hook, "packageFile"), paths);
    const Value *deps = value_at(hook, "deps");
    for (guint i = 0; i < value_count(deps); i++)
        add_hook_file(workspace, value_item(deps, i), paths);
    return paths;
}
