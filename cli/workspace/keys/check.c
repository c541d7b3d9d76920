#include "cli/workspace/keys/keys.h"

#include "cli/workspace/yaml/comments.h"
#include "cli/workspace/yaml/reader.h"
#include "common/clock.h"

static Value *check_value(const Key *key, const char *path, const Value *value, Problems *problems);

const Key *keys_find(const Key *map, const char *name)
{
    for (const Key *key = map->children; key != NULL && key->name != NULL; key++)
        if (g_str_equal(key->name, name) || g_str_equal(key->name, "*"))
            return key;
    return NULL;
}

static const Key *form_for(const Key *key, const Value *value)
{
    return key->alternative != NULL && value->kind == VALUE_MAP ? key->alternative : key;
}

gboolean keys_format_allows(const KeyFormat *format, const char *text)
{
    /* Compiling costs more than reading the rest of a test. */
    static GHashTable *compiled;
    static GMutex lock;
    if (format == NULL)
        return TRUE;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    if (compiled == NULL)
        compiled = g_hash_table_new(NULL, NULL);
    if (!g_hash_table_contains(compiled, format))
        g_hash_table_insert(compiled, (gpointer)format,
                            g_regex_new(format->regex, G_REGEX_DOLLAR_ENDONLY, 0, NULL));
    return g_regex_match(g_hash_table_lookup(compiled, format), text, 0, NULL);
}

static char *join_path(const char *path, const char *name)
{
    return g_strconcat(path, *path != '\0' ? "." : "", name, NULL);
}

static void report_unknown_key(const Key *map, const char *path, const Value *name,
                               Problems *problems)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (const Key *key = map->children; key->name != NULL; key++)
        if (!key->retired)
            g_ptr_array_add(names, (char *)key->name);
    g_autofree char *advice = suggest_name(name->text, names);
    for (const char *const *stray = map->strays; stray != NULL && *stray != NULL; stray += 2) {
        if (g_str_equal(stray[0], name->text)) {
            g_free(advice);
            advice = g_strdup_printf(" It belongs %s", stray[1]);
        }
    }
    if (map->tolerant)
        problems_notice(problems, name->place, "\"%s\" is ignored.%s", name->text, advice);
    else
        problems_add(problems, name->place, "unknown key \"%s\".%s", path, advice);
}

static Value *check_member(const Key *map, const char *path, const Value *name, const Value *value,
                           Problems *problems)
{
    const Key *key = keys_find(map, name->text);
    g_autofree char *inner = join_path(path, name->text);
    if (key == NULL)
        report_unknown_key(map, inner, name, problems);
    else if (key->retired)
        problems_notice(problems, name->place, "%s has no effect. %s", inner, key->about);
    else if (!keys_format_allows(map->format, name->text))
        problems_add(problems, name->place, "a name in %s must be %s", path, map->format->words);
    else if (key->free_text && !comment_check(value, problems))
        return NULL;
    else if (value->kind != VALUE_NULL || key->type == KEY_ANY || g_str_equal(key->name, "*"))
        return check_value(key, inner, value, problems);
    return NULL;
}

static Value *check_members(const Key *key, const char *path, const Value *map, Problems *problems)
{
    Value *checked = value_new(VALUE_MAP, map->place);
    for (guint i = 0; i < value_count(map); i++) {
        guint before = problems->errors->len;
        Value *item = check_member(key, path, map->keys->pdata[i], value_item(map, i), problems);
        if (item != NULL)
            value_add_member(checked, map->keys->pdata[i], item);
        else
            checked->flawed |= problems->errors->len > before;
    }
    return checked;
}

static Value *check_map(const Key *key, const char *path, const Value *map, Problems *problems)
{
    Value *checked = check_members(key, path, map, problems);
    /* A misspelt key would be reported a second time as missing. */
    for (const Key *child = key->children; !checked->flawed && child->name != NULL; child++) {
        if (!child->required || value_member(map, child->name) != NULL)
            continue;
        g_autofree char *inner = join_path(path, child->name);
        problems_add(problems, map->place, "\"%s\" is missing. Add it", inner);
    }
    return checked;
}

static Value *check_list(const Key *key, const char *path, const Value *list, Problems *problems)
{
    Value *checked = value_new(VALUE_LIST, list->place);
    if (key->required && value_count(list) == 0)
        problems_add(problems, list->place, "%s must not be empty", path);
    for (guint i = 0; i < value_count(list); i++) {
        g_autofree char *inner = g_strdup_printf("%s[%u]", path, i);
        Value *item = check_value(key->children, inner, value_item(list, i), problems);
        if (item != NULL)
            g_ptr_array_add(checked->items, item);
    }
    return checked;
}

/* `- Verify total: 5` is a map with one key. */
static gboolean is_misread_step(const Key *key, const Value *step)
{
    if (key->type != KEY_STEP || step->kind != VALUE_MAP)
        return FALSE;
    return key->alternative == NULL ||
           (value_count(step) == 1 && keys_find(key->alternative, value_key(step, 0)) == NULL);
}

