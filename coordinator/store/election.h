/* Which of the coordinators on a PostgreSQL store schedules. The server decides, by a lock.
 *
 * A thread of each coordinator has the server end any session that holds a lock of ours and has
 * gone silent. It also ends this coordinator's own waits when the server, or the lead, is lost. */
#pragma once

#include "coordinator/store/store.h"

typedef struct Election Election;

Election *election_start(Server *server);
void election_stop(Election *election);

/* Returns: whether @writer now has the lead. It has until one of its commits fails. */
gboolean election_stand(Election *election, Database *writer);
/* Call after that commit. */
void election_step_down(Election *election);

/* Returns: (transfer full) (nullable): the label of the leader's sessions, if it is alive. */
char *election_leader_label(Database *database);
