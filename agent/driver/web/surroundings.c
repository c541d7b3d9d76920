/* What a test changes of the page's surroundings: its clock, its window, its language, its place.
 */
#include "agent/driver/page_script.h"
#include "agent/driver/web/web.h"

static gboolean emulate(Web *web, const PbAction *action, gint64 deadline_us, GError **error)
{
    const char *setting = action->text;
    const char *first = action->n_arguments > 0 ? action->arguments[0] : "";
    const char *second = action->n_arguments > 1 ? action->arguments[1] : "";
    if (web->protocol->emulate == NULL)
        return web_refuse(web, "change its settings during a test", error);
    if (g_str_equal(setting, "viewport")) {
        web->browser->width = (guint32)g_ascii_strtoull(first, NULL, 10);
        web->browser->height = (guint32)g_ascii_strtoull(second, NULL, 10);
    } else if (g_str_equal(setting, "position")) {
        json_object_set_new(web->surroundings, setting,
                            json_pack("{sf sf sf}", "latitude", g_ascii_strtod(first, NULL),
                                      "longitude", g_ascii_strtod(second, NULL), "accuracy", 10.0));
    } else if (g_str_equal(setting, "scheme")) {
        json_object_set_new(web->surroundings, setting, json_string(first));
    } else {
        set_text(g_str_equal(setting, "locale") ? &web->browser->locale : &web->browser->timezone,
                 first);
    }
    if (web->protocol->emulate(web, setting, deadline_us, error))
        return TRUE;
    if (error_is(*error, QA_ERROR_INTERNAL)) {
        (*error)->code = QA_ERROR_NOT_FOUND;
        g_prefix_error(error, "the browser cannot use \"%s\": ", first);
    }
    return FALSE;
}

static gboolean set_clock(Web *web, const PbAction *action, gint64 deadline_us, GError **error)
{
    if (web->protocol->preload == NULL)
        return web_refuse(web, "change the page's clock", error);
    json_int_t skipped_ms =
        action->n_arguments > 0 ? g_ascii_strtoll(action->arguments[0], NULL, 10) : 0;
    g_autoptr(json_t) clock =
        json_pack("{sI sb}", "ms", (json_int_t)action->number, "frozen", *action->text != '\0');
    g_autofree char *script = page_script_expression("setClock", json_pack("[O i]", clock, 0));
    json_object_set_new(web->surroundings, "preload", json_string(script));
    gboolean done = web->protocol->preload(web, script, deadline_us, error);
    for (guint i = 0; done && i < web->frames->len; i++) {
        const Frame *frame = web->frames->pdata[i];
        if (frame->tab->closed || frame->context == NULL)
            continue;
        /* A timer that fires may take the page away. */
        done = succeeded(frame_run(frame, "setClock", json_pack("[O I]", clock, skipped_ms),
                                   deadline_us, error)) ||
               forgive_interruption(error);
    }
    return done;
}

gboolean surroundings_command(Web *web, const PbAction *action, gint64 deadline_us, GError **error)
{
    return (action->verb == PB_VERB_EMULATE ? emulate : set_clock)(web, action, deadline_us, error);
}

char *surroundings_hold_still(Web *web, const char *top, gint64 deadline_us, GError **error)
{
    const char *method = top != NULL ? "holdStill" : "releaseStill";
    for (guint i = 0; i < web->frames->len; i++) {
        const Frame *frame = web->frames->pdata[i];
        if (frame->tab == web->tab && frame->parent != NULL && frame->context != NULL)
            json_decref(frame_run(frame, method, json_pack("[s]", ""), deadline_us, NULL));
    }
    g_autoptr(json_t) page =
        frame_run(web->tab->top, method, json_pack("[s?]", top), deadline_us, error);
    return page != NULL ? json_write(page) : NULL;
}
