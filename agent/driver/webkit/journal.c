/* Reads the journal that browser.h describes. */
#include "agent/driver/webkit/session.h"

static void note_request(Web *web, const char *id, const json_t *event)
{
    if (json_at(event, "status") == NULL) {
        logs_begin_request(web, id, json_text_at(event, "method"), json_text_at(event, "url"),
                           json_text_at(event, "kind"));
        return;
    }
    logs_note_status(web, id, json_number_at(event, "status"));
    logs_note_headers(web, id, json_at(event, "headers"));
    logs_end_request(web, id, json_text_at(event, "problem"));
}

static void note_download(WebKit *webkit, const char *id, const json_t *event)
{
    Web *web = &webkit->web;
    if (json_at(event, "name") == NULL) {
        g_autofree char *path = g_build_filename(web->driver.folder, "home", id, NULL);
        transfers_end_download(web, id, json_flag_at(event, "completed"), path);
        return;
    }
    webkit->commits++;
    webkit->began_download = TRUE;
    frame_note_loaded(web->tab->top);
    transfers_begin_download(web, NULL, id, json_text_at(event, "name"));
}

static void note_event(WebKit *webkit, json_t *event)
{
    Web *web = &webkit->web;
    if (json_at(event, "level") != NULL) {
        logs_add_console(web, json_text_at(event, "level"), json_text_at(event, "text"),
                         json_text_at(event, "url"), json_number_at(event, "line"));
    } else if (json_at(event, "asked") != NULL) {
        tab_note_dialog(web->tab, PASSED_DIALOG, "beforeunload", "", NULL);
    } else if (json_at(event, "request") != NULL) {
        note_request(web, json_text_at(event, "request"), event);
    } else if (json_at(event, "download") != NULL) {
        note_download(webkit, json_text_at(event, "download"), event);
    } else if (json_at(event, "dialog") != NULL) {
        json_decref(webkit->last_dialog);
        webkit->last_dialog = json_incref(event);
    } else if (json_at(event, "failure") != NULL) {
        replace_text(&webkit->last_problem, json_text_at(event, "failure"));
    }
}

void webkit_read_journal(WebKit *webkit)
{
    g_autofree char *line = NULL;
    gsize room = 0;
    clearerr(webkit->journal);
    for (gssize length; (length = getline(&line, &room, webkit->journal)) > 0;) {
        if (line[length - 1] != '\n') {
            (void)fseek(webkit->journal, -length, SEEK_CUR);
            return;
        }
        g_autoptr(json_t) event = json_parse(line, length, NULL);
        note_event(webkit, event);
    }
}
