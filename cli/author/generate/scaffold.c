#include "cli/author/generate/scaffold.h"

#include "cli/author/entries.h"
#include "cli/author/explore/sign_in.h"
#include "cli/author/generate/imports.h"
#include "cli/author/generate/script.h"
#include "cli/author/generate/seed.h"
#include "cli/author/text.h"
#include "cli/report/terminal.h"
#include "cli/workspace/definitions.h"
#include "cli/workspace/yaml/config_edit.h"
#include "common/asset.h"
#include "common/files.h"
#include "common/net/origin.h"

#define USUAL_FEATURES E2E_DIR "/features/playwright-bdd"
#define USUAL_CONFIG "playwright.config.mjs"

extern const Asset support_files[];

const char *scaffold_playwright_config(const Authoring *authoring)
{
    g_auto(GStrv) configs = authoring_find(authoring, "", "playwright.config.{js,mjs,cjs,ts,mts}");
    for (char **config = configs; *config != NULL; config++) {
        g_autofree char *text = authoring_read(authoring, *config);
        if (text != NULL && strstr(text, "defineBddConfig") != NULL)
            return g_intern_string(*config);
    }
    return *configs == NULL ? USUAL_CONFIG : "playwright.bdd.config.mjs";
}

static void replace_literal(GString *content, const char *from, const char *to)
{
    g_autofree char *old = script_string(from), *new = script_string(to);
    g_string_replace(content, old, new, 0);
}

static void add_support_file(const Authoring *authoring, const Asset *file, Output *output)
{
    g_autoptr(GString) path = g_string_new(file->path);
    GString *content = g_string_new(file->start);
    const char *features = authoring_text(authoring, "featuresDir");
    if (g_string_replace(path, USUAL_FEATURES, features, 1) > 0) {
        g_autofree char *home = imports_relative_path(path->str, E2E_DIR "/x");
        g_autofree char *quoted = script_string(home);
        quoted[strlen(quoted) - 2] = '\0';
        g_string_replace(content, "'../../../", quoted, 0);
    }
    if (g_str_equal(file->path, USUAL_CONFIG)) {
        g_string_assign(path, scaffold_playwright_config(authoring));
        replace_literal(content, USUAL_FEATURES, features);
        replace_literal(content, E2E_DIR "/playwright/generated/seed.spec.js",
                        authoring_text(authoring, "seedFile"));
    }
    /* Under its own name it would hide our files from Git. */
    g_string_replace(path, "/gitignore", "/.gitignore", 1);
    gboolean is_users = text_matches(path->str, "(package\\.json|testConfig\\.js|gitignore)$") ||
                        text_matches(path->str, "^playwright\\.config\\.(?!mjs)");
    output_add(output, path->str, g_string_free(content, FALSE),
               is_users ? FILE_ONCE : FILE_SUPPORT);
}

void scaffold_playwright(const Authoring *authoring, const PbModule *module, Output *output)
{
    for (const Asset *file = support_files; file->path != NULL; file++)
        if (!g_str_equal(file->path, SIGN_IN_FILE) ||
            (module->sign_in == NULL && !authoring_has(authoring, SIGN_IN_FILE)))
            add_support_file(authoring, file, output);
    if (module->sign_in != NULL && script_find_gap(module->sign_in) == NULL)
        output_add(output, SIGN_IN_FILE, seed_write_sign_in(authoring, module), FILE_SUPPORT);
}

gboolean scaffold_environment(Authoring *authoring, const PbModule *module, GError **error)
{
    g_autofree char *origin = origin_of(module->page_url);
    if (origin == NULL || authoring_has(authoring, TESTING_ENV) ||
        *authoring_variable(authoring, "BASE_URL") != '\0')
        return TRUE;
    g_hash_table_insert(authoring->environment, g_strdup("BASE_URL"), g_strdup(origin));
    g_autofree char *text =
        g_strdup_printf("BASE_URL=%s\n\n# To sign in before each test:\n"
                        "# TEST_USER_EMAIL=\n# TEST_USER_PASSWORD=\n# OAUTH_SIGNIN_PATH=/signin\n",
                        origin);
    return authoring_write(authoring, TESTING_ENV, text, error);
}

