#include "cli/workspace/yaml/config_edit.h"

#include "cli/workspace/keys/registry.h"
#include "cli/workspace/yaml/reader.h"
#include "common/error.h"
#include "common/files.h"

char *yaml_on_one_line(const Value *value)
{
    gboolean plain =
        value->text != NULL && yaml_kind_of_scalar(value->text) == value->kind &&
        g_regex_match_simple("^[\\w.][\\w./+-]*$", value->text, G_REGEX_DOLLAR_ENDONLY, 0);
    g_autoptr(json_t) json = value_to_json(value);
    return plain ? g_strdup(value->text) : json_dumps(json, JSON_ENCODE_ANY);
}

/* Returns: (transfer full) (nullable) */
static Value *read_document(const char *file, const char *text, Problems *problems)
{
    g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));
    g_autoptr(GPtrArray) documents = yaml_read(file, bytes, problems);
    return documents != NULL && documents->len == 1 ? value_ref(documents->pdata[0]) : NULL;
}

/* Text stays text, even "123". A list is written as YAML: [a, b]. */
static char *spell_value(char **names, const char *text)
{
    const Key *key = &config_file_keys;
    for (; key != NULL && *names != NULL; names++)
        key = keys_find(key, *names);
    gboolean is_text = key != NULL && (key->type == KEY_TEXT || key->type == KEY_DURATION);
    if (!is_text && (*text == '[' || *text == '{'))
        return g_strdup(text);
    g_autoptr(Value) value =
        value_new_scalar(is_text ? VALUE_TEXT : yaml_kind_of_scalar(text), text, (Place){0});
    return yaml_on_one_line(value);
}

static gssize offset_of(const GString *text, guint line, guint column)
{
    const char *at = text->str + (g_str_has_prefix(text->str, "\uFEFF") ? 3 : 0);
    for (; line > 1 && *at != '\0'; at++)
        line -= *at == '\n';
    for (; column > 1 && *at != '\0'; column--)
        at = g_utf8_next_char(at);
    return at - text->str;
}

static gboolean precedes(Place a, Place b)
{
    return a.line < b.line || (a.line == b.line && a.column < b.column);
}

/* Returns: the index of what @name means in a list, or among the keys written in a map; or -1. */
static int find_child(const Value *parent, const char *name)
{
    guint64 index = 0;
    if (parent->kind == VALUE_LIST)
        return g_ascii_string_to_unsigned(name, 10, 0, G_MAXINT, &index, NULL) &&
                       index < value_count(parent)
                   ? (int)index
                   : -1;
    for (guint i = 0; i < value_count(parent); i++)
        if (g_str_equal(value_key(parent, i), name) &&
            !precedes(((Value *)parent->keys->pdata[i])->place, parent->place))
            return (int)i;
    return -1;
}

static char *nest_in_braces(char **names, const char *value)
{
    if (*names == NULL)
        return g_strdup(value);
    g_autofree char *inner = nest_in_braces(names + 1, value);
    return g_strdup_printf("{%s: %s}", *names, inner);
}

/* Before the map's first key, where the indentation is known. */
static gboolean insert_member(GString *text, const Value *map, char **names, const char *value)
{
    g_autoptr(GString) added = g_string_new(NULL);
    if (map->in_braces) {
        g_autofree char *inner = nest_in_braces(names + 1, value);
        g_string_printf(added, "%s: %s%s", *names, inner, value_count(map) > 0 ? ", " : "");
        const char *brace =
            strchr(text->str + offset_of(text, map->place.line, map->place.column), '{');
        g_string_insert(text, brace + 1 - text->str, added->str);
        return TRUE;
    }
    Place first = value_count(map) > 0 ? ((Value *)map->keys->pdata[0])->place : (Place){0};
    if (precedes(first, map->place))
        return FALSE;
    const char *newline = strstr(text->str, "\r\n") != NULL ? "\r\n" : "\n";
    int indent = (int)first.column - 1;
    for (int depth = 1; names[1] != NULL; names++, depth++)
        g_string_append_printf(added, "%s:%s%*s", *names, newline, indent + 2 * depth, "");
    g_string_append_printf(added, "%s: %s%s%*s", *names, value, newline, indent, "");
    g_string_insert(text, offset_of(text, first.line, first.column), added->str);
    return TRUE;
}

static gboolean replace_value(GString *text, const Value *old, const char *value)
{
    gssize start = offset_of(text, old->place.line, old->place.column);
    gssize end = offset_of(text, old->end_line, old->end_column);
    /* A block ends after its last line. */
    while (end > start && g_ascii_isspace(text->str[end - 1]))
        end--;
    if (text->str[start] == '&' || (old->text == NULL && !old->in_braces))
        return FALSE;
    g_autofree char *spaced = g_strconcat(start == end ? " " : "", value, NULL);
    g_string_insert(g_string_erase(text, start, end - start), start, spaced);
    return TRUE;
}

