#include <sys/stat.h>

#include "cli/commands/project/project.h"
#include "cli/report/terminal.h"
#include "cli/workspace/yaml/config_edit.h"
#include "common/asset.h"
#include "common/files.h"
#include "common/net/origin.h"

/* Lets the example pass before there is an application to point it at. */
#define SAMPLE_PAGE \
    "data:text/html,<label>Name <input id=who></label> " \
    "<button onclick='said.append(`Hello, ${who.value}`)'>Greet</button><p id=said>"

extern const Asset init_files[];

static struct {
    char *folder, *url, *platforms, *provider, *model, *base_url, *ignored_text;
    gboolean force, as_json, capabilities, ignored;
} given;

#define OLDER_FLAG(name) \
    { \
        name, 0, G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_NONE, &given.ignored \
    }
#define OLDER_TEXT(name) \
    { \
        name, 0, G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_STRING, &given.ignored_text \
    }

static const GOptionEntry entries[] = {
    {"url", 0, 0, G_OPTION_ARG_STRING, &given.url, "The application (default: a sample page)",
     "URL"},
    {"dir", 0, 0, G_OPTION_ARG_FILENAME, &given.folder, "Where to start it (default: here)",
     "PATH"},
    {"platform", 0, 0, G_OPTION_ARG_STRING, &given.platforms,
     "Also add targets for these: android, ios", "NAME,NAME"},
    {"llm", 0, 0, G_OPTION_ARG_STRING, &given.provider, "Add a model from this provider",
     "PROVIDER"},
    {"model", 0, 0, G_OPTION_ARG_STRING, &given.model, "The provider's name for it", "ID"},
    {"base-url", 0, 0, G_OPTION_ARG_STRING, &given.base_url, "The provider's address", "URL"},
    {"force", 0, 0, G_OPTION_ARG_NONE, &given.force,
     "Replace files, except the env and secrets files"},
    {"json", 0, 0, G_OPTION_ARG_NONE, &given.as_json, "Print JSON"},
    {"capabilities", 0, 0, G_OPTION_ARG_NONE, &given.capabilities,
     "Write nothing; print as JSON what can be chosen"},
    /* It asks nothing and installs nothing. */
    OLDER_FLAG("yes"),
    OLDER_FLAG("no-browsers"),
    OLDER_FLAG("no-dashboard"),
    OLDER_FLAG("skip-install"),
    OLDER_TEXT("agents"),
    OLDER_TEXT("pm"),
    OLDER_TEXT("setup"),
    {NULL},
};

static void append_line(GString *yaml, const char *start, const char *text)
{
    g_autoptr(Value) value = value_new_scalar(VALUE_TEXT, text, (Place){0});
    g_autofree char *quoted = yaml_on_one_line(value);
    g_string_append_printf(yaml, "%s%s\n", start, quoted);
}

static gboolean describe_targets(GString *yaml, GError **error)
{
    g_autofree char *origin = given.url != NULL ? origin_of(given.url) : NULL;
    if (given.url != NULL && origin == NULL)
        return fail(error, QA_ERROR_INVALID, "--url starts with http:// or https://");
    g_string_append(yaml, "    app:\n      platform: web\n");
    if (given.url == NULL)
        g_string_append(yaml, "      # A sample page. Put your application's address here.\n");
    append_line(yaml, "      url: ", given.url != NULL ? given.url : SAMPLE_PAGE);
    g_auto(GStrv) platforms = g_strsplit(given.platforms != NULL ? given.platforms : "", ",", -1);
    for (char **platform = platforms; *platform != NULL; platform++)
        if (!g_str_equal(*platform, "web") && !g_str_equal(*platform, "android") &&
            !g_str_equal(*platform, "ios"))
            return fail(error, QA_ERROR_INVALID, "--platform takes web, android and ios");
    if (g_strv_contains((const char *const *)platforms, "android"))
        g_string_append(
            yaml, "    android:\n      platform: android\n      appPackage: com.example.app\n");
    if (g_strv_contains((const char *const *)platforms, "ios"))
        g_string_append(yaml, "    ios:\n      platform: ios\n      bundleId: com.example.app\n");
    return TRUE;
}

static gboolean describe_model(GString *yaml, GError **error)
{
    if (given.provider == NULL || g_str_equal(given.provider, "none"))
        return given.model == NULL || fail(error, QA_ERROR_INVALID, "--model needs --llm PROVIDER");
    if (!g_regex_match_simple("^(gemini|(openai|anthropic)-(compatible|subscription))$",
                              given.provider, 0, 0))
        return fail(error, QA_ERROR_INVALID,
                    "--llm takes openai-compatible, anthropic-compatible, gemini or none");
    gboolean needs_url = g_str_has_suffix(given.provider, "-compatible");
    if (given.model == NULL || (needs_url && given.base_url == NULL))
        return fail(error, QA_ERROR_INVALID, "--llm %s needs --model%s", given.provider,
                    needs_url ? " and --base-url" : "");
    append_line(yaml, "  llms:\n    - name: default\n      provider: ", given.provider);
    append_line(yaml, "      model: ", given.model);
    if (given.base_url != NULL)
        append_line(yaml, "      baseURL: ", given.base_url);
    g_string_append(yaml, "use:\n  llm: default\n");
    return TRUE;
}

