#pragma once

/* Reads no further than the line, so that the next prompt reads on.
 * Returns: (transfer full): NULL at the end of input, or on an interrupt. */
char *prompt_for_line(const char *prompt);
