#include "cli/author/entries.h"

#include "cli/author/program.h"
#include "cli/author/text.h"
#include "cli/workspace/yaml/reader.h"
#include "common/names.h"
#include "common/net/origin.h"

#define SCRIPT E2E_DIR "/instructions.js"
#define YAML E2E_DIR "/instructions.yaml"
#define DEFAULT_BASE_URL "http://localhost:5173"
#define NODE_TIMEOUT_MS 30000

/* The file may print something itself, so its entries come last, on a line of their own. */
#define PRINT_ENTRIES \
    "import(require('url').pathToFileURL(process.argv[1])).then(" \
    "file => console.log('\\n' + JSON.stringify(file.default ?? null))," \
    "error => { console.error(String(error)); process.exitCode = 1; })"

static const struct {
    const char *name;
    json_type type;
} fields_known[] = {
    {"moduleName", JSON_STRING},     {"fileName", JSON_STRING},
    {"category", JSON_STRING},       {"subModuleName", JSON_ARRAY},
    {"pageURL", JSON_STRING},        {"inputs", JSON_OBJECT},
    {"filePath", JSON_STRING},       {"instructions", JSON_ARRAY},
    {"explore", JSON_TRUE},          {"autoApprove", JSON_TRUE},
    {"runExploredCases", JSON_TRUE}, {"runGeneratedCases", JSON_TRUE},
};

static gboolean check_field(const char *name, const json_t *value, GError **error)
{
    const char *names[G_N_ELEMENTS(fields_known) + 1] = {0};
    for (gsize i = 0; i < G_N_ELEMENTS(fields_known); i++) {
        json_type type = fields_known[i].type;
        names[i] = fields_known[i].name;
        if (!g_str_equal(name, names[i]))
            continue;
        gboolean fits = json_is_null(value) || json_typeof(value) == type ||
                        (type == JSON_TRUE && json_is_false(value));
        for (gsize j = 0; j < json_array_size(value); j++)
            fits &= json_is_string(json_array_get(value, j));
        return fits || fail(error, QA_ERROR_INVALID, "%s must be %s", name,
                            type == JSON_TRUE     ? "true or false"
                            : type == JSON_ARRAY  ? "a list of texts. Quote any that holds \": \""
                            : type == JSON_OBJECT ? "a map"
                                                  : "text");
    }
    const char *nearest = nearest_name(name, names);
    return fail(error, QA_ERROR_INVALID, "%s is no field of an entry%s%s", name,
                nearest != NULL ? ". Write " : "", nearest != NULL ? nearest : "");
}

/* It becomes a folder and a Gherkin tag. */
static char *as_name(const char *text)
{
    g_autofree char *words = text_replace(text, "[^\\pL\\pM\\pN_]+", " ");
    return g_strdelimit(g_utf8_substring(g_strstrip(words), 0, MIN(g_utf8_strlen(words, -1), 50)),
                        " ", '-');
}

static gboolean set_address(const Authoring *authoring, PbModule *module, const char *given,
                            GError **error)
{
    const char *base = authoring_variable(authoring, "BASE_URL");
    g_autofree char *url = *given == '/' ? g_uri_resolve_relative(*base ? base : DEFAULT_BASE_URL,
                                                                  given, G_URI_FLAGS_ENCODED, NULL)
                                         : g_strdup(*given != '\0' ? given : base);
    g_autofree char *origin = url != NULL ? origin_of(url) : NULL;
    set_text(&module->page_url, url);
    return (origin != NULL && !text_matches(url, "[\\s\"]")) || (*given == '\0' && *base == '\0') ||
           fail(error, QA_ERROR_INVALID,
                "\"%s\" is no address. Write one such as http://localhost:3000/tasks",
                *given ? given : base);
}

static gboolean read_fields(const Authoring *authoring, const json_t *fields, Entry *entry,
                            GError **error)
{
    PbModule *module = entry->module;
    for (void *at = json_object_iter((json_t *)fields); at != NULL;
         at = json_object_iter_next((json_t *)fields, at))
        if (!check_field(json_object_iter_key(at), json_object_iter_value(at), error))
            return FALSE;
    g_autofree char *name = as_name(json_text_at(fields, "moduleName"));
    g_autofree char *file_name = as_name(json_text_at(fields, "fileName"));
    const char *category = json_text_at(fields, "category");
    if (*name == '\0')
        return fail(error, QA_ERROR_INVALID, "it needs a moduleName, such as \"@Tasks\"");
    if (!text_matches(category, "^(@?modules|@?workflows|)$"))
        return fail(error, QA_ERROR_INVALID, "category must be @Modules or @Workflows");
    set_text(&module->name, name);
    g_autofree char *slug = module_slug(module);
    set_text(&module->file_name, *file_name != '\0' ? file_name : slug);
    set_text(&module->category, text_matches(category, "work") ? "@Workflows" : "@Modules");
    const json_t *folders = json_at(fields, "subModuleName"),
                 *lines = json_at(fields, "instructions");
    for (gsize i = 0; i < json_array_size(folders); i++) {
        g_autofree char *folder = as_name(json_string_value(json_array_get(folders, i)));
        APPEND(module, sub_modules, g_strconcat("@", folder, NULL));
    }
    for (gsize i = 0; i < json_array_size(lines); i++)
        APPEND(module, instructions, g_strdup(json_string_value(json_array_get(lines, i))));
    return set_address(authoring, module, json_text_at(fields, "pageURL"), error);
}

