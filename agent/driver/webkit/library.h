/* The calls of WebKitGTK and GTK that our browser makes. They are loaded when it starts, so that
 * agent-qa neither builds against them nor needs them for any other engine. */
#pragma once

#include <glib-object.h>

/* clang-format off */
#define LIBRARY_CALLS(CALL) \
    CALL(gboolean, gtk_init_check, (int *, char ***)) \
    CALL(GType, gtk_window_get_type, (void)) \
    CALL(void, gtk_window_move, (gpointer, int, int)) \
    CALL(void, gtk_window_present, (gpointer)) \
    CALL(void, gtk_widget_destroy, (gpointer)) \
    CALL(char *, jsc_value_to_string, (gpointer)) \
    CALL(const char *, soup_message_headers_get_one, (gpointer, const char *)) \
    CALL(gpointer, webkit_application_info_new, (void)) \
    CALL(void, webkit_automation_session_set_application_info, (gpointer, gpointer)) \
    CALL(void, webkit_authentication_request_authenticate, (gpointer, gpointer)) \
    CALL(gpointer, webkit_authentication_request_get_security_origin, (gpointer)) \
    CALL(gboolean, webkit_authentication_request_is_for_proxy, (gpointer)) \
    CALL(gboolean, webkit_authentication_request_is_retry, (gpointer)) \
    CALL(gpointer, webkit_credential_new, (const char *, const char *, int)) \
    CALL(void, webkit_credential_free, (gpointer)) \
    CALL(void, webkit_download_set_destination, (gpointer, const char *)) \
    CALL(gpointer, webkit_javascript_result_get_js_value, (gpointer)) \
    CALL(void, webkit_policy_decision_download, (gpointer)) \
    CALL(gpointer, webkit_response_policy_decision_get_response, (gpointer)) \
    CALL(gboolean, webkit_response_policy_decision_is_mime_type_supported, (gpointer)) \
    CALL(int, webkit_script_dialog_get_dialog_type, (gpointer)) \
    CALL(const char *, webkit_script_dialog_prompt_get_default_text, (gpointer)) \
    CALL(char *, webkit_security_origin_to_string, (gpointer)) \
    CALL(void, webkit_security_origin_unref, (gpointer)) \
    CALL(GType, webkit_settings_get_type, (void)) \
    CALL(gpointer, webkit_uri_request_get_http_headers, (gpointer)) \
    CALL(const char *, webkit_uri_request_get_http_method, (gpointer)) \
    CALL(const char *, webkit_uri_request_get_uri, (gpointer)) \
    CALL(gpointer, webkit_uri_response_get_http_headers, (gpointer)) \
    CALL(guint, webkit_uri_response_get_status_code, (gpointer)) \
    CALL(gpointer, webkit_user_content_manager_new, (void)) \
    CALL(void, webkit_user_content_manager_add_script, (gpointer, gpointer)) \
    CALL(gboolean, webkit_user_content_manager_register_script_message_handler, \
         (gpointer, const char *)) \
    CALL(gpointer, webkit_user_script_new, (const char *, int, int, gpointer, gpointer)) \
    CALL(GType, webkit_web_context_get_type, (void)) \
    CALL(void, webkit_web_context_set_automation_allowed, (gpointer, gboolean)) \
    CALL(void, webkit_web_context_set_preferred_languages, (gpointer, const char *const *)) \
    CALL(gpointer, webkit_web_resource_get_response, (gpointer)) \
    CALL(GType, webkit_web_view_get_type, (void)) \
    CALL(gpointer, webkit_website_data_manager_new_ephemeral, (void))
/* clang-format on */

/* NOLINTNEXTLINE(bugprone-macro-parentheses) */
#define DECLARE_CALL(result, name, parameters) result(*name) parameters;

typedef struct {
    LIBRARY_CALLS(DECLARE_CALL)
} Library;

extern Library library;

gboolean library_load(GError **error);
