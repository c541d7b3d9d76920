#include "cli/workspace/files/test_file.h"
#include "common/error.h"
#include "common/files.h"

#define COMMENTED \
    "name: A # kept\nsteps:\n  # first\n  - One # note\n\n  - step: \"Two\"\n    timeout: 5s\n" \
    "  - 'Three'\n# the end\ntags: [a]\n"

/* "r1 text" replaces, "i1 text" inserts, "d1" deletes, "m1 0" moves, "s0 a|b" sets the steps and
 * "n0 text" the name. */
static gboolean apply(TestFile *file, const char *edit, GError **error)
{
    guint index = edit[1] - '0';
    const char *text = edit[2] != '\0' ? edit + 3 : "";
    g_auto(GStrv) steps = g_strsplit(text, "|", -1);
    switch (*edit) {
    case 'r':
        return test_file_replace(file, index, text, error);
    case 'i':
        return test_file_insert(file, index, text, error);
    case 'd':
        return test_file_delete(file, index, error);
    case 'm':
        return test_file_move(file, index, *text - '0', error);
    case 's':
        return test_file_set_steps(file, (const char *const *)steps, error);
    default:
        return test_file_set(file, "name", text, error);
    }
}

static void test_edits(void)
{
    /* The last test of the file is edited. NULL is a refusal. */
    static const char *const cases[][3] = {
        {COMMENTED, "r0 Order #4: ok",
         "name: A # kept\nsteps:\n  # first\n  - 'Order #4: ok' # note\n\n  - step: \"Two\"\n"
         "    timeout: 5s\n  - 'Three'\n# the end\ntags: [a]\n"},
        {COMMENTED, "s0 One|Say \"2\"|Three",
         "name: A # kept\nsteps:\n  # first\n  - One # note\n\n  - step: \"Say \\\"2\\\"\"\n"
         "    timeout: 5s\n  - 'Three'\n# the end\ntags: [a]\n"},
        {COMMENTED, "d0",
         "name: A # kept\nsteps:\n  # first\n\n  - step: \"Two\"\n    timeout: 5s\n  - 'Three'\n"
         "# the end\ntags: [a]\n"},
        {COMMENTED, "m0 2",
         "name: A # kept\nsteps:\n  - step: \"Two\"\n    timeout: 5s\n\n  - 'Three'\n  # first\n"
         "  - One # note\n# the end\ntags: [a]\n"},
        {COMMENTED, "s0 Three|New|Two|Last",
         "name: A # kept\nsteps:\n  # first\n\n  - 'Three'\n  - New\n  - step: \"Two\"\n"
         "    timeout: 5s\n  - Last\n# the end\ntags: [a]\n"},
        {"\uFEFFsteps:\r\n- É\r\n- B", "i2 12", "\uFEFFsteps:\r\n- É\r\n- B\r\n- '12'\r\n"},
        {"steps: # none\nname: A\n", "i0 {{env:A}}", "steps: # none\n  - '{{env:A}}'\nname: A\n"},
        {"steps: []", "i0 A\nB", "steps:\n  - \"A\\nB\"\n"},
        {"steps:\n  - A\n", "d0", "steps:\n"},
        {"steps: [A, \"B\"]\n", "s0 B|A|c, d", "steps: [\"B\", A, 'c, d']\n"},
        {"{\"steps\": []}", "i0 A", "{\"steps\": ['A']}"},
        {"steps:\n  - |\n    A\n    # B\n  - C\n", "r0 D\nE",
         "steps:\n  - |\n    D\n    E\n  - C\n"},
        {"steps:\n  - A\n    and B\n  - C\n", "m1 0", "steps:\n  - C\n  - A\n    and B\n"},
        {"steps:\n  - A\n---\nsteps:\n  - A\n", "r0 B", "steps:\n  - A\n---\nsteps:\n  - B\n"},
        {"tests:\n  - test: a.yaml\n", "i1 b.yaml", "tests:\n  - test: a.yaml\n  - test: b.yaml\n"},
        {"# top\nsteps: [A]\n", "n0 true", "# top\nname: 'true'\nsteps: [A]\n"},
        {"name: \"A\" # c\nsteps: [A]\n", "n0 B", "name: \"B\" # c\nsteps: [A]\n"},
        {"name:\nsteps: [A]\n", "n0 B", "name: B\nsteps: [A]\n"},
        {"steps:\n  - &a A\n  - *a\n", "r1 B", "steps:\n  - &a A\n  - B\n"},
        {"steps:\n  - &a A\n  - *a\n", "r0 B", NULL},
        {"steps: &a [A]\n---\nsteps: *a\n", "r0 B", NULL},
        {"steps: [A, # why\n  B]\n", "d1", NULL},
        {"steps: [A]\n", "r1 B", NULL},
        {"steps: [A]\n", "r0  ", NULL},
        {"name: A\n", "i0 B", NULL},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_test_message("%s: %s", cases[i][1], cases[i][0]);
        g_autoptr(GError) error = NULL;
        g_autoptr(TestFile) file = test_file_new("a.yaml", cases[i][0], &error);
        g_assert_no_error(error);
        test_file_choose(file, test_file_test_at(file, 1000));
        gboolean done = apply(file, cases[i][1], &error);
        g_assert_cmpstr(test_file_text(file), ==, cases[i][cases[i][2] != NULL ? 2 : 0]);
        g_assert_cmpint(done, ==, cases[i][2] != NULL);
        g_assert_cmpint(done, ==, error == NULL);
    }
}

static void test_any_text_reads_back(void)
{
    static const char *const texts[] = {
        "- a",   "a: b",      "*a",           "&a b",  "!a", "'", "\"",
        "a\\b",  "a\tb",      "a\u2028b",     "a\x1b", "~",  "|", "? a",
        "[a] b", "a\n---\nb", "👩‍👧 ", "a:",    "#"};
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autoptr(TestFile) file = test_file_new("a.yaml", "steps:\n- |\n  A\n- \"B\"\n", NULL);
        g_assert_true(test_file_replace(file, 0, texts[i], NULL));
        g_assert_true(test_file_replace(file, 1, texts[i], NULL));
        g_assert_true(test_file_insert(file, 2, texts[i], NULL));
        g_auto(GStrv) steps = test_file_steps(file);
        g_autofree char *text = g_strstrip(g_strdup(texts[i]));
        g_assert_cmpstrv(steps, ((const char *[]){text, text, text, NULL}));
    }
}

static void test_saving(void)
{
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    g_autofree char *path = g_build_filename(folder, "tests", "a.yaml", NULL);
    g_autoptr(TestFile) made = test_file_new(path, "steps: [A]\n", NULL);
    g_autoptr(TestFile) twin = test_file_new(path, "steps: [B]\n", NULL);
    g_assert_true(test_file_save(made, NULL));
    g_assert_false(test_file_save(twin, NULL));

    g_autoptr(TestFile) other = test_file_read(path, NULL);
    g_assert_true(test_file_replace(made, 0, "C", NULL) && test_file_save(made, NULL));
    g_autoptr(GError) error = NULL;
    g_assert_false(test_file_save(other, &error));
    g_assert_true(error_is(error, QA_ERROR_PRECONDITION));
    g_autofree char *text = NULL;
    g_file_get_contents(path, &text, NULL, NULL);
    g_assert_cmpstr(text, ==, "steps: ['C']\n");
    remove_tree(folder);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/test-file/edits", test_edits);
    g_test_add_func("/test-file/any-text", test_any_text_reads_back);
    g_test_add_func("/test-file/saving", test_saving);
    return g_test_run();
}
