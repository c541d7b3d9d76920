/* Where an OAuth server sends the user's browser with the code. */
#pragma once

#include <gio/gio.h>

typedef struct {
    char *uri;
    GSocket *listener; /* NULL if the URI is not on this machine: the user pastes the code then. */
} Redirect;

/* A NULL @uri is any free port on loopback. Returns: (transfer full) */
Redirect *redirect_open(const char *uri, GError **error);
void redirect_free(Redirect *redirect);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Redirect, redirect_free)

/* Sends the user to @url. A visit with another @state is ignored. Returns: (transfer full) */
char *redirect_await_code(Redirect *redirect, const char *url, const char *state, GError **error);
