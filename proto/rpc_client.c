#include <grpc/support/time.h>

#include "common/clock.h"
#include "proto/rpc_private.h"

#define FIRST_CONTACT_MS 5000
#define OUTAGE_MS 60000
#define RETRY_PAUSE_MS 250

/* For choosing from a list: how long to wait for the leader, and for any answer at all. */
#define LEADER_PATIENCE_MS 1000
#define ANSWER_PATIENCE_MS 4000
#define LEADER_SEARCH_MS 10000
#define HEALTH_SERVING 1

/* A connection to one address. */
typedef struct {
    grpc_channel *handle;
    guint index;
    int *troubled; /* Atomic and counted. Its calls set it when they end as UNAVAILABLE. */
} Line;

struct RpcChannel {
    GStrv addresses;
    guint count;
    char *token;
    grpc_channel_credentials *credentials;
    gboolean secure;

    GMutex lock;
    Line line; /* Its handle is NULL until the next call needs one. */
    gboolean has_connected;
};

static grpc_channel_credentials *credentials_for(const RpcTls *tls)
{
    if (tls == NULL)
        return grpc_insecure_credentials_create();
    grpc_ssl_pem_key_cert_pair pair = {tls->key, tls->certificate};
    return grpc_ssl_credentials_create(tls->authority, tls->key != NULL ? &pair : NULL, NULL, NULL);
}

RpcChannel *rpc_channel_new(const RpcEndpoint *endpoint)
{
    rpc_queue();
    RpcChannel *channel = g_new0(RpcChannel, 1);
    channel->addresses = rpc_split_addresses(endpoint->address);
    channel->count = g_strv_length(channel->addresses);
    channel->token = g_strdup(endpoint->token);
    channel->credentials = credentials_for(endpoint->tls);
    channel->secure = endpoint->tls != NULL;
    return channel;
}

GStrv rpc_split_addresses(const char *list)
{
    GStrv addresses = g_strsplit(list, ",", g_str_has_prefix(list, "unix:") ? 1 : 0);
    for (char **address = addresses; *address != NULL; address++)
        g_strstrip(*address);
    return addresses;
}

static Line dial(const RpcChannel *channel, guint index)
{
    const char *address = channel->addresses[index];
    grpc_arg storage[MAX_CHANNEL_ARGUMENTS];
    grpc_channel_args arguments = rpc_channel_arguments(address, FALSE, storage);
    return (Line){grpc_channel_create(address, channel->credentials, &arguments), index,
                  g_atomic_rc_box_new0(int)};
}

static void hang_up(Line *line)
{
    g_clear_pointer(&line->handle, grpc_channel_destroy);
    g_clear_pointer(&line->troubled, g_atomic_rc_box_release);
}

void rpc_channel_free(RpcChannel *channel)
{
    hang_up(&channel->line);
    grpc_channel_credentials_release(channel->credentials);
    g_strfreev(channel->addresses);
    g_free(channel->token);
    g_free(channel);
}

static RpcCall *call_on(const RpcChannel *channel, const Line *line, const RpcMethod *method)
{
    grpc_call *handle =
        grpc_channel_create_call(line->handle, NULL, GRPC_PROPAGATE_DEFAULTS, rpc_queue(),
                                 grpc_slice_from_static_string(method->path), NULL,
                                 gpr_inf_future(GPR_CLOCK_MONOTONIC), NULL);
    return rpc_call_begin_client(handle, method, channel->addresses[line->index], channel->secure,
                                 channel->token, line->troubled);
}

static RpcCall *ask_if_leading(RpcCall *call)
{
    PbHealthCheckRequest request = PB_HEALTH_CHECK_REQUEST__INIT;
    request.service = "agentqa.v1.Nodes";
    rpc_call_send(call, &request);
    rpc_call_finish(call, NULL);
    return call;
}

/* Returns: the place in @calls of the leader, or else of the first to answer, or else -1. */
static int await_leader(RpcCall **calls, guint count)
{
    gint64 started_us = g_get_monotonic_time();
    int standby = -1;
    for (guint at = 0, waiting = count;
         waiting > 0 &&
         elapsed_ms(started_us) < (standby >= 0 ? LEADER_PATIENCE_MS : ANSWER_PATIENCE_MS);
         at = (at + 1) % count) {
        if (calls[at] == NULL)
            continue;
        g_autoptr(GError) error = NULL;
        g_autoptr(PbHealthCheckResponse) answer =
            rpc_call_expect(calls[at], deadline_in_ms(5), &error);
        if (error_is(error, QA_ERROR_DEADLINE))
            continue;
        if (answer != NULL && answer->status == HEALTH_SERVING)
            return (int)at;
        if (answer != NULL && (standby < 0 || (int)at < standby))
            standby = (int)at;
        g_clear_pointer(&calls[at], rpc_call_free);
        waiting--;
    }
    return standby;
}

