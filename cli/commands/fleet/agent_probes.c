#include "cli/commands/fleet/agent_probes.h"

#include <fcntl.h>
#include <microhttpd.h>

#include "common/error.h"
#include "common/net/listen.h"

#define IDLE_TIMEOUT_S 10U

static enum MHD_Result respond(struct MHD_Connection *connection, unsigned status, const char *text)
{
    struct MHD_Response *response =
        MHD_create_response_from_buffer(strlen(text), (char *)text, MHD_RESPMEM_PERSISTENT);
    enum MHD_Result queued = MHD_queue_response(connection, status, response);
    MHD_destroy_response(response);
    return queued;
}

static enum MHD_Result answer(void *agent, struct MHD_Connection *connection, const char *path,
                              G_GNUC_UNUSED const char *method, G_GNUC_UNUSED const char *version,
                              G_GNUC_UNUSED const char *upload, G_GNUC_UNUSED size_t *upload_size,
                              G_GNUC_UNUSED void **state)
{
    if (!g_str_equal(path, "/healthz") && !g_str_equal(path, "/readyz"))
        return respond(connection, MHD_HTTP_NOT_FOUND, "ask for /healthz or /readyz\n");
    /* Asked for both, so that an agent whose link is deadlocked is not thought healthy. */
    if (!agent_takes_jobs(agent) && g_str_equal(path, "/readyz"))
        return respond(connection, MHD_HTTP_SERVICE_UNAVAILABLE, "disconnected or draining\n");
    return respond(connection, MHD_HTTP_OK, "ok\n");
}

AgentProbes *agent_probes_start(Agent *agent, const char *address, GError **error)
{
    g_autoptr(GSocketConnectable) place = g_network_address_parse(address, 0, NULL);
    if (place == NULL || g_network_address_get_port(G_NETWORK_ADDRESS(place)) == 0) {
        fail(error, QA_ERROR_INVALID, "--http takes HOST:PORT, such as 127.0.0.1:3474");
        return NULL;
    }
    g_autoptr(GSocket) socket = listen_at(place, error);
    AgentProbes *probes = NULL;
    if (socket != NULL &&
        (probes = MHD_start_daemon(
             MHD_USE_AUTO_INTERNAL_THREAD | MHD_USE_ITC, 0, NULL, NULL, answer, agent,
             MHD_OPTION_LISTEN_SOCKET, fcntl(g_socket_get_fd(socket), F_DUPFD_CLOEXEC, 0),
             MHD_OPTION_CONNECTION_TIMEOUT, IDLE_TIMEOUT_S, MHD_OPTION_END)) == NULL)
        fail(error, QA_ERROR_UNAVAILABLE, "the server did not start");
    if (probes == NULL)
        g_prefix_error(error, "--http %s: ", address);
    return probes;
}

void agent_probes_stop(AgentProbes *probes)
{
    MHD_stop_daemon(probes);
}
