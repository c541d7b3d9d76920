#include "cli/workspace/files/test_file.h"

#include <sys/stat.h>

#include "cli/workspace/workspace.h"
#include "cli/workspace/yaml/list_edit.h"
#include "cli/workspace/yaml/spelling.h"
#include "common/error.h"
#include "common/files.h"

struct TestFile {
    char *path;
    char *on_disk; /* NULL if there was no file. */
    Source *source;
    guint chosen;
    char *list_key; /* NULL for its steps, or a suite's tests. */
};

static WrittenList list_in(const Source *source, const TestFile *file)
{
    const Value *map = source->documents->pdata[file->chosen];
    if (file->list_key != NULL)
        return (WrittenList){source, map, file->list_key, "step"};
    g_autoptr(GPtrArray) keys = value_names(map, NULL);
    return g_ptr_array_find_with_equal_func(keys, "tests", g_str_equal, NULL)
               ? (WrittenList){source, map, "tests", "test", .adds_maps = TRUE}
               : (WrittenList){source, map, "steps", "step"};
}

static const Value *items_of(const TestFile *file)
{
    WrittenList list = list_in(file->source, file);
    const Value *items = value_member(list.map, list.key);
    return items != NULL && items->kind == VALUE_LIST ? items : NULL;
}

static Source *read_tests(const char *path, const char *text, gsize length, GError **error)
{
    if (length > MAX_FILE_SIZE) {
        fail(error, QA_ERROR_EXHAUSTED, "%s is larger than the limit of 8 MiB. Split it", path);
        return NULL;
    }
    g_autoptr(Source) source = source_read(path, text, length, error);
    if (source == NULL)
        return NULL;
    gboolean are_maps = source->documents->len > 0;
    for (guint i = 0; i < source->documents->len; i++)
        are_maps &= ((Value *)source->documents->pdata[i])->kind == VALUE_MAP;
    if (!are_maps)
        fail(error, QA_ERROR_INVALID, "%s holds no test. It needs at least a line \"steps:\"",
             path);
    return are_maps ? g_steal_pointer(&source) : NULL;
}

static TestFile *open_text(const char *path, const char *text, gsize length, GError **error)
{
    Source *source = read_tests(path, text, length, error);
    TestFile file = {source != NULL ? g_strdup(path) : NULL, .source = source};
    return source != NULL ? g_memdup2(&file, sizeof file) : NULL;
}

TestFile *test_file_new(const char *path, const char *text, GError **error)
{
    return open_text(path, text, strlen(text), error);
}

TestFile *test_file_read(const char *path, GError **error)
{
    struct stat status;
    if (stat(path, &status) == 0 && (!S_ISREG(status.st_mode) || status.st_size > MAX_FILE_SIZE)) {
        fail(error, QA_ERROR_INVALID, "%s is not a plain file of at most 8 MiB", path);
        return NULL;
    }
    g_autofree char *text = NULL;
    gsize length = 0;
    TestFile *file = g_file_get_contents(path, &text, &length, error)
                         ? open_text(path, text, length, error)
                         : NULL;
    if (file != NULL)
        file->on_disk = g_steal_pointer(&text);
    return file;
}

void test_file_free(TestFile *file)
{
    source_free(file->source);
    g_free(file->list_key);
    g_free(file->on_disk);
    g_free(file->path);
    g_free(file);
}

guint test_file_test_count(const TestFile *file)
{
    return file->source->documents->len;
}

void test_file_choose(TestFile *file, guint test)
{
    file->chosen = MIN(test, test_file_test_count(file) - 1);
    g_clear_pointer(&file->list_key, g_free);
}

guint test_file_test_at(const TestFile *file, guint line)
{
    guint test = test_file_test_count(file) - 1;
    while (test > 0 && ((Value *)file->source->documents->pdata[test])->place.line > line)
        test--;
    return test;
}

typedef struct {
    guint count, test, index;
    const char *key;
    gboolean is_at_line;
} Sighting;

