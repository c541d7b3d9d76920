/* A GIO module for WebKit's network process, which gives the target's headers to each message for
 * its origin. WebKit's own interface reaches neither WebSockets nor workers.
 *
 * It is linked to nothing, and uses the libraries of the process that loads it. */
#include <dlfcn.h>
#include <gio/gio.h>

#include "agent/driver/webkit/headers/setting.h"

static GUri *target;
static GStrv setting;
static gpointer (*headers_of)(gpointer message);
static void (*replace_header)(gpointer headers, const char *name, const char *value);

static gboolean is_secure(GUri *uri)
{
    return g_str_equal(g_uri_get_scheme(uri), "https") || g_str_equal(g_uri_get_scheme(uri), "wss");
}

static int port_of(GUri *uri)
{
    return g_uri_get_port(uri) >= 0 ? g_uri_get_port(uri) : is_secure(uri) ? 443 : 80;
}

/* WebKit makes a new message for each hop of a redirect, from a request that never had them. A
 * CONNECT has the target's address, but is for a proxy. */
static gboolean add_headers(G_GNUC_UNUSED GSignalInvocationHint *hint, G_GNUC_UNUSED guint count,
                            const GValue *arguments, G_GNUC_UNUSED gpointer data)
{
    gpointer message = g_value_get_object(arguments);
    g_autoptr(GUri) uri = NULL;
    g_autofree char *method = NULL;
    g_object_get(message, "uri", &uri, "method", &method, NULL);
    gboolean is_for_target = !g_str_equal(method, "CONNECT") &&
                             is_secure(uri) == is_secure(target) &&
                             port_of(uri) == port_of(target) &&
                             g_ascii_strcasecmp(g_uri_get_host(uri), g_uri_get_host(target)) == 0;
    for (char **name = setting + 1; is_for_target && name[0] != NULL && name[1] != NULL; name += 2)
        replace_header(headers_of(message), name[0], name[1]);
    return TRUE;
}

G_MODULE_EXPORT void g_io_module_load(GIOModule *module)
{
    GType (*message_type)(void) = dlsym(RTLD_DEFAULT, "soup_message_get_type");
    if (message_type == NULL || g_getenv(HEADERS_SETTING) == NULL || setting != NULL)
        return;
    g_type_module_use(G_TYPE_MODULE(module));
    headers_of = dlsym(RTLD_DEFAULT, "soup_message_get_request_headers");
    replace_header = dlsym(RTLD_DEFAULT, "soup_message_headers_replace");
    setting = g_strsplit(g_getenv(HEADERS_SETTING), "\n", -1);
    target = g_uri_parse(setting[0], G_URI_FLAGS_NONE, NULL);
    g_type_class_ref(message_type());
    g_signal_add_emission_hook(g_signal_lookup("starting", message_type()), 0, add_headers, NULL,
                               NULL);
}

G_MODULE_EXPORT void g_io_module_unload(G_GNUC_UNUSED GIOModule *module)
{
}
