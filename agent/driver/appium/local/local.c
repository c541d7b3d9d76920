#include "agent/driver/appium/local/local.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "agent/device_names.h"
#include "agent/driver/webdriver/server.h"
#include "common/clock.h"
#include "common/files.h"
#include "common/net/origin.h"

#define CLAIM_TIMEOUT_MS (30 * 60 * 1000)
#define CLAIM_POLL_US 100000
#define PROBE_TIMEOUT_MS 5000

const char *local_server_given(void)
{
    const char *url = g_getenv("AGENT_QA_APPIUM_URL");
    return url != NULL && *url != '\0' ? url : NULL;
}

/* A virtual device answers to its name, whatever serial number it has today. */
static void add_tags(GPtrArray *tags, const char *platform, const PbDevice *device)
{
    g_ptr_array_add(tags, device_tag(platform, device));
    PbDevice by_name = *device;
    by_name.id = device->name;
    if (*device->name != '\0' && !g_str_equal(device->name, device->id))
        g_ptr_array_add(tags, device_tag(platform, &by_name));
}

static gboolean fits(const char *platform, const LocalDevice *local, const char *wanted)
{
    g_autoptr(GPtrArray) tags = g_ptr_array_new_with_free_func(g_free);
    add_tags(tags, platform, local->device);
    return device_tags_agree(tags->pdata[0], wanted) ||
           device_tags_agree(tags->pdata[tags->len - 1], wanted);
}

/* The best first. */
static int compare_devices(gconstpointer first, gconstpointer second)
{
    const LocalDevice *a = *(LocalDevice *const *)first, *b = *(LocalDevice *const *)second;
    int newer = strverscmp(b->device->os, a->device->os);
    return newer != 0 ? newer : b->running - a->running;
}

static char *list_devices(const char *platform, const GPtrArray *devices)
{
    GString *list = g_string_new(devices->len == 0 ? "none" : "");
    for (guint i = 0; i < devices->len; i++) {
        g_autofree char *one =
            device_describe(platform, ((LocalDevice *)devices->pdata[i])->device);
        g_string_append_printf(list, "%s%s", i > 0 ? "; " : "", one);
    }
    return g_string_free(list, FALSE);
}

static LocalDevice *local_device_new(const PbDevice *device, gboolean running)
{
    return g_memdup2(&(LocalDevice){message_copy(device), running}, sizeof(LocalDevice));
}

static LocalDevice *choose(const char *platform, const PbDevice *profile, GPtrArray *devices,
                           GError **error)
{
    g_autofree char *tag = device_tag(platform, profile);
    g_autofree char *wanted = device_describe(platform, profile);
    g_autoptr(GPtrArray) fitting = g_ptr_array_new();
    g_ptr_array_sort(devices, compare_devices);
    for (guint i = 0; i < devices->len; i++)
        if (fits(platform, devices->pdata[i], tag) &&
            (fitting->len == 0 || compare_devices(fitting->pdata, &devices->pdata[i]) == 0))
            g_ptr_array_add(fitting, devices->pdata[i]);
    if (fitting->len == 1) {
        const LocalDevice *best = fitting->pdata[0];
        return local_device_new(best->device, best->running);
    }
    g_autofree char *list = list_devices(platform, fitting->len > 0 ? fitting : devices);
    if (fitting->len > 0)
        fail(error, QA_ERROR_INVALID,
             "several devices fit \"%s\" equally: %s. Give one's id in registry.devices", wanted,
             list);
    else
        fail(error, QA_ERROR_NOT_FOUND,
             "no device here fits \"%s\". This machine has: %s. Connect or create one, or change "
             "registry.devices",
             wanted, list);
    return NULL;
}

LocalDevice *local_device_find(const char *platform, const PbDevice *profile, GError **error)
{
    /* A listing asks every phone, and each of a rack's jobs would make one. */
    g_autoptr(LocalDevice) named = g_str_equal(platform, "android") && *profile->id != '\0'
                                       ? inventory_find_android(profile->id)
                                       : NULL;
    g_autofree char *tag = device_tag(platform, profile);
    if (named != NULL && fits(platform, named, tag))
        return g_steal_pointer(&named);

    g_autoptr(GError) unlisted = NULL;
    g_autoptr(GPtrArray) devices = inventory_list(platform, &unlisted);
    if (devices != NULL)
        return choose(platform, profile, devices, error);
    if (!error_is(unlisted, QA_ERROR_NOT_FOUND) || local_server_given() == NULL) {
        g_propagate_error(error, g_steal_pointer(&unlisted));
        return NULL;
    }
    LocalDevice *unseen = local_device_new(profile, TRUE);
    set_text(&unseen->device->name, "");
    return unseen;
}