static gboolean is_within(const Value *value, gint64 least, gint64 most)
{
    return value->kind == VALUE_NUMBER &&
           g_ascii_string_to_signed(value->text, 10, least, most, NULL, NULL);
}

/* Returns: (transfer full) (nullable): what @value should have been. */
static char *find_mismatch(const Key *key, const Value *value)
{
    gint64 duration_ms = 0;
    gboolean is_text = value->kind == VALUE_TEXT;
    switch (key->type) {
    case KEY_MAP:
        return value->kind == VALUE_MAP ? NULL : g_strdup("a map of keys");
    case KEY_LIST:
        return value->kind == VALUE_LIST ? NULL : g_strdup("a list, such as [a, b]");
    case KEY_TEXT:
        if (is_text)
            return keys_format_allows(key->format, value->text) ? NULL
                                                                : g_strdup(key->format->words);
        return g_strdup(key->format != NULL ? key->format->words : "text; put it in quotes");
    case KEY_STEP:
        return is_text && value->text[strspn(value->text, " \t\r\n")] != '\0'
                   ? NULL
                   : g_strdup("a sentence, such as: Click Save");
    case KEY_BOOL:
        return value->kind == VALUE_BOOL ? NULL : g_strdup("true or false");
    case KEY_COUNT:
        return is_within(value, 0, G_MAXINT32) ? NULL : g_strdup("a whole number");
    case KEY_POSITIVE:
        return is_within(value, 1, G_MAXINT32) ? NULL : g_strdup("a whole number, 1 or more");
    case KEY_PORT:
        return is_within(value, 1, G_MAXUINT16) ? NULL : g_strdup("a port, from 1 to 65535");
    case KEY_DURATION:
        return is_text && duration_parse(value->text, &duration_ms, NULL)
                   ? NULL
                   : g_strdup("a duration: one number and a unit, such as 500ms, 30s or 2m");
    case KEY_CHOICE: {
        if (is_text && g_strv_contains(key->choices, value->text))
            return NULL;
        g_autofree char *choices = g_strjoinv(", ", (char **)key->choices);
        return g_strconcat("one of: ", choices, NULL);
    }
    default:
        return NULL;
    }
}

static Value *check_value(const Key *key, const char *path, const Value *value, Problems *problems)
{
    if (is_misread_step(key, value)) {
        problems_add(problems, value->place,
                     "YAML reads this step as a map, because it holds \": \". "
                     "Put single quotes around the whole step");
        return NULL;
    }
    if (key->type == KEY_STEP && !comment_check(value, problems))
        return NULL;
    key = form_for(key, value);
    g_autofree char *expected = find_mismatch(key, value);
    if (expected != NULL) {
        problems_add(problems, value->place, "%s must be %s", *path != '\0' ? path : "the file",
                     expected);
        return NULL;
    }
    if (key->type == KEY_MAP)
        return check_map(key, path, value, problems);
    return key->type == KEY_LIST ? check_list(key, path, value, problems) : value_ref(value);
}

Value *keys_check(const Key *keys, const Value *document, Problems *problems)
{
    return check_value(keys, "", document, problems);
}

Value *keys_check_part(const Key *keys, const Value *overrides, Problems *problems)
{
    return check_members(keys, "", overrides, problems);
}

static Value *default_of(const Key *key)
{
    const Place place = {"default"};
    if (key->type == KEY_MAP) {
        g_autoptr(Value) empty = value_new(VALUE_MAP, place);
        g_autoptr(Value) filled = keys_add_defaults(key, empty);
        return value_count(filled) > 0 ? g_steal_pointer(&filled) : NULL;
    }
    if (key->fallback == NULL)
        return NULL;
    Value *scalar = value_new_scalar(yaml_kind_of_scalar(key->fallback), key->fallback, place);
    if (key->type != KEY_LIST)
        return scalar;
    Value *list = value_new(VALUE_LIST, place);
    g_ptr_array_add(list->items, scalar);
    return list;
}

Value *keys_add_defaults(const Key *keys, const Value *document)
{
    if (document == NULL)
        return default_of(keys);
    keys = form_for(keys, document);
    if (keys->type != KEY_MAP && keys->type != KEY_LIST)
        return value_ref(document);

    Value *filled = value_new(document->kind, document->place);
    filled->flawed = document->flawed;
    for (guint i = 0; i < value_count(document); i++) {
        const Value *item = value_item(document, i);
        if (document->kind == VALUE_LIST)
            g_ptr_array_add(filled->items, keys_add_defaults(keys->children, item));
        else
            value_add_member(filled, document->keys->pdata[i],
                             keys_add_defaults(keys_find(keys, value_key(document, i)), item));
    }
    for (const Key *key = keys->children; document->kind == VALUE_MAP && key->name != NULL; key++) {
        gboolean absent = *key->name != '*' && value_member(document, key->name) == NULL;
        Value *fallback = absent ? default_of(key) : NULL;
        if (fallback != NULL)
            value_put(filled, key->name, fallback);
    }
    return filled;
}
