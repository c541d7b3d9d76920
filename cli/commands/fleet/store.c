/* store backup and store restore. */
#include "cli/commands/fleet/data_dir.h"
#include "cli/commands/fleet/fleet.h"
#include "cli/report/terminal.h"

static char *given_dir;

static const char *chosen_dir(void)
{
    return given_dir != NULL && *given_dir != '\0' ? given_dir : DEFAULT_DATA_DIR;
}

static int backup(char **arguments, GError **error)
{
    const char *data_dir = chosen_dir();
    if (!has_one_argument(arguments, "name the backup's folder", error) ||
        !coordinator_backup(data_dir, arguments[0], error))
        return EXIT_SETUP;
    say(STYLE_PLAIN, "Backed up %s to %s\n", data_dir, arguments[0]);
    return EXIT_PASSED;
}

static int restore(char **arguments, GError **error)
{
    const char *data_dir = chosen_dir();
    if (!has_one_argument(arguments, "name the backup's folder", error) ||
        !coordinator_restore(arguments[0], data_dir, error))
        return EXIT_SETUP;
    say(STYLE_PLAIN, "Restored %s to %s\n", arguments[0], data_dir);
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
    .run = restore,
};
