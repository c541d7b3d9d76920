#include "agent/driver/appium/keep_alive.h"

#include "common/clock.h"
#include "common/net/http.h"

/* A vendor's hub has a limit of its own, commonly 60 or 90 s, whatever the session asks for. */
#define LONGEST_PAUSE_MS 20000
#define SHORTEST_PAUSE_MS 100

struct KeepAlive {
    char *url;
    GStrv headers;
    int pause_ms;
    GCancellable *stop;
    GThread *thread;
};

/* Failures are ignored: the driver's next command meets the same one, and reports it. */
static gpointer keep_asking(gpointer data)
{
    const KeepAlive *keeper = data;
    GPollFD stopped;
    if (!g_cancellable_make_pollfd(keeper->stop, &stopped))
        return NULL;
    while (g_poll(&stopped, 1, keeper->pause_ms) <= 0) {
        const HttpRequest request = {
            .url = keeper->url,
            .headers = (const char *const *)keeper->headers,
            .deadline_us = deadline_in_ms(LONGEST_PAUSE_MS),
            .cancellable = keeper->stop,
        };
        HttpReply *reply = http_send(&request, NULL);
        g_clear_pointer(&reply, http_reply_free);
    }
    g_cancellable_release_fd(keeper->stop);
    return NULL;
}

KeepAlive *keep_alive_start(const WebDriver *client, double idle_s)
{
    KeepAlive *keeper = g_new0(KeepAlive, 1);
    /* Appium answers this itself, so the device is not disturbed. */
    keeper->url = g_strconcat(client->url, "/session/", client->session, "/timeouts", NULL);
    keeper->headers = g_strdupv(client->headers);
    keeper->pause_ms = idle_s > 0
                           ? (int)CLAMP(idle_s * 1000 / 4, SHORTEST_PAUSE_MS, LONGEST_PAUSE_MS)
                           : LONGEST_PAUSE_MS;
    keeper->stop = g_cancellable_new();
    keeper->thread = g_thread_new("keep-alive", keep_asking, keeper);
    return keeper;
}

void keep_alive_stop(KeepAlive *keeper)
{
    g_cancellable_cancel(keeper->stop);
    g_thread_join(keeper->thread);
    g_object_unref(keeper->stop);
    g_strfreev(keeper->headers);
    g_free(keeper->url);
    g_free(keeper);
}
