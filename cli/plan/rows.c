/* A test with `data` as a test for each row, and a test's own variables. */
#include "cli/plan/planner.h"
#include "cli/workspace/files/data_file.h"
#include "common/template.h"

static gboolean is_scalar(const Value *value)
{
    return value->kind != VALUE_MAP && value->kind != VALUE_LIST;
}

static const char *text_of(const Value *map, guint index)
{
    const Value *value = map->items->pdata[index];
    return is_scalar(value) && value->kind != VALUE_NULL ? value->text : "";
}

static const char *find_cell(const Value *map, const char *name)
{
    for (guint i = 0; i < value_count(map); i++)
        if (g_str_equal(value_key(map, i), name))
            return text_of(map, i);
    return NULL;
}

static gboolean check_row(Planner *planner, const Value *row, const Value *first)
{
    guint before = planner->problems->errors->len;
    if (row->kind != VALUE_MAP || value_count(row) == 0) {
        problems_add(planner->problems, row->place, "a row of data is a map, such as {van: Oak}");
        return FALSE;
    }
    for (guint i = 0; i < value_count(row); i++) {
        const char *name = value_key(row, i);
        if (!keys_format_allows(&variable_format, name))
            problems_add(planner->problems, row->place, "the name \"%s\" must be %s", name,
                         variable_format.words);
        else if (find_cell(first, name) == NULL)
            problems_add(planner->problems, row->place,
                         "the first row has no \"%s\". Give every row the same columns", name);
    }
    for (guint i = 0; i < value_count(first); i++)
        if (find_cell(row, value_key(first, i)) == NULL)
            problems_add(planner->problems, row->place,
                         "this row has no \"%s\". Give every row the same columns",
                         value_key(first, i));
    return planner->problems->errors->len == before;
}

/* Returns: (transfer full) (nullable): a list of maps, all with the same keys. */
static Value *read_data(Planner *planner, const Value *data)
{
    if (data->kind == VALUE_TEXT) {
        g_autofree char *name = definitions_fill_variables(planner->definitions, data->text);
        g_autofree char *path = plan_find_file(planner, name, data->place);
        g_autoptr(GError) error = NULL;
        Value *rows = path != NULL ? data_file_read(path, data->place, &error) : NULL;
        if (rows == NULL)
            problems_add(
                planner->problems, data->place, "%s: %s", name,
                error != NULL
                    ? error->message
                    : "there is no such file beside the test, or from the project's folder");
        return rows;
    }
    if (data->kind != VALUE_LIST || value_count(data) == 0) {
        problems_add(planner->problems, data->place,
                     "data is a CSV or XLSX file, or a list of at least one row");
        return NULL;
    }
    for (guint i = 0; i < value_count(data); i++)
        if (!check_row(planner, data->items->pdata[i], data->items->pdata[0]))
            return NULL;
    return value_ref(data);
}

static char *fill_name(Planner *planner, const Value *test, const Value *row)
{
    const char *name = value_text_at(test, "name", test->place.file), *rest = name;
    GString *filled = g_string_new(NULL);
    for (g_auto(Template) template = {0}; template_next(&template, name);) {
        if (template.kind != TEMPLATE_ENV)
            continue;
        g_autofree char *written = g_strndup(template.start, template.end - template.start);
        g_autofree char *shared = definitions_fill_variables(planner->definitions, written);
        const char *own = find_cell(row, template.argument);
        own = own != NULL ? own : find_cell(value_at(test, "env"), template.argument);
        if (own == NULL && g_str_equal(shared, written))
            problems_add(planner->problems, value_at(test, "name")->place,
                         "the name uses %s, which is no column of the data and no variable",
                         written);
        g_string_append(g_string_append_len(filled, rest, template.start - rest),
                        own != NULL ? own : shared);
        rest = template.end;
    }
    return g_string_free(g_string_append(filled, rest), FALSE);
}

