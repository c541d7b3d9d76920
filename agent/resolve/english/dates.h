#pragma once

#include <glib.h>

/* Reads "March 3, 2027", "3rd of Mar 2027", "2027-03-03" or "03/03/2027". With slashes the month
 * comes first, as a date field shows it in English, unless the first number is over 12.
 * Returns: (transfer full) (nullable): "2027-03-03". */
char *date_to_iso(const char *text);

/* Reads "9:30 pm" or "21:30". Returns: (transfer full) (nullable): "21:30". */
char *time_to_iso(const char *text);