static gboolean write_templates(const char *root, const char *registry, json_t *written,
                                GError **error)
{
    g_autofree char *test_id = generate_id("t_"), *suite_id = generate_id("s_"),
                    *hook_id = generate_id("h_");
    const char *const blanks[][2] = {
        {"@TEST_ID@", test_id},
        {"@SUITE_ID@", suite_id},
        {"@HOOK_ID@", hook_id},
        {"@TEST_NAME@", given.url != NULL ? "The application opens" : "A visitor is greeted"},
        {"@STEPS@", given.url != NULL ? "  - Verify no error message is shown."
                                      : "  - Type Noor into Name and click Greet.\n"
                                        "  - Verify \"Hello, Noor\" appears."},
        {"@REGISTRY@\n", registry},
    };
    for (const Asset *file = init_files; file->path != NULL; file++) {
        g_autofree char *path = g_build_filename(root, file->path, NULL);
        if (g_file_test(path, G_FILE_TEST_EXISTS) &&
            (!given.force || g_str_has_prefix(file->path, ".env")))
            continue;
        g_autoptr(GString) text = g_string_new(file->start);
        for (gsize i = 0; i < G_N_ELEMENTS(blanks); i++)
            g_string_replace(text, blanks[i][0], blanks[i][1], 0);
        if (!write_file(path, text->str, (gssize)text->len, error))
            return FALSE;
        if (g_str_equal(file->path, SECRETS_FILE))
            chmod(path, 0600);
        json_array_append_new(written, json_string(file->path));
    }
    return TRUE;
}

/* For a script or a coding agent that is about to call init. */
static void print_capabilities(void)
{
    g_autoptr(json_t) report = json_pack(
        "{si sb s[sss] s[ssssss] s[]}", "format", 1, "interactive", FALSE, "platforms", "web",
        "android", "ios", "llms", "none", "openai-compatible", "anthropic-compatible", "gemini",
        "openai-subscription", "anthropic-subscription", "flags");
    for (const GOptionEntry *entry = entries; entry->long_name != NULL; entry++)
        if (!(entry->flags & G_OPTION_FLAG_HIDDEN))
            json_array_append_new(json_at(report, "flags"), json_sprintf("--%s", entry->long_name));
    print_json(report);
}

static int init(char **arguments, GError **error)
{
    if (given.capabilities) {
        print_capabilities();
        return EXIT_PASSED;
    }
    g_autofree char *root =
        g_canonicalize_filename(given.folder != NULL ? given.folder : ".", NULL);
    g_autofree char *config = g_build_filename(root, CONFIG_NAME, NULL);
    g_autoptr(GString) registry = g_string_new(NULL);
    if (!takes_no_arguments(arguments, error) || !describe_targets(registry, error) ||
        !describe_model(registry, error))
        return EXIT_SETUP;
    if (g_file_test(config, G_FILE_TEST_EXISTS) && !given.force) {
        fail(error, QA_ERROR_EXISTS, "%s exists. Add --force to replace it and the examples",
             config);
        return EXIT_SETUP;
    }
    g_autoptr(json_t) report = json_pack("{sb s[]}", "ok", TRUE, "written");
    json_t *written = json_at(report, "written");
    gboolean ignored_anew = FALSE;
    if (!write_templates(root, registry->str, written, error) ||
        !workspace_ignore_private_files(root, &ignored_anew, error))
        return EXIT_CHECK_FAILED;
    if (ignored_anew)
        json_array_append_new(written, json_string(".gitignore"));
    if (given.as_json) {
        print_json(report);
        return EXIT_PASSED;
    }
    for (gsize i = 0; i < json_array_size(written); i++)
        say(STYLE_PLAIN, "Wrote %s\n", json_string_value(json_array_get(written, i)));
    say(STYLE_BOLD,
        "\nNext: `agent-qa doctor` checks this machine, and `agent-qa run` runs the example.\n");
    return EXIT_PASSED;
}

const Command init_command = {
    .name = "init",
    .summary = "Start a project, with an example test and a CI workflow",
    .details =
        "Files that exist are kept. Exits 2 if refused, and 3 if a file cannot be written.\n\n"
        "  agent-qa init --url http://localhost:3000",
    .options = entries,
    .run = init,
};
