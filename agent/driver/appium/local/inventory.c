#include "agent/driver/appium/local/inventory.h"

#include <sys/mman.h>
#include <unistd.h>

#include "common/clock.h"
#include "common/processes/process.h"

#define TOOL_TIMEOUT_MS 20000

void local_device_free(LocalDevice *local)
{
    message_free(local->device);
    g_free(local);
}

static LocalDevice *add_device(GPtrArray *devices, const char *model, const char *os,
                               const char *id)
{
    LocalDevice *local = g_new0(LocalDevice, 1);
    local->device = pb_device_new();
    set_text(&local->device->model, model);
    set_text(&local->device->os, os);
    set_text(&local->device->id, id);
    g_ptr_array_add(devices, local);
    return local;
}

/* A pipe would stay open in the daemon that adb leaves behind. Returns: (transfer full) */
static char *output_of(const char *const *argv, GError **error)
{
    int output = memfd_create("output", MFD_CLOEXEC);
    const int fds[] = {-1, output};
    g_autoptr(Process) process =
        process_start(&(ProcessSpec){.argv = argv, .fds = fds, .fd_count = 2}, error);
    int code = -1;
    g_autofree char *path = g_strdup_printf("/proc/self/fd/%d", output);
    char *text = NULL;
    if (process != NULL && process_wait(process, deadline_in_ms(TOOL_TIMEOUT_MS), &code) &&
        code == 0)
        g_file_get_contents(path, &text, NULL, error);
    else if (process != NULL)
        fail(error, QA_ERROR_UNAVAILABLE, "`%s %s` failed. Run it to see why", argv[0], argv[1]);
    close(output);
    return text;
}

/* Returns: (transfer full): its first line; "" if it fails. */
static char *ask_device(const char *adb, const char *serial, const char *service, const char *verb,
                        const char *subject)
{
    g_autofree char *text =
        output_of((const char *const[]){adb, "-s", serial, service, verb, subject, NULL}, NULL);
    return text != NULL ? g_strndup(text, strcspn(text, "\r\n")) : g_strdup("");
}

static char *android_version(const char *target)
{
    static const char *const from_26[] = {"8.0", "8.1", "9", "10", "11", "12", "12"};
    gint64 level = g_ascii_strtoll(target + strcspn(target, "0123456789"), NULL, 10);
    return level >= 33   ? g_strdup_printf("%d", (int)level - 20)
           : level >= 26 ? g_strdup(from_26[level - 26])
                         : g_strdup("");
}

/* Returns: (transfer full): "" if the file or the key is missing. */
static char *read_setting(const char *path, const char *key)
{
    g_autofree char *text = NULL, *pattern = g_strdup_printf("^\\Q%s\\E *= *([^\r\n]*)", key);
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_file_get_contents(path, &text, NULL, NULL) && g_regex_match(regex, text, 0, &match)
               ? g_match_info_fetch(match, 1)
               : g_strdup("");
}

static void add_virtual_devices(GPtrArray *devices)
{
    g_autofree char *home = g_getenv("ANDROID_AVD_HOME") != NULL
                                ? g_strdup(g_getenv("ANDROID_AVD_HOME"))
                                : g_build_filename(g_get_home_dir(), ".android", "avd", NULL);
    g_autoptr(GDir) folder = g_dir_open(home, 0, NULL);
    for (const char *file; folder != NULL && (file = g_dir_read_name(folder)) != NULL;) {
        if (!g_str_has_suffix(file, ".ini"))
            continue;
        g_autofree char *name = g_strndup(file, strlen(file) - strlen(".ini"));
        g_autofree char *index = g_build_filename(home, file, NULL);
        g_autofree char *place = read_setting(index, "path"),
                        *target = read_setting(index, "target");
        g_autofree char *config = g_build_filename(place, "config.ini", NULL);
        g_autofree char *model = read_setting(config, "hw.device.name");
        g_autofree char *os = android_version(target);
        set_text(&add_device(devices, *model != '\0' ? model : name, os, name)->device->name, name);
    }
}

