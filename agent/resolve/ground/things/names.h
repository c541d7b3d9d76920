/* Finds what has a name, in tiers: things, texts, and what those texts label or head. */
#pragma once

#include "agent/resolve/ground/finder.h"
#include "agent/resolve/ground/things/labels.h"

NameIndex *name_index_new(Outline *outline);
void name_index_free(NameIndex *index);

/* Return: (transfer none): they last as long as the index. */
const GArray *names_find(NameIndex *index, const PbWords *words);
const PbWords *name_index_words(NameIndex *index, const char *text, gboolean quoted);
