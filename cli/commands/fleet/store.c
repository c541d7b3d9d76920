/* store backup, store restore and store copy. */
#include "cli/commands/fleet/data_dir.h"
#include "cli/commands/fleet/fleet.h"
#include "cli/commands/fleet/storage.h"
#include "cli/report/terminal.h"

static char *given_dir;
static gboolean skip_damaged;

static const char *chosen_dir(void)
{
    return given_dir != NULL && *given_dir != '\0' ? given_dir : DEFAULT_DATA_DIR;
}

static void warn_of(const GPtrArray *left_out)
{
    for (guint i = 0; i < left_out->len; i++)
        warn("%s is damaged or missing, and is left out", (char *)left_out->pdata[i]);
}

static int backup(char **arguments, GError **error)
{
    const char *data_dir = chosen_dir();
    g_autoptr(GPtrArray) left_out = g_ptr_array_new_with_free_func(g_free);
    if (!has_one_argument(arguments, "name the backup's folder", error) ||
        !coordinator_backup(data_dir, arguments[0], left_out, error))
        return EXIT_SETUP;
    warn_of(left_out);
    say(STYLE_PLAIN, "Backed up %s to %s\n", data_dir, arguments[0]);
    return EXIT_PASSED;
}

static int restore(char **arguments, GError **error)
{
    const char *data_dir = chosen_dir();
    g_autoptr(GPtrArray) left_out = g_ptr_array_new_with_free_func(g_free);
    if (!has_one_argument(arguments, "name the backup's folder", error) ||
        !coordinator_restore(arguments[0], data_dir, skip_damaged ? left_out : NULL, error))
        return EXIT_SETUP;
    warn_of(left_out);
    say(STYLE_PLAIN, "Restored %s to %s\n", arguments[0], data_dir);
    return EXIT_PASSED;
}

static int copy(G_GNUC_UNUSED char **arguments, GError **error)
{
    StoreOptions to;
    S3Options s3;
    g_autoptr(GPtrArray) left_out = g_ptr_array_new_with_free_func(g_free);
    if (!storage_read_store(&to, error) || !storage_read_s3(&s3, error) ||
        (to.url == NULL &&
         !fail(error, QA_ERROR_INVALID, "name the database with --store postgresql://HOST/NAME")) ||
        !coordinator_copy_store(chosen_dir(), &to, &s3, left_out, error))
        return EXIT_SETUP;
    warn_of(left_out);
    say(STYLE_PLAIN, "Copied %s to %s\n", chosen_dir(), to.url);
    if (s3.url == NULL)
        say(STYLE_PLAIN, "Its evidence stays where it is: give every replica that --data-dir.\n");
    return EXIT_PASSED;
}

static const GOptionEntry store_entries[] = {DATA_DIR_OPTION(&given_dir), {NULL}};

const Command backup_command = {
    .name = "store backup",
    .arguments = "FOLDER",
    .summary = "Copy a coordinator's runs and evidence, while it runs",
    .options = store_entries,
    .run = backup,
};

const Command restore_command = {
    .name = "store restore",
    .arguments = "FOLDER",
    .summary = "Check a backup and make a new data folder from it",
    .options = store_entries,
    .more_options =
        (const GOptionEntry[]){
            {"skip-damaged", 0, 0, G_OPTION_ARG_NONE, &skip_damaged,
             "Go on without the evidence that is damaged or missing"},
            {NULL},
        },
    .run = restore,
};

const Command copy_store_command = {
    .name = "store copy",
    .summary = "Copy a stopped coordinator's store to PostgreSQL",
    .options = store_entries,
    .more_options = (const GOptionEntry[]){STORE_OPTIONS, S3_OPTIONS, {NULL}},
    .run = copy,
};
