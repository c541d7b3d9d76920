/* Checks a call's arguments, and runs its tool. */
#include "cli/mcp/tool.h"
#include "cli/workspace/yaml/problems.h"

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
    for (const Parameter *parameter = tool_parameters(tool); parameter->name != NULL; parameter++) {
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
