/* Input as the W3C writes it, for both WebDriver and WebDriver BiDi. */
#pragma once

#include "agent/driver/keys.h"

/* Each returns (transfer full) the "actions" member of the command: a list of one input source.
 * The sources keep their IDs, so that what one call holds down the next can release. */
json_t *w3c_mouse_actions(const PointerStep *steps, gsize count);
json_t *w3c_key_actions(const KeyStroke *strokes, gsize count);
