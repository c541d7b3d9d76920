/* The project's tests and suites: listing, reading, saving and deleting them. */
#include <glib/gstdio.h>

#include "agent/screens.h"
#include "cli/studio/calls.h"
#include "cli/studio/paths.h"
#include "cli/workspace/definitions.h"
#include "cli/workspace/files/selection.h"
#include "cli/workspace/files/terms.h"
#include "cli/workspace/yaml/spelling.h"
#include "common/files.h"
#include "common/names.h"

static json_t *text_list(char *const *texts)
{
    json_t *list = json_array();
    for (; *texts != NULL; texts++)
        json_array_append_new(list, json_string(*texts));
    return list;
}

/* One that cannot be read is listed too, and says why when it is opened. */
static json_t *list_files(const Workspace *workspace, const GPtrArray *files)
{
    json_t *list = json_array();
    for (guint i = 0; i < files->len; i++) {
        g_autofree char *path = workspace_path(workspace, files->pdata[i]);
        g_autoptr(TestFile) file = test_file_read(path, NULL);
        for (guint index = 0; index < (file != NULL ? test_file_test_count(file) : 1); index++) {
            if (file != NULL)
                test_file_choose(file, index);
            const char *name = file != NULL ? test_file_get(file, "name") : NULL;
            json_array_append_new(list,
                                  json_pack("{ss si ss}", "file", files->pdata[i], "index", index,
                                            "name", name != NULL ? name : files->pdata[i]));
        }
    }
    return list;
}

static json_t *list_sign_ins(const Workspace *workspace, const char *target)
{
    json_t *names = json_array();
    g_autofree char *states = workspace_path_at(workspace, "services.authState.dir"),
                    *path = g_build_filename(states, target, NULL);
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    for (const char *file; folder != NULL && (file = g_dir_read_name(folder)) != NULL;)
        if (g_str_has_suffix(file, ".json") && !g_str_has_suffix(file, ".meta.json"))
            json_array_append_new(names, json_stringn(file, strlen(file) - strlen(".json")));
    return names;
}

static json_t *list_targets(const Workspace *workspace, const Definitions *definitions)
{
    json_t *list = json_array();
    const Value *targets = value_at(workspace->config, "registry.targets");
    for (guint i = 0; i < value_count(targets); i++) {
        const Value *target = value_item(targets, i);
        g_autofree char *url =
            definitions_fill_variables(definitions, value_text_at(target, "url", ""));
        if (g_str_equal(value_text_at(target, "platform", "web"), "web"))
            json_array_append_new(list, json_pack("{ss ss so}", "name", value_key(targets, i),
                                                  "url", url, "signIns",
                                                  list_sign_ins(workspace, value_key(targets, i))));
    }
    return list;
}

static json_t *list_terms(const Workspace *workspace)
{
    json_t *list = json_array();
    g_autoptr(GPtrArray) terms = terms_list(workspace);
    for (guint i = 0; i < terms->len; i++) {
        const PbTerm *term = terms->pdata[i];
        json_t *entry = message_to_json(term);
        g_autofree char *element = agent_describe_element(term->element);
        json_object_set_new(entry, "element", json_string(element));
        json_object_set_new(entry, "inUse", json_boolean(term_is_in_use(term)));
        json_array_append_new(list, entry);
    }
    return list;
}

json_t *call_project(const Call *call, GError **error)
{
    const Workspace *workspace = call->workspace;
    g_auto(Selection) selection = {0};
    if (!selection_make(&selection, workspace, NULL, SELECT_ALL, error))
        return NULL;
    g_autoptr(Definitions) definitions = definitions_load(workspace, NULL);
    json_t *phrases = json_array();
    for (gsize i = 0; i < definitions->shared->n_phrases; i++)
        json_array_append_new(phrases, message_to_json(definitions->shared->phrases[i]));
    g_autofree char *name = g_filename_display_basename(workspace->root);
    return json_pack(
        "{ss so so so so so s{ss* ss*}}", "name", name, "tests",
        list_files(workspace, selection.tests), "suites", list_files(workspace, selection.suites),
        "targets", list_targets(workspace, definitions), "phrases", phrases, "terms",
        list_terms(workspace), "start", "file", call->options->file, "url", call->options->url);
}

static char *version_of(const TestFile *file)
{
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, test_file_text(file), -1);
}

static json_t *describe(const TestFile *file, const char *path, double index)
{
    g_autofree char *version = version_of(file);
    g_auto(GStrv) steps = test_file_steps(file);
    const char *name = test_file_get(file, "name"), *target = test_file_get(file, "target");
    return json_pack("{ss si ss ss ss so}", "file", path, "index", (int)index, "version", version,
                     "name", name != NULL ? name : path, "target", target != NULL ? target : "",
                     "steps", text_list(steps));
}

