/* The key tables as JSON Schema (draft 7), for editors. */
#include "cli/workspace/keys/keys.h"

#define DURATION_REGEX "^-?([0-9]+|[0-9]*\\.[0-9]+) *[A-Za-z]*$"

static json_t *describe(const Key *key);

static json_t *describe_map(const Key *key)
{
    json_t *schema = json_pack("{ss}", "type", "object");
    if (key->format != NULL)
        json_object_set_new(schema, "propertyNames",
                            json_pack("{ss}", "pattern", key->format->regex));
    if (g_str_equal(key->children->name, "*")) {
        json_object_set_new(schema, "additionalProperties", describe(key->children));
        return schema;
    }
    json_t *properties = json_object();
    g_autoptr(json_t) required = json_array();
    for (const Key *child = key->children; child->name != NULL; child++) {
        json_object_set_new(properties, child->name, describe(child));
        if (child->required)
            json_array_append_new(required, json_string(child->name));
    }
    json_object_set_new(schema, "properties", properties);
    if (json_array_size(required) > 0)
        json_object_set(schema, "required", required);
    json_object_set_new(schema, "additionalProperties", json_boolean(key->tolerant));
    return schema;
}

static json_t *describe_type(const Key *key)
{
    switch (key->type) {
    case KEY_MAP:
        return describe_map(key);
    case KEY_LIST:
        return json_pack("{ss so so*}", "type", "array", "items", describe(key->children),
                         "minItems", key->required ? json_integer(1) : NULL);
    case KEY_TEXT:
    case KEY_STEP:
        return json_pack("{ss ss*}", "type", "string", "pattern",
                         key->format != NULL ? key->format->regex : NULL);
    case KEY_BOOL:
        return json_pack("{ss}", "type", "boolean");
    case KEY_COUNT:
    case KEY_POSITIVE:
        return json_pack("{ss si}", "type", "integer", "minimum", key->type == KEY_POSITIVE);
    case KEY_PORT:
        return json_pack("{ss si si}", "type", "integer", "minimum", 1, "maximum", G_MAXUINT16);
    case KEY_DURATION:
        return json_pack("{ss ss ss}", "title", "duration", "type", "string", "pattern",
                         DURATION_REGEX);
    case KEY_CHOICE: {
        json_t *choices = json_array();
        for (const char *const *choice = key->choices; *choice != NULL; choice++)
            json_array_append_new(choices, json_string(*choice));
        return json_pack("{so}", "enum", choices);
    }
    default:
        return json_object();
    }
}

static json_t *describe(const Key *key)
{
    json_t *schema = json_pack("{ss*}", "description", key->about);
    json_object_update_new(schema, key->alternative == NULL
                                       ? describe_type(key)
                                       : json_pack("{s[oo]}", "anyOf", describe_type(key),
                                                   describe_type(key->alternative)));
    g_autoptr(Value) fallback = key->fallback != NULL ? keys_add_defaults(key, NULL) : NULL;
    if (fallback != NULL)
        json_object_set_new(schema, "default", value_to_json(fallback));
    if (key->retired)
        json_object_set_new(schema, "deprecated", json_true());
    return schema;
}

json_t *keys_to_schema(const Key *keys)
{
    json_t *schema = json_pack("{ss}", "$schema", "http://json-schema.org/draft-07/schema#");
    json_object_update_new(schema, describe(keys));
    return schema;
}
