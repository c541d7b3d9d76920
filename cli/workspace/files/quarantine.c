#include "cli/workspace/files/quarantine.h"

#include "common/files.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

static char *date_in(int days)
{
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autoptr(GDateTime) then = g_date_time_add_days(now, days);
    return g_date_time_format(then, "%F");
}

static gboolean is_date(const char *text)
{
    g_autofree char *midnight = g_strconcat(text, "T00:00:00Z", NULL);
    g_autoptr(GDateTime) time = g_date_time_new_from_iso8601(midnight, NULL);
    return time != NULL && strlen(text) == strlen("2030-01-31");
}

gboolean quarantine_entry_has_lapsed(const json_t *entry)
{
    g_autofree char *today = date_in(0);
    return strcmp(json_text_at(entry, "until"), today) < 0;
}

static void read_line(json_t *entries, const char *line, Place place, Problems *problems)
{
    g_autoptr(json_t) entry = json_loads(line, 0, NULL);
    /* Such as the Node version's. It is kept, as an entry that has lapsed. */
    if (json_is_object(entry) && json_at(entry, "until") == NULL) {
        problems_notice(problems, place,
                        "this entry has no \"until\", so it has no effect. Write it anew with "
                        "`agent-qa quarantine add`");
        json_array_append(entries, entry);
        return;
    }
    if ((*json_text_at(entry, "testId") == '\0' && *json_text_at(entry, "file") == '\0') ||
        !is_date(json_text_at(entry, "until"))) {
        problems_add(problems, place,
                     "write each entry on one line, as {\"testId\": \"t_…\", \"until\": "
                     "\"2030-01-31\"}. `agent-qa quarantine add` does");
        return;
    }
    if (quarantine_entry_has_lapsed(entry))
        problems_notice(problems, place, "the quarantine of \"%s\" ended on %s. Remove or renew it",
                        json_text_at(entry, json_at(entry, "name") != NULL ? "name" : "testId"),
                        json_text_at(entry, "until"));
    json_array_append(entries, entry);
}

json_t *quarantine_read(const Workspace *workspace)
{
    json_t *entries = json_array();
    const char *file =
        g_intern_string(value_text_at(workspace->config, "workspace.quarantineFile", ""));
    g_autofree char *path = workspace_path(workspace, file);
    g_autoptr(GBytes) bytes =
        g_file_test(path, G_FILE_TEST_IS_REGULAR) ? workspace_read(workspace, file) : NULL;
    if (bytes == NULL || g_bytes_get_size(bytes) == 0)
        return entries;
    g_autofree char *text = g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    g_auto(GStrv) lines = g_strsplit_set(
        text + (g_str_has_prefix(text, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0), "\n", -1);
    for (guint i = 0; lines[i] != NULL; i++)
        if (*g_strstrip(lines[i]) != '\0')
            read_line(entries, lines[i], (Place){file, i + 1, 1}, workspace->problems);
    return entries;
}

gboolean quarantine_write(const Workspace *workspace, const json_t *entries, GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (gsize i = 0; i < json_array_size(entries); i++) {
        g_autofree char *line = json_dumps(json_array_get(entries, i), 0);
        g_string_append_printf(text, "%s\n", line);
    }
    g_autofree char *path = workspace_path_at(workspace, "workspace.quarantineFile");
    return rewrite_file(path, text->str, (gssize)text->len, error);
}

json_t *quarantine_entry_new(const PbTestInfo *info, const char *reason, int days)
{
    g_autofree char *until = date_in(days);
    g_autofree char *valid = g_utf8_make_valid(reason, -1);
    gboolean has_id = *info->id != '\0';
    return json_pack("{ss ss ss ss}", has_id ? "testId" : "file", has_id ? info->id : info->file,
                     "name", info->name, "reason", valid, "until", until);
}

gboolean quarantine_entry_names(const json_t *entry, const PbTestInfo *info)
{
    if (*json_text_at(entry, "testId") != '\0')
        return g_str_equal(json_text_at(entry, "testId"), info->id);
    /* A run on several browsers adds each one's name to the test's. */
    const char *name = json_text_at(entry, "name");
    return g_str_equal(json_text_at(entry, "file"), info->file) &&
           (*name == '\0' ||
            (g_str_has_prefix(name, info->name) &&
             g_regex_match_simple("^( \\[\\w+\\])?$", name + strlen(info->name), 0, 0)));
}

GHashTable *quarantine_index(const json_t *entries)
{
    GHashTable *index = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GRegex) engine = g_regex_new(" \\[\\w+\\]$", 0, 0, NULL);
    for (gsize i = 0; i < json_array_size(entries); i++) {
        const json_t *entry = json_array_get(entries, i);
        const char *file = json_text_at(entry, "file"), *name = json_text_at(entry, "name");
        if (quarantine_entry_has_lapsed(entry))
            continue;
        if (*json_text_at(entry, "testId") != '\0') {
            g_hash_table_add(index, g_strdup(json_text_at(entry, "testId")));
            continue;
        }
        g_autofree char *plain = g_regex_replace_literal(engine, name, -1, 0, "", 0, NULL);
        g_hash_table_add(index, g_strjoin("\n", file, name, NULL));
        if (*plain != '\0')
            g_hash_table_add(index, g_strjoin("\n", file, plain, NULL));
    }
    return index;
}

gboolean quarantine_holds_id(GHashTable *index, const char *id)
{
    return g_hash_table_contains(index, id);
}

gboolean quarantine_holds(GHashTable *index, const PbTestInfo *info)
{
    g_autofree char *named = g_strjoin("\n", info->file, info->name, NULL);
    g_autofree char *whole_file = g_strconcat(info->file, "\n", NULL);
    return quarantine_holds_id(index, info->id) || g_hash_table_contains(index, named) ||
           g_hash_table_contains(index, whole_file);
}
