#pragma once

#include "agent/runner/job/session.h"

/* Reads the inside of {{appium: command, key: value}}. Returns: (transfer full) */
PbAction *appium_step_read(const char *text, GError **error);
