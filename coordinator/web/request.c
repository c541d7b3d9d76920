/* Reads what a request asks for. */
#include "coordinator/store/queries.h"
#include "coordinator/web/pages.h"

char *request_text(const PageRequest *request, const char *name)
{
    char *text = g_hash_table_lookup(request->parameters, name);
    return text != NULL ? text : "";
}

gboolean request_number(const PageRequest *request, const char *name, gint64 least, gint64 most,
                        gint64 *number, GError **error)
{
    const char *text = request_text(request, name);
    return *text == '\0' || g_ascii_string_to_signed(text, 10, least, most, number, NULL) ||
           fail(error, QA_ERROR_INVALID,
                "%s must be a whole number from %" G_GINT64_FORMAT " to %" G_GINT64_FORMAT, name,
                least, most);
}

const char *request_project(const PageRequest *request, GError **error)
{
    const char *named = request_text(request, "project");
    const Grant *grant = &request->visit.grant;
    return *named != '\0' ? grant_project(grant, named, error) : grant->project;
}

PbRun *request_run(PageRequest *request, gint64 *key, GError **error)
{
    return query_run(request->visit.database, request->visit.grant.project, request->names[0], key,
                     error);
}

gboolean request_answer(PageRequest *request, json_t *json)
{
    request->visit.answer = json;
    return TRUE;
}

json_t *column_to_json(Rows *rows, int column)
{
    g_autofree char *text = g_utf8_make_valid(database_column_text(rows, column), -1);
    return json_string(text);
}
