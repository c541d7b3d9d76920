#include "agent/runner/template.h"

/* Returns: the start of the next template, or NULL. Sets @end to just past it. */
static const char *find_template(const char *text, const char **end)
{
    const char *start = strstr(text, "{{");
    *end = start != NULL ? strstr(start, "}}") : NULL;
    if (*end == NULL)
        return NULL;
    *end += 2;
    return start;
}

static const char *value_of(const Session *session, const char *template, GError **error)
{
    if (!g_str_has_prefix(template, "{{env:")) {
        fail(error, QA_ERROR_NOT_FOUND, "%s is not a template. A variable is {{env:NAME}}",
             template);
        return NULL;
    }
    g_autofree char *name = g_strndup(template + strlen("{{env:"), strlen(template) - 8);
    const char *value = g_hash_table_lookup(session->variables, name);
    if (value == NULL)
        fail(error, QA_ERROR_NOT_FOUND,
             "the variable %s is not set. Add it to the env file, or pass --var %s=VALUE", name,
             name);
    return value;
}

/* With no @session, each template is its own value. */
static char *expand(const Session *session, const char *text, gboolean marked, GError **error)
{
    g_autoptr(GString) result = g_string_new(NULL);
    for (const char *start, *end; (start = find_template(text, &end)) != NULL; text = end) {
        g_autofree char *template = g_strndup(start, end - start);
        const char *value = session != NULL ? value_of(session, template, error) : template;
        if (value == NULL)
            return NULL;
        g_string_append_len(result, text, start - text);
        if (marked)
            sentence_append_value(result, value);
        else
            g_string_append(result, value);
    }
    g_string_append(result, text);
    return g_string_free(g_steal_pointer(&result), FALSE);
}

char *template_expand_step(Session *session, const char *text, GError **error)
{
    gboolean whole_step = g_regex_match_simple("^\\s*{{env:\\w+}}\\s*$", text, 0, 0);
    return expand(session, text, !whole_step, error);
}

char *template_expand_plain(Session *session, const char *text, GError **error)
{
    return expand(session, text, FALSE, error);
}

char *template_mark_placeholders(const char *text)
{
    return expand(NULL, text, TRUE, NULL);
}