static gboolean are_distinct(const GPtrArray *texts)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < texts->len; i++)
        if (*(char *)texts->pdata[i] == '\0' || !g_hash_table_add(seen, texts->pdata[i]))
            return FALSE;
    return TRUE;
}

static Value *make_test(const Value *test, const char *name, const Value *row, const char *key)
{
    g_autoptr(Value) own = value_new(VALUE_MAP, test->place);
    value_put(own, "name", value_new_scalar(VALUE_TEXT, name, test->place));
    if (row != NULL) {
        value_put(own, "row.cells", value_ref(row));
        value_put(own, "row.key", value_new_scalar(VALUE_TEXT, key, test->place));
    }
    Value *merged = value_merge(test, own);
    merged->place = test->place;
    merged->flawed = test->flawed;
    return merged;
}

/* A row keeps its history when others are added, if its name or its first cell is its own. */
static void add_rows(Planner *planner, const Value *test, const Value *rows, GPtrArray *tests)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free), firsts = g_ptr_array_new();
    for (guint i = 0; i < value_count(rows); i++) {
        g_ptr_array_add(names, fill_name(planner, test, value_item(rows, i)));
        g_ptr_array_add(firsts, (char *)text_of(value_item(rows, i), 0));
    }
    gboolean by_name =
        strstr(value_text_at(test, "name", ""), "{{env:") != NULL && are_distinct(names);
    gboolean by_cell = are_distinct(firsts);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *key = by_cell   ? g_strdup(firsts->pdata[i])
                               : by_name ? g_strdup(names->pdata[i])
                                         : g_strdup_printf("row %u", i + 1);
        g_autofree char *name = by_name ? g_strdup(names->pdata[i])
                                        : g_strdup_printf("%s [%s]", (char *)names->pdata[i], key);
        g_ptr_array_add(tests, make_test(test, name, value_item(rows, i), key));
    }
}

GPtrArray *plan_rows(Planner *planner, const Value *test)
{
    GPtrArray *tests = g_ptr_array_new_with_free_func(value_unref);
    const Value *data = value_at(test, "data");
    for (guint i = 0; data == NULL && i < value_count(test); i++)
        if (g_str_equal(value_key(test, i), "data"))
            data = test->items->pdata[i];
    g_autoptr(Value) rows = data != NULL ? read_data(planner, data) : NULL;
    g_autofree char *name =
        data == NULL && value_at(test, "env") != NULL ? fill_name(planner, test, NULL) : NULL;
    if (rows != NULL)
        add_rows(planner, test, rows, tests);
    else
        g_ptr_array_add(tests, name != NULL ? make_test(test, name, NULL, NULL) : value_ref(test));
    return tests;
}

const char *plan_need_for_scalar(Planner *planner, PlannedJob *planned, const Value *map,
                                 guint index)
{
    const Value *value = map->items->pdata[index];
    if (!is_scalar(value))
        problems_add(planner->problems, value->place, "\"%s\" must be one value. Put it in quotes",
                     value_key(map, index));
    plan_need_secrets_of(planner, planned, text_of(map, index));
    return text_of(map, index);
}

void plan_variables(Planner *planner, PlannedJob *planned, const Value *document, PbTest *test)
{
    const Value *row = value_at(document, "row.cells"), *env = value_at(document, "env");
    /* The row's come first, since the test's own may be made of them. */
    for (guint i = 0; i < value_count(row); i++)
        APPEND(
            test, variables,
            variable_new(value_key(row, i), plan_need_for_scalar(planner, planned, row, i), "row"));
    for (guint i = 0; i < value_count(env); i++) {
        const char *text = plan_need_for_scalar(planner, planned, env, i);
        definitions_check_templates(planner->definitions, text, env->place, FALSE,
                                    planner->problems);
        if (find_cell(row, value_key(env, i)) == NULL)
            APPEND(test, variables, variable_new(value_key(env, i), text, "test"));
    }
}
