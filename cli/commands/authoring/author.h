/* The commands that write tests for the user. */
#pragma once

#include "cli/command.h"

extern const Command studio_command;
extern const Command author_probe_command, author_process_command, author_plan_command,
    author_generate_command, author_validate_command, author_heal_command, author_score_command,
    author_automate_command;