static void look_in_list(const WrittenList *list, guint test, guint line, const char *text,
                         Sighting *seen)
{
    const Value *items = value_member(list->map, list->key);
    for (guint i = 0; i < value_count(items) && items->kind == VALUE_LIST && !seen->is_at_line;
         i++) {
        const Value *item = value_item(items, i), *sentence = list_item_sentence(list, item);
        g_autofree char *own = sentence != NULL ? g_strstrip(g_strdup(sentence->text)) : NULL;
        if (g_strcmp0(own, text) == 0)
            *seen = (Sighting){seen->count + 1, test, i, list->key, item->place.line == line};
    }
}

gboolean test_file_find(TestFile *file, guint line, const char *text, guint *index, GError **error)
{
    g_autofree char *wanted = g_strstrip(g_strdup(text));
    Sighting seen = {0};
    for (guint test = 0; test < test_file_test_count(file); test++) {
        const Value *map = file->source->documents->pdata[test];
        for (guint i = 0; i < value_count(map); i++)
            look_in_list(&(WrittenList){file->source, map, value_key(map, i), "step"}, test, line,
                         wanted, &seen);
    }
    if (!seen.is_at_line && seen.count != 1)
        return fail(error, QA_ERROR_NOT_FOUND, "%s has that step %s. Edit it by hand", file->path,
                    seen.count == 0 ? "no longer" : "in several places");
    test_file_choose(file, seen.test);
    file->list_key = g_strdup(seen.key);
    *index = seen.index;
    return TRUE;
}

guint test_file_step_count(const TestFile *file)
{
    return value_count(items_of(file));
}

GStrv test_file_steps(const TestFile *file)
{
    WrittenList list = list_in(file->source, file);
    const Value *items = items_of(file);
    GStrv steps = g_new0(char *, value_count(items) + 1);
    for (guint i = 0; i < value_count(items); i++) {
        const Value *sentence = list_item_sentence(&list, items->items->pdata[i]);
        steps[i] = g_strstrip(g_strdup(sentence != NULL ? sentence->text : ""));
    }
    return steps;
}

guint test_file_line_of(const TestFile *file, guint index)
{
    return index < test_file_step_count(file) ? value_item(items_of(file), index)->place.line : 0;
}

const char *test_file_get(const TestFile *file, const char *key)
{
    return value_text_at(file->source->documents->pdata[file->chosen], key, NULL);
}

const char *test_file_text(const TestFile *file)
{
    return file->source->text;
}

static void take_source(TestFile *file, Source *source)
{
    source_free(file->source);
    file->source = source;
    file->chosen = MIN(file->chosen, test_file_test_count(file) - 1);
}

gboolean test_file_set_text(TestFile *file, const char *text, GError **error)
{
    Source *source = read_tests(file->path, text, strlen(text), error);
    if (source != NULL)
        take_source(file, source);
    return source != NULL;
}

/* Returns: (transfer full): @item, which may be NULL, with that sentence. */
static json_t *with_sentence(const WrittenList *list, const json_t *item, const char *text)
{
    g_autofree char *stripped = g_strstrip(g_strdup(text));
    if (item != NULL ? !json_is_object(item) : !list->adds_maps)
        return json_string(stripped);
    json_t *map = item != NULL ? json_deep_copy(item) : json_object();
    json_object_set_new(map, list->item_key, json_string(stripped));
    return map;
}

/* Returns: (transfer full): the documents, however each sentence of the chosen list is written. */
static json_t *meaning_of(const Source *source, const TestFile *file)
{
    json_t *documents = json_array();
    for (guint i = 0; i < source->documents->len; i++)
        json_array_append_new(documents, value_to_json(source->documents->pdata[i]));
    if (file->chosen >= source->documents->len)
        return documents;
    WrittenList list = list_in(source, file);
    const Value *items = value_member(list.map, list.key);
    json_t *plain = json_array();
    for (guint i = 0; i < value_count(items); i++) {
        const Value *sentence = list_item_sentence(&list, items->items->pdata[i]);
        g_autoptr(json_t) item = value_to_json(items->items->pdata[i]);
        json_array_append_new(plain, sentence != NULL ? with_sentence(&list, item, sentence->text)
                                                      : json_incref(item));
    }
    json_object_set_new(json_array_get(documents, file->chosen), list.key, plain);
    return documents;
}

