/* The next session's context and blank tab, made while this one runs. Starting a tab's process is
 * the longest wait in a short test. The tab holds only our script until its session claims it. */
#include "agent/driver/cdp/browser.h"

void cdp_forget_spare(Web *web)
{
    g_clear_pointer(&CDP(web)->spare_context, g_free);
    g_clear_pointer(&CDP(web)->spare_tab, json_decref);
}

static void discard_spare(Web *web)
{
    cdp_send(web, NULL, "Target.disposeBrowserContext",
             json_pack("{ss}", "browserContextId", CDP(web)->spare_context));
    cdp_forget_spare(web);
}

void cdp_prepare_spare(Web *web, gint64 deadline_us)
{
    g_autoptr(json_t) created =
        cdp_call(web, "Target.createBrowserContext", json_pack("{sb}", "disposeOnDetach", TRUE),
                 deadline_us, NULL);
    if (created == NULL)
        return;
    CDP(web)->spare_context = g_strdup(json_text_at(created, "browserContextId"));
    cdp_send(
        web, NULL, "Target.createTarget",
        json_pack("{ss ss}", "url", "about:blank", "browserContextId", CDP(web)->spare_context));
}

gboolean cdp_handle_spare_event(Web *web, const json_t *message)
{
    const char *method = json_text_at(message, "method");
    json_t *params = json_at(message, "params");
    if (g_str_equal(method, "Target.attachedToTarget") &&
        g_strcmp0(json_text_at(params, "targetInfo.browserContextId"), CDP(web)->spare_context) ==
            0) {
        json_decref(CDP(web)->spare_tab);
        CDP(web)->spare_tab = json_incref(params);
        cdp_install_script(web, json_text_at(params, "sessionId"));
        return TRUE;
    }
    if (CDP(web)->spare_tab == NULL || !g_str_equal(method, "Inspector.targetCrashed") ||
        !g_str_equal(json_text_at(message, "sessionId"),
                     json_text_at(CDP(web)->spare_tab, "sessionId")))
        return FALSE;
    discard_spare(web);
    return TRUE;
}

gboolean cdp_claim_spare(Web *web)
{
    if (CDP(web)->spare_context == NULL)
        return FALSE;
    /* A context is given its proxy when it is made. */
    if (CDP(web)->spare_tab == NULL || *web->target->proxy != '\0') {
        discard_spare(web);
        return FALSE;
    }
    CDP(web)->context = g_steal_pointer(&CDP(web)->spare_context);
    CDP(web)->first_tab = g_steal_pointer(&CDP(web)->spare_tab);
    return TRUE;
}