Entry *entry_new(const Authoring *authoring, const json_t *fields, const char *place,
                 GError **error)
{
    const char *ticket = json_text_at(fields, "inputs.jira.url"),
               *file = json_text_at(fields, "filePath");
    Entry *entry = g_new(Entry, 1);
    *entry = (Entry){
        .module = pb_module_new(),
        .files = g_new0(char *, 2),
        .ticket_url = *ticket != '\0' ? g_strdup(ticket) : NULL,
        .explore = !json_is_false(json_at(fields, "explore")),
        .run_explored = json_flag_at(fields, "runExploredCases"),
        .run_generated = json_flag_at(fields, "runGeneratedCases"),
        .auto_approve = json_flag_at(fields, "autoApprove"),
    };
    if (*file != '\0' && *ticket == '\0')
        entry->files[0] = g_canonicalize_filename(file, authoring->root);
    if (read_fields(authoring, fields, entry, error))
        return entry;
    g_prefix_error(error, "%s", place);
    entry_free(entry);
    return NULL;
}

void entry_free(gpointer data)
{
    Entry *entry = data;
    message_free(entry->module);
    g_strfreev(entry->files);
    g_free(entry->ticket_url);
    g_free(entry);
}

gboolean entry_has_source(const Entry *entry)
{
    return *entry->files != NULL || entry->ticket_url != NULL || entry->module->n_instructions > 0;
}

static json_t *read_script(const Authoring *authoring, GError **error)
{
    g_autofree char *path = g_build_filename(authoring->root, SCRIPT, NULL);
    const Program node = {
        (const char *[]){"node", "--no-warnings", "-e", PRINT_ENTRIES, path, NULL}, authoring->root,
        .if_missing = "Install it, or write " YAML " instead", .timeout_ms = NODE_TIMEOUT_MS};
    g_autofree char *printed = program_output(&node, error);
    const char *last = printed != NULL ? strrchr(g_strchomp(printed), '\n') : NULL;
    json_t *list = last != NULL ? json_parse(last, strlen(last), NULL) : NULL;
    g_prefix_error(error, SCRIPT ": ");
    return list;
}

static json_t *read_yaml(const Authoring *authoring, GError **error)
{
    g_autoptr(Problems) problems = problems_new();
    const Workspace place = {authoring->root, .problems = problems};
    g_autoptr(GBytes) bytes = workspace_read(&place, YAML);
    g_autoptr(GPtrArray) documents = bytes != NULL ? yaml_read(YAML, bytes, problems) : NULL;
    if (!problems_check(problems, error) || documents == NULL)
        return NULL;
    return documents->len > 0 ? value_to_json(documents->pdata[0]) : json_array();
}

static gboolean check_apart(GPtrArray *entries, Entry *entry, const char *place, GError **error)
{
    for (guint i = 0; i + 1 < entries->len; i++) {
        Entry *earlier = entries->pdata[i];
        if (!module_is_called(earlier->module, entry->module->name))
            continue;
        earlier->shares_module = entry->shares_module = TRUE;
        if (g_str_equal(earlier->module->file_name, entry->module->file_name))
            return fail(error, QA_ERROR_INVALID,
                        "%sentry %u has the same moduleName and fileName. Change one", place,
                        i + 1);
    }
    return TRUE;
}

GPtrArray *entries_read(const Authoring *authoring, GError **error)
{
    g_autoptr(GPtrArray) entries = g_ptr_array_new_with_free_func(entry_free);
    gboolean has_script = authoring_has(authoring, SCRIPT),
             has_yaml = authoring_has(authoring, YAML);
    const char *file = has_script ? SCRIPT : YAML;
    if (!has_script && !has_yaml)
        return g_steal_pointer(&entries);
    if (has_script && has_yaml) {
        fail(error, QA_ERROR_INVALID, "there is both " SCRIPT " and " YAML ". Keep one");
        return NULL;
    }
    g_autoptr(json_t) list =
        has_script ? read_script(authoring, error) : read_yaml(authoring, error);
    if (*error == NULL && !json_is_array(list))
        fail(error, QA_ERROR_INVALID, "%s must %s a list of entries", file,
             has_script ? "export, as its default," : "be");
    for (gsize i = 0; *error == NULL && i < json_array_size(list); i++) {
        g_autofree char *place = g_strdup_printf("%s: entry %zu: ", file, i + 1);
        Entry *entry = entry_new(authoring, json_array_get(list, i), place, error);
        if (entry == NULL)
            break;
        entry->read_from = file;
        g_ptr_array_add(entries, entry);
        check_apart(entries, entry, place, error);
    }
    return *error == NULL ? g_steal_pointer(&entries) : NULL;
}

char *module_slug(const PbModule *module)
{
    return g_utf8_strdown(module->name, -1);
}

gboolean module_is_called(const PbModule *module, const char *name)
{
    g_autofree char *own = text_slug(module->name, '-'), *given = text_slug(name ? name : "", '-');
    return name == NULL || g_str_equal(own, given);
}

gboolean module_starts_signed_out(const char *name)
{
    return text_matches(name, "auth(?!ors?\\b|oring)");
}
