#include "cli/commands/project/project.h"
#include "cli/report/terminal.h"

static gboolean as_json;

static int generate(char **arguments, GError **error)
{
    static const char *const kinds[][2] = {
        {"test", "t_"}, {"suite", "s_"}, {"hook", "h_"}, {"run", "r_"}, {"observation", "obs_"},
    };
    for (gsize i = 0; g_strv_length(arguments) == 1 && i < G_N_ELEMENTS(kinds); i++) {
        if (!g_str_equal(arguments[0], kinds[i][0]))
            continue;
        g_autofree char *id = generate_id(kinds[i][1]);
        g_autoptr(json_t) json = json_pack("{ss ss}", "type", kinds[i][0], "id", id);
        if (as_json)
            print_json(json);
        else
            say(STYLE_PLAIN, "%s\n", id);
        return EXIT_PASSED;
    }
    fail(error, QA_ERROR_INVALID, "say what the ID is for: test, suite, hook or run");
    return EXIT_FAILED;
}

const Command ids_generate_command = {
    .name = "ids generate",
    .arguments = "test|suite|hook|run",
    .summary = "Print a new ID",
    .options =
        (const GOptionEntry[]){{"json", 0, 0, G_OPTION_ARG_NONE, &as_json, "Print JSON"}, {NULL}},
    .run = generate,
};
