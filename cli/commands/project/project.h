/* The commands that set up and look after a workspace. */
#pragma once

#include "cli/command.h"
#include "common/names.h"

extern const Command init_command, validate_command, doctor_command, devices_command,
    ids_generate_command, config_show_command, config_set_command, schema_command,
    cache_purge_command, auth_state_capture_command, install_browsers_command,
    runs_evidence_command, completion_command;
extern const Command auth_set_command, auth_login_command, auth_status_command, auth_test_command,
    auth_logout_command;
extern const Command plugins_list_command, plugins_describe_command, plugins_check_command;
extern const Command terms_list_command, terms_accept_command, terms_forget_command;
