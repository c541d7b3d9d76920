#include "cli/mcp/tool.h"

#define MAX_TEXT_BYTES (60 << 10)

const Parameter *tool_parameters(const Tool *tool)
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
    for (const Parameter *parameter = tool_parameters(tool); parameter->name != NULL; parameter++) {
        json_object_set_new(properties, parameter->name, describe_parameter(parameter));
        if (parameter->required)
            json_array_append_new(required, json_string(parameter->name));
    }
    return json_pack("{ss ss s{ss so so sb} s{sb}}", "name", tool->name, "description",
                     tool->description, "inputSchema", "type", "object", "properties", properties,
                     "required", required, "additionalProperties", FALSE, "annotations",
                     "readOnlyHint", tool->read_only);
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