/* @text may be NULL. */
static gboolean adopt(TestFile *file, const char *text, const json_t *meant, GError **error)
{
    g_autoptr(Source) source =
        text != NULL ? read_tests(file->path, text, strlen(text), NULL) : NULL;
    g_autoptr(json_t) meaning = source != NULL ? meaning_of(source, file) : NULL;
    if (!json_equal(meaning, meant))
        return fail(error, QA_ERROR_UNSUPPORTED,
                    "this change could alter more of %s, as an anchor or a comment in brackets "
                    "can make it. Edit the file by hand",
                    file->path);
    take_source(file, g_steal_pointer(&source));
    return TRUE;
}

static gboolean arrange(TestFile *file, const GArray *wanted, GError **error)
{
    WrittenList list = list_in(file->source, file);
    g_autoptr(json_t) meant = meaning_of(file->source, file);
    json_t *document = json_array_get(meant, file->chosen);
    g_autoptr(json_t) items = json_array();
    for (guint i = 0; i < wanted->len; i++) {
        WantedItem item = g_array_index(wanted, WantedItem, i);
        json_t *old = item.from != NEW_ITEM
                          ? json_array_get(json_object_get(document, list.key), item.from)
                          : NULL;
        if (item.text != NULL && (!g_utf8_validate(item.text, -1, NULL) ||
                                  item.text[strspn(item.text, " \t\r\n")] == '\0'))
            return fail(error, QA_ERROR_INVALID, "a step needs some words, in UTF-8");
        json_array_append_new(items, item.text != NULL ? with_sentence(&list, old, item.text)
                                                       : json_incref(old));
    }
    json_object_set(document, list.key, items);
    g_autofree char *text = list_rewrite(&list, (WantedItem *)wanted->data, wanted->len);
    return adopt(file, text, meant, error);
}

/* Returns: (transfer full): every step as it is, or NULL unless @index is below count + @spare. */
static GArray *as_they_are(const TestFile *file, guint index, guint spare, GError **error)
{
    guint count = test_file_step_count(file);
    if (index >= count + spare) {
        fail(error, QA_ERROR_INVALID, "%s has %u steps, so there is no step %u", file->path, count,
             index + 1);
        return NULL;
    }
    GArray *wanted = g_array_new(FALSE, FALSE, sizeof(WantedItem));
    for (guint i = 0; i < count; i++)
        g_array_append_vals(wanted, &(WantedItem){(int)i}, 1);
    return wanted;
}

gboolean test_file_replace(TestFile *file, guint index, const char *text, GError **error)
{
    g_autoptr(GArray) wanted = as_they_are(file, index, 0, error);
    if (wanted != NULL)
        g_array_index(wanted, WantedItem, index).text = text;
    return wanted != NULL && arrange(file, wanted, error);
}

gboolean test_file_insert(TestFile *file, guint index, const char *text, GError **error)
{
    g_autoptr(GArray) wanted = as_they_are(file, index, 1, error);
    return wanted != NULL &&
           arrange(file, g_array_insert_vals(wanted, index, &(WantedItem){NEW_ITEM, text}, 1),
                   error);
}

gboolean test_file_delete(TestFile *file, guint index, GError **error)
{
    g_autoptr(GArray) wanted = as_they_are(file, index, 0, error);
    return wanted != NULL && arrange(file, g_array_remove_index(wanted, index), error);
}

gboolean test_file_move(TestFile *file, guint from, guint to, GError **error)
{
    g_autoptr(GArray) wanted = as_they_are(file, MAX(from, to), 0, error);
    return wanted != NULL && arrange(file,
                                     g_array_insert_vals(g_array_remove_index(wanted, from), to,
                                                         &(WantedItem){(int)from}, 1),
                                     error);
}

static void claim(GArray *wanted, gboolean *taken, guint index, guint from, const char *text)
{
    g_array_index(wanted, WantedItem, index) = (WantedItem){(int)from, text};
    taken[from] = TRUE;
}

