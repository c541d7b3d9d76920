#include "cli/author/explore/test_user.h"

#include "common/names.h"

#define MASKED_USER "[secret:TEST_USER_EMAIL]"

void new_password_provide(Authoring *authoring)
{
    authoring->made_up_password = !authoring_has_variable(authoring, NEW_PASSWORD);
    if (authoring->made_up_password)
        g_hash_table_insert(authoring->environment, g_strdup(NEW_PASSWORD),
                            random_name("Maple-47-"));
}

gboolean new_password_settle(Authoring *authoring, const PbModule *module, GError **error)
{
    gboolean is_used = FALSE;
    for (gsize i = 0; i < module->n_cases; i++)
        for (gsize j = 0; j < module->cases[i]->n_performed; j++)
            is_used |= strstr(module->cases[i]->performed[j]->text, NEW_PASSWORD) != NULL;
    if (authoring->made_up_password && !is_used)
        g_hash_table_remove(authoring->environment, NEW_PASSWORD);
    gboolean saves = authoring->made_up_password && is_used;
    authoring->made_up_password = FALSE;
    if (!saves)
        return TRUE;
    g_autofree char *before = authoring_read(authoring, TESTING_ENV),
                    *path = g_canonicalize_filename(TESTING_ENV, authoring->root);
    g_autofree char *text =
        g_strdup_printf("%s\n" NEW_PASSWORD "=%s\n", before != NULL ? before : "",
                        authoring_variable(authoring, NEW_PASSWORD));
    return g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0600, error);
}

const char *sign_in_strategy(const Authoring *authoring, GError **error)
{
    const char *strategy = authoring_variable(authoring, "AUTH_STRATEGY"), *missing = NULL;
    if (*strategy == '\0')
        strategy = authoring_has_variable(authoring, "TEST_USER_EMAIL") ? "email-password" : "none";
    if (g_str_equal(strategy, "email-password"))
        missing = authoring_has_variable(authoring, "TEST_USER_EMAIL") &&
                          authoring_has_variable(authoring, "TEST_USER_PASSWORD")
                      ? NULL
                      : "TEST_USER_EMAIL and TEST_USER_PASSWORD";
    else if (g_str_equal(strategy, "oauth"))
        missing = authoring_has_variable(authoring, "OAUTH_STORAGE_KEY") ||
                          authoring_has_variable(authoring, "OAUTH_BUTTON_TEST_ID")
                      ? NULL
                      : "OAUTH_STORAGE_KEY or OAUTH_BUTTON_TEST_ID";
    else if (!g_str_equal(strategy, "none"))
        missing = "AUTH_STRATEGY to email-password, oauth or none";
    if (missing != NULL)
        fail(error, QA_ERROR_INVALID, "cannot sign in by \"%s\". In " TESTING_ENV ", set %s",
             strategy, missing);
    return missing == NULL ? strategy : NULL;
}

GHashTable *sign_in_secrets(const Authoring *authoring)
{
    static const char *const names[] = {"TEST_USER_EMAIL", "TEST_USER_PASSWORD", "TEST_2FA_CODE",
                                        NEW_PASSWORD};
    GHashTable *secrets = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++)
        if (authoring_has_variable(authoring, names[i]))
            g_hash_table_insert(secrets, (gpointer)names[i],
                                g_strdup(authoring_variable(authoring, names[i])));
    g_autoptr(json_t) user =
        json_pack("{ss ss ss}", "name", authoring_variable(authoring, "TEST_USER_NAME"), "email",
                  authoring_variable(authoring, "TEST_USER_EMAIL"), "picture",
                  authoring_variable(authoring, "TEST_USER_PICTURE"));
    if (authoring_has_variable(authoring, "OAUTH_STORAGE_KEY") && user != NULL)
        g_hash_table_insert(secrets, "TEST_USER_JSON", json_write(user));
    return secrets;
}

static void unmask(char **text, const char *user)
{
    if (strstr(*text, MASKED_USER) == NULL)
        return;
    g_autoptr(GString) plain = g_string_new(*text);
    g_string_replace(plain, MASKED_USER, user, 0);
    set_text(text, plain->str);
}

void sign_in_unmask_user(const Authoring *authoring, PbScreen *screen)
{
    const char *user = authoring_variable(authoring, "TEST_USER_EMAIL");
    if (strchr(user, '@') != NULL)
        return;
    unmask(&screen->url, user);
    unmask(&screen->title, user);
    for (gsize i = 0; i < screen->n_nodes; i++) {
        unmask(&screen->nodes[i]->name, user);
        for (gsize j = 0; j < screen->nodes[i]->n_attributes; j++)
            unmask(&screen->nodes[i]->attributes[j]->value, user);
    }
}

gboolean sign_in_explain(const PbCase *sign_in, GError **error)
{
    return fail(error, QA_ERROR_PRECONDITION,
                "cannot sign in. %s\nCheck the user and OAUTH_SIGNIN_PATH in " TESTING_ENV
                ", or set AUTH_STRATEGY=none there",
                sign_in->problem);
}
