#include "agent/device_names.h"
#include "cli/client/connection.h"
#include "cli/commands/project/project.h"
#include "cli/plan/plan.h"
#include "cli/report/terminal.h"

static gboolean as_json;

static json_t *resolve_profile(const Value *config, const char *name, const Value *profile)
{
    const char *platform = value_text_at(profile, "platform", "");
    g_autoptr(PbDevice) device = plan_read_device(config, name);
    g_autoptr(GError) error = NULL;
    gboolean is_local = *device->remote == '\0';
    g_autofree char *found =
        is_local ? agent_find_device(platform, device, &error) : device_describe(platform, device);
    g_autofree char *text = g_utf8_make_valid(found != NULL ? found : error->message, -1);
    return json_pack("{ss ss ss ss}", "name", name, "platform", platform, "remote",
                     is_local ? "local" : device->remote, found != NULL ? "device" : "problem",
                     text);
}

static void print_devices(const json_t *profiles, const json_t *attached)
{
    say(STYLE_BOLD, "In registry.devices:%s\n", json_array_size(profiles) == 0 ? " none" : "");
    for (gsize i = 0; i < json_array_size(profiles); i++) {
        const json_t *row = json_array_get(profiles, i);
        const char *problem = json_text_at(row, "problem");
        say(*problem != '\0' ? STYLE_RED : STYLE_GREEN, "%s", *problem != '\0' ? "✗" : "✓");
        say(STYLE_PLAIN, " %-12s %-12s %s%s\n", json_text_at(row, "name"),
            json_text_at(row, "remote"), json_text_at(row, "device"), problem);
    }
    say(STYLE_BOLD, "On this machine:%s\n", json_array_size(attached) == 0 ? " none" : "");
    for (gsize i = 0; i < json_array_size(attached); i++)
        say(STYLE_PLAIN, "  %s\n", json_string_value(json_array_get(attached, i)));
}

static int list_devices(char **arguments, GError **error)
{
    if (arguments[0] != NULL && g_str_equal(arguments[0], "list"))
        arguments++;
    if (!takes_no_arguments(arguments, error))
        return EXIT_SETUP;
    g_autoptr(Workspace) workspace = workspace_open(global_options.config_path, error);
    /* A fleet's machine has devices, but no project. */
    if (workspace == NULL && !error_is(*error, QA_ERROR_NOT_FOUND))
        return EXIT_SETUP;
    g_clear_error(error);
    const Value *config = workspace != NULL ? workspace->config : NULL;
    const Value *all = value_at(config, "registry.devices");
    g_autoptr(json_t) profiles = json_array();
    g_autoptr(json_t) attached = json_array();
    for (guint i = 0; i < value_count(all); i++)
        json_array_append_new(profiles,
                              resolve_profile(config, value_key(all, i), value_item(all, i)));
    g_auto(GStrv) descriptions = agent_list_devices();
    for (char **one = descriptions; *one != NULL; one++)
        json_array_append_new(attached, json_string(*one));
    g_autoptr(json_t) report =
        json_pack("{si sO sO}", "format", 1, "profiles", profiles, "attached", attached);
    if (as_json)
        print_json(report);
    else
        print_devices(profiles, attached);
    return EXIT_PASSED;
}

const Command devices_command = {
    .name = "devices",
    .arguments = "[list]",
    .summary = "Show where each device profile leads, and the devices here",
    .options =
        (const GOptionEntry[]){{"json", 0, 0, G_OPTION_ARG_NONE, &as_json, "Print JSON"}, {NULL}},
    .run = list_devices,
};
