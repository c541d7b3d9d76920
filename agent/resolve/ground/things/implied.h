/* A card shows its price, its title and its status with no label. */
#pragma once

#include "agent/resolve/ground/match.h"

/* Returns: (transfer container): the pairs of @item that the name of @sought stands for. */
GPtrArray *implied_fields(Outline *outline, const Found *sought, const Thing *item);
