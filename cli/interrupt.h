/* SIGINT, SIGTERM and SIGHUP. The first asks us to stop; a second exits at once. */
#pragma once

#include <glib.h>

void interrupt_catch(void);
gboolean interrupt_requested(void);
void interrupt_wait(void);
/* Returns: whether one came within @duration_ms. */
gboolean interrupt_wait_for(gint64 duration_ms);
