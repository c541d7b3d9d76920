#include "agent/remote/manifest.h"

#include <stdlib.h>
#include <sys/stat.h>

#include "agent/remote/schema/schema.h"
#include "agent/remotes.h"
#include "common/error.h"
#include "common/installation.h"
#include "common/plugin_protocol.h"

#define FIRST_PARTY_PREFIX "@vostride/agent-qa-"
#define VENDOR_PREFIX FIRST_PARTY_PREFIX "plugin-"
#define MAX_PACKAGE_BYTES (1 << 20)
#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

const char *host_version(void)
{
    return VERSION;
}

static char *bundled_folder(const char *id)
{
    g_autofree char *relative = g_build_filename(BUNDLED_PLUGINS, id, NULL);
    return installed_path(relative);
}

GPtrArray *bundled_packages(void)
{
    GPtrArray *packages = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *folder = bundled_folder(NULL);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *id; listing != NULL && (id = g_dir_read_name(listing)) != NULL;)
        g_ptr_array_add(packages, g_strconcat(VENDOR_PREFIX, id, NULL));
    return packages;
}

G_GNUC_PRINTF(3, 4)
static gboolean reject(Manifest *manifest, PluginState state, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *reason = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    manifest->state = state;
    manifest->reason = g_utf8_make_valid(reason, -1);
    return FALSE;
}

/* Returns: (transfer full): with links resolved; NULL unless it exists, in or at @folder. */
static char *path_inside(const char *folder, const char *path)
{
    g_autofree char *base = realpath(folder, NULL);
    g_autofree char *joined =
        g_path_is_absolute(path) ? g_strdup(path) : g_build_filename(folder, path, NULL);
    g_autofree char *real = realpath(joined, NULL);
    if (base == NULL || real == NULL)
        return NULL;
    g_autofree char *prefix = g_build_filename(base, "/", NULL);
    return g_str_equal(real, base) || g_str_has_prefix(real, prefix) ? g_steal_pointer(&real)
                                                                     : NULL;
}

static json_t *read_json(const char *path, gsize limit,
                         json_t *(*parse)(const char *, gsize, GError **), GError **error)
{
    struct stat status;
    if (stat(path, &status) == 0 && (!S_ISREG(status.st_mode) || (gsize)status.st_size > limit)) {
        fail(error, QA_ERROR_INVALID, "it must be a file of at most %zu KiB", limit >> 10);
        return NULL;
    }
    g_autofree char *text = NULL;
    gsize length = 0;
    if (!g_file_get_contents(path, &text, &length, error))
        return NULL;
    gsize mark = g_str_has_prefix(text, "\uFEFF") ? strlen("\uFEFF") : 0;
    return parse(text + mark, length - mark, error);
}

static char *declared_path(Manifest *manifest, const char *key)
{
    const char *written = json_text_at(manifest->declared, key);
    char *path = *written != '\0' ? path_inside(manifest->folder, written) : NULL;
    if (path == NULL)
        reject(manifest, PLUGIN_BAD_MANIFEST,
               "the manifest's \"%s\" must be a path that exists inside the package", key);
    return path;
}

static gboolean read_schema(Manifest *manifest, const char *key, json_t **schema)
{
    g_autofree char *path = declared_path(manifest, key);
    g_autoptr(GError) error = NULL;
    return path != NULL &&
           ((*schema = read_json(path, MAX_SCHEMA_BYTES, schema_parse, &error)) != NULL ||
            reject(manifest, PLUGIN_BAD_MANIFEST, "the %s schema is invalid: %s", key,
                   error->message));
}

static gboolean check_list(Manifest *manifest, const char *key, const char *const *allowed)
{
    const json_t *list = json_at(manifest->declared, key);
    gboolean fits = json_is_array(list) || (list == NULL && g_str_equal(key, "runFacts"));
    for (gsize i = 0; i < json_array_size(list); i++)
        fits &= json_is_string(json_array_get(list, i)) &&
                g_strv_contains(allowed, json_string_value(json_array_get(list, i)));
    g_autofree char *words = g_strjoinv(", ", (char **)allowed);
    return (fits && (json_array_size(list) > 0 || !g_str_equal(key, "serves"))) ||
           reject(manifest, PLUGIN_BAD_MANIFEST, "the manifest's \"%s\" must be a list from: %s",
                  key, words);
}

