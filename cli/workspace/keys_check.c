#include "cli/workspace/keys.h"

#include "common/clock.h"
#include "common/names.h"

static void check_value(const Key *key, const char *path, const Value *value, Problems *problems);

static const Key *find_key(const Key *keys, const char *name)
{
    for (; keys->name != NULL; keys++)
        if (g_str_equal(keys->name, name) || g_str_equal(keys->name, "*"))
            return keys;
    return NULL;
}

static char *join_path(const char *path, const char *name)
{
    return g_strconcat(path, *path != '\0' ? "." : "", name, NULL);
}

static void report_unknown_key(const Key *keys, const char *path, const Value *name,
                               Problems *problems)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    for (; keys->name != NULL; keys++)
        g_ptr_array_add(names, (char *)keys->name);
    const char *nearest = nearest_name(name->text, (const char *const *)names->pdata);
    g_autofree char *all = g_strjoinv(", ", (char **)names->pdata);
    if (nearest != NULL)
        problems_add(problems, name->place, "unknown key \"%s\". Did you mean \"%s\"?", path,
                     nearest);
    else
        problems_add(problems, name->place, "unknown key \"%s\". The keys here are: %s", path, all);
}

static void check_map(const Key *keys, const char *path, const Value *map, Problems *problems)
{
    guint before = problems->len;
    for (guint i = 0; i < value_count(map); i++) {
        const Key *key = find_key(keys, value_key(map, i));
        g_autofree char *inner = join_path(path, value_key(map, i));
        if (key == NULL)
            report_unknown_key(keys, inner, map->keys->pdata[i], problems);
        else if (value_item(map, i)->kind != VALUE_NULL)
            check_value(key, inner, value_item(map, i), problems);
    }
    /* A misspelt key would be reported a second time as missing. */
    for (const Key *key = keys; problems->len == before && key->name != NULL; key++) {
        g_autofree char *inner = join_path(path, key->name);
        if (key->required && value_member(map, key->name) == NULL)
            problems_add(problems, map->place, "\"%s\" is missing. Add it", inner);
    }
}

static void check_step(const Key *key, const char *path, const Value *step, Problems *problems)
{
    if (step->kind == VALUE_MAP && value_count(step) == 1 &&
        find_key(key->children, value_key(step, 0)) == NULL)
        problems_add(problems, step->place,
                     "YAML reads this step as a map, because it holds \": \". "
                     "Put single quotes around the whole step");
    else if (step->kind == VALUE_MAP)
        check_map(key->children, path, step, problems);
    else if (step->kind != VALUE_TEXT)
        problems_add(problems, step->place, "a step is a sentence, such as: Click Save");
}

/* Returns: (transfer full) (nullable): what @value should have been. */
static char *find_mismatch(const Key *key, const Value *value)
{
    gint64 number = 0;
    switch (key->type) {
    case KEY_MAP:
        return value->kind == VALUE_MAP ? NULL : g_strdup("a map of keys");
    case KEY_LIST:
        return value->kind == VALUE_LIST ? NULL : g_strdup("a list, such as [a, b]");
    case KEY_TEXT:
        return value->kind == VALUE_TEXT ? NULL : g_strdup("text; put it in quotes");
    case KEY_BOOL:
        return value->kind == VALUE_BOOL ? NULL : g_strdup("true or false");
    case KEY_COUNT:
        return value->kind == VALUE_NUMBER &&
                       g_ascii_string_to_signed(value->text, 10, 0, G_MAXINT32, &number, NULL)
                   ? NULL
                   : g_strdup("a whole number");
    case KEY_DURATION:
        return value->kind == VALUE_TEXT && duration_parse(value->text, &number, NULL)
                   ? NULL
                   : g_strdup("a duration: one number and a unit, such as 500ms, 30s or 2m");
    case KEY_CHOICE: {
        if (value->kind == VALUE_TEXT && g_strv_contains(key->choices, value->text))
            return NULL;
        g_autofree char *choices = g_strjoinv(", ", (char **)key->choices);
        return g_strconcat("one of: ", choices, NULL);
    }
    default:
        return NULL;
    }
}

static void check_value(const Key *key, const char *path, const Value *value, Problems *problems)
{
    g_autofree char *expected = find_mismatch(key, value);
    if (expected != NULL) {
        problems_add(problems, value->place, "%s must be %s", *path != '\0' ? path : "the file",
                     expected);
    } else if (key->type == KEY_MAP) {
        check_map(key->children, path, value, problems);
    } else if (key->type == KEY_STEP) {
        check_step(key, path, value, problems);
    } else if (key->type == KEY_LIST) {
        for (guint i = 0; i < value_count(value); i++) {
            g_autofree char *inner = g_strdup_printf("%s[%u]", path, i);
            check_value(key->children, inner, value_item(value, i), problems);
        }
    }
}

gboolean keys_check(const Key *keys, const Value *document, Problems *problems)
{
    guint before = problems->len;
    check_value(&(Key){.type = KEY_MAP, .children = keys}, "", document, problems);
    return problems->len == before;
}
