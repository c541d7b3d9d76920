#include "cli/author/generate/scaffold.h"

#include "cli/author/entries.h"
#include "cli/author/explore/sign_in.h"
#include "cli/author/generate/imports.h"
#include "cli/author/generate/script.h"
#include "cli/author/generate/seed.h"
#include "cli/author/text.h"
#include "cli/report/terminal.h"
#include "cli/workspace/supplies.h"
#include "cli/workspace/yaml/config_edit.h"
#include "common/asset.h"
#include "common/files.h"
#include "common/origin.h"

#define USUAL_FEATURES E2E_DIR "/features/playwright-bdd"
#define USUAL_CONFIG "playwright.config.mjs"

extern const Asset support_files[];

const char *scaffold_playwright_config(const Studio *studio)
{
    g_auto(GStrv) configs = studio_find(studio, "", "playwright.config.{js,mjs,cjs,ts,mts}");
    for (char **config = configs; *config != NULL; config++) {
        g_autofree char *text = studio_read(studio, *config);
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

static void add_support_file(const Studio *studio, const Asset *file, Output *output)
{
    g_autoptr(GString) path = g_string_new(file->path);
    GString *content = g_string_new(file->start);
    const char *features = studio_text(studio, "featuresDir");
    if (g_string_replace(path, USUAL_FEATURES, features, 1) > 0) {
        g_autofree char *home = imports_relative_path(path->str, E2E_DIR "/x");
        g_autofree char *quoted = script_string(home);
        quoted[strlen(quoted) - 2] = '\0';
        g_string_replace(content, "'../../../", quoted, 0);
    }
    if (g_str_equal(file->path, USUAL_CONFIG)) {
        g_string_assign(path, scaffold_playwright_config(studio));
        replace_literal(content, USUAL_FEATURES, features);
        replace_literal(content, E2E_DIR "/playwright/generated/seed.spec.js",
                        studio_text(studio, "seedFile"));
    }
    /* Under its own name it would hide our files from Git. */
    g_string_replace(path, "/gitignore", "/.gitignore", 1);
    gboolean is_users = text_matches(path->str, "(package\\.json|testConfig\\.js|gitignore)$") ||
                        text_matches(path->str, "^playwright\\.config\\.(?!mjs)");
    output_add(output, path->str, g_string_free(content, FALSE),
               is_users ? FILE_ONCE : FILE_SUPPORT);
}

void scaffold_playwright(const Studio *studio, const PbModule *module, Output *output)
{
    for (const Asset *file = support_files; file->path != NULL; file++)
        if (!g_str_equal(file->path, SIGN_IN_FILE) ||
            (module->sign_in == NULL && !studio_has(studio, SIGN_IN_FILE)))
            add_support_file(studio, file, output);
    if (module->sign_in != NULL && script_find_gap(module->sign_in) == NULL)
        output_add(output, SIGN_IN_FILE, seed_write_sign_in(studio, module), FILE_SUPPORT);
}

gboolean scaffold_environment(Studio *studio, const PbModule *module, GError **error)
{
    g_autofree char *origin = origin_of(module->page_url);
    if (origin == NULL || studio_has(studio, TESTING_ENV) ||
        *studio_variable(studio, "BASE_URL") != '\0')
        return TRUE;
    g_hash_table_insert(studio->environment, g_strdup("BASE_URL"), g_strdup(origin));
    g_autofree char *text =
        g_strdup_printf("BASE_URL=%s\n\n# To sign in before each test:\n"
                        "# TEST_USER_EMAIL=\n# TEST_USER_PASSWORD=\n# OAUTH_SIGNIN_PATH=/signin\n",
                        origin);
    return studio_write(studio, TESTING_ENV, text, error);
}

static gboolean reopen(Studio *studio, const char *config_file, GError **error)
{
    g_autofree char *path = g_canonicalize_filename(config_file, studio->root);
    g_clear_pointer(&studio->workspace, workspace_free);
    studio->workspace = workspace_open(path, error);
    return studio->workspace != NULL;
}

static char *add_target(Studio *studio, const PbModule *module, GError **error)
{
    g_autofree char *origin = origin_of(module->page_url), *name = g_strdup("app");
    if (origin == NULL) {
        fail(error, QA_ERROR_INVALID,
             "@%s needs an address. Give --url, or set BASE_URL in " TESTING_ENV, module->name);
        return NULL;
    }
    if (studio->workspace == NULL) {
        g_autofree char *config = g_strdup_printf(
            "registry:\n  targets:\n    app:\n      platform: web\n      url: %s\n", origin);
        say(STYLE_PLAIN, "  wrote  " CONFIG_NAME "\n");
        return studio_write(studio, CONFIG_NAME, config, error) &&
                       reopen(studio, CONFIG_NAME, error)
                   ? g_steal_pointer(&name)
                   : NULL;
    }
    for (int number = 2;
         value_member(value_at(studio->workspace->config, "registry.targets"), name); number++)
        set_textf(&name, "app-%d", number);
    g_autofree char *key = g_strconcat("registry.targets.", name, NULL);
    g_autofree char *target = g_strdup_printf("{\"platform\": \"web\", \"url\": \"%s\"}", origin);
    say(STYLE_PLAIN, "  added the target %s to %s\n", name, studio->workspace->config_file);
    return config_edit(studio->workspace, key, target, error) &&
                   reopen(studio, studio->workspace->config_file, error)
               ? g_steal_pointer(&name)
               : NULL;
}

static gboolean add_secrets(const Studio *studio, GError **error)
{
    const char *file = value_text_at(studio->workspace->config, "workspace.secretsFile", "");
    g_autoptr(GHashTable) secrets = sign_in_secrets(studio);
    g_autoptr(Supplies) supplies = supplies_load(studio->workspace, NULL);
    g_autoptr(GList) names = g_list_sort(g_hash_table_get_keys(secrets), (GCompareFunc)strcmp);
    g_autofree char *before = studio_read(studio, file);
    g_autoptr(GString) added = g_string_new(NULL);
    for (const GList *name = names; name != NULL; name = name->next) {
        const char *value = g_hash_table_lookup(secrets, name->data);
        if (g_tree_lookup(supplies->secrets, name->data) == NULL)
            g_string_append_printf(added, "%1$s=%2$c%3$s%2$c\n", (char *)name->data,
                                   strchr(value, '\'') ? '"' : '\'', value);
    }
    if (added->len == 0)
        return TRUE;
    g_string_prepend(
        added, before == NULL || *before == '\0' || g_str_has_suffix(before, "\n") ? "" : "\n");
    g_string_prepend(added, before != NULL ? before : "");
    g_autofree char *path = g_canonicalize_filename(file, studio->root);
    say(STYLE_PLAIN, "  added the test user to %s\n", file);
    return g_file_set_contents_full(path, added->str, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0600,
                                    error);
}

char *scaffold_workspace(Studio *studio, const PbModule *module, GError **error)
{
    g_autofree char *target = studio_target_for(studio, module->page_url);
    if (target == NULL && (target = add_target(studio, module, error)) == NULL)
        return NULL;
    gboolean ignored_anew = FALSE;
    return workspace_ignore_private_files(studio->root, &ignored_anew, error) &&
                   (module->sign_in == NULL || add_secrets(studio, error))
               ? g_steal_pointer(&target)
               : NULL;
}