/* Asks them all at once, since any may be frozen. The one that was last used comes last. */
static void choose_line(RpcChannel *channel)
{
    guint count = channel->count;
    g_autofree Line *lines = g_new(Line, count);
    g_autofree RpcCall **calls = g_new(RpcCall *, count);
    for (guint i = 0; i < count; i++) {
        lines[i] = dial(channel, (channel->line.index + 1 + i) % count);
        calls[i] = ask_if_leading(call_on(channel, &lines[i], &health_check));
    }
    int chosen = await_leader(calls, count);
    channel->has_connected |= chosen >= 0;
    channel->line = lines[MAX(chosen, 0)];
    for (guint i = 0; i < count; i++) {
        g_clear_pointer(&calls[i], rpc_call_free);
        if (lines[i].handle != channel->line.handle)
            hang_up(&lines[i]);
    }
}

static grpc_connectivity_state state_of(const Line *line)
{
    return line->handle != NULL ? grpc_channel_check_connectivity_state(line->handle, FALSE)
                                : GRPC_CHANNEL_SHUTDOWN;
}

RpcCall *rpc_call_start(RpcChannel *channel, const RpcMethod *method)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&channel->lock);
    Line *line = &channel->line;
    /* One address may be a balancer's, behind which a new connection finds another coordinator.
     * A connection that broke is made anew by gRPC, with its own pauses. */
    guint trouble = line->handle != NULL ? g_atomic_int_and(line->troubled, 0) : 0;
    if (channel->count > 1 ? trouble != 0 : (trouble & TROUBLE_TURNED_AWAY) != 0)
        hang_up(line);
    if (line->handle == NULL && channel->count > 1)
        choose_line(channel);
    else if (line->handle == NULL)
        *line = dial(channel, 0);
    return call_on(channel, line, method);
}

gboolean rpc_channel_is_connected(RpcChannel *channel)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&channel->lock);
    return state_of(&channel->line) == GRPC_CHANNEL_READY;
}

void rpc_channel_move_on(RpcChannel *channel)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&channel->lock);
    hang_up(&channel->line);
}

void rpc_channel_find_leader(RpcChannel *channel)
{
    for (gint64 deadline = deadline_in_ms(LEADER_SEARCH_MS); !deadline_passed(deadline);) {
        g_autoptr(RpcCall) call = ask_if_leading(rpc_call_start(channel, &health_check));
        g_autoptr(PbHealthCheckResponse) answer =
            rpc_call_expect(call, deadline_in_ms(ANSWER_PATIENCE_MS), NULL);
        if (answer != NULL && answer->status == HEALTH_SERVING)
            return;
        rpc_channel_move_on(channel);
        g_usleep(RETRY_PAUSE_MS * 1000);
    }
}

static gint64 patience_ms(RpcChannel *channel)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&channel->lock);
    /* One that lost its connection is idle; one that failed to make it is not. */
    grpc_connectivity_state state = state_of(&channel->line);
    channel->has_connected |= state == GRPC_CHANNEL_READY || state == GRPC_CHANNEL_IDLE;
    return channel->has_connected ? OUTAGE_MS : FIRST_CONTACT_MS;
}

gboolean rpc_channel_should_retry(RpcChannel *channel, gint64 started_us, GError **error)
{
    if (!rpc_error_is_outage(*error) || g_str_has_prefix(channel->addresses[0], "unix:") ||
        elapsed_ms(started_us) >= patience_ms(channel))
        return FALSE;
    g_clear_error(error);
    g_usleep(RETRY_PAUSE_MS * 1000);
    return TRUE;
}

gpointer rpc_unary(RpcChannel *channel, const RpcMethod *method, gconstpointer request,
                   gint64 deadline_us, GError **error)
{
    g_autoptr(RpcCall) call = rpc_call_start(channel, method);
    rpc_call_send(call, request);
    rpc_call_finish(call, NULL);
    return rpc_call_expect(call, deadline_us, error);
}
