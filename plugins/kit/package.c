/* The plugin's own manifest and schemas, so that its code repeats neither. */
#include "plugins/kit/private.h"

static json_t *package, *schemas;
static GMutex lock;
static GHashTable *credentials;

static json_t *read_beside_program(const char *name, GError **error)
{
    g_autofree char *program = g_file_read_link("/proc/self/exe", error);
    if (program == NULL)
        return NULL;
    g_autofree char *folder = g_path_get_dirname(program);
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *text = NULL;
    gsize length = 0;
    return g_file_get_contents(path, &text, &length, error)
               ? json_parse_exactly(text, length, error)
               : NULL;
}

static json_t *declared(const char *key)
{
    return json_at(json_at(package, "agent-qa.plugin"), key);
}

static gboolean load_schema(const char *block, GError **error)
{
    return json_object_set_new(schemas, block,
                               read_beside_program(json_string_value(declared(block)), error)) == 0;
}

gboolean package_load(GError **error)
{
    schemas = json_object();
    credentials = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return (package = read_beside_program("package.json", error)) != NULL &&
           load_schema("options", error) && load_schema("settings", error);
}

json_t *package_introduce(void)
{
    return json_pack("{si s{sO sO} sO sO}", "protocolVersion", PLUGIN_PROTOCOL, "plugin", "name",
                     json_at(package, "name"), "version", json_at(package, "version"), "serves",
                     declared("serves"), "methods", declared("methods"));
}

gboolean package_declares(const char *method)
{
    return json_lists(declared("methods"), method);
}

json_t *package_complete(const char *block, const json_t *given)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    json_t *complete = json_deep_copy(given), *field = NULL;
    json_t *fields = json_at(json_at(schemas, block), "properties");
    const char *name = NULL;
    json_object_foreach (fields, name, field) {
        if (json_object_get(complete, name) == NULL)
            json_object_set(complete, name, json_at(field, "default"));
        if (json_flag_at(field, "credential") && *json_text_at(complete, name) != '\0')
            g_hash_table_add(credentials, g_strdup(json_text_at(complete, name)));
    }
    return complete;
}

char *package_scrub(const char *text)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    g_autoptr(GString) scrubbed = g_string_new(text);
    g_autoptr(GList) values = g_hash_table_get_keys(credentials);
    for (GList *value = values; value != NULL; value = value->next)
        g_string_replace(scrubbed, value->data, "***", 0);
    return g_utf8_make_valid(scrubbed->str, -1);
}
