#include "cli/mcp/tool.h"

#include "cli/workspace/yaml/problems.h"

#define MAX_TEXT_BYTES (60 << 10)

static const Parameter *parameters_of(const Tool *tool)
{
    static const Parameter none[] = {{NULL}};
    return tool->parameters != NULL ? tool->parameters : none;
}

static json_t *describe_parameter(const Parameter *parameter)
{
    static const char *const types[] = {"string", "array", "integer", "boolean"};
    json_t *schema =
        json_pack("{ss ss}", "type", types[parameter->type], "description", parameter->about);
    if (parameter->type == PARAMETER_TEXTS)
        json_object_set_new(schema, "items", json_pack("{ss}", "type", "string"));
    if (parameter->type == PARAMETER_COUNT)
        json_object_set_new(schema, "minimum", json_integer(0));
    return schema;
}

json_t *tool_describe(const Tool *tool)
{
    json_t *properties = json_object(), *required = json_array();
    for (const Parameter *parameter = parameters_of(tool); parameter->name != NULL; parameter++) {
        json_object_set_new(properties, parameter->name, describe_parameter(parameter));
        if (parameter->required)
            json_array_append_new(required, json_string(parameter->name));
    }
    return json_pack("{ss ss s{ss so so sb} s{sb}}", "name", tool->name, "description",
                     tool->description, "inputSchema", "type", "object", "properties", properties,
                     "required", required, "additionalProperties", FALSE, "annotations",
                     "readOnlyHint", tool->read_only);
}

static gboolean has_type(const json_t *value, ParameterType type)
{
    double number = json_number_value(value);
    switch (type) {
    case PARAMETER_TEXT:
        return json_is_string(value);
    case PARAMETER_TEXTS:
        for (gsize i = 0; i < json_array_size(value); i++)
            if (!json_is_string(json_array_get(value, i)))
                return FALSE;
        return json_is_array(value);
    case PARAMETER_COUNT:
        return json_is_number(value) && number >= 0 && number <= G_MAXINT32 &&
               number == (int)number;
    default:
        return json_is_boolean(value);
    }
}

/* Removes nulls, which some clients send for what they leave out. */
static gboolean check_arguments(const Tool *tool, json_t *arguments, GError **error)
{
    static const char *const wanted[] = {"a string", "an array of strings",
                                         "a whole number, 0 or more", "true or false"};
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (const Parameter *parameter = parameters_of(tool); parameter->name != NULL; parameter++) {
        g_ptr_array_add(names, (char *)parameter->name);
        if (json_is_null(json_object_get(arguments, parameter->name)))
            json_object_del(arguments, parameter->name);
        const json_t *value = json_object_get(arguments, parameter->name);
        if (value == NULL && parameter->required)
            return fail(error, QA_ERROR_INVALID, "%s is required: %s", parameter->name,
                        parameter->about);
        if (value != NULL && !has_type(value, parameter->type))
            return fail(error, QA_ERROR_INVALID, "%s must be %s", parameter->name,
                        wanted[parameter->type]);
    }
    for (void *at = json_object_iter(arguments); at; at = json_object_iter_next(arguments, at)) {
        const char *name = json_object_iter_key(at);
        if (g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL))
            continue;
        g_autofree char *advice = suggest_name(name, names);
        return fail(error, QA_ERROR_INVALID, "this tool takes no \"%s\".%s", name, advice);
    }
    return TRUE;
}

json_t *tool_call(const Tool *tool, json_t *arguments, GCancellable *cancellable)
{
    ToolCall call = {tool, arguments, cancellable, json_array()};
    g_autoptr(GError) error = NULL;
    if (!check_arguments(tool, arguments, &error) ||
        !(tool->run != NULL ? tool->run : tool_run_command)(&call, &error)) {
        g_prefix_error(&error, "Error: ");
        call.failed = tool_say(&call, error->message);
    }
    return json_pack("{so sb}", "content", call.content, "isError", call.failed);
}

gboolean tool_say(ToolCall *call, const char *text)
{
    /* A command's verdict comes last, so the middle goes. */
    gsize length = strlen(text), half = MAX_TEXT_BYTES / 2;
    g_autofree char *kept =
        length <= MAX_TEXT_BYTES
            ? g_strdup(text)
            : g_strdup_printf("%.*s\n[%zu bytes are left out here. Ask for less at once.]\n%s",
                              (int)half, text, length - 2 * half, text + length - half);
    g_autofree char *valid = g_utf8_make_valid(kept, -1);
    json_array_append_new(call->content, json_pack("{ss ss}", "type", "text", "text", valid));
    return TRUE;
}

gboolean tool_say_json(ToolCall *call, json_t *json)
{
    g_autoptr(json_t) owned = json;
    g_autofree char *text = json_write(owned);
    return tool_say(call, text);
}

gint64 tool_count(const ToolCall *call, const char *name, gint64 fallback)
{
    const json_t *value = json_object_get(call->arguments, name);
    return value != NULL ? (gint64)json_number_value(value) : fallback;
}