static gboolean reopen(Authoring *authoring, const char *config_file, GError **error)
{
    g_autofree char *path = g_canonicalize_filename(config_file, authoring->root);
    g_clear_pointer(&authoring->workspace, workspace_free);
    authoring->workspace = workspace_open(path, error);
    return authoring->workspace != NULL;
}

static char *add_target(Authoring *authoring, const PbModule *module, GError **error)
{
    g_autofree char *origin = origin_of(module->page_url), *name = g_strdup("app");
    if (origin == NULL) {
        fail(error, QA_ERROR_INVALID,
             "@%s needs an address. Give --url, or set BASE_URL in " TESTING_ENV, module->name);
        return NULL;
    }
    if (authoring->workspace == NULL) {
        g_autofree char *config = g_strdup_printf(
            "registry:\n  targets:\n    app:\n      platform: web\n      url: %s\n", origin);
        say(STYLE_PLAIN, "  wrote  " CONFIG_NAME "\n");
        return authoring_write(authoring, CONFIG_NAME, config, error) &&
                       reopen(authoring, CONFIG_NAME, error)
                   ? g_steal_pointer(&name)
                   : NULL;
    }
    for (int number = 2;
         value_member(value_at(authoring->workspace->config, "registry.targets"), name); number++)
        set_textf(&name, "app-%d", number);
    g_autofree char *key = g_strconcat("registry.targets.", name, NULL);
    g_autofree char *target = g_strdup_printf("{\"platform\": \"web\", \"url\": \"%s\"}", origin);
    say(STYLE_PLAIN, "  added the target %s to %s\n", name, authoring->workspace->config_file);
    return config_edit(authoring->workspace, key, target, error) &&
                   reopen(authoring, authoring->workspace->config_file, error)
               ? g_steal_pointer(&name)
               : NULL;
}

static gboolean add_secrets(const Authoring *authoring, GError **error)
{
    const char *file = value_text_at(authoring->workspace->config, "workspace.secretsFile", "");
    g_autoptr(GHashTable) secrets = sign_in_secrets(authoring);
    g_autoptr(Definitions) definitions = definitions_load(authoring->workspace, NULL);
    g_autoptr(GList) names = g_list_sort(g_hash_table_get_keys(secrets), (GCompareFunc)strcmp);
    g_autofree char *before = authoring_read(authoring, file);
    g_autoptr(GString) added = g_string_new(NULL);
    for (const GList *name = names; name != NULL; name = name->next) {
        const char *value = g_hash_table_lookup(secrets, name->data);
        if (g_tree_lookup(definitions->secrets, name->data) == NULL)
            g_string_append_printf(added, "%1$s=%2$c%3$s%2$c\n", (char *)name->data,
                                   strchr(value, '\'') ? '"' : '\'', value);
    }
    if (added->len == 0)
        return TRUE;
    g_string_prepend(
        added, before == NULL || *before == '\0' || g_str_has_suffix(before, "\n") ? "" : "\n");
    g_string_prepend(added, before != NULL ? before : "");
    g_autofree char *path = g_canonicalize_filename(file, authoring->root);
    say(STYLE_PLAIN, "  added the test user to %s\n", file);
    return g_file_set_contents_full(path, added->str, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0600,
                                    error);
}

char *scaffold_workspace(Authoring *authoring, const PbModule *module, GError **error)
{
    g_autofree char *target = authoring_target_for(authoring, module->page_url);
    if (target == NULL && (target = add_target(authoring, module, error)) == NULL)
        return NULL;
    gboolean ignored_anew = FALSE;
    return workspace_ignore_private_files(authoring->root, &ignored_anew, error) &&
                   ((module->sign_in == NULL && !authoring_has_variable(authoring, NEW_PASSWORD)) ||
                    add_secrets(authoring, error))
               ? g_steal_pointer(&target)
               : NULL;
}
