/* The downloads that an action has begun, and the file chooser that it has opened. */
#include "agent/driver/web/web.h"
#include "common/clock.h"

/* A download that takes longer no longer keeps the page from settling. */
#define SLOW_DOWNLOAD_MS 8000

void transfers_begin_action(Web *web)
{
    transfers_note_chooser(web, NULL, FALSE);
    g_ptr_array_set_size(web->downloads, 0);
    GHashTableIter active;
    g_hash_table_iter_init(&active, web->active_downloads);
    while (g_hash_table_iter_next(&active, NULL, NULL))
        g_hash_table_iter_replace(&active, NULL);
}

void transfers_close_blank_popup(Tab *tab)
{
    if (tab->popup && !tab->closed && g_str_equal(tab->top->url, "about:blank"))
        tab_close(tab, NO_WAIT, NULL);
}

void transfers_begin_download(Web *web, Frame *frame, const char *id, const char *name)
{
    g_hash_table_insert(web->active_downloads, g_strdup(id), g_strdup(name));
    web->downloading_until = deadline_in_ms(SLOW_DOWNLOAD_MS);
    web->popup_expected_until = 0;
    if (web->tab != NULL && web->tab->top == frame)
        transfers_close_blank_popup(web->tab);
}

void transfers_end_download(Web *web, const char *id, gboolean completed, const char *path)
{
    const char *name = g_hash_table_lookup(web->active_downloads, id);
    if (name != NULL && completed) {
        g_ptr_array_add(web->downloads, g_strdup(name));
        json_array_append_new(web->downloaded, json_pack("{ss ss*}", "name", name, "path", path));
    }
    g_hash_table_remove(web->active_downloads, id);
}

char *transfers_find_download(const Web *web, const char *name, GError **error)
{
    for (gsize i = json_array_size(web->downloaded); i-- > 0;) {
        const json_t *download = json_array_get(web->downloaded, i);
        if (*name != '\0' && !g_str_equal(name, json_text_at(download, "name")))
            continue;
        if (json_at(download, "path") != NULL)
            return json_write(download);
        fail(error, QA_ERROR_UNSUPPORTED,
             "a remote browser keeps its downloads, so they cannot be read");
        return NULL;
    }
    fail(error, QA_ERROR_NOT_FOUND, "the test has downloaded no file");
    return NULL;
}

void transfers_note_chooser(Web *web, json_t *field, gboolean takes_many)
{
    json_decref(web->chooser);
    web->chooser = field;
    web->chooser_takes_many = takes_many;
}
