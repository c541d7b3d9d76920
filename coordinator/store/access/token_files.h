/* Tokens that an operator made elsewhere, such as in a Kubernetes Secret. */
#pragma once

#include "coordinator/store/database.h"

/* Makes the tokens named "file:…" those of @folder's ROLE[-LABEL][.PROJECT].token files. One that
 * was revoked stays so while its file is unchanged. On FALSE nothing changed. */
gboolean token_files_adopt(Database *database, const char *folder, GError **error);
