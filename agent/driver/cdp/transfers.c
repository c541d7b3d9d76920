/* Downloads and uploads. */
#include "agent/driver/cdp/browser.h"

/* A remote browser makes the folder on its own machine. Files are named by their IDs, so no name
 * that a site suggests becomes a path. */
void cdp_allow_downloads(Web *web)
{
    json_t *params = json_pack("{ss ss sb}", "behavior", "allowAndName", "downloadPath",
                               web->driver.folder, "eventsEnabled", TRUE);
    cdp_send(web, NULL, "Browser.setDownloadBehavior", cdp_in_context(web, params));
}

void cdp_handle_transfer_event(Web *web, const char *session, const char *method,
                               const json_t *params)
{
    const char *id = json_text_at(params, "guid"), *state = json_text_at(params, "state");
    if (g_str_equal(method, "Browser.downloadWillBegin")) {
        Frame *frame = frame_find(web, json_text_at(params, "frameId"));
        /* A remote browser tells each of its clients of the others' downloads too. */
        if (frame != NULL || CDP(web)->process != NULL)
            transfers_begin_download(web, frame, id, json_text_at(params, "suggestedFilename"));
    } else if (g_str_equal(method, "Browser.downloadProgress")) {
        g_autofree char *path =
            CDP(web)->process != NULL ? g_build_filename(web->driver.folder, id, NULL) : NULL;
        if (!g_str_equal(state, "inProgress"))
            transfers_end_download(web, id, g_str_equal(state, "completed"), path);
    } else if (g_str_equal(method, "Page.fileChooserOpened")) {
        transfers_note_chooser(web,
                               json_pack("{ss si}", "session", session, "backendNodeId",
                                         (int)json_number_at(params, "backendNodeId")),
                               g_str_equal(json_text_at(params, "mode"), "selectMultiple"));
    }
}

/* The protocol can only name files, so their bytes go to the page script. */
static gboolean carry_files(const Tab *tab, const json_t *field, const PbAction *action,
                            gint64 deadline_us, GError **error)
{
    const char *session = json_text_at(field, "session");
    json_t *object = json_at(field, "objectId");
    g_autoptr(json_t) resolved = NULL;
    if (object == NULL) {
        int id = cdp_send(tab->web, session, "DOM.resolveNode",
                          json_pack("{sO}", "backendNodeId", json_at(field, "backendNodeId")));
        if ((resolved = tab_await(tab, id, deadline_us, error)) == NULL)
            return FALSE;
        object = json_at(resolved, "object.objectId");
    }
    json_t *files = transfers_read_files(action, error);
    if (files == NULL)
        return FALSE;
    int id = cdp_send(tab->web, session, "Runtime.callFunctionOn",
                      json_pack("{sO* ss s[{so}]}", "objectId", object, "functionDeclaration",
                                "function (files) { __agentQa('putFiles', [this, files]); }",
                                "arguments", "value", files));
    return tab_await_input(tab, id, deadline_us, error);
}

gboolean cdp_give_files(const Tab *tab, json_t *field, const PbAction *action, gint64 deadline_us,
                        GError **error)
{
    if (CDP(tab->web)->process == NULL)
        return carry_files(tab, field, action, deadline_us, error);
    json_t *files = json_array();
    for (gsize i = 0; i < action->n_arguments; i++)
        json_array_append_new(files, json_string(action->arguments[i]));
    int id = cdp_send(tab->web, json_text_at(field, "session"), "DOM.setFileInputFiles",
                      json_pack("{sO* sO* so}", "objectId", json_at(field, "objectId"),
                                "backendNodeId", json_at(field, "backendNodeId"), "files", files));
    return tab_await_input(tab, id, deadline_us, error);
}