json_t *call_open(const Call *call, GError **error)
{
    g_autoptr(TestFile) file = studio_read(call->workspace, call->body, error);
    return file != NULL ? describe(file, json_text_at(call->body, "file"),
                                   json_number_at(call->body, "index"))
                        : NULL;
}

static TestFile *read_unchanged(const Call *call, GError **error)
{
    g_autoptr(TestFile) file = studio_read(call->workspace, call->body, error);
    g_autofree char *version = file != NULL ? version_of(file) : NULL;
    if (file == NULL || g_str_equal(version, json_text_at(call->body, "version")))
        return g_steal_pointer(&file);
    fail(error, QA_ERROR_PRECONDITION,
         "%s has changed on disk since it was opened, so it is left alone",
         json_text_at(call->body, "file"));
    return NULL;
}

static void add_line(GString *text, const char *start, const char *value)
{
    g_autofree char *spelled = yaml_spell(value, QUOTES_NONE);
    if (*value != '\0')
        g_string_append_printf(text, "%s%s\n", start, spelled);
}

static TestFile *begin_file(const Call *call, const char *name, GError **error)
{
    gboolean is_suite = json_flag_at(call->body, "suite");
    g_autofree char *path = studio_path(call->workspace, name, error),
                    *id = generate_id(is_suite ? "s_" : "t_");
    g_autoptr(GString) text = g_string_new(NULL);
    add_line(text, is_suite ? "suite-id: " : "test-id: ", id);
    add_line(text, "name: ", json_text_at(call->body, "name"));
    add_line(text, "target: ", json_text_at(call->body, "target"));
    add_line(text, "use:\n  authState: ", json_text_at(call->body, "signIn"));
    g_string_append(text, is_suite ? "tests:\n" : "steps:\n");
    return path != NULL ? test_file_new(path, text->str, error) : NULL;
}

json_t *call_save(const Call *call, GError **error)
{
    const json_t *body = call->body;
    const char *name = json_text_at(body, "name");
    g_auto(GStrv) steps = json_texts_at(body, "steps");
    gboolean is_suite = json_flag_at(body, "suite"), is_new = *json_text_at(body, "file") == '\0';
    if (*name == '\0' || steps[0] == NULL) {
        fail(error, QA_ERROR_INVALID,
             is_suite ? "a suite needs a name, and at least one test"
                      : "a test needs a name, and at least one step");
        return NULL;
    }
    g_autofree char *path = is_new ? studio_choose_file(call->workspace, name, is_suite, error)
                                   : g_strdup(json_text_at(body, "file"));
    g_autoptr(TestFile) file = path == NULL ? NULL
                               : is_new     ? begin_file(call, path, error)
                                            : read_unchanged(call, error);
    if (file == NULL)
        return NULL;
    const char *old_name = test_file_get(file, "name");
    gboolean saved = (g_str_equal(name, old_name != NULL ? old_name : path) ||
                      test_file_set(file, "name", name, error)) &&
                     test_file_set_steps(file, (const char *const *)steps, error) &&
                     test_file_save(file, error);
    return saved ? describe(file, path, is_new ? 0 : json_number_at(body, "index")) : NULL;
}

static gboolean check_unlisted(const Workspace *workspace, const char *path, GError **error)
{
    g_auto(Selection) selection = {0};
    if (!selection_make(&selection, workspace, NULL, SELECT_SUITES, error))
        return FALSE;
    for (guint i = 0; i < selection.suites->len; i++) {
        g_autofree char *suite_path = workspace_path(workspace, selection.suites->pdata[i]);
        g_autoptr(TestFile) suite = test_file_read(suite_path, NULL);
        for (guint index = 0; suite != NULL && index < test_file_test_count(suite); index++) {
            test_file_choose(suite, index);
            g_auto(GStrv) members = test_file_steps(suite);
            for (char **member = members; *member != NULL; member++) {
                g_autofree char *member_path = workspace_path(workspace, *member);
                if (g_str_equal(member_path, path))
                    return fail(error, QA_ERROR_INVALID,
                                "%s lists this test. Take it out there first",
                                (char *)selection.suites->pdata[i]);
            }
        }
    }
    return TRUE;
}

json_t *call_delete(const Call *call, GError **error)
{
    const char *name = json_text_at(call->body, "file");
    g_autoptr(TestFile) file = read_unchanged(call, error);
    g_autofree char *path = workspace_path(call->workspace, name);
    if (file == NULL || !check_unlisted(call->workspace, path, error))
        return NULL;
    if (test_file_test_count(file) > 1)
        fail(error, QA_ERROR_INVALID, "%s holds other tests too. Remove this one in an editor",
             name);
    else if (g_unlink(path) != 0)
        fail_with_errno(error, "delete", name);
    return *error == NULL ? json_object() : NULL;
}
