/* What must hold, and what is forgotten, before each action. */
#include "agent/driver/web/web.h"

gboolean frames_require_page(Web *web, gint64 deadline_us, GError **error)
{
    return web_refresh(web, deadline_us, error) &&
           (tab_with_dialog(web) == NULL || fail(error, QA_ERROR_ABORTED, "a dialog is open"));
}

gboolean frames_begin_action(Web *web, gint64 deadline_us, GError **error)
{
    const Tab *tab = web->tab;
    if (!frames_require_page(web, deadline_us, error))
        return FALSE;
    web->tab->leaving = FALSE;
    transfers_begin_action(web);
    logs_begin_action(web);
    for (guint i = 0; i < web->frames->len; i++) {
        const Frame *frame = web->frames->pdata[i];
        if (frame->tab == tab && frame->context != NULL &&
            !succeeded(frame_run(frame, "noteAction", json_array(), deadline_us, error)) &&
            !forgive_interruption(error))
            return FALSE;
    }
    return web->tab == tab || fail(error, QA_ERROR_ABORTED, "another tab came to the front");
}
