#include <absl/base/options.h>
#include <dlfcn.h>
#include <grpc/support/time.h>

#include "proto/rpc_private.h"

static GMutex lock;
static grpc_completion_queue *queue;

/* Never stopped: a call that has been freed may still have operations to start. */
static gpointer poll_queue(gpointer polled)
{
    for (;;) {
        grpc_event event =
            grpc_completion_queue_next(polled, gpr_inf_future(GPR_CLOCK_MONOTONIC), NULL);
        Completion *completion = event.tag;
        completion->done(completion->data, event.success);
    }
    return NULL;
}

/* Debian builds Abseil, which has gRPC's mutexes, with a debugging aid on: it keeps a graph of them
 * all, so that each connection makes every lock dearer. Only a C++ function turns it off. */
static void stop_looking_for_deadlocks(void)
{
    const char *space = G_STRINGIFY(ABSL_OPTION_INLINE_NAMESPACE_NAME);
    g_autofree char *name =
        g_strdup_printf("_ZN4absl%zu%s29SetMutexDeadlockDetectionModeENS0_15OnDeadlockCycleE",
                        strlen(space), space);
    void (*set_mode)(int mode) = dlsym(RTLD_DEFAULT, name);
    if (set_mode != NULL)
        set_mode(0);
}

grpc_completion_queue *rpc_queue(void)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    if (queue == NULL) {
        stop_looking_for_deadlocks();
        grpc_init();
        queue = grpc_completion_queue_create_for_next(NULL);
        g_thread_unref(g_thread_new("grpc", poll_queue, queue));
    }
    return queue;
}

#define INTEGER(name, number) \
    { \
        .type = GRPC_ARG_INTEGER, .key = (name), .value.integer = (number) \
    }

grpc_channel_args rpc_channel_arguments(const char *address, gboolean server,
                                        grpc_arg storage[MAX_CHANNEL_ARGUMENTS])
{
    /* An agent must notice a silent link while its leases last. The coordinator has their
     * heartbeats, and pings to find submitters that have gone. A local socket cannot go silent. */
    int ping_every_ms = g_str_has_prefix(address, "unix:") ? G_MAXINT : server ? 15000 : 3000;
    int ping_timeout_ms = server ? 15000 : 4000;
    const grpc_arg arguments[] = {
        INTEGER("grpc.keepalive_time_ms", ping_every_ms),
        INTEGER("grpc.keepalive_timeout_ms", ping_timeout_ms),
        INTEGER("grpc.http2.ping_timeout_ms", ping_timeout_ms),
        INTEGER("grpc.keepalive_permit_without_calls", 1),
        INTEGER("grpc.http2.max_pings_without_data", 0),
        INTEGER("grpc.http2.min_ping_interval_without_data_ms", 1000),
        INTEGER("grpc.http2.max_ping_strikes", 0),
        INTEGER("grpc.initial_reconnect_backoff_ms", 200),
        INTEGER("grpc.max_reconnect_backoff_ms", 2000),
        INTEGER("grpc.dns_min_time_between_resolutions_ms", 1000),
        INTEGER("grpc.max_receive_message_length", RPC_MAX_MESSAGE_BYTES),
        /* Otherwise a second coordinator silently shares the port. */
        INTEGER("grpc.so_reuseport", 0),
        /* Otherwise http_proxy applies even to loopback. */
        INTEGER("grpc.enable_http_proxy", 0),
        INTEGER("grpc.use_local_subchannel_pool", 1),
        INTEGER("grpc.enable_channelz", 0),
        INTEGER("grpc.enable_retries", 0),
    };
    G_STATIC_ASSERT(G_N_ELEMENTS(arguments) <= MAX_CHANNEL_ARGUMENTS);
    memcpy(storage, arguments, sizeof arguments);
    return (grpc_channel_args){G_N_ELEMENTS(arguments), storage};
}