/* Returns: FALSE for what anchors share, and for whole blocks. */
static gboolean edit(GString *text, const Value *parent, char **names, const char *value)
{
    int index = find_child(parent, *names);
    if (index < 0)
        return parent->kind == VALUE_MAP && insert_member(text, parent, names, value);
    const Value *child = value_item(parent, index);
    if (precedes(child->place, parent->kind == VALUE_MAP
                                   ? ((Value *)parent->keys->pdata[index])->place
                                   : parent->place))
        return FALSE;
    if (names[1] != NULL && child->text == NULL)
        return edit(text, child, names + 1, value);
    g_autofree char *nested = nest_in_braces(names + 1, value);
    return replace_value(text, child, nested);
}

static Problems *check(const char *file, const char *text)
{
    Problems *problems = problems_new();
    g_autoptr(Value) document = read_document(file, text, problems);
    g_autoptr(Value) checked =
        document != NULL ? keys_check(&config_file_keys, document, problems) : NULL;
    g_autoptr(Value) config = keys_add_defaults(&config_file_keys, checked);
    registry_check(config, problems);
    return problems;
}

/* Returns: FALSE if the list is behind an anchor. */
static gboolean add_item(GString *text, const Value *document, char **names, const char *item)
{
    const Value *list = document;
    for (char **name = names; *name != NULL; name++)
        list = value_member(list, *name);
    if (value_count(list) == 0) {
        g_autofree char *only = g_strdup_printf("[%s]", item);
        return edit(text, document, names, only);
    }
    const Value *last = value_item(list, value_count(list) - 1);
    if (list->kind != VALUE_LIST || precedes(last->place, list->place))
        return FALSE;
    /* A block ends only where the next one starts, after that one's comments. */
    while (!last->in_braces && value_count(last) > 0)
        last = value_item(last, value_count(last) - 1);
    gssize end = offset_of(text, last->end_line, last->end_column);
    while (g_ascii_isspace(text->str[end - 1]))
        end--;
    g_autofree char *added =
        list->in_braces ? g_strconcat(", ", item, NULL)
                        : g_strdup_printf("%s%*s- %s", strstr(text->str, "\r\n") ? "\r\n" : "\n",
                                          (int)list->place.column - 1, "", item);
    g_string_insert(text, list->in_braces ? end : end + (gssize)strcspn(text->str + end, "\r\n"),
                    added);
    return TRUE;
}

/* Returns: (transfer full) */
static json_t *pick_paths(const Value *document, const char *const *paths)
{
    json_t *picked = json_array();
    for (; paths != NULL && *paths != NULL; paths++) {
        const Value *value = value_at(document, *paths);
        json_array_append_new(picked, value != NULL ? value_to_json(value) : json_null());
    }
    return picked;
}

gboolean config_change(const Workspace *workspace, const ConfigChange *change, GError **error)
{
    const char *file = workspace->config_file, *path = change->path;
    g_autofree char *full = workspace_path(workspace, file);
    g_autofree char *before = NULL;
    gsize length = 0;
    g_auto(FolderLock) lock = lock_folder(workspace->root, error);
    if (lock < 0 || !g_file_get_contents(full, &before, &length, error))
        return FALSE;
    if (!g_utf8_validate_len(before, length, NULL))
        return fail(error, QA_ERROR_INVALID, "%s is not UTF-8. Save it so, or edit it by hand",
                    file);
    if (!g_regex_match_simple("^[\\w-]+(\\.[\\w-]+)*$", path, G_REGEX_DOLLAR_ENDONLY, 0))
        return fail(error, QA_ERROR_INVALID, "a key is dotted, such as use.browser.headless");

    g_autoptr(Problems) old = check(file, before);
    g_autoptr(Value) document = read_document(file, before, old);
    g_auto(GStrv) names = g_strsplit(path, ".", -1);
    g_autofree char *value = spell_value(names, change->text);
    g_autoptr(GString) after = g_string_new(before);
    if (document == NULL || !(change->appends ? add_item : edit)(after, document, names, value))
        return fail(error, QA_ERROR_INVALID,
                    "%s is a block, a missing item or behind an anchor. Edit %s by hand", path,
                    file);
    g_autoptr(Problems) now = check(file, after->str);
    if (now->errors->len > 0 && now->errors->len >= old->errors->len) {
        problems_check(now, error);
        g_prefix_error(error, "nothing was changed, since the config would not be valid: ");
        return FALSE;
    }
    g_autoptr(Value) edited = read_document(file, after->str, now);
    g_autoptr(json_t) was = pick_paths(document, change->frozen);
    g_autoptr(json_t) is = pick_paths(edited, change->frozen);
    if (!json_equal(was, is))
        return fail(error, QA_ERROR_DENIED, "that would change more than %s. Edit %s by hand", path,
                    file);
    return rewrite_file(full, after->str, (gssize)after->len, error);
}

gboolean config_edit(const Workspace *workspace, const char *path, const char *text, GError **error)
{
    return config_change(workspace, &(ConfigChange){path, text}, error);
}
