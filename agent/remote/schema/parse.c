/* Checks that a schema is one, so that a misspelt keyword cannot switch a rule off. */
#include "agent/remote/schema/schema.h"
#include "common/error.h"

typedef enum {
    TAKES_ANYTHING,
    TAKES_SCHEMA,
    TAKES_SCHEMA_LIST,
    TAKES_SCHEMA_MAP,
    TAKES_LIST,
    TAKES_NUMBER,
    TAKES_FLAG,
    TAKES_TYPES,
    TAKES_PATTERN,
    TAKES_REFERENCE,
} Operand;

static const char *const keywords[] = {
    [TAKES_ANYTHING] = " $schema $id $comment $anchor $vocabulary title description default const "
                       "examples deprecated readOnly writeOnly format contentEncoding "
                       "contentMediaType contentSchema dependentRequired ",
    [TAKES_SCHEMA] = " not if then else items contains additionalProperties propertyNames "
                     "unevaluatedItems unevaluatedProperties ",
    [TAKES_SCHEMA_LIST] = " allOf anyOf oneOf prefixItems ",
    [TAKES_SCHEMA_MAP] = " $defs definitions properties patternProperties dependentSchemas ",
    [TAKES_LIST] = " enum required ",
    [TAKES_NUMBER] = " minimum maximum exclusiveMinimum exclusiveMaximum multipleOf minLength "
                     "maxLength minItems maxItems minContains maxContains minProperties "
                     "maxProperties ",
    [TAKES_FLAG] = " uniqueItems credential machinePath ",
    [TAKES_TYPES] = " type ",
    [TAKES_PATTERN] = " pattern ",
    [TAKES_REFERENCE] = " $ref ",
};

static gboolean is_among(const char *word, const char *spaced_words)
{
    g_autofree char *spaced = g_strconcat(" ", word, " ", NULL);
    return word != NULL && strchr(word, ' ') == NULL && strstr(spaced_words, spaced) != NULL;
}

GRegex *schema_pattern(const char *pattern)
{
    /* Patterns are JavaScript's, which spells this one escape differently. */
    g_autoptr(GRegex) escape = g_regex_new("(?<!\\\\)\\\\u([[:xdigit:]]{4})", 0, 0, NULL);
    g_autofree char *ours = g_regex_replace(escape, pattern, -1, 0, "\\\\x{\\1}", 0, NULL);
    return ours != NULL ? g_regex_new(ours, G_REGEX_DOLLAR_ENDONLY, 0, NULL) : NULL;
}

const json_t *schema_resolve(const json_t *root, const char *reference)
{
    g_autofree char *pointer = g_uri_unescape_string(reference, NULL);
    if (pointer == NULL || !(g_str_equal(pointer, "#") || g_str_has_prefix(pointer, "#/")))
        return NULL;
    g_auto(GStrv) parts = g_strsplit(pointer, "/", -1);
    for (char **part = parts + 1; *part != NULL; part++) {
        g_autoptr(GString) key = g_string_new(*part);
        g_string_replace(key, "~1", "/", 0);
        g_string_replace(key, "~0", "~", 0);
        root = json_is_array(root) ? json_array_get(root, g_ascii_strtoull(key->str, NULL, 10))
                                   : json_object_get(root, key->str);
    }
    return json_is_object(root) || json_is_boolean(root) ? root : NULL;
}

static gboolean is_pattern(const char *text)
{
    g_autoptr(GRegex) regex = text != NULL ? schema_pattern(text) : NULL;
    return regex != NULL;
}

static gboolean are_types(const json_t *value)
{
    for (gsize i = 0; i < MAX(json_array_size(value), 1); i++)
        if (!is_among(json_string_value(json_is_array(value) ? json_array_get(value, i) : value),
                      " null boolean object array number integer string "))
            return FALSE;
    return TRUE;
}

static gboolean fits(const json_t *root, const json_t *value, Operand operand)
{
    switch (operand) {
    case TAKES_SCHEMA_LIST:
    case TAKES_LIST:
        return json_is_array(value);
    case TAKES_SCHEMA_MAP:
        return json_is_object(value);
    case TAKES_NUMBER:
        return json_is_number(value);
    case TAKES_FLAG:
        return json_is_boolean(value);
    case TAKES_TYPES:
        return are_types(value);
    case TAKES_PATTERN:
        return is_pattern(json_string_value(value));
    case TAKES_REFERENCE:
        return json_is_string(value) && schema_resolve(root, json_string_value(value)) != NULL;
    default:
        return TRUE;
    }
}

static gboolean check_schema(const json_t *root, json_t *schema, GError **error);

static gboolean check_keyword(const json_t *root, const char *keyword, json_t *value,
                              GError **error)
{
    gsize operand = 0;
    while (operand < G_N_ELEMENTS(keywords) && !is_among(keyword, keywords[operand]))
        operand++;
    if (operand == G_N_ELEMENTS(keywords))
        return fail(error, QA_ERROR_INVALID, "\"%s\" is not a keyword", keyword);
    if (!fits(root, value, operand))
        return fail(error, QA_ERROR_INVALID, "a \"%s\" has a value that it cannot take", keyword);
    for (gsize i = 0; operand == TAKES_SCHEMA_LIST && i < json_array_size(value); i++)
        if (!check_schema(root, json_array_get(value, i), error))
            return FALSE;
    const char *name = NULL;
    json_t *member = NULL, *members = operand == TAKES_SCHEMA_MAP ? value : NULL;
    json_object_foreach (members, name, member) {
        if (g_str_equal(keyword, "patternProperties") && !is_pattern(name))
            return fail(error, QA_ERROR_INVALID, "\"%s\" is not a pattern", name);
        if (!check_schema(root, member, error))
            return FALSE;
    }
    return operand != TAKES_SCHEMA || check_schema(root, value, error);
}

static gboolean check_schema(const json_t *root, json_t *schema, GError **error)
{
    const char *keyword = NULL;
    json_t *value = NULL;
    json_object_foreach (schema, keyword, value)
        if (!check_keyword(root, keyword, value, error))
            return FALSE;
    return json_is_object(schema) || json_is_boolean(schema) ||
           fail(error, QA_ERROR_INVALID, "a schema must be an object, true or false");
}

static guint depth_of(json_t *value)
{
    guint deepest = 0;
    const char *name = NULL;
    json_t *member = NULL;
    json_object_foreach (value, name, member) {
        guint depth = depth_of(member);
        deepest = MAX(deepest, depth);
    }
    for (gsize i = 0; i < json_array_size(value); i++) {
        guint depth = depth_of(json_array_get(value, i));
        deepest = MAX(deepest, depth);
    }
    return deepest + (json_is_object(value) || json_is_array(value));
}

json_t *schema_parse(const char *text, gsize length, GError **error)
{
    g_autoptr(json_t) schema = json_parse_exactly(text, length, error);
    if (schema == NULL)
        return NULL;
    if (depth_of(schema) > MAX_SCHEMA_DEPTH) {
        fail(error, QA_ERROR_INVALID, "it is nested deeper than the limit of 64 levels");
        return NULL;
    }
    return check_schema(schema, schema, error) ? g_steal_pointer(&schema) : NULL;
}
