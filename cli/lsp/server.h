#pragma once

#include <glib.h>

/* Speaks the Language Server Protocol on standard input and output, until the editor is done.
 * Returns: whether the editor ended it in the proper way. */
gboolean lsp_serve(const char *version, GError **error);
