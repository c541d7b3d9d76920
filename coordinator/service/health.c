/* grpc.health.v1.Health */
#include "coordinator/loop.h"
#include "coordinator/service/handlers.h"

#define WATCH_POLL_MS 100

enum {
    SERVING = 1,
    NOT_SERVING = 2,
    SERVICE_UNKNOWN = 3,
};

static guint status_of(const Visit *visit, const PbHealthCheckRequest *request)
{
    static const char *const services[] = {"",
                                           "agentqa.v1.Runs",
                                           "agentqa.v1.Nodes",
                                           "agentqa.v1.Blobs",
                                           "agentqa.v1.Fleet",
                                           "agentqa.v1.Tokens",
                                           NULL};
    if (!g_strv_contains(services, request->service))
        return SERVICE_UNKNOWN;
    if (g_str_equal(request->service, "agentqa.v1.Nodes") &&
        !coordinator_leads(visit->coordinator, NULL))
        return NOT_SERVING;
    return loop_is_writing(visit->coordinator->loop, NULL) ? SERVING : NOT_SERVING;
}

gboolean serve_check_health(Visit *visit, gpointer request, GError **error)
{
    PbHealthCheckResponse response = PB_HEALTH_CHECK_RESPONSE__INIT;
    response.status = status_of(visit, request);
    return response.status == SERVICE_UNKNOWN ? fail(error, QA_ERROR_NOT_FOUND, "no such service")
                                              : visit_reply(visit, &response, error);
}

gboolean serve_watch_health(Visit *visit, gpointer request, G_GNUC_UNUSED GError **error)
{
    PbHealthCheckResponse response = PB_HEALTH_CHECK_RESPONSE__INIT;
    for (; !rpc_call_is_over(visit->call); g_usleep(WATCH_POLL_MS * 1000)) {
        guint sent = response.status;
        response.status = status_of(visit, request);
        if (response.status != sent)
            rpc_call_send(visit->call, &response);
    }
    return TRUE;
}
