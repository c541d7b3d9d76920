/* The commands of the binary. main.c lists them. */
#pragma once

#include "common/error.h"

enum {
    EXIT_PASSED = 0,
    EXIT_FAILED = 1,
    EXIT_SETUP = 2,
    EXIT_INTERRUPTED = 130,
};

typedef struct {
    const char *name;      /* One word, or two: "runs list". */
    const char *arguments; /* For --help. */
    const char *summary;
    const GOptionEntry *options;
    const GOptionEntry *more_options; /* May be NULL. */
    gboolean takes_coordinator;       /* Adds the options of connection.h. */
    /* @arguments is what is left after the options. main() prints @error.
     * Returns: the exit code. */
    int (*run)(char **arguments, GError **error);
} Command;

/* Options that come before the command. */
typedef struct {
    char *config_path;
    gboolean verbose, quiet;
} GlobalOptions;
extern GlobalOptions global_options;

extern const Command explain_command;
extern const Command run_command, demo_command, runs_list_command, runs_overview_command,
    coordinator_command, agent_command;
