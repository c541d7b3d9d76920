#include "coordinator/store/access/seal.h"

#include <sodium.h>

#include "common/error.h"
#include "common/files.h"

#define NONCE_BYTES crypto_secretbox_NONCEBYTES
#define OVERHEAD_BYTES (NONCE_BYTES + crypto_secretbox_MACBYTES)
#define MIN_KEY_FILE_BYTES 32

static gboolean create_key_file(const char *path, GError **error)
{
    unsigned char random[MIN_KEY_FILE_BYTES];
    randombytes_buf(random, sizeof random);
    g_autofree char *text = g_base64_encode(random, sizeof random);
    g_autofree char *folder = g_path_get_dirname(path);
    return make_folder(folder, 0700, error) &&
           g_file_set_contents_full(path, text, -1,
                                    G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE,
                                    0600, error);
}

gboolean seal_key_load(SealKey *key, const char *path, GError **error)
{
    if (sodium_init() < 0)
        return fail(error, QA_ERROR_INTERNAL, "libsodium did not start");
    if (path == NULL) {
        crypto_secretbox_keygen(key->bytes);
        return TRUE;
    }
    g_autofree char *text = NULL;
    gsize length = 0;
    if ((!g_file_test(path, G_FILE_TEST_EXISTS) && !create_key_file(path, error)) ||
        !g_file_get_contents(path, &text, &length, error)) {
        g_prefix_error(error, "--key-file: ");
        return FALSE;
    }
    /* An editor's final newline must not change the key. */
    while (length > 0 && g_ascii_isspace(text[length - 1]))
        length--;
    if (length < MIN_KEY_FILE_BYTES)
        return fail(error, QA_ERROR_INVALID,
                    "%s is too short for a key. Write one with `openssl rand -base64 32`", path);
    crypto_generichash(key->bytes, sizeof key->bytes, (unsigned char *)text, length, NULL, 0);
    return TRUE;
}

static GBytes *seal_bytes(const SealKey *key, gconstpointer plain, gsize size)
{
    unsigned char *sealed = g_malloc(size + OVERHEAD_BYTES);
    randombytes_buf(sealed, NONCE_BYTES);
    crypto_secretbox_easy(sealed + NONCE_BYTES, plain, size, sealed, key->bytes);
    return g_bytes_new_take(sealed, size + OVERHEAD_BYTES);
}

/* Returns: (transfer full) (nullable): @size less OVERHEAD_BYTES, and a NUL. */
static char *unseal_bytes(const SealKey *key, const unsigned char *sealed, gsize size)
{
    g_autofree unsigned char *plain = g_malloc0(size + 1);
    return size >= OVERHEAD_BYTES &&
                   crypto_secretbox_open_easy(plain, sealed + NONCE_BYTES, size - NONCE_BYTES,
                                              sealed, key->bytes) == 0
               ? (char *)g_steal_pointer(&plain)
               : NULL;
}

static GBytes *seal(const SealKey *key, const PbJob *parts)
{
    g_autoptr(GBytes) plain = message_pack(parts);
    return seal_bytes(key, g_bytes_get_data(plain, NULL), g_bytes_get_size(plain));
}

/* A key of their own, so that nothing from the store can pass for one. */
static SealKey key_for_sessions(const SealKey *key)
{
    SealKey derived;
    crypto_kdf_derive_from_key(derived.bytes, sizeof derived.bytes, 1, "sessions", key->bytes);
    return derived;
}

char *seal_session(const SealKey *key, const char *text)
{
    SealKey derived = key_for_sessions(key);
    g_autoptr(GBytes) sealed = seal_bytes(&derived, text, strlen(text));
    return g_base64_encode(g_bytes_get_data(sealed, NULL), g_bytes_get_size(sealed));
}

char *unseal_session(const SealKey *key, const char *sealed)
{
    SealKey derived = key_for_sessions(key);
    gsize size = 0;
    g_autofree guchar *bytes = g_base64_decode(sealed, &size);
    return unseal_bytes(&derived, bytes, size);
}

