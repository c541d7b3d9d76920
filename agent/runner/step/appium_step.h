#pragma once

#include "common/error.h"
#include "proto/message.h"

/* Reads the inside of {{appium: command, key: value}}. Returns: (transfer full) */
PbAction *appium_step_read(const char *text, GError **error);
