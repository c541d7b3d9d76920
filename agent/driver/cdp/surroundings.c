/* The settings that each document is given, and that a test may change. */
#include "agent/driver/cdp/browser.h"

/* Returns: the ID of its last call; 0 if the setting is the browser's own. */
static int send_setting(Web *web, const char *session, const char *setting)
{
    const PbBrowser *browser = web->browser;
    json_t *value = json_at(web->surroundings, setting);
    const Tab *tab = g_hash_table_lookup(CDP(web)->sessions, session);
    if (g_str_equal(setting, "viewport") && tab != NULL && !tab->hidden &&
        g_str_equal(tab->handle, session))
        return cdp_send(web, session, "Emulation.setDeviceMetricsOverride",
                        json_pack("{si si si sb}", "width", browser->width, "height",
                                  browser->height, "deviceScaleFactor", 1, "mobile", FALSE));
    if (g_str_equal(setting, "locale") &&
        (*browser->locale != '\0' || *browser->user_agent != '\0')) {
        int id = cdp_send(web, session, "Emulation.setUserAgentOverride",
                          json_pack("{ss ss*}", "userAgent", browser->user_agent, "acceptLanguage",
                                    *browser->locale != '\0' ? browser->locale : NULL));
        return *browser->locale == '\0' ? id
                                        : cdp_send(web, session, "Emulation.setLocaleOverride",
                                                   json_pack("{ss}", "locale", browser->locale));
    }
    if (g_str_equal(setting, "timezone") && *browser->timezone != '\0')
        return cdp_send(web, session, "Emulation.setTimezoneOverride",
                        json_pack("{ss}", "timezoneId", browser->timezone));
    if (value == NULL)
        return 0;
    if (g_str_equal(setting, "scheme"))
        return cdp_send(
            web, session, "Emulation.setEmulatedMedia",
            json_pack("{s[{ss sO}]}", "features", "name", "prefers-color-scheme", "value", value));
    if (g_str_equal(setting, "position"))
        return cdp_send(web, session, "Emulation.setGeolocationOverride", json_incref(value));
    return cdp_send(web, session, "Page.addScriptToEvaluateOnNewDocument",
                    json_pack("{sO}", "source", value));
}

void cdp_prepare_surroundings(Web *web, const char *session)
{
    static const char *const settings[] = {"viewport", "locale",   "timezone",
                                           "scheme",   "position", "preload"};
    cdp_send(web, session, "Emulation.setFocusEmulationEnabled",
             json_pack("{sb}", "enabled", TRUE));
    for (gsize i = 0; i < G_N_ELEMENTS(settings); i++)
        send_setting(web, session, settings[i]);
}

gboolean cdp_emulate(Web *web, const char *setting, gint64 deadline_us, GError **error)
{
    if (g_str_equal(setting, "position") &&
        !succeeded(cdp_call(web, "Browser.setPermission",
                            cdp_in_context(web, json_pack("{s{ss} ss}", "permission", "name",
                                                          "geolocation", "setting", "granted")),
                            deadline_us, error)))
        return FALSE;
    int id = send_setting(web, web->tab->handle, setting);
    if (!succeeded(tab_await(web->tab, id, deadline_us, error)))
        return FALSE;
    GHashTableIter sessions;
    g_hash_table_iter_init(&sessions, CDP(web)->sessions);
    for (gpointer session; g_hash_table_iter_next(&sessions, &session, NULL);)
        if (!g_str_equal(session, web->tab->handle))
            send_setting(web, session, setting);
    return TRUE;
}

gboolean cdp_preload(Web *web, G_GNUC_UNUSED const char *script, gint64 deadline_us, GError **error)
{
    return cdp_emulate(web, "preload", deadline_us, error);
}
