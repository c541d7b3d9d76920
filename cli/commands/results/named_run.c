#include "cli/commands/results/named_run.h"

#include "cli/commands/fleet/fleet.h"

PbRunReport *read_named_run(char **arguments, Connection **connection, GError **error)
{
    if (!has_one_argument(arguments, NAME_ONE_RUN, error) ||
        (*connection = connection_open(NULL, 0, error)) == NULL)
        return NULL;
    return connection_read_run(*connection, arguments[0], error);
}
