#include "coordinator/replicas.h"

#include <errno.h>

#include "common/files.h"
#include "common/names.h"
#include "coordinator/store/election.h"

/* Names a folder in the same way on every machine that mounts it. */
static char *read_folder_mark(const char *folder, GError **error)
{
    g_autofree char *path = g_build_filename(folder, "folder-id", NULL);
    g_autofree char *draft = g_build_filename(folder, "folder-id.", NULL);
    g_autofree char *name = random_name(draft);
    char *mark = NULL;
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        if (!write_file(name, name, -1, error))
            return NULL;
        /* Of two that start at once, the first wins. */
        if (link(name, path) != 0 && errno != EEXIST)
            fail_with_errno(error, "write", path);
        unlink(name);
    }
    return *error == NULL && g_file_get_contents(path, &mark, NULL, error) ? mark : NULL;
}

char *replica_label(const Coordinator *coordinator, GError **error)
{
    const char *bucket = coordinator->options.s3.url;
    g_autofree char *place =
        bucket != NULL ? g_strdup(bucket) : read_folder_mark(coordinator->data_dir, error);
    if (place == NULL)
        return NULL;
    g_autofree char *key = g_compute_hmac_for_string(G_CHECKSUM_SHA256, coordinator->key.bytes,
                                                     sizeof coordinator->key.bytes, "label", -1);
    g_autofree char *evidence = g_compute_checksum_for_string(G_CHECKSUM_SHA256, place, -1);
    return g_strdup_printf("agent-qa key=%.8s evidence=%.8s", key, evidence);
}

gboolean replica_check(Coordinator *coordinator, GError **error)
{
    g_autofree char *own = replica_label(coordinator, error);
    g_autoptr(Database) reader =
        own != NULL ? store_connect_reader(coordinator->store, error) : NULL;
    g_autofree char *leader = reader != NULL ? election_leader_label(reader) : NULL;
    if (leader == NULL || g_str_equal(own, leader))
        return reader != NULL && database_check(reader, error);
    return fail(error, QA_ERROR_PRECONDITION, "%s",
                strncmp(own, leader, strstr(own, "evidence") - own) != 0
                    ? "the coordinator that leads has another sealing key. Give every replica the "
                      "same --key-file"
                    : "the coordinator that leads keeps its evidence elsewhere. Give every replica "
                      "the same --s3-url, or one shared --data-dir");
}