int local_device_claim(const LocalDevice *local, GCancellable *cancellable, GError **error)
{
    const PbDevice *device = local->device;
    const char *identity = *device->name != '\0' ? device->name
                           : *device->id != '\0' ? device->id
                                                 : local_server_given();
    g_autofree char *name = g_uri_escape_string(identity, NULL, FALSE);
    g_autofree char *folder = g_build_filename(g_get_user_cache_dir(), "agent-qa", "devices", NULL);
    g_autofree char *path = g_strconcat(folder, "/", name, ".lock", NULL);
    if (!make_folder(folder, 0700, error))
        return -1;
    int lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (lock < 0) {
        fail_with_errno(error, "open", path);
        return -1;
    }
    for (gint64 deadline = deadline_in_ms(CLAIM_TIMEOUT_MS); flock(lock, LOCK_EX | LOCK_NB) != 0;
         g_usleep(CLAIM_POLL_US)) {
        if (g_cancellable_is_cancelled(cancellable))
            fail(error, QA_ERROR_CANCELLED, "the run was cancelled");
        else if (deadline_passed(deadline))
            fail(error, QA_ERROR_DEADLINE, "another run has held the device for 30 minutes");
        else
            continue;
        close(lock);
        return -1;
    }
    return lock;
}

/* Returns: (transfer full) (nullable): the project's own before the machine's. */
static char *find_appium(void)
{
    g_autofree char *own = g_canonicalize_filename("node_modules/.bin/appium", NULL);
    return g_file_test(own, G_FILE_TEST_IS_EXECUTABLE) ? g_steal_pointer(&own)
                                                       : g_find_program_in_path("appium");
}

gboolean local_server_probe(const char *platform, GError **error)
{
    const char *url = local_server_given();
    if (url == NULL) {
        g_autofree char *appium = find_appium();
        return appium != NULL ||
               fail(error, QA_ERROR_NOT_FOUND,
                    "Appium is not installed. Run `npm install -g appium && appium driver install "
                    "%s`, or set AGENT_QA_APPIUM_URL",
                    g_str_equal(platform, "ios") ? "xcuitest" : "uiautomator2");
    }
    if (!url_is_loopback(url))
        return fail(error, QA_ERROR_INVALID,
                    "AGENT_QA_APPIUM_URL must be on this machine. Put any other server in "
                    "registry.remotes");
    g_autoptr(WebDriver) client = webdriver_new("the server in AGENT_QA_APPIUM_URL", url, NULL, 0);
    return webdriver_is_up(client, deadline_in_ms(PROBE_TIMEOUT_MS), error);
}

Process *local_server_start(char **url, GCancellable *cancellable, gint64 deadline_us,
                            GError **error)
{
    g_autofree char *appium = find_appium();
    /* Below this level its log repeats what is typed. A mobile Chrome needs the Chromedriver of its
     * own version, which only a server's flag lets Appium fetch. */
    const char *const argv[] = {appium != NULL ? appium : "appium",
                                "--address=127.0.0.1",
                                "--log-level=error",
                                "--log-no-colors",
                                "--allow-insecure=uiautomator2:chromedriver_autodownload",
                                NULL};
    return webdriver_server_start(&(ProcessSpec){.argv = argv}, url, cancellable, deadline_us,
                                  error);
}

GPtrArray *local_device_offers(const char *platform)
{
    GPtrArray *tags = g_ptr_array_new_with_free_func(g_free);
    if (!local_server_probe(platform, NULL))
        return tags;
    g_autoptr(GPtrArray) devices = inventory_list(platform, NULL);
    for (guint i = 0; devices != NULL && i < devices->len; i++)
        add_tags(tags, platform, ((LocalDevice *)devices->pdata[i])->device);
    return tags;
}
