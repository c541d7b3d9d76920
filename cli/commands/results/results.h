/* The commands that show results to people and to coding agents. */
#pragma once

#include "cli/command.h"

extern const Command dashboard_command, runs_report_command, runs_prune_command, flaky_command,
    quarantine_add_command, quarantine_remove_command, quarantine_list_command, mcp_command,
    skills_command, skills_uninstall_command;
