/* gRPC's statuses as our errors. */
#include "proto/rpc_private.h"

gboolean rpc_status_is_ours(const char *details, gsize length)
{
    static const char start[] = "the coordinator";
    return length >= strlen(start) && strncmp(details, start, strlen(start)) == 0;
}

void rpc_explain_status(grpc_status_code status, const char *details, const char *address,
                        gboolean secure, GError **error)
{
    /* A proxy that drops a stream resets it. */
    if (status == GRPC_STATUS_INTERNAL && strstr(details, "RST_STREAM") != NULL)
        status = GRPC_STATUS_UNAVAILABLE;
    if (status != GRPC_STATUS_UNAVAILABLE || rpc_status_is_ours(details, strlen(details))) {
        fail(error, (QaError)status, "%s", details);
        return;
    }
    const char *reason = g_strrstr(details, ": ");
    const char *hint = "Check the address, and that `agent-qa coordinator` is running there";
    if (strstr(details, "refused") == NULL && strstr(details, "DNS") == NULL)
        hint = secure ? "Check that it uses TLS, that --tls-ca signed its certificate for this "
                        "host name, and whether it wants --tls-cert and --tls-key"
                      : "If it uses TLS, pass --tls or --tls-ca";
    fail(error, QA_ERROR_UNAVAILABLE, "cannot reach the coordinator at %s (%s). %s", address,
         reason != NULL ? reason + 2 : details, hint);
}

gboolean rpc_error_is_outage(const GError *error)
{
    return error_is(error, QA_ERROR_UNAVAILABLE) || error_is(error, QA_ERROR_CANCELLED) ||
           g_error_matches(error, QA_ERROR, GRPC_STATUS_UNKNOWN);
}