static gboolean check_keys(Manifest *manifest)
{
    const json_t *declared = manifest->declared;
    if (!json_is_object(declared))
        return reject(manifest, PLUGIN_BAD_MANIFEST, "its package.json has no agent-qa.plugin");
    if (g_str_equal(json_text_at(declared, "runs"), "in-process"))
        return reject(manifest, PLUGIN_BAD_MANIFEST,
                      "it would run inside agent-qa, which only built-in plugins do");
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach ((json_t *)declared, key, value)
        if (!g_strv_contains(WORDS("kind", "runs", "protocol", "entry", "serves", "methods",
                                   "runFacts", "skill", "options", "settings"),
                             key))
            return reject(manifest, PLUGIN_BAD_MANIFEST, "the manifest has the unknown key \"%s\"",
                          key);
    if (!g_str_equal(json_text_at(declared, "kind"), "remote") ||
        !g_strv_contains(WORDS("process", "native"), json_text_at(declared, "runs")) ||
        !json_is_integer(json_at(declared, "protocol")))
        return reject(manifest, PLUGIN_BAD_MANIFEST,
                      "the manifest needs kind \"remote\", runs \"process\" or \"native\", and a "
                      "protocol number");
    return check_list(manifest, "serves", WORDS("playwright", "cdp", "appium")) &&
           check_list(manifest, "methods", WORDS("check", "uploadApp", "started", "end")) &&
           check_list(manifest, "runFacts", WORDS("testName", "runId", "failure"));
}

static gboolean check_declared(Manifest *manifest)
{
    manifest->declared = json_at(manifest->package, "agent-qa.plugin");
    if (!check_keys(manifest) || (manifest->entry = declared_path(manifest, "entry")) == NULL ||
        !read_schema(manifest, "options", &manifest->options_schema) ||
        !read_schema(manifest, "settings", &manifest->settings_schema))
        return FALSE;
    if (json_at(manifest->declared, "skill") != NULL)
        g_free(declared_path(manifest, "skill"));
    double protocol = json_number_at(manifest->declared, "protocol");
    return manifest->state == PLUGIN_OK &&
           (protocol == PLUGIN_PROTOCOL ||
            reject(manifest, PLUGIN_PROTOCOL_MISMATCH,
                   "it speaks protocol %.0f and agent-qa speaks %d, so %s", protocol,
                   PLUGIN_PROTOCOL,
                   protocol > PLUGIN_PROTOCOL ? "update agent-qa" : "rebuild the plugin"));
}

/* @name is what the package must be called; NULL if anything will do. */
static gboolean read_package(Manifest *manifest, const char *name)
{
    g_autofree char *path = g_build_filename(manifest->folder, "package.json", NULL);
    g_autoptr(GError) error = NULL;
    manifest->package = read_json(path, MAX_PACKAGE_BYTES, json_parse_exactly, &error);
    if (manifest->package == NULL)
        return reject(manifest, PLUGIN_BAD_MANIFEST, "its package.json cannot be read: %s",
                      error->message);
    const char *actual = json_text_at(manifest->package, "name");
    const char *version = json_text_at(manifest->package, "version");
    if (name != NULL && !g_str_equal(name, actual))
        return reject(manifest, PLUGIN_BAD_MANIFEST, "the package installed as %s is named \"%s\"",
                      name, actual);
    if (name != NULL && g_str_has_prefix(name, VENDOR_PREFIX) && !g_str_equal(version, VERSION))
        return reject(manifest, PLUGIN_VERSION_MISMATCH,
                      "it is version %s and agent-qa is " VERSION, version);
    return check_declared(manifest);
}

static gboolean has_package(const char *folder)
{
    g_autofree char *path = folder != NULL ? g_build_filename(folder, "package.json", NULL) : NULL;
    return path != NULL && g_file_test(path, G_FILE_TEST_EXISTS);
}

Manifest *manifest_read(const char *folder)
{
    Manifest *manifest = g_new0(Manifest, 1);
    manifest->origin = "path";
    manifest->folder = folder != NULL ? realpath(folder, NULL) : NULL;
    if (has_package(manifest->folder))
        read_package(manifest, NULL);
    else
        reject(manifest, PLUGIN_NOT_INSTALLED, "its folder has no package.json");
    return manifest;
}

/* As Node looks for it, so that a monorepo's shared folder is found. */
static char *find_node_module(const char *root, const char *package)
{
    g_autofree char *folder = g_build_filename(root, "node_modules", package, NULL);
    g_autofree char *parent = g_path_get_dirname(root);
    if (has_package(folder))
        return realpath(folder, NULL);
    return g_str_equal(parent, root) ? NULL : find_node_module(parent, package);
}

