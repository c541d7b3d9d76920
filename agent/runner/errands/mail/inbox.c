#include "agent/runner/errands/mail/inbox.h"

#include "common/clock.h"
#include "common/error.h"
#include "common/net/http.h"
#include "common/net/origin.h"

#define ANSWER_TIMEOUT_MS 20000
#define PAGE_SIZE 50

struct Inbox {
    PbInbox *settings;
    char *server;  /* With no "/" at its end. */
    char *mailbox; /* NULL for Mailpit. */
    GPtrArray *letters;
    guint64 validity, next_uid;
    gint64 opened_us; /* When Mailpit had its newest message, by its own clock. */
    GHashTable *seen; /* Mailpit's IDs. */
};

void inbox_free(gpointer data)
{
    Inbox *inbox = data;
    message_free(inbox->settings);
    g_free(inbox->server);
    g_free(inbox->mailbox);
    g_ptr_array_unref(inbox->letters);
    g_hash_table_unref(inbox->seen);
    g_free(inbox);
}

/* @command is IMAP's, or NULL. What has been deleted meanwhile is NOT_FOUND. */
static HttpReply *ask(const Inbox *inbox, const char *path, const char *command,
                      GCancellable *cancellable, GError **error)
{
    g_autofree char *url = g_strconcat(inbox->server, path, NULL);
    g_autoptr(CURL) curl = curl_easy_init();
    /* A password crosses no network in the clear. */
    if (inbox->mailbox != NULL && !url_is_loopback(url))
        curl_easy_setopt(curl, CURLOPT_USE_SSL, (long)CURLUSESSL_ALL);
    gboolean signs_in = *inbox->settings->user != '\0';
    const HttpRequest request = {
        .method = command,
        .url = url,
        .user = signs_in ? inbox->settings->user : NULL,
        .password = signs_in ? inbox->settings->password : NULL,
        .protocols = inbox->mailbox != NULL ? "imap,imaps" : NULL,
        .deadline_us = deadline_in_ms(ANSWER_TIMEOUT_MS),
        .cancellable = cancellable,
        .handle = curl,
    };
    g_autoptr(HttpReply) reply = http_send(&request, error);
    if (reply == NULL || inbox->mailbox != NULL || reply->status == 200)
        return g_steal_pointer(&reply);
    fail(error, reply->status == 404 ? QA_ERROR_NOT_FOUND : QA_ERROR_UNAVAILABLE,
         "it answered with the status %ld", reply->status);
    return NULL;
}

static gboolean fetch(Inbox *inbox, const char *path, GCancellable *cancellable, GError **error)
{
    g_autoptr(HttpReply) reply = ask(inbox, path, NULL, cancellable, error);
    if (error_is(*error, QA_ERROR_NOT_FOUND))
        g_clear_error(error);
    Letter *letter = reply != NULL ? letter_parse(reply->body) : NULL;
    if (letter != NULL)
        g_ptr_array_add(inbox->letters, letter);
    return *error == NULL;
}

static guint64 number_after(const char *text, const char *word)
{
    const char *at = strcasestr(text, word);
    return at != NULL ? g_ascii_strtoull(at + strlen(word), NULL, 10) : 0;
}

static gboolean refresh_imap(Inbox *inbox, GCancellable *cancellable, GError **error)
{
    /* curl takes a command's escapes off. */
    g_autofree char *command =
        g_strdup_printf("STATUS \"%s\" (UIDNEXT UIDVALIDITY)", inbox->mailbox);
    g_autoptr(HttpReply) reply = ask(inbox, "/", command, cancellable, error);
    if (reply == NULL)
        return FALSE;
    guint64 next = number_after(reply->body->str, "UIDNEXT "),
            validity = number_after(reply->body->str, "UIDVALIDITY ");
    if (next == 0 || (inbox->next_uid != 0 && validity != inbox->validity))
        return fail(error, QA_ERROR_UNAVAILABLE, "the mailbox %s is missing, or was made anew",
                    inbox->mailbox);
    inbox->validity = validity;
    for (inbox->next_uid = inbox->next_uid != 0 ? inbox->next_uid : next; inbox->next_uid < next;
         inbox->next_uid++) {
        g_autofree char *path =
            g_strdup_printf("/%s;UID=%" G_GUINT64_FORMAT, inbox->mailbox, inbox->next_uid);
        if (!fetch(inbox, path, cancellable, error))
            return FALSE;
    }
    return TRUE;
}

