/* What the page script tells of its own accord. */
#include "agent/driver/web/web.h"

/* The page script keeps the clipboard here, where no other session or program shares it. */
static void serve_clipboard(const Tab *tab)
{
    const Web *web = tab->web;
    for (guint i = 0; i < web->frames->len; i++) {
        const Frame *frame = web->frames->pdata[i];
        if (frame->tab == tab)
            json_decref(frame_run(frame, "receiveClipboard",
                                  json_pack("[s]", web->clipboard != NULL ? web->clipboard : ""),
                                  NO_WAIT, NULL));
    }
}

void frame_hear(Frame *frame, const char *payload)
{
    Web *web = frame->tab->web;
    g_autoptr(json_t) message = json_parse(payload, strlen(payload), NULL);
    if (json_at(message, "copied") != NULL)
        replace_text(&web->clipboard, json_text_at(message, "copied"));
    else if (json_at(message, "shared") != NULL)
        g_hash_table_add(web->shared_scripts, g_strdup(json_text_at(message, "shared")));
    else if (json_flag_at(message, "pasting"))
        serve_clipboard(frame->tab);
    else if (json_flag_at(message, "leaving"))
        frame_expect_load(frame);
    else if (json_flag_at(message, "opening"))
        tabs_expect_popup(web);
    else if (json_at(message, "opening") != NULL)
        web->popup_expected_until = 0;
}
