#include "agent/runner/job/device.h"

#include "agent/runner/step/template.h"
#include "common/files.h"
#include "common/template.h"

/* Unlike a step, these may use the secrets that are only for connecting. */
static char *expand(Session *session, const char *text, GError **error)
{
    const PbJob *job = session->job;
    g_autoptr(GString) result = g_string_new(NULL);
    const char *rest = text;
    for (g_auto(Template) template = {0}; template_next(&template, text); rest = template.end) {
        g_autofree char *value = NULL,
                        *whole = g_strndup(template.start, template.end - template.start);
        for (gsize i = 0; template.kind == TEMPLATE_SECRET && !value && i < job->n_secrets; i++)
            if (g_str_equal(job->secrets[i]->name, template.argument))
                value = g_strdup(job->secrets[i]->value);
        if (value == NULL && (value = template_expand_plain(session, whole, error)) == NULL)
            return NULL;
        g_string_append_len(result, rest, template.start - rest);
        g_string_append(result, value);
    }
    return g_strconcat(result->str, rest, NULL);
}

static gboolean expand_json(Session *session, json_t *value, GError **error)
{
    if (json_is_string(value)) {
        g_autofree char *text = expand(session, json_string_value(value), error);
        return text != NULL && (json_string_set(value, text), TRUE);
    }
    for (gsize i = 0; i < json_array_size(value); i++)
        if (!expand_json(session, json_array_get(value, i), error))
            return FALSE;
    const char *name = NULL;
    json_t *member = NULL;
    json_object_foreach (value, name, member)
        if (!expand_json(session, member, error))
            return FALSE;
    return TRUE;
}

/* Only what was submitted with the job can be installed, never a file of the node. */
static gboolean fetch_app(Session *session, PbApp *app, GError **error)
{
    const PbJob *job = session->job;
    gsize index = 0;
    while (index < job->n_files && !g_str_equal(job->files[index]->path, app->file))
        index++;
    if (index == job->n_files)
        return fail(error, QA_ERROR_NOT_FOUND, "the app %s did not come with the job", app->file);
    if (session->folder == NULL &&
        (session->folder = g_dir_make_tmp("agent-qa-app-XXXXXX", error)) == NULL)
        return FALSE;
    /* Appium tells a build's kind by its name. */
    g_autofree char *base = g_path_get_basename(app->file);
    set_textf(&app->file, "%s/app-%s", session->folder, base);
    return g_file_test(app->file, G_FILE_TEST_EXISTS) ||
           session->port->get_file(session->port->data, job->files[index]->digest, app->file,
                                   error);
}

gboolean device_prepare(Session *session, GError **error)
{
    PbJob *job = session->driver_job;
    PbApp *app = job->target->app;
    if (job->device == NULL || app == NULL)
        return TRUE;
    g_autoptr(json_t) capabilities = json_loads(job->device->capabilities, 0, NULL);
    g_autofree char *ref = expand(session, app->ref, error);
    if (ref == NULL || !expand_json(session, capabilities, error))
        return FALSE;
    g_autofree char *written = capabilities != NULL ? json_write(capabilities) : NULL;
    set_text(&job->device->capabilities, written);
    set_text(&app->ref, ref);
    return *app->file == '\0' || job->remote != NULL || fetch_app(session, app, error);
}
