#include "cli/plan/survey.h"

#include <stdlib.h>

#include "cli/workspace/files/selection.h"
#include "cli/workspace/yaml/reader.h"

static void add_document(Survey *survey, const Value *document)
{
    const Value *id = value_at(document, "test-id"), *tags = value_at(document, "tags");
    for (guint i = 0; i < value_count(tags); i++)
        if (value_item(tags, i)->text != NULL)
            g_hash_table_add(survey->tags, g_strdup(value_item(tags, i)->text));
    if (id == NULL || id->text == NULL)
        return;
    GPtrArray *uses = g_hash_table_lookup(survey->ids, id->text);
    if (uses == NULL)
        g_hash_table_insert(survey->ids, id->text,
                            uses = g_ptr_array_new_with_free_func(value_unref));
    g_ptr_array_add(uses, value_ref(id));
}

/* Adds a suite's members to @files, since no pattern need cover them. */
static void add_file(Survey *survey, const Workspace *workspace, const char *file, GPtrArray *files)
{
    g_autoptr(GBytes) text = workspace_read(workspace, file);
    g_autoptr(GPtrArray) documents =
        text != NULL ? yaml_read(file, text, workspace->problems) : NULL;
    for (guint i = 0; documents != NULL && i < documents->len; i++) {
        add_document(survey, documents->pdata[i]);
        const Value *members = value_at(documents->pdata[i], "tests");
        for (guint j = 0; j < value_count(members); j++)
            g_ptr_array_add(files, g_strdup(value_text_at(value_item(members, j), "test", "")));
    }
}

Survey *survey_make(const Workspace *workspace)
{
    Survey *survey = g_new(Survey, 1);
    survey->ids =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref);
    survey->tags = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(Problems) ignored = problems_new();
    Workspace quiet = *workspace;
    quiet.problems = ignored;
    g_auto(Selection) all = {0};
    selection_make(&all, &quiet, NULL, SELECT_ALL, NULL);
    GPtrArray *files = all.tests;
    g_ptr_array_extend_and_steal(files, g_steal_pointer(&all.suites));
    g_autoptr(GHashTable) read = g_hash_table_new_full(g_str_hash, g_str_equal, free, NULL);
    for (guint i = 0; i < files->len; i++) {
        g_autofree char *path = workspace_path(workspace, files->pdata[i]);
        char *real = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? realpath(path, NULL) : NULL;
        if (real != NULL && g_hash_table_add(read, real))
            add_file(survey, &quiet, files->pdata[i], files);
    }
    return survey;
}

void survey_free(Survey *survey)
{
    g_hash_table_unref(survey->ids);
    g_hash_table_unref(survey->tags);
    g_free(survey);
}
