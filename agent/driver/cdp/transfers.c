/* Downloads and uploads. */
#include "agent/driver/cdp/browser.h"
#include "agent/driver/page_script.h"
#include "common/clock.h"

/* A download that takes longer no longer keeps the page from settling. */
#define SLOW_DOWNLOAD_MS 8000
#define CHOOSER_TIMEOUT_MS 3000

/* A tab that was opened only for a download would stay blank. */
static void close_if_blank_popup(CdpDriver *cdp, const char *frame_id)
{
    const Tab *tab = cdp->tab;
    if (tab->popup && g_str_equal(tab->top->id, frame_id) &&
        g_str_equal(tab->top->url, "about:blank")) {
        session_send(cdp, NULL, "Target.closeTarget", json_pack("{ss}", "targetId", frame_id));
        tab_note_closed(cdp->tab);
    }
}

void transfers_handle_event(CdpDriver *cdp, const char *session, const char *method,
                            const json_t *params)
{
    const char *id = json_text_at(params, "guid");
    if (g_str_equal(method, "Browser.downloadWillBegin") && cdp->tab != NULL) {
        g_hash_table_insert(cdp->active_downloads, g_strdup(id),
                            g_strdup(json_text_at(params, "suggestedFilename")));
        cdp->downloading_until = deadline_in_ms(SLOW_DOWNLOAD_MS);
        close_if_blank_popup(cdp, json_text_at(params, "frameId"));
    } else if (g_str_equal(method, "Browser.downloadProgress") &&
               !g_str_equal(json_text_at(params, "state"), "inProgress")) {
        const char *name = g_hash_table_lookup(cdp->active_downloads, id);
        if (name != NULL && g_str_equal(json_text_at(params, "state"), "completed"))
            g_ptr_array_add(cdp->downloads, g_strdup(name));
        g_hash_table_remove(cdp->active_downloads, id);
    } else if (g_str_equal(method, "Page.fileChooserOpened")) {
        g_hash_table_lookup_extended(cdp->sessions, session, (gpointer *)&cdp->chooser.session,
                                     NULL);
        cdp->chooser.node = (int)json_number_at(params, "backendNodeId");
        cdp->chooser.multiple = g_str_equal(json_text_at(params, "mode"), "selectMultiple");
    }
}

/* Takes @field, the parameters that name a file field. */
static gboolean give_files(CdpDriver *cdp, const char *session, json_t *field, gboolean multiple,
                           const PbAction *action, gint64 deadline_us, GError **error)
{
    g_autoptr(json_t) params = field;
    if (action->n_arguments > 1 && !multiple)
        return fail(error, QA_ERROR_INVALID, "it takes only one file");
    json_t *files = json_array();
    for (gsize i = 0; i < action->n_arguments; i++)
        json_array_append_new(files, json_string(action->arguments[i]));
    json_object_set_new(params, "files", files);
    int id = session_send(cdp, session, "DOM.setFileInputFiles", g_steal_pointer(&params));
    cdp->chooser.session = NULL;
    return tab_await_input(cdp->tab, id, deadline_us, error);
}

static gboolean answer_chooser(CdpDriver *cdp, const PbAction *action, gint64 deadline_us,
                               GError **error)
{
    gint64 open_by = MIN(deadline_us, deadline_in_ms(CHOOSER_TIMEOUT_MS));
    while (cdp->chooser.session == NULL && browser_wait(cdp, open_by, error))
        ;
    if (*error != NULL)
        return FALSE;
    if (cdp->chooser.session == NULL)
        return fail(error, QA_ERROR_INVALID, "no file chooser opened");
    return give_files(cdp, cdp->chooser.session,
                      json_pack("{si}", "backendNodeId", cdp->chooser.node), cdp->chooser.multiple,
                      action, deadline_us, error);
}

static gboolean press(CdpDriver *cdp, guint64 ref, gint64 deadline_us, GError **error)
{
    Point at;
    if (!frames_aim(cdp, ref, TRUE, &at, deadline_us, error))
        return FALSE;
    const PointerStep steps[] = {
        {POINTER_MOVE, at}, {POINTER_DOWN, at, FALSE, 1}, {POINTER_UP, at, FALSE, 1}};
    return input_pointer(cdp, steps, G_N_ELEMENTS(steps), deadline_us, error);
}

gboolean transfers_upload(CdpDriver *cdp, const PbAction *action, gint64 deadline_us,
                          GError **error)
{
    if (action->ref == 0)
        return answer_chooser(cdp, action, deadline_us, error);
    const Frame *frame = frame_of(cdp, action->ref, deadline_us, error);
    if (frame == NULL || !frames_begin_action(cdp, deadline_us, error))
        return FALSE;
    g_autoptr(json_t) field =
        element_run(cdp, action->ref, "findFileField", json_array(), deadline_us, error);
    if (field == NULL)
        return FALSE;
    if (json_at(field, "ref") == NULL)
        return press(cdp, action->ref, deadline_us, error) &&
               answer_chooser(cdp, action, deadline_us, error);
    g_autofree char *object =
        frame_find_object(frame, (json_int_t)json_number_at(field, "ref"), deadline_us, error);
    return object != NULL &&
           give_files(cdp, frame->session, json_pack("{ss}", "objectId", object),
                      json_flag_at(field, "multiple"), action, deadline_us, error);
}
