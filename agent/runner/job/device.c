#include "agent/runner/job/device.h"

#include "agent/runner/state/template.h"
#include "common/json.h"

/* Unlike a step, these may use the secrets that are only for connecting. */
static char *expand(RunningJob *job, const char *text, GError **error)
{
    const PbJob *spec = job->spec;
    g_autoptr(GString) result = g_string_new(NULL);
    const char *rest = text;
    for (g_auto(Template) template = {0}; template_next(&template, text); rest = template.end) {
        g_autofree char *value = NULL,
                        *whole = g_strndup(template.start, template.end - template.start);
        for (gsize i = 0; template.kind == TEMPLATE_SECRET && !value && i < spec->n_secrets; i++)
            if (g_str_equal(spec->secrets[i]->name, template.argument))
                value = g_strdup(spec->secrets[i]->value);
        if (value == NULL && (value = template_expand_plain(job, whole, error)) == NULL)
            return NULL;
        g_string_append_len(result, rest, template.start - rest);
        g_string_append(result, value);
    }
    return g_strconcat(result->str, rest, NULL);
}

static gboolean expand_json(RunningJob *job, json_t *value, GError **error)
{
    if (json_is_string(value)) {
        g_autofree char *text = expand(job, json_string_value(value), error);
        return text != NULL && (json_string_set(value, text), TRUE);
    }
    for (gsize i = 0; i < json_array_size(value); i++)
        if (!expand_json(job, json_array_get(value, i), error))
            return FALSE;
    const char *name = NULL;
    json_t *member = NULL;
    json_object_foreach (value, name, member)
        if (!expand_json(job, member, error))
            return FALSE;
    return TRUE;
}

/* Only what was submitted with the job can be installed, never a file of the node. */
static gboolean fetch_app(RunningJob *job, PbApp *app, GError **error)
{
    const PbJob *spec = job->spec;
    gsize index = 0;
    while (index < spec->n_files && !g_str_equal(spec->files[index]->path, app->file))
        index++;
    if (index == spec->n_files)
        return fail(error, QA_ERROR_NOT_FOUND, "the app %s did not come with the job", app->file);
    if (job->scratch == NULL && (job->scratch = scratch_new_for_job(error)) == NULL)
        return FALSE;
    /* Appium tells a build's kind by its name. */
    g_autofree char *base = g_path_get_basename(app->file);
    set_textf(&app->file, "%s/app-%s", job->scratch->path, base);
    return g_file_test(app->file, G_FILE_TEST_EXISTS) ||
           job->port->get_file(job->port->data, spec->files[index]->digest, app->file, error);
}

gboolean device_prepare(RunningJob *job, PbJob *driver_job, GError **error)
{
    PbApp *app = driver_job->target->app;
    if (driver_job->device == NULL || app == NULL)
        return TRUE;
    g_autoptr(json_t) capabilities = json_loads(driver_job->device->capabilities, 0, NULL);
    g_autofree char *ref = expand(job, app->ref, error);
    if (ref == NULL || !expand_json(job, capabilities, error))
        return FALSE;
    g_autofree char *written = capabilities != NULL ? json_write(capabilities) : NULL;
    set_text(&driver_job->device->capabilities, written);
    set_text(&app->ref, ref);
    return *app->file == '\0' || driver_job->remote != NULL || fetch_app(job, app, error);
}
