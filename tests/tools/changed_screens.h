/* Changes to a Screen that a person would not mind, and that must change no verdict. */
#pragma once

#include "proto/message.h"

/* Puts a plain container around some of its blocks. */
void screen_wrap_blocks(PbScreen *screen);

/* Adds a line of unrelated news at the very end. */
void screen_add_banner(PbScreen *screen);
