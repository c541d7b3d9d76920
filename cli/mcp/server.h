/* The Model Context Protocol over standard input and output. */
#pragma once

#include <glib.h>

/* Returns once the input ends or an interrupt comes, and every call has stopped. */
void mcp_serve(const char *version);

/* In runs.c. Cancels the runs that the server started, and waits for them. */
void mcp_end_runs(void);
/* page.c */
void mcp_close_page(void);
