/* The option that names a coordinator's data folder. */
#pragma once

#define DEFAULT_DATA_DIR ".agent-qa"

#define DATA_DIR_OPTION(variable) \
    { \
        "data-dir", 0, 0, G_OPTION_ARG_FILENAME, (variable), \
            "Where runs and evidence are kept (default: " DEFAULT_DATA_DIR ")", "DIR" \
    }
