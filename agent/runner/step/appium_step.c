#include "agent/runner/step/appium_step.h"

static json_t *typed(const char *text)
{
    g_autoptr(json_t) value = json_loads(text, JSON_DECODE_ANY, NULL);
    gboolean is_unsigned = json_is_number(value) && *text != '-';
    return is_unsigned || json_is_boolean(value) || json_is_string(value) ? g_steal_pointer(&value)
                                                                          : json_string(text);
}

PbAction *appium_step_read(const char *text, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(text, ",", -1);
    if (parts[0] == NULL || *g_strstrip(parts[0]) == '\0') {
        fail(error, QA_ERROR_NOT_FOUND, "write {{appium: command, key: value}}");
        return NULL;
    }
    g_autoptr(json_t) arguments = json_object();
    g_autoptr(PbAction) action = pb_action_new();
    for (char **part = parts + 1; *part != NULL; part++) {
        g_auto(GStrv) pair = g_strsplit(*part, ":", 2);
        if (g_strv_length(pair) != 2) {
            fail(error, QA_ERROR_NOT_FOUND, "in {{appium:}}, \"%s\" is not key: value",
                 g_strstrip(*part));
            return NULL;
        }
        g_autoptr(json_t) value = typed(g_strstrip(pair[1]));
        /* A secret is filled in later, and its quotes would break the JSON. */
        if (json_is_string(value) && strstr(pair[1], "[secret:") != NULL)
            APPEND(action, pairs, pair_new(g_strstrip(pair[0]), json_string_value(value)));
        else
            json_object_set(arguments, g_strstrip(pair[0]), value);
    }
    action->verb = PB_VERB_APPIUM;
    set_text(&action->text, parts[0]);
    APPEND(action, arguments, json_write(arguments));
    return g_steal_pointer(&action);
}
