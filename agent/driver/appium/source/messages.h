/* The messages that a device has drawn since one action, which still count after they have gone. */
#pragma once

#include "agent/driver/appium/source/source.h"

typedef struct Messages Messages;

/* @before is what was shown before the action, or NULL. Returns: (transfer full) */
Messages *messages_new(const PbScreen *before);
void messages_free(Messages *messages);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Messages, messages_free)

/* Call with each screen that is seen, in order. */
void messages_note(Messages *messages, const PbScreen *screen);
/* Gives @screen those that it no longer shows. */
void messages_add_departed(const Messages *messages, PbScreen *screen);
