/* What a person types into a filter. */
#pragma once

#include <glib.h>

typedef struct Search Search;

Search *search_new(const char *typed);
void search_free(Search *search);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Search, search_free)

gboolean search_is_empty(const Search *search);
/* Whether each typed word is somewhere in @text, whatever the case and accents of either. */
gboolean search_finds(const Search *search, const char *text);
