#include "cli/workspace/model_entry.h"

#include "cli/auth/credentials.h"
#include "cli/auth/subscription.h"
#include "cli/workspace/files/glob.h"

#define MAX_RULES_BYTES (32 << 10)

/* "128k" is that many thousands, or with @base 1024 kibibytes. */
static guint32 read_size(const char *text, double base)
{
    char *unit = NULL;
    double size = g_ascii_strtod(text, &unit);
    const char *prefix = strchr("kmgt", g_ascii_tolower(unit[strspn(unit, " ")]));
    for (gsize left = prefix != NULL && *prefix != '\0' ? 5 - strlen(prefix) : 0; left > 0; left--)
        size *= base;
    return (guint32)CLAMP(size, 0, G_MAXINT32);
}

static char *find_token(const Workspace *workspace, PbModel *model, GError **error)
{
    const Value *options = subscription_options(workspace->config, model->provider, error);
    set_text(&model->base_url, value_text_at(options, "baseURL", ""));
    model->bearer = TRUE;
    return options != NULL
               ? subscription_access_token(options, model->config_name, model->provider, error)
               : NULL;
}

static char *find_key(const Workspace *workspace, const Value *entry, PbModel *model)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) credentials = credentials_load(&error);
    if (error != NULL)
        problems_notice(workspace->problems, entry->place, "%s", error->message);
    const char *key =
        credentials_find(credentials, model->config_name, model->provider, &model->bearer);
    if (key == NULL) {
        set_text(&model->key_secret, credentials_variable(model->provider));
        key = g_getenv(model->key_secret);
    }
    return key != NULL && key[strspn(key, " \t\r\n")] != '\0' ? g_strstrip(g_strdup(key)) : NULL;
}

PbModel *model_entry_read(const Workspace *workspace, const Value *entry, char **key)
{
    PbModel *model = pb_model_new();
    set_text(&model->config_name, value_text_at(entry, "name", ""));
    set_text(&model->provider, value_text_at(entry, "provider", ""));
    set_text(&model->name, value_text_at(entry, "model", ""));
    set_text(&model->base_url, value_text_at(entry, "baseURL", ""));
    set_textf(&model->key_secret, "llm:%s", model->config_name);
    const Value *headers = value_at(entry, "providerHeaders");
    for (guint i = 0; i < value_count(headers); i++)
        APPEND(model, headers, pair_new(value_key(headers, i), value_item(headers, i)->text));
    const Value *vision = value_at(workspace->config, "services.vision");
    if (value_as_bool(value_at(entry, "vision"), TRUE))
        model->image_bytes = read_size(
            value_text_at(entry, "screenshotSize", value_text_at(vision, "screenshotSize", "")),
            1024);
    model->image_pixels =
        value_as_integer(value_at(entry, "effectiveResolution"),
                         value_as_integer(value_at(vision, "effectiveResolution"), 0));
    model->context_window = read_size(value_text_at(entry, "contextWindow", ""), 1000);

    g_autoptr(GError) error = NULL;
    *key = provider_is_subscription(model->provider) ? find_token(workspace, model, &error)
                                                     : find_key(workspace, entry, model);
    if (error != NULL)
        set_text(&model->problem, error->message);
    else if (*key == NULL && g_str_equal(model->provider, "gemini"))
        set_textf(
            &model->problem,
            "it has no key. Set GEMINI_API_KEY, or run `agent-qa auth set --config %s --type api-key`",
            model->config_name);
    return model;
}

static void add_rules(GString *rules, const Workspace *workspace, const char *file)
{
    g_autoptr(GBytes) bytes = workspace_read(workspace, file);
    gsize size = 0;
    const char *data = bytes != NULL ? g_bytes_get_data(bytes, &size) : NULL;
    if (size == 0)
        return;
    if (!g_utf8_validate_len(data, size, NULL)) {
        problems_add(workspace->problems, (Place){file}, "this is not UTF-8. Save it as that");
        return;
    }
    g_autoptr(GString) text = g_string_new_len(data, (gssize)size);
    g_string_replace(text, "\uFEFF", "", 0);
    g_string_replace(text, "\r\n", "\n", 0);
    g_string_append_printf(rules, "%s\n", g_strstrip(text->str));
    if (rules->len > MAX_RULES_BYTES)
        problems_add(
            workspace->problems, (Place){file},
            "with this file, the rules for models are past the limit of 32 KiB. Shorten them");
}

char *model_entry_rules(const Workspace *workspace)
{
    GString *rules = g_string_new(NULL);
    const Value *named = value_at(workspace->config, "workspace.agentRules");
    g_autofree char *path = named != NULL ? workspace_path(workspace, named->text) : NULL;
    if (path != NULL && g_file_test(path, G_FILE_TEST_EXISTS))
        add_rules(rules, workspace, named->text);
    else if (path != NULL)
        problems_notice(workspace->problems, named->place,
                        "there is no %s, so models get no rules from it", named->text);
    g_autofree char *folder = workspace_path_at(workspace, "knowledge.dir");
    g_autoptr(GHashTable) found = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    glob_find(folder, "policies/*.md", found, NULL);
    g_autoptr(GList) policies = g_list_sort(g_hash_table_get_keys(found), (GCompareFunc)strcmp);
    for (GList *link = policies; link != NULL && rules->len <= MAX_RULES_BYTES; link = link->next) {
        g_autofree char *file = g_build_filename(
            value_text_at(workspace->config, "knowledge.dir", ""), link->data, NULL);
        add_rules(rules, workspace, g_intern_string(file));
    }
    return g_string_free(rules, FALSE);
}
