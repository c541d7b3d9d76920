#include "agent/runner/state/template.h"

#include "agent/resolve/text/relative_dates.h"
#include "agent/runner/secrets/totp.h"
#include "common/clock.h"

char *template_expand(const char *text, TemplateFiller *fill, gpointer data, GError **error)
{
    g_autoptr(GString) result = g_string_new(NULL);
    const char *rest = text;
    for (g_auto(Template) template = {0}; template_next(&template, text); rest = template.end) {
        g_string_append_len(result, rest, template.start - rest);
        if (!fill(data, &template, result, error))
            return NULL;
    }
    g_string_append(result, rest);
    return g_string_free(g_steal_pointer(&result), FALSE);
}

static const char *make_value(RunningJob *job, const Template *template, GError **error)
{
    const char *name = template->argument;
    g_autofree char *today = page_clock_today(&job->clock), *value = NULL;
    const char *secret =
        template->kind == TEMPLATE_TOTP ? secrets_find(job->spec, name, error) : NULL;
    if (secret != NULL && (value = totp_make(secret, wall_clock_ms() / 1000)) == NULL)
        fail(error, QA_ERROR_NOT_FOUND,
             "the secret %s is not a key in base32, nor an otpauth://totp address", name);
    if (template->kind == TEMPLATE_DATE && (value = date_from_relative(name, today)) == NULL)
        fail(error, QA_ERROR_NOT_FOUND,
             "\"%s\" is not a day such as today, tomorrow, in 3 days or 2 weeks ago", name);
    return value != NULL ? g_string_chunk_insert_const(job->made, value) : NULL;
}

static void refuse_variable(const RunningJob *job, const char *name, GError **error)
{
    const PbTest *test =
        job->test_index < job->spec->n_tests ? job->spec->tests[job->test_index] : NULL;
    g_autoptr(GString) columns = g_string_new(NULL);
    for (gsize i = 0; test != NULL && i < test->n_variables; i++)
        if (g_str_equal(test->variables[i]->source, "row"))
            g_string_append_printf(columns, "%s%s", columns->len > 0 ? ", " : "",
                                   test->variables[i]->name);
    if (test != NULL && columns->len > 0)
        fail(error, QA_ERROR_NOT_FOUND,
             "the data row \"%s\" has no column %s, and no variable has that name. Its columns "
             "are %s",
             test->info->row, name, columns->str);
    else
        fail(error, QA_ERROR_NOT_FOUND,
             "the variable %s is not set. Add it to the env file, or pass --var %s=VALUE", name,
             name);
}

const char *template_look_up(RunningJob *job, const Template *template, GError **error)
{
    const char *name = template->argument;
    if (template->kind == TEMPLATE_SECRET)
        return secrets_find(job->spec, name, error);
    if (template->kind == TEMPLATE_UNIQUE)
        return job->unique;
    if (template->kind == TEMPLATE_TOTP || template->kind == TEMPLATE_DATE)
        return make_value(job, template, error);
    const char *value = template->kind == TEMPLATE_ENV
                            ? g_hash_table_lookup(variables_values(job->variables), name)
                            : NULL;
    if (template->kind == TEMPLATE_UNKNOWN)
        template_refuse(template, error);
    else if (template->kind != TEMPLATE_ENV)
        fail(error, QA_ERROR_NOT_FOUND, "only {{env:NAME}} and {{secret:NAME}} work here");
    else if (value == NULL)
        refuse_variable(job, name, error);
    return value;
}

static gboolean fill_plain(gpointer job, const Template *template, GString *result, GError **error)
{
    const char *value = template_look_up(job, template, error);
    g_string_append(result, value != NULL ? value : "");
    return value != NULL;
}

char *template_expand_plain(RunningJob *job, const char *text, GError **error)
{
    return template_expand(text, fill_plain, job, error);
}

static gboolean fill_value(gpointer job, const Template *template, GString *result, GError **error)
{
    if (template_is_value(template))
        return fill_plain(job, template, result, error);
    g_string_append_len(result, template->start, template->end - template->start);
    return TRUE;
}

char *template_expand_values(RunningJob *job, const char *text, GError **error)
{
    return template_expand(text, fill_value, job, error);
}

gboolean template_expand_field(RunningJob *job, char **field, GError **error)
{
    g_autofree char *text = template_expand_plain(job, *field, error);
    set_text(field, text);
    return text != NULL;
}

static gboolean fill_preview(gpointer job, const Template *template, GString *result,
                             G_GNUC_UNUSED GError **error)
{
    if ((template->kind != TEMPLATE_ENV && template->kind != TEMPLATE_UNIQUE) ||
        !fill_plain(job, template, result, NULL))
        g_string_append_len(result, template->start, template->end - template->start);
    return TRUE;
}

char *template_preview(RunningJob *job, const char *text)
{
    return template_expand(text, fill_preview, job, NULL);
}
