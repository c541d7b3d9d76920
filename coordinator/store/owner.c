#include "coordinator/store/owner.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "common/error.h"
#include "common/files.h"
#include "common/names.h"
#include "coordinator/store/ledger.h"

#define FLEET_OWNER "fleet"

static Owner *owner_new(const char *data_dir, gboolean fleet)
{
    Owner *owner = g_new(Owner, 1);
    *owner = (Owner){fleet ? g_strdup(FLEET_OWNER) : random_name(""),
                     g_build_filename(data_dir, "owners", NULL), -1};
    return owner;
}

Owner *owner_of_replicas(const char *data_dir)
{
    return owner_new(data_dir, TRUE);
}

Owner *owner_claim(const char *data_dir, gboolean fleet, GError **error)
{
    Owner *owner = owner_new(data_dir, fleet);
    g_autofree char *path = g_build_filename(owner->folder, owner->name, NULL);
    if (make_private_folder(owner->folder, error)) {
        owner->lock = open(path, O_CREAT | O_RDWR | O_CLOEXEC, 0666);
        if (owner->lock >= 0 && flock(owner->lock, LOCK_EX | LOCK_NB) == 0)
            return owner;
        if (errno == EWOULDBLOCK)
            fail(error, QA_ERROR_EXISTS,
                 "another coordinator is using %s. Stop it, or choose another --data-dir",
                 data_dir);
        else
            fail_with_errno(error, "lock", path);
    }
    owner_release(owner);
    return NULL;
}

void owner_release(Owner *owner)
{
    g_autofree char *path = g_build_filename(owner->folder, owner->name, NULL);
    if (!g_str_equal(owner->name, FLEET_OWNER))
        unlink(path);
    if (owner->lock >= 0)
        close(owner->lock);
    g_free(owner->folder);
    g_free(owner->name);
    g_free(owner);
}

static gboolean is_alive(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    int lock = open(path, O_RDONLY | O_CLOEXEC);
    if (lock < 0)
        return FALSE;
    gboolean alive = flock(lock, LOCK_SH | LOCK_NB) != 0;
    if (!alive)
        unlink(path);
    close(lock);
    return alive;
}

void owner_close_orphaned_runs(const Owner *owner, Database *database)
{
    g_autoptr(Rows) rows = database_query(
        database, "SELECT key, owner FROM runs WHERE outcome = 0 AND owner NOT IN (?, ?)", "ss",
        owner->name, FLEET_OWNER);
    while (database_next_row(database, rows)) {
        if (is_alive(owner->folder, database_column_text(rows, 1)))
            continue;
        g_autoptr(Ledger) ledger = ledger_open(database, database_column_int64(rows, 0));
        ledger_abandon_tests(ledger, 0, ledger->run->test_count, PB_OUTCOME_ERROR,
                             "Interrupted: the process that ran this test was killed.");
        ledger_finish(ledger, FALSE);
    }
}
