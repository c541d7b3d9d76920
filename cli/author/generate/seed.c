#include "cli/author/generate/seed.h"

#include "cli/author/explore/sentences.h"
#include "cli/author/generate/imports.h"
#include "cli/author/generate/script.h"

static void append_opening(GString *code, const char *url, const ScriptContext *context,
                           const char *indent)
{
    g_autofree char *address = script_address(url, context->base_url),
                    *quoted = script_string(address);
    g_string_append_printf(code, "%1$sawait page.goto(%2$s);\n%1$sawait settled(page);\n", indent,
                           quoted);
}

static void append_steps(GString *code, const PbCase *test, const ScriptContext *context,
                         const char *indent)
{
    g_autofree char *deeper = g_strconcat(indent, "  ", NULL);
    for (gsize i = 0; i < test->n_performed; i++) {
        g_autofree char *title = script_string(test->performed[i]->text);
        g_autofree char *body = script_of_step(test, i, context, deeper);
        g_string_append_printf(code, "%1$sawait test.step(%2$s, async () => {\n%3$s%1$s});\n",
                               indent, title, body);
    }
}

static void append_test(GString *code, const PbModule *module, gsize index,
                        const ScriptContext *context)
{
    const PbCase *test = module->cases[index];
    g_autofree char *title = g_strdup_printf("TC%zu: %s", index + 1, test->title),
                    *quoted = script_string(title);
    g_string_append_printf(code, "\n  test(%s, async (%s) => {\n", quoted,
                           case_is_chained(test) ? "" : "{ page }");
    if (!case_is_chained(test))
        g_string_append(code, "    await begin(page);\n");
    append_opening(code, module->page_url, context, "    ");
    append_steps(code, test, context, "    ");
    g_string_append(code, "  });\n");
}

static void append_group(GString *code, const PbModule *module, gboolean chained,
                         const ScriptContext *context)
{
    g_autoptr(GString) tests = g_string_new(NULL);
    for (gsize i = 0; i < module->n_cases; i++)
        if (case_is_chained(module->cases[i]) == chained && script_covers(module, module->cases[i]))
            append_test(tests, module, i, context);
    if (tests->len == 0)
        return;
    g_autofree char *name =
        g_strdup_printf("%s %s%s", module->name, module->file_name, chained ? ", in order" : "");
    g_autofree char *quoted = script_string(name);
    g_string_append_printf(code,
                           "\ntest.describe%s(%s, () => {\n  async function begin(page) {\n"
                           "    watch(page);\n    page.testData = {};\n",
                           chained ? ".serial" : "", quoted);
    if (module->sign_in != NULL) {
        append_opening(code, module->sign_in_url, context, "    ");
        append_steps(code, module->sign_in, context, "    ");
    }
    g_string_append(code, "  }\n");
    if (chained)
        g_string_append(code, "\n  let page;\n  test.beforeAll(async ({ browser }) => {\n"
                              "    page = await browser.newPage();\n    await begin(page);\n  });\n"
                              "  test.afterAll(() => page.close());\n");
    g_string_append_printf(code, "%s});\n", tests->str);
}

static char *with_imports(const char *comment, const char *code, const char *path)
{
    g_autofree char *imports = imports_for(code, path);
    return g_strconcat(comment, imports, code, NULL);
}

char *seed_write(const Authoring *authoring, const GPtrArray *modules)
{
    const ScriptContext context = {authoring_variable(authoring, "BASE_URL")};
    g_autoptr(GString) code = g_string_new(NULL);
    for (guint i = 0; i < modules->len; i++)
        for (int chained = FALSE; chained <= TRUE; chained++)
            append_group(code, modules->pdata[i], chained, &context);
    return with_imports(
        "// The cases that `agent-qa author plan` last performed. Each plan rewrites this file.\n",
        code->str, authoring_text(authoring, "seedFile"));
}

char *seed_write_sign_in(const Authoring *authoring, const PbModule *module)
{
    const ScriptContext context = {authoring_variable(authoring, "BASE_URL")};
    g_autoptr(GString) code =
        g_string_new("\n/** @param {import('@playwright/test').Page} page */\n"
                     "export async function signIn(page) {\n  watch(page);\n");
    append_opening(code, module->sign_in_url, &context, "  ");
    append_steps(code, module->sign_in, &context, "  ");
    g_string_append(code, "}\n");
    return with_imports(
        "// Signs the test user in, as `agent-qa author plan` found that to work.\n", code->str,
        SIGN_IN_FILE);
}
