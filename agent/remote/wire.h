/* What a plugin's standard output means. It may hold anything. */
#pragma once

#include "common/json.h"
#include "common/processes/lines.h"

/* Each takes @data first, and borrows the rest. */
typedef struct {
    gpointer data;
    /* @message has a "result", an "error", or neither. */
    void (*reply)(gpointer data, json_int_t id, json_t *message);
    /* @params has a string "message", and "queued" and "percent" only if they are in range. */
    void (*progress)(gpointer data, json_int_t id, json_t *params);
    /* @what completes "the plugin". Nothing is called after it. */
    void (*fault)(gpointer data, const char *what);

    LineReader lines;
    gboolean faulted;
} Wire;

void wire_feed(Wire *wire, const char *bytes, gsize size);
void wire_clear(Wire *wire);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Wire, wire_clear)

/* Returns: (transfer none) (nullable): the handle in a reply to `acquire`, failed or not. */
json_t *wire_handle(const json_t *reply);
