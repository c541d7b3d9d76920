#include "agent/driver/webkit/browser.h"

#include <signal.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "agent/driver/page_script.h"
#include "agent/driver/webkit/library.h"
#include "common/net/origin.h"

/* From WebKitGTK's enumerations. */
enum {
    ALL_FRAMES = 0,
    AT_DOCUMENT_START = 0,
    KEPT_FOR_SESSION = 1,
    DECISION_ON_RESPONSE = 2,
};

static json_t *settings;
static gpointer context, preferences, scripts;

static int setting(const char *name)
{
    return (int)json_number_at(settings, name);
}

/* Returns: (nullable) */
static const char *optional_setting(const char *name)
{
    return *json_text_at(settings, name) != '\0' ? json_text_at(settings, name) : NULL;
}

static gboolean authenticate(G_GNUC_UNUSED gpointer view, gpointer request)
{
    gpointer asker = library.webkit_authentication_request_get_security_origin(request);
    g_autofree char *address = library.webkit_security_origin_to_string(asker);
    g_autofree char *origin = address != NULL ? origin_of(address) : NULL;
    library.webkit_security_origin_unref(asker);
    const json_t *account = NULL;
    if (library.webkit_authentication_request_is_for_proxy(request))
        account = json_at(settings, "proxy");
    else if (g_strcmp0(origin, json_text_at(settings, "site.origin")) == 0)
        account = json_at(settings, "site");
    const char *user = json_text_at(account, "user");
    gpointer credential = *user != '\0' && !library.webkit_authentication_request_is_retry(request)
                              ? library.webkit_credential_new(
                                    user, json_text_at(account, "password"), KEPT_FOR_SESSION)
                              : NULL;
    library.webkit_authentication_request_authenticate(request, credential);
    g_clear_pointer(&credential, library.webkit_credential_free);
    return TRUE;
}

static gboolean download_if_unshowable(G_GNUC_UNUSED gpointer view, gpointer decision, int kind)
{
    if (kind != DECISION_ON_RESPONSE ||
        library.webkit_response_policy_decision_is_mime_type_supported(decision) ||
        library.webkit_uri_response_get_status_code(
            library.webkit_response_policy_decision_get_response(decision)) != 200)
        return FALSE;
    library.webkit_policy_decision_download(decision);
    return TRUE;
}

/* The browser's own menu would take the input that follows a right-click. */
static gboolean show_no_menu(void)
{
    return TRUE;
}

static gpointer open_popup(gpointer opener);

static gpointer put_in_window(gpointer view)
{
    gpointer window = g_object_new(library.gtk_window_get_type(), "default-width", setting("width"),
                                   "default-height", setting("height"), "child", view, NULL);
    events_watch_view(view);
    g_signal_connect(view, "create", G_CALLBACK(open_popup), NULL);
    g_signal_connect(view, "authenticate", G_CALLBACK(authenticate), NULL);
    g_signal_connect(view, "decide-policy", G_CALLBACK(download_if_unshowable), NULL);
    g_signal_connect(view, "context-menu", G_CALLBACK(show_no_menu), NULL);
    g_signal_connect_swapped(view, "close", G_CALLBACK(library.gtk_widget_destroy), window);
    /* The server gives the focus to the view that it switches to. */
    g_signal_connect_swapped(view, "grab-focus", G_CALLBACK(library.gtk_window_present), window);
    library.gtk_window_move(window, setting("x"), setting("y"));
    library.gtk_window_present(window);
    return view;
}

/* @kinship is the property that @relative fills. */
static gpointer open_view(const char *kinship, gpointer relative)
{
    return put_in_window(g_object_new(library.webkit_web_view_get_type(), kinship, relative,
                                      "settings", preferences, "user-content-manager", scripts,
                                      "is-controlled-by-automation", TRUE, "visible", TRUE, NULL));
}

static gpointer open_popup(gpointer opener)
{
    return open_view("related-view", opener);
}

static gpointer open_tab(void)
{
    static gboolean has_opened;
    if (!has_opened && !inspector_admit_no_others()) {
        events_write(json_pack("{ss}", "failure", "another program has connected to it"));
        _exit(1);
    }
    has_opened = TRUE;
    return open_view("web-context", context);
}

static void start_session(G_GNUC_UNUSED gpointer source, gpointer session)
{
    library.webkit_automation_session_set_application_info(session,
                                                           library.webkit_application_info_new());
    g_signal_connect(session, "create-web-view", G_CALLBACK(open_tab), NULL);
}

static void create_context(void)
{
    g_autofree char *source =
        g_strconcat(page_script_source(), "__agentQa('startRelay', []);", NULL);
    scripts = library.webkit_user_content_manager_new();
    library.webkit_user_content_manager_add_script(
        scripts, library.webkit_user_script_new(source, ALL_FRAMES, AT_DOCUMENT_START, NULL, NULL));
    events_watch_scripts(scripts);

    preferences =
        g_object_new(library.webkit_settings_get_type(), "enable-page-cache", FALSE,
                     "javascript-can-open-windows-automatically", TRUE, "enable-smooth-scrolling",
                     FALSE, "user-agent", optional_setting("userAgent"), NULL);
    context = g_object_new(library.webkit_web_context_get_type(), "website-data-manager",
                           library.webkit_website_data_manager_new_ephemeral(),
                           "time-zone-override", optional_setting("timezone"), NULL);
    const char *const languages[] = {optional_setting("locale"), NULL};
    library.webkit_web_context_set_preferred_languages(context, languages);
    events_watch_context(context);
    g_signal_connect(context, "automation-started", G_CALLBACK(start_session), NULL);
    library.webkit_web_context_set_automation_allowed(context, TRUE);
}

void webkit_browser_serve(const char *text)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    settings = json_parse(text, strlen(text), NULL);
    g_unsetenv(BROWSER_SETTINGS);
    if (!events_open(settings))
        return;
    g_autoptr(GError) error = NULL;
    if (!library_load(&error) || !library.gtk_init_check(NULL, NULL)) {
        events_write(json_pack("{ss}", "failure",
                               error != NULL ? error->message : "the display cannot be opened"));
        return;
    }
    create_context();
    for (;;)
        g_main_context_iteration(NULL, TRUE);
}
