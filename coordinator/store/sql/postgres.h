/* The engine for a store on a PostgreSQL server.
 *
 * Two advisory locks order its coordinators. Each transaction holds the first. The session of the
 * one that schedules holds the second, so whatever ends that session also fences it. */
#pragma once

#include "coordinator/store/database.h"
#include "coordinator/store/sql/sessions.h"

/* The first halves of the locks' keys. The second is the schema, so that stores stay apart. */
#define WRITE_LOCK "1634820471"
#define LEAD_LOCK "1634820460"
#define THIS_SCHEMA "(SELECT oid FROM pg_namespace WHERE nspname = current_schema())"

#define NEWER_STORE "was written by a newer agent-qa. Upgrade this one"

/* It connects when first used, and again after an error. Unless it has its @own session, it borrows
 * one while it waits. Returns: (transfer full) */
Database *postgres_open(Server *server, gboolean own, gint64 patience_ms);

/* From now on its transactions fail unless the store has this version. */
void postgres_expect_version(Database *database, int version);

/* Returns: the server's process for this session if that now schedules, or else 0. It does so until
 * a commit fails, and until then no other session is used in its place. */
int postgres_take_lead(Database *database);
