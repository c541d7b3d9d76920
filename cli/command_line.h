/* From the words of a command line to a command and its arguments. */
#pragma once

#include "cli/command.h"

/* Sets @length to the number of words in the command's name. If there is no such command,
 * @error names the nearest. */
const Command *command_find(char **words, guint *length, GError **error);

/* Returns: (transfer full): a line for each command, or each whose first word is @group. */
char *command_list(const char *group);

/* Reads the options in @words, which follow the command's name. Prints --help and exits if asked.
 * Returns: (transfer full): the other words. */
char **command_parse_options(const Command *command, char **words, GError **error);
