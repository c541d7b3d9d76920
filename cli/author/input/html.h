#pragma once

/* Test managers export a field as HTML. Other text is left as it is. Returns: (transfer full) */
char *html_to_lines(const char *text);