static PbJob *unseal(Database *database, const SealKey *key, gint64 run_key, guint job_index,
                     gboolean captured)
{
    g_autoptr(Rows) rows = database_query(
        database, "SELECT sealed FROM secrets WHERE (run, job_index, captured) = (?, ?, ?)", "lii",
        run_key, job_index, captured);
    if (!database_next_row(database, rows))
        return NULL;
    gsize size = 0;
    const unsigned char *sealed = database_column_bytes(rows, 0, &size);
    g_autofree char *plain = unseal_bytes(key, sealed, size);
    return plain != NULL ? message_unpack(&pb_job__descriptor, plain, size - OVERHEAD_BYTES, NULL)
                         : NULL;
}

static gboolean has_private_parts(const PbJob *job)
{
    return job->n_secrets > 0 || job->auth_state != NULL || job->n_users > 0;
}

/* Its other users', and then its own. */
static PbAuthState *state_at(const PbJob *job, gsize index)
{
    return index < job->n_users    ? job->users[index]
           : index == job->n_users ? job->auth_state
                                   : NULL;
}

GBytes *seal_take_from_job(const SealKey *key, PbJob *job)
{
    if (!has_private_parts(job))
        return NULL;
    PbJob parts = PB_JOB__INIT;
    parts.secrets = job->secrets;
    parts.n_secrets = job->n_secrets;
    parts.auth_state = job->auth_state;
    parts.users = job->users;
    parts.n_users = job->n_users;
    GBytes *sealed = seal(key, &parts);
    for (gsize i = 0; i < job->n_secrets; i++)
        set_text(&job->secrets[i]->value, NULL);
    for (gsize i = 0; state_at(job, i) != NULL; i++) {
        g_free(state_at(job, i)->storage_state.data);
        state_at(job, i)->storage_state = (ProtobufCBinaryData){0};
    }
    return sealed;
}

static void save(Database *database, gint64 run_key, guint job_index, gboolean captured,
                 GBytes *sealed)
{
    database_execute(database,
                     "INSERT INTO secrets (run, job_index, captured, sealed) VALUES (?, ?, ?, ?)",
                     "liib", run_key, job_index, captured, sealed);
}

void seal_save(Database *database, gint64 run_key, guint job_index, GBytes *sealed)
{
    save(database, run_key, job_index, FALSE, sealed);
}

void seal_save_captured(Database *database, const SealKey *key, gint64 run_key, guint job_index,
                        const PbAuthState *captured)
{
    PbJob parts = PB_JOB__INIT;
    parts.auth_state = (PbAuthState *)captured;
    g_autoptr(GBytes) sealed = seal(key, &parts);
    save(database, run_key, job_index, TRUE, sealed);
}

/* Returns: (transfer full) (nullable): what the job captured, until its run ends. */
static PbAuthState *seal_read_captured(Database *database, const SealKey *key, gint64 run_key,
                                       guint job_index)
{
    g_autoptr(PbJob) parts = unseal(database, key, run_key, job_index, TRUE);
    return parts != NULL ? g_steal_pointer(&parts->auth_state) : NULL;
}

#define SWAP(a, b) \
    do { \
        __typeof__(a) swapped = (a); \
        (a) = (b); \
        (b) = swapped; \
    } while (0)

gboolean seal_restore_job(Database *database, const SealKey *key, gint64 run_key, guint job_index,
                          PbJob *job)
{
    if (!has_private_parts(job))
        return TRUE;
    g_autoptr(PbJob) parts = unseal(database, key, run_key, job_index, FALSE);
    if (parts == NULL)
        return FALSE;
    SWAP(job->secrets, parts->secrets);
    SWAP(job->n_secrets, parts->n_secrets);
    SWAP(job->auth_state, parts->auth_state);
    SWAP(job->users, parts->users);
    SWAP(job->n_users, parts->n_users);
    for (gsize i = 0; i < job->placement->n_after; i++) {
        g_autoptr(PbAuthState) captured =
            seal_read_captured(database, key, run_key, job->placement->after[i]);
        for (gsize j = 0; captured != NULL && state_at(job, j) != NULL; j++) {
            if (!g_str_equal(captured->name, state_at(job, j)->name))
                continue;
            SWAP(state_at(job, j)->storage_state, captured->storage_state);
            SWAP(state_at(job, j)->captured_at, captured->captured_at);
        }
    }
    return TRUE;
}
