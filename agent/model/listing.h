/* A Screen as a model is shown it: a line for each control, text or row, with a number for each
 * element that an answer may name. Pure. */
#pragma once

#include "agent/resolve/outline/outline.h"

/* About 2,000 tokens. */
#define USUAL_LISTING_BYTES 5000

typedef struct {
    Outline *outline;
    GString *text;
    GArray *nodes; /* Of int. An element's number is its index plus 1. */
} Listing;

/* Past @max_bytes it keeps the lines that bear most on @words. Borrows @screen.
 * Returns: (transfer full) */
Listing *listing_new(const PbScreen *screen, const char *words, gsize max_bytes);
void listing_free(Listing *listing);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Listing, listing_free)

/* Returns: NO_NODE if no element has that number. */
int listing_node(const Listing *listing, double number);