static void find_package(Manifest *manifest, const PluginPlaces *places, const char *package)
{
    const char *id =
        g_str_has_prefix(package, VENDOR_PREFIX) ? package + strlen(VENDOR_PREFIX) : "";
    const char *allowed = places->allowed ? g_hash_table_lookup(places->allowed, package) : NULL;
    gboolean is_name =
        g_regex_match_simple("^(@\\w[\\w.~-]*/)?\\w[\\w.~-]*\\z", package, G_REGEX_RAW, 0);
    g_autofree char *bundled = is_name && *id != '\0' ? bundled_folder(id) : NULL;
    if (allowed != NULL || has_package(bundled))
        manifest->folder = g_strdup(allowed != NULL ? allowed : bundled);
    else if (is_name && places->root != NULL)
        manifest->folder = find_node_module(places->root, package);

    if (has_package(bundled) && places->root != NULL)
        manifest->unused_copy = find_node_module(places->root, package);
    if (manifest->folder != NULL)
        read_package(manifest, package);
    else if (places->root == NULL)
        reject(manifest, PLUGIN_NOT_INSTALLED,
               "this agent was not started with it, as in `agent-qa agent --plugin FOLDER`");
    else
        reject(manifest, PLUGIN_NOT_INSTALLED,
               is_name ? "the package %s is not installed" : "\"%s\" is not a package's name",
               package);
    if (is_name && places->root != NULL &&
        (manifest->state == PLUGIN_NOT_INSTALLED || manifest->state == PLUGIN_VERSION_MISMATCH))
        manifest->install =
            g_strdup_printf(*id != '\0' ? "npm install --save-dev --save-exact %s@" VERSION
                                        : "npm install --save-dev %s",
                            package);
}

Manifest *manifest_find(const PluginPlaces *places, const PbPlugin *entry)
{
    if (*entry->path != '\0' && places->root != NULL) {
        g_autofree char *folder = path_inside(places->root, entry->path);
        if (has_package(folder))
            return manifest_read(folder);
        Manifest *absent = g_memdup2(&(Manifest){.origin = "path"}, sizeof *absent);
        reject(absent, PLUGIN_NOT_INSTALLED, "there is no %s/package.json inside the project",
               entry->path);
        return absent;
    }
    Manifest *manifest = g_new0(Manifest, 1);
    manifest->origin =
        g_str_has_prefix(entry->package, FIRST_PARTY_PREFIX) ? "first-party" : "third-party";
    manifest->built_in = g_str_equal(entry->package, SUBSCRIPTION_PACKAGE);
    if (manifest->built_in)
        manifest->package = json_pack("{ss}", "version", VERSION);
    else
        find_package(manifest, places, entry->package);
    return manifest;
}

void manifest_free(Manifest *manifest)
{
    g_free(manifest->reason);
    g_free(manifest->install);
    g_free(manifest->unused_copy);
    g_free(manifest->folder);
    g_free(manifest->entry);
    json_decref(manifest->package);
    json_decref(manifest->options_schema);
    json_decref(manifest->settings_schema);
    g_free(manifest);
}

gboolean manifest_lists(const Manifest *manifest, const char *list, const char *item)
{
    return json_lists(json_at(manifest->declared, list), item);
}

gboolean manifest_check_usable(const Manifest *manifest, const PbPlugin *entry, Refusal **refusal)
{
    if (manifest->built_in)
        return refuse(refusal, PB_REFUSAL_REFUSED, "the plugin %s supplies no sessions",
                      entry->name);
    if (manifest->state == PLUGIN_OK)
        return TRUE;
    refuse(refusal,
           manifest->state >= PLUGIN_VERSION_MISMATCH ? PB_REFUSAL_VERSION : PB_REFUSAL_REFUSED,
           "the plugin %s cannot run: %s", entry->name, manifest->reason);
    if (manifest->install != NULL)
        (*refusal)->fix = g_strdup_printf("Run `%s`", manifest->install);
    return FALSE;
}

static gboolean declares(const json_t *schema, const char *key)
{
    return json_object_get(json_at(schema, "properties"), key) != NULL;
}

void manifest_explain_misplaced(const Manifest *manifest, const GPtrArray *problems)
{
    for (guint i = 0; i < problems->len; i++) {
        PbPair *problem = problems->pdata[i];
        const char *dot = strchr(problem->name, '.'), *key = dot != NULL ? dot + 1 : "";
        gboolean is_option = declares(manifest->options_schema, key),
                 is_setting = declares(manifest->settings_schema, key);
        if (g_str_has_prefix(problem->name, "options.") && is_setting && !is_option)
            set_text(&problem->value,
                     "belongs under the remote's \"settings\", in registry.remotes");
        else if (g_str_has_prefix(problem->name, "settings.") && is_option && !is_setting)
            set_text(&problem->value, "belongs under the plugin's \"options\", in plugins");
    }
}