static void add_connected(GPtrArray *devices, const char *adb, const char *serial)
{
    g_autofree char *avd = g_str_has_prefix(serial, "emulator-")
                               ? ask_device(adb, serial, "emu", "avd", "name")
                               : g_strdup("");
    g_autofree char *os = ask_device(adb, serial, "shell", "getprop", "ro.build.version.release");
    LocalDevice *local = NULL;
    for (guint i = 0; *avd != '\0' && i < devices->len; i++)
        if (g_str_equal(((LocalDevice *)devices->pdata[i])->device->name, avd))
            local = devices->pdata[i];
    if (local == NULL) {
        g_autofree char *model = ask_device(adb, serial, "shell", "getprop", "ro.product.model");
        local = add_device(devices, model, "", "");
    }
    set_text(&local->device->os, os);
    set_text(&local->device->id, serial);
    local->running = TRUE;
}

static char *find_adb(void)
{
    const char *sdk =
        g_getenv("ANDROID_HOME") ? g_getenv("ANDROID_HOME") : g_getenv("ANDROID_SDK_ROOT");
    g_autofree char *own =
        sdk != NULL ? g_build_filename(sdk, "platform-tools", "adb", NULL) : NULL;
    return own != NULL && g_file_test(own, G_FILE_TEST_IS_EXECUTABLE)
               ? g_steal_pointer(&own)
               : g_find_program_in_path("adb");
}

/* Asks nothing of those that are connected but for @only, unless that is NULL. */
static gboolean list_android(GPtrArray *devices, const char *only, GError **error)
{
    g_autofree char *adb = find_adb();
    if (adb == NULL)
        return fail(error, QA_ERROR_NOT_FOUND,
                    "adb is not installed. Install the Android SDK's platform tools, and set "
                    "ANDROID_HOME");
    g_autofree char *listing = output_of((const char *const[]){adb, "devices", NULL}, error);
    if (listing == NULL)
        return FALSE;
    add_virtual_devices(devices);
    g_auto(GStrv) lines = g_strsplit_set(listing, "\r\n", -1);
    for (char **line = lines; *line != NULL; line++) {
        /* Others are offline, or have not been authorised. */
        if (!g_str_has_suffix(*line, "\tdevice"))
            continue;
        *strchr(*line, '\t') = '\0';
        if (only == NULL || g_str_equal(only, *line))
            add_connected(devices, adb, *line);
    }
    return TRUE;
}

/* Only simulators: a plugged-in iPhone needs signing, and is someone's own. */
static gboolean list_ios(GPtrArray *devices, GError **error)
{
    g_autofree char *xcrun = g_find_program_in_path("xcrun");
    if (xcrun == NULL)
        return fail(error, QA_ERROR_NOT_FOUND,
                    "this machine has no iOS simulators, which come with Xcode. Give the device "
                    "a remote");
    g_autofree char *listing = output_of(
        (const char *const[]){xcrun, "simctl", "list", "devices", "available", "--json", NULL},
        error);
    g_autoptr(json_t) all = listing != NULL ? json_parse(listing, strlen(listing), error) : NULL;
    const char *runtime = NULL;
    json_t *simulators = NULL;
    json_object_foreach (json_at(all, "devices"), runtime, simulators) {
        const char *version = strstr(runtime, ".iOS-");
        for (gsize i = 0; version != NULL && i < json_array_size(simulators); i++) {
            const json_t *one = json_array_get(simulators, i);
            g_autofree char *os = g_strdelimit(g_strdup(version + strlen(".iOS-")), "-", '.');
            add_device(devices, json_text_at(one, "name"), os, json_text_at(one, "udid"))->running =
                g_str_equal(json_text_at(one, "state"), "Booted");
        }
    }
    return all != NULL;
}

GPtrArray *inventory_list(const char *platform, GError **error)
{
    g_autoptr(GPtrArray) devices =
        g_ptr_array_new_with_free_func((GDestroyNotify)local_device_free);
    gboolean listed = g_str_equal(platform, "ios") ? list_ios(devices, error)
                                                   : list_android(devices, NULL, error);
    return listed ? g_steal_pointer(&devices) : NULL;
}

LocalDevice *inventory_find_android(const char *serial)
{
    g_autoptr(GPtrArray) devices =
        g_ptr_array_new_with_free_func((GDestroyNotify)local_device_free);
    list_android(devices, serial, NULL);
    for (guint i = 0; i < devices->len; i++)
        if (((LocalDevice *)devices->pdata[i])->running)
            return g_ptr_array_steal_index(devices, i);
    return NULL;
}
