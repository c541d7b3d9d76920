#include "agent/remote/plugin_text.h"

#include "agent/runner/secrets/masker.h"
#include "common/processes/lines.h"

#define MAX_HELD_LINES 1000
#define MAX_LOG_CHARACTERS 2000
/* Each session masks these too, and a long run would otherwise cost more with every test. */
#define RECENT_MASKS 64

struct PluginText {
    char *entry, *mask_name;
    PluginLogSink sink;

    GMutex lock;
    Masker *masker;
    GHashTable *concealed;
    GQueue recent_masks, held_lines;
    guint holds;
};

PluginText *plugin_text_new(const char *entry, PluginLogSink sink)
{
    PluginText *text = g_new0(PluginText, 1);
    g_autofree char *upper = g_ascii_strup(entry, -1);
    text->entry = g_strdup(entry);
    text->mask_name = g_strconcat("PLUGIN_", g_strdelimit(upper, ".-", '_'), NULL);
    text->sink = sink;
    text->masker = masker_new(MASK_ANYWHERE);
    text->concealed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return text;
}

void plugin_text_free(PluginText *text)
{
    g_queue_clear_full(&text->recent_masks, g_free);
    g_queue_clear_full(&text->held_lines, g_free);
    g_hash_table_unref(text->concealed);
    masker_free(text->masker);
    g_free(text->mask_name);
    g_free(text->entry);
    g_free(text);
}

void plugin_text_conceal(PluginText *text, const char *name, const char *value)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&text->lock);
    g_autofree char *placeholder = g_strconcat("[secret:", name, "]", NULL);
    if (g_hash_table_add(text->concealed, g_strdup(value)))
        masker_add(text->masker, value, placeholder);
}

void plugin_text_take_masks(PluginText *text, const json_t *masks)
{
    gsize room = MAX(RECENT_MASKS, json_array_size(masks));
    for (gsize i = 0; i < json_array_size(masks); i++) {
        const char *value = json_string_value(json_array_get(masks, i));
        if (value == NULL || *value == '\0')
            continue;
        plugin_text_conceal(text, text->mask_name, value);
        g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&text->lock);
        g_queue_push_tail(&text->recent_masks, g_strdup(value));
        while (text->recent_masks.length > room)
            g_free(g_queue_pop_head(&text->recent_masks));
    }
}

GPtrArray *plugin_text_recent_masks(PluginText *text)
{
    GPtrArray *secrets = g_ptr_array_new_with_free_func(message_free);
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&text->lock);
    for (GList *item = text->recent_masks.head; item != NULL; item = item->next) {
        PbSecret *secret = pb_secret_new();
        set_text(&secret->name, text->mask_name);
        set_text(&secret->value, item->data);
        secret->connection_only = TRUE;
        g_ptr_array_add(secrets, secret);
    }
    return secrets;
}

/* With the lock held. Removing an escape sequence may join a secret, so it is masked twice. */
static char *make_fit(const PluginText *text, const char *said, glong max_characters)
{
    g_autofree char *masked = masker_apply(text->masker, said);
    g_autofree char *plain = plain_line(masked, G_MAXLONG);
    g_autofree char *masked_again = masker_apply(text->masker, plain);
    return plain_line(masked_again, max_characters);
}

char *plugin_text_line(PluginText *text, const char *said, glong max_characters)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&text->lock);
    return make_fit(text, said, max_characters);
}

/* With the lock held. */
static void flush_log(PluginText *text)
{
    while (text->holds == 0 && text->held_lines.length > 0) {
        g_autofree char *said = g_queue_pop_head(&text->held_lines);
        g_autofree char *line = make_fit(text, said, MAX_LOG_CHARACTERS);
        text->sink(text->entry, line);
    }
}

void plugin_text_log(gpointer data, const char *line)
{
    PluginText *text = data;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&text->lock);
    if (text->sink != NULL && text->held_lines.length < MAX_HELD_LINES)
        g_queue_push_tail(&text->held_lines, g_strdup(line));
    flush_log(text);
}

void plugin_text_hold_log(PluginText *text)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&text->lock);
    text->holds++;
}

void plugin_text_resume_log(PluginText *text)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&text->lock);
    text->holds--;
    flush_log(text);
}
