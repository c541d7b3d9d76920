#include "cli/commands/project.h"
#include "cli/report/terminal.h"

#define WORDS_IN_AN_ID 10

static const char vocabulary[] =
    "acorn alder amber anvil apple arch aspen badge basin beach berry birch bloom bluff brass "
    "brick brook cabin canoe cedar chalk cliff cloud clover coast comet coral cove crane creek "
    "daisy dawn delta dune eagle elm ember fable fern field finch fjord flint forge fox frost "
    "gale glade glen grain grove gull harbor hazel heath heron hill holly inlet iris ivory ivy "
    "jade juniper kelp kite lagoon lake lark leaf lemon lilac linen lotus maple marsh meadow mesa "
    "mint moss night oak ocean olive onyx opal otter owl pearl pine plum pond poppy quail quartz "
    "rain raven reed ridge river robin sage sand shell shore slate snow spruce stone swan thorn "
    "tide trail tulip vale vine walnut wave wheat willow wind wren yarrow yew zinc";

char *generate_id(const char *prefix)
{
    g_auto(GStrv) words = g_strsplit(vocabulary, " ", -1);
    GString *id = g_string_new(prefix);
    for (guint i = 0; i < WORDS_IN_AN_ID; i++)
        g_string_append_printf(id, "%s%s", i > 0 ? "-" : "",
                               words[g_random_int_range(0, (int)g_strv_length(words))]);
    return g_string_free(id, FALSE);
}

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