/* Returns: (transfer full): a page of messages, newest first. */
static json_t *list_mailpit(const Inbox *inbox, guint start, GCancellable *cancellable,
                            GError **error)
{
    g_autofree char *path = g_strdup_printf("/api/v1/messages?start=%u&limit=%d", start, PAGE_SIZE);
    g_autoptr(HttpReply) reply = ask(inbox, path, NULL, cancellable, error);
    g_autoptr(json_t) list = reply != NULL ? http_reply_json(reply) : NULL;
    if (reply != NULL && !json_is_array(json_at(list, "messages")))
        fail(error, QA_ERROR_UNAVAILABLE, "it does not answer as Mailpit does");
    return *error == NULL ? json_incref(json_at(list, "messages")) : NULL;
}

static gint64 arrival_us(const json_t *message)
{
    g_autoptr(GDateTime) time =
        g_date_time_new_from_iso8601(json_text_at(message, "Created"), NULL);
    return time != NULL
               ? g_date_time_to_unix(time) * G_USEC_PER_SEC + g_date_time_get_microsecond(time)
               : 0;
}

static gboolean refresh_mailpit(Inbox *inbox, GCancellable *cancellable, GError **error)
{
    g_autoptr(GPtrArray) fresh = g_ptr_array_new_with_free_func(g_free);
    for (guint start = 0, count = PAGE_SIZE; count == PAGE_SIZE; start += PAGE_SIZE) {
        g_autoptr(json_t) page = list_mailpit(inbox, start, cancellable, error);
        for (count = 0; arrival_us(json_array_get(page, count)) > inbox->opened_us; count++) {
            const char *id = json_text_at(json_array_get(page, count), "ID");
            if (g_hash_table_add(inbox->seen, g_strdup(id)))
                g_ptr_array_add(fresh, g_uri_escape_string(id, NULL, FALSE));
        }
    }
    for (guint i = fresh->len; *error == NULL && i-- > 0;) {
        g_autofree char *path = g_strdup_printf("/api/v1/message/%s/raw", (char *)fresh->pdata[i]);
        fetch(inbox, path, cancellable, error);
    }
    return *error == NULL;
}

static void explain(const Inbox *inbox, GError **error)
{
    g_autofree char *shown = origin_to_show(inbox->server);
    if (!error_is(*error, QA_ERROR_CANCELLED))
        (*error)->code = QA_ERROR_UNAVAILABLE;
    g_prefix_error(error, "the inbox at %s cannot be read: ", shown);
}

GPtrArray *inbox_refresh(Inbox *inbox, GCancellable *cancellable, GError **error)
{
    if ((inbox->mailbox != NULL ? refresh_imap : refresh_mailpit)(inbox, cancellable, error))
        return inbox->letters;
    explain(inbox, error);
    return NULL;
}

Inbox *inbox_open(const PbInbox *settings, GCancellable *cancellable, GError **error)
{
    Inbox *inbox = g_new(Inbox, 1);
    *inbox = (Inbox){message_copy(settings), g_strdup(settings->url),
                     .letters = g_ptr_array_new_with_free_func(letter_free),
                     .seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    if (g_str_has_suffix(inbox->server, "/"))
        inbox->server[strlen(inbox->server) - 1] = '\0';
    if (g_str_has_prefix(inbox->server, "imap")) {
        char *path = (char *)url_after_host(inbox->server);
        inbox->mailbox = g_strdup(*path == '/' ? path + 1 : "INBOX");
        *path = '\0';
        refresh_imap(inbox, cancellable, error);
    } else {
        g_autoptr(json_t) page = list_mailpit(inbox, 0, cancellable, error);
        inbox->opened_us = arrival_us(json_array_get(page, 0));
    }
    if (*error == NULL)
        return inbox;
    explain(inbox, error);
    inbox_free(inbox);
    return NULL;
}
