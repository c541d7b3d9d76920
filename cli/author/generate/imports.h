/* How generated files reach the support files. Both return: (transfer full) */
#pragma once

/* An import for each helper that @code uses, as the file at @path from the root needs them. */
char *imports_for(const char *code, const char *path);
/* How the file at @from refers to @to. */
char *imports_relative_path(const char *from, const char *to);
