#include "cli/auth/redirect.h"

#include <stdio.h>

#include "cli/report/terminal.h"
#include "common/clock.h"
#include "common/error.h"
#include "common/net/origin.h"

#define SIGN_IN_TIMEOUT_MS (10 * 60 * 1000)
#define VISITOR_TIMEOUT_S 2
#define MAX_LINE_BYTES 16384

void redirect_free(Redirect *redirect)
{
    g_clear_object(&redirect->listener);
    g_free(redirect->uri);
    g_free(redirect);
}

Redirect *redirect_open(const char *uri, GError **error)
{
    g_autoptr(Redirect) redirect = g_new0(Redirect, 1);
    redirect->uri = g_strdup(uri);
    int port = 0;
    if (uri != NULL && !(g_str_has_prefix(uri, "http://") && url_is_loopback(uri)))
        return g_steal_pointer(&redirect);
    if (uri != NULL && !g_uri_split_network(uri, G_URI_FLAGS_NONE, NULL, NULL, &port, error))
        return NULL;
    g_autoptr(GSocketAddress) address =
        g_inet_socket_address_new_from_string("127.0.0.1", port < 0 ? 80 : port);
    redirect->listener = g_socket_new(G_SOCKET_FAMILY_IPV4, G_SOCKET_TYPE_STREAM, 0, error);
    if (redirect->listener == NULL || !g_socket_bind(redirect->listener, address, TRUE, error) ||
        !g_socket_listen(redirect->listener, error))
        return NULL;
    g_autoptr(GSocketAddress) bound = g_socket_get_local_address(redirect->listener, NULL);
    if (uri == NULL)
        redirect->uri =
            g_strdup_printf("http://127.0.0.1:%d/callback",
                            g_inet_socket_address_get_port(G_INET_SOCKET_ADDRESS(bound)));
    return g_steal_pointer(&redirect);
}

/* Returns: NULL with @error unset if @query is not the answer to our request. */
static char *read_code(const char *query, const char *state, GError **error)
{
    g_autofree char *own = g_strndup(query, strcspn(query, " #\r\n"));
    g_autoptr(GHashTable) fields = g_uri_parse_params(own, -1, "&", G_URI_PARAMS_WWW_FORM, NULL);
    if (fields == NULL || g_strcmp0(g_hash_table_lookup(fields, "state"), state) != 0)
        return NULL;
    const char *refusal = g_hash_table_lookup(fields, "error");
    if (!g_hash_table_contains(fields, "code"))
        fail(error, QA_ERROR_DENIED, "the sign-in was refused: %.60s",
             refusal != NULL ? refusal : "no code");
    return g_strdup(g_hash_table_lookup(fields, "code"));
}

static char *serve_visitor(GSocket *visitor, const char *state, GError **error)
{
    char line[MAX_LINE_BYTES] = "";
    g_socket_set_timeout(visitor, VISITOR_TIMEOUT_S);
    gssize count = 1;
    for (gsize length = 0; count > 0 && strstr(line, "\r\n\r\n") == NULL; length += count)
        count = g_socket_receive(visitor, line + length, sizeof line - 1 - length, NULL, NULL);
    line[strcspn(line, "\r")] = '\0';
    char *code = strchr(line, '?') != NULL ? read_code(strchr(line, '?') + 1, state, error) : NULL;
    g_autofree char *reply =
        g_strdup_printf("HTTP/1.0 %s\r\nContent-Type: text/plain; charset=utf-8\r\n\r\n%s\n",
                        code != NULL ? "200 OK" : "400 Bad Request",
                        code != NULL ? "You can close this tab and go back to agent-qa."
                                     : "That did not sign you in.");
    g_socket_send(visitor, reply, strlen(reply), NULL, NULL);
    return code;
}

/* Such a page shows either an address or CODE#STATE. */
static char *read_pasted_code(const char *state, GError **error)
{
    char line[MAX_LINE_BYTES] = "";
    say(STYLE_PLAIN, "Then paste the code, or the address that you end up at:\n");
    const char *pasted = fgets(line, sizeof line, stdin) != NULL ? g_strstrip(line) : "";
    const char *query = strchr(pasted, '?'), *own_state = strchr(pasted, '#');
    char *code = query != NULL ? read_code(query + 1, state, error)
                 : *pasted != '\0' && (own_state == NULL || g_str_equal(own_state + 1, state))
                     ? g_strndup(pasted, strcspn(pasted, "#"))
                     : NULL;
    if (code == NULL && *error == NULL)
        fail(error, QA_ERROR_INVALID, "that is not the code of this sign-in. Start again");
    return code;
}

char *redirect_await_code(Redirect *redirect, const char *url, const char *state, GError **error)
{
    say(STYLE_PLAIN, "Sign in at this address:\n\n  %s\n\n", url);
    fflush(stdout);
    if (redirect->listener == NULL)
        return read_pasted_code(state, error);
    char *code = NULL;
    for (gint64 deadline = deadline_in_ms(SIGN_IN_TIMEOUT_MS); code == NULL && *error == NULL;) {
        if (!g_socket_condition_timed_wait(redirect->listener, G_IO_IN,
                                           MAX(deadline - g_get_monotonic_time(), 0), NULL, NULL)) {
            fail(error, QA_ERROR_DEADLINE, "nobody signed in within 10 minutes");
            break;
        }
        g_autoptr(GSocket) visitor = g_socket_accept(redirect->listener, NULL, error);
        code = visitor != NULL ? serve_visitor(visitor, state, error) : NULL;
    }
    return code;
}
