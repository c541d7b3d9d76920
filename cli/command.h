/* The commands of the binary. main.c lists them. */
#pragma once

#include "common/error.h"

enum {
    EXIT_PASSED = 0,
    EXIT_FAILED = 1,
    EXIT_SETUP = 2,
    EXIT_CHECK_FAILED = 3,
    EXIT_INTERRUPTED = 130,
};

typedef struct {
    const char *name;      /* One word, or two: "runs list". */
    const char *arguments; /* For --help. */
    const char *summary;
    const char *details; /* Ends --help; may be NULL. */
    /* One whose argument is described as "X…" takes every word up to the next option. */
    const GOptionEntry *options;
    const GOptionEntry *more_options; /* May be NULL. */
    gboolean takes_coordinator;       /* Adds the options of connection.h. */
    gboolean writes_reports;          /* See output_remove_stale(). */
    /* @arguments is what is left after the options. main() prints @error.
     * Returns: the exit code. */
    int (*run)(char **arguments, GError **error);
} Command;

/* Set by main(). Ends with NULL, and drives --help and completion. */
extern const Command *const *all_commands;

/* Returns: (transfer container): each table of GOptionEntry that @command takes. */
GPtrArray *command_option_tables(const Command *command);

gboolean takes_no_arguments(char **arguments, GError **error);

/* Options of every command, which may also come before it. */
typedef struct {
    char *config_path;
    gboolean verbose, quiet, hide_warnings;
} GlobalOptions;
extern GlobalOptions global_options;
extern const GOptionEntry global_entries[];

/* Applies the config's log level, which may be NULL, unless an option gave one. */
void global_options_default_level(const char *level);

extern const Command explain_command, fix_command, prove_command, lsp_command;
extern const Command run_command, demo_command, runs_list_command, runs_overview_command,
    coordinator_command, agent_command;
