#include "coordinator/state.h"

#include "common/files.h"

#include <sys/statvfs.h>

#define MAX_IDLE_READERS 16

Database *coordinator_borrow_reader(Coordinator *coordinator, GError **error)
{
    Database *reader = g_async_queue_try_pop(coordinator->readers);
    return reader != NULL ? reader : store_connect_reader(coordinator->store, error);
}

void coordinator_explain_failure(Database *reader, GError **error)
{
    if (*error != NULL && !database_is_sound(reader)) {
        g_clear_error(error);
        database_check(reader, error);
    }
}

gboolean coordinator_leads(Coordinator *coordinator, GError **error)
{
    return g_atomic_int_get(&coordinator->leading) ||
           fail(error, QA_ERROR_UNAVAILABLE, "the coordinator that answered is a standby");
}

void coordinator_return_reader(Coordinator *coordinator, Database *reader)
{
    if (database_check(reader, NULL) &&
        g_async_queue_length(coordinator->readers) < MAX_IDLE_READERS)
        g_async_queue_push(coordinator->readers, reader);
    else
        database_close(reader);
}

gboolean coordinator_has_room(const Coordinator *coordinator, gint64 bytes, GError **error)
{
    struct statvfs disk;
    if (statvfs(coordinator->data_dir, &disk) != 0)
        return fail_with_errno(error, "read", coordinator->data_dir);
    guint64 free_bytes = (guint64)disk.f_bavail * disk.f_frsize;
    if (free_bytes >= (guint64)bytes)
        return TRUE;
    g_autofree char *left = g_format_size(free_bytes);
    return fail(error, QA_ERROR_EXHAUSTED,
                "the coordinator's disk is full (%s free), so it takes no new work. Free some "
                "space, or lower its --keep-for or --max-size",
                left);
}
