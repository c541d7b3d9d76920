/* Reads arbitrary bytes as every kind of workspace file, and as a step with templates. */
#include <stdlib.h>

#include "agent/runner/secrets/masker.h"
#include "agent/runner/step/step_text.h"
#include "cli/plan/plan.h"
#include "common/files.h"
#include "common/template.h"

#define CONFIG "registry: {targets: {app: {platform: web, url: 'http://localhost'}}}"

int LLVMFuzzerTestOneInput(const guint8 *data, gsize size);

static char *root;

static void remove_root(void)
{
    remove_tree(root);
}

static void put(const char *file, const char *text, gsize size)
{
    g_autofree char *path = g_build_filename(root, file, NULL);
    g_assert_true(
        g_file_set_contents_full(path, text, (gssize)size, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
}

static void plan_workspace(void)
{
    g_autofree char *path = g_build_filename(root, CONFIG_NAME, NULL);
    g_autoptr(Workspace) workspace = workspace_open_leniently(path, NULL);
    if (workspace != NULL)
        plan_free(plan_build_leniently(workspace));
}

static void read_as_files(const char *text, gsize size)
{
    static const char *const files[] = {"tests/a.yaml", "suites/a.suite.yaml",
                                        "hooks.yaml",   "phrases.yaml",
                                        ".env",         ".env.secrets.local"};
    for (gsize i = 0; i < G_N_ELEMENTS(files); i++)
        put(files[i], text, size);
    put(CONFIG_NAME, CONFIG, strlen(CONFIG));
    plan_workspace();
    put(CONFIG_NAME, text, size);
    plan_workspace();
}

static void read_as_step(const char *text)
{
    const char *last_end = text;
    for (g_auto(Template) template = {0}; template_next(&template, text); last_end = template.end)
        g_assert_true(template.start >= last_end && template.end > template.start &&
                      template.end <= text + strlen(text));
    g_free(step_text_mark_placeholders(text));

    g_autoptr(Masker) masker = masker_new(MASK_ANYWHERE);
    masker_add(masker, text, "[secret:X]");
    g_autofree char *masked = masker_apply(masker, text);
    g_assert_true(g_str_equal(masked, "[secret:X]") || text[strspn(text, " \t\r\n")] == '\0');
}

int LLVMFuzzerTestOneInput(const guint8 *data, gsize size)
{
    if (root == NULL) {
        root = g_dir_make_tmp("agent-qa-fuzz-XXXXXX", NULL);
        g_autofree char *tests = g_build_filename(root, "tests", NULL);
        g_autofree char *suites = g_build_filename(root, "suites", NULL);
        g_assert_true(make_folder(tests, 0700, NULL) && make_folder(suites, 0700, NULL));
        atexit(remove_root);
    }
    read_as_files((const char *)data, size);
    g_autofree char *text = g_utf8_make_valid((const char *)data, (gssize)size);
    read_as_step(text);
    return 0;
}