gboolean test_file_set_steps(TestFile *file, const char *const *steps, GError **error)
{
    g_auto(GStrv) old = test_file_steps(file);
    guint had = g_strv_length(old), count = g_strv_length((char **)steps), head = 0, tail = 0;
    g_autofree gboolean *taken = g_new0(gboolean, had + 1);
    g_autoptr(GArray) wanted = g_array_new(FALSE, FALSE, sizeof(WantedItem));
    for (guint i = 0; i < count; i++)
        g_array_append_vals(wanted, &(WantedItem){NEW_ITEM, steps[i]}, 1);

    /* The ends come first, so that of two steps with the same words the right one is kept. */
    for (; head < MIN(had, count) && g_str_equal(old[head], steps[head]); head++)
        claim(wanted, taken, head, head, NULL);
    for (;
         head + tail < MIN(had, count) && g_str_equal(old[had - tail - 1], steps[count - tail - 1]);
         tail++)
        claim(wanted, taken, count - tail - 1, had - tail - 1, NULL);
    for (guint i = head; i < count - tail; i++) {
        guint from = head;
        while (from < had && (taken[from] || !g_str_equal(old[from], steps[i])))
            from++;
        if (from < had)
            claim(wanted, taken, i, from, NULL);
    }
    for (guint i = head; had == count && i < count; i++)
        if (g_array_index(wanted, WantedItem, i).from == NEW_ITEM && !taken[i])
            claim(wanted, taken, i, i, steps[i]);
    return arrange(file, wanted, error);
}

gboolean test_file_set(TestFile *file, const char *key, const char *text, GError **error)
{
    const Source *source = file->source;
    const Value *map = source->documents->pdata[file->chosen];
    g_autoptr(json_t) meant = meaning_of(source, file);
    if (json_object_set_new(json_array_get(meant, file->chosen), key, json_string(text)) != 0 ||
        value_count(map) == 0)
        return fail(error, QA_ERROR_INVALID, "%s needs text in UTF-8, and a test to be in", key);

    guint at = 0;
    while (at < value_count(map) && !g_str_equal(value_key(map, at), key))
        at++;
    g_autoptr(GString) after = g_string_new(source->text);
    if (at < value_count(map)) {
        Span span = source_span(source, map->items->pdata[at]);
        g_autofree char *spelling =
            source_respell(source, map->items->pdata[at], text, map->in_braces);
        g_string_erase(after, (gssize)span.start, (gssize)(span.end - span.start));
        g_string_insert(after, (gssize)span.start, spelling);
    } else {
        const Value *first = map->keys->pdata[0];
        g_autofree char *spelling = yaml_spell(text, map->in_braces ? QUOTES_SINGLE : QUOTES_NONE);
        g_autofree char *line = map->in_braces
                                    ? g_strdup_printf("%s: %s, ", key, spelling)
                                    : g_strdup_printf("%s: %s%s%*s", key, spelling, source->newline,
                                                      (int)first->place.column - 1, "");
        g_string_insert(after, (gssize)source_span(source, first).start, line);
    }
    return adopt(file, after->str, meant, error);
}

gboolean test_file_is_stale(const TestFile *file)
{
    struct stat status;
    if (file->on_disk == NULL)
        return lstat(file->path, &status) == 0;
    g_autofree char *now = NULL;
    return stat(file->path, &status) != 0 || (gsize)status.st_size != strlen(file->on_disk) ||
           !g_file_get_contents(file->path, &now, NULL, NULL) || !g_str_equal(now, file->on_disk);
}

gboolean test_file_save(TestFile *file, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(file->path);
    g_auto(FolderLock) lock = make_folder(folder, 0777, error) ? lock_folder(folder, error) : -1;
    if (lock < 0)
        return FALSE;
    if (test_file_is_stale(file))
        return fail(error, QA_ERROR_PRECONDITION,
                    "%s has changed on disk since it was read, so it is left alone. Open it again",
                    file->path);
    if (!rewrite_file(file->path, file->source->text, -1, error))
        return FALSE;
    g_free(file->on_disk);
    file->on_disk = g_strdup(file->source->text);
    return TRUE;
}
