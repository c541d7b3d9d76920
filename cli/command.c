#include "cli/command.h"

GlobalOptions global_options;
