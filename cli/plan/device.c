/* The device and the app of a job on Android or iOS. */
#include "agent/device_names.h"
#include "cli/plan/planner.h"
#include "cli/workspace/keys/registry.h"
#include "common/template.h"

static const Value *remote_of(const Value *config, const Value *profile)
{
    return value_find(value_at(config, "registry.remotes"), "name",
                      value_text_at(profile, "remote", "local"));
}

PbDevice *plan_read_device(const Value *config, const char *name)
{
    const Value *profile = value_member(value_at(config, "registry.devices"), name);
    const Value *remote = remote_of(config, profile);
    PbDevice *device = pb_device_new();
    set_text(&device->name, name);
    set_text(&device->model, value_text_at(profile, "model", ""));
    set_text(&device->os, value_text_at(profile, "os", ""));
    set_text(&device->id, value_text_at(profile, "id", ""));
    set_text(&device->remote, value_text_at(remote, "name", ""));
    g_autoptr(json_t) capabilities = json_object();
    const Value *const layers[] = {value_at(remote, "capabilities"),
                                   value_at(profile, "capabilities")};
    for (gsize i = 0; i < G_N_ELEMENTS(layers); i++) {
        g_autoptr(json_t) given = layers[i] != NULL ? value_to_json(layers[i]) : NULL;
        json_object_update_recursive(capabilities, given);
    }
    g_autofree char *written = json_write(capabilities);
    set_text(&device->capabilities, written);
    return device;
}

/* A suite holds one session, so its members must agree unless it picks. */
static const Value *choose_setting(Planner *planner, const PlannedJob *planned,
                                   const Value *settings, const Value *document, const char *key)
{
    if (planned->settings->len == 0 || value_at(document, key) != NULL)
        return value_at(settings, key);
    const Value *agreed = NULL;
    for (guint i = 0; i < planned->settings->len; i++) {
        const Value *wanted = value_at(planned->settings->pdata[i], key);
        if (agreed != NULL && wanted != NULL && !g_str_equal(agreed->text, wanted->text))
            problems_add(planner->problems, document->place,
                         "its tests differ in %s. Set that in the suite", key);
        agreed = wanted != NULL ? wanted : agreed;
    }
    return agreed;
}

static void plan_build_file(Planner *planner, PlannedJob *planned, const Value *file,
                            const Value *remote)
{
    if (remote != NULL && value_at(remote, "plugin") == NULL) {
        problems_add(planner->problems, file->place,
                     "the remote %s cannot be sent a file. Set app.ref to its path or URL there",
                     planned->job->device->remote);
        return;
    }
    g_autofree char *path = workspace_path(planner->workspace, file->text);
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        set_text(&planned->job->target->app->file, file->text);
        plan_need_file(planner, planned, file->text, path, file->place);
    } else if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
        problems_add(planner->problems, file->place, "%s is a folder. Zip it, and name the archive",
                     file->text);
    } else if (!planner->options->validating) {
        problems_add(planner->problems, file->place, "there is no file %s. Build the app first",
                     file->text);
    }
}

static void need_secrets(Planner *planner, PbJob *job, const char *text)
{
    for (g_auto(Template) template = {0}; template_next(&template, text);) {
        const char *value = g_tree_lookup(planner->definitions->secrets, template.argument);
        if (template.kind != TEMPLATE_SECRET || value == NULL)
            continue;
        PbSecret *secret = pb_secret_new();
        set_text(&secret->name, template.argument);
        set_text(&secret->value, value);
        secret->connection_only = TRUE;
        APPEND(job, secrets, secret);
    }
}

static void plan_app(Planner *planner, PlannedJob *planned, const Value *entry, const Value *remote,
                     const Value *state)
{
    PbJob *job = planned->job;
    PbApp *app = job->target->app = pb_app_new();
    gboolean is_ios = g_str_equal(job->target->platform, "ios");
    set_text(&app->id, value_text_at(entry, is_ios ? "bundleId" : "appPackage", ""));
    set_text(&app->activity, is_ios ? "" : value_text_at(entry, "appActivity", ""));
    set_text(&app->ref, remote != NULL ? value_text_at(entry, "app.ref", "") : "");
    g_autoptr(json_t) capabilities = json_loads(job->device->capabilities, 0, NULL);
    app->preserve_state = state != NULL ? g_str_equal(state->text, "preserve")
                                        : json_flag_at(capabilities, "appium:noReset") ||
                                              json_flag_at(capabilities, "noReset");
    gboolean remote_has_it = *app->ref != '\0' || json_at(capabilities, "appium:app") != NULL ||
                             json_at(capabilities, "app") != NULL;
    if (value_at(entry, "app.path") != NULL && (remote == NULL || !remote_has_it))
        plan_build_file(planner, planned, value_at(entry, "app.path"), remote);
    need_secrets(planner, job, app->ref);
    need_secrets(planner, job, job->device->capabilities);
}

/* A vendor has many phones of a kind. A bare Appium server has one, unless maxSessions says more.
 */
static void place_device(PbJob *job, const Value *remote)
{
    PbPlacement *placement = job->placement;
    g_autofree char *tag = device_tag(job->target->platform, job->device);
    if (remote == NULL) {
        set_text(&placement->device, tag);
        APPEND_ONCE(placement, capabilities, tag);
    } else if (*job->device->id != '\0' ||
               (value_at(remote, "plugin") == NULL && value_at(remote, "maxSessions") == NULL)) {
        g_autofree char *lock = g_strconcat(tag, " at ", job->device->remote, NULL);
        APPEND_ONCE(placement, locks, lock);
    }
}

const Value *plan_device(Planner *planner, PlannedJob *planned, const Value *document)
{
    PbJob *job = planned->job;
    const Value *config = planner->workspace->config;
    const Value *entry = value_member(value_at(config, "registry.targets"), job->target->name);
    g_autoptr(Value) settings = plan_settings(planner, NULL, document);
    const Value *name = choose_setting(planner, planned, settings, document, "use.device");
    if (name == NULL)
        name = value_at(entry, "device");
    const Value *profile =
        name != NULL ? value_member(value_at(config, "registry.devices"), name->text) : NULL;
    const char *platform = value_text_at(profile, "platform", job->target->platform);
    if (!g_str_equal(platform, job->target->platform))
        problems_add(planner->problems, name->place,
                     "the device %s is for %s, but the target %s is for %s. Name another device, "
                     "or add --platform %s",
                     name->text, platform, job->target->name, job->target->platform, platform);
    job->device = plan_read_device(config, name != NULL ? name->text : "");
    set_text(&job->browser->name, job->target->platform);
    const Value *remote = remote_of(config, profile);
    plan_app(planner, planned, entry, remote,
             choose_setting(planner, planned, settings, document, "use.mobile.appState"));
    place_device(job, remote);
    return value_at(profile, "remote");
}
