/* The command line's overrides. */
#include "cli/plan/plan.h"

void plan_options_override(PlanOptions *options, const char *flag, const char *key, ValueKind kind,
                           const char *text)
{
    if (text == NULL)
        return;
    if (options->overrides == NULL)
        options->overrides = value_new(VALUE_MAP, (Place){flag});
    value_put(options->overrides, key, value_new_scalar(kind, text, (Place){flag}));
}

void plan_options_set_browsers(PlanOptions *options, const char *list)
{
    if (list == NULL)
        return;
    g_auto(GStrv) named = g_strsplit(list, ",", -1);
    g_autoptr(GPtrArray) engines = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    for (char **name = named; *name != NULL; name++)
        if (!g_ptr_array_find_with_equal_func(engines, g_strstrip(*name), g_str_equal, NULL))
            g_ptr_array_add(engines, g_strdup(*name));
    plan_options_override(options, "--browser", "use.browser.name", VALUE_TEXT,
                          engines->len > 0 ? engines->pdata[0] : "");
    if (engines->len > 1)
        options->engines = (char **)g_ptr_array_free(g_steal_pointer(&engines), FALSE);
}
