#include "cli/commands/project/project.h"
#include "cli/report/terminal.h"
#include "cli/workspace/keys/keys.h"

static int print_schema(char **arguments, GError **error)
{
    const Key *const kinds[] = {&config_file_keys, &test_file_keys,    &suite_file_keys,
                                &hooks_file_keys,  &phrases_file_keys, &terms_file_keys};
    for (gsize i = 0; g_strv_length(arguments) == 1 && i < G_N_ELEMENTS(kinds); i++) {
        if (g_str_equal(arguments[0], kinds[i]->name)) {
            g_autoptr(json_t) schema = keys_to_schema(kinds[i]);
            print_json(schema);
            return EXIT_PASSED;
        }
    }
    fail(error, QA_ERROR_INVALID,
         "name a kind of file: config, test, suite, hooks, phrases or terms");
    return EXIT_FAILED;
}

const Command schema_command = {
    .name = "schema",
    .arguments = "config|test|suite|hooks|phrases|terms",
    .summary = "Print a kind of file's JSON Schema, for an editor",
    .run = print_schema,
};
