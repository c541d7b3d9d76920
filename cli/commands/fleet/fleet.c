#include "cli/commands/fleet/fleet.h"

#include <stdio.h>

#include "common/clock.h"

gboolean fleet_json;

static void print_message_as_json(gconstpointer message)
{
    g_autoptr(json_t) json = message_to_json(message);
    json_dumpf(json, stdout, JSON_INDENT(2));
    putchar('\n');
}

gboolean has_one_argument(char **arguments, const char *complaint, GError **error)
{
    return g_strv_length(arguments) == 1 || fail(error, QA_ERROR_INVALID, "%s", complaint);
}

Connection *fleet_connect(GError **error)
{
    if (connection_endpoint().address != NULL)
        return connection_open(NULL, 0, error);
    fail(error, QA_ERROR_INVALID,
         "name the coordinator with --coordinator HOST:PORT, or set AGENT_QA_COORDINATOR");
    return NULL;
}

int fleet_ask(Connection *connection, const RpcMethod *method, gconstpointer request,
              void (*print)(gconstpointer answer), GError **error)
{
    if (connection == NULL)
        return EXIT_SETUP;
    gpointer answer =
        rpc_unary(connection->channel, method, request, deadline_in_ms(CALL_TIMEOUT_MS), error);
    connection_close(connection);
    if (answer == NULL)
        return EXIT_SETUP;
    (fleet_json ? print_message_as_json : print)(answer);
    message_free(answer);
    return EXIT_PASSED;
}
