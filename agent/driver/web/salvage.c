#include "agent/driver/web/salvage.h"

void salvage_clear(Salvage *salvage)
{
    json_decref(salvage->latest.rows);
    json_decref(salvage->earlier.rows);
    spares_clear(&salvage->spares);
}

void salvage_note_built(Salvage *salvage, const PbScreen *screen, json_t *rows)
{
    json_decref(salvage->earlier.rows);
    salvage->earlier = salvage->latest;
    salvage->latest =
        (BuiltScreen){screen, json_array_size(rows) == screen->n_nodes ? json_incref(rows) : NULL};
}

void salvage_take_back(Salvage *salvage, PbScreen *screen)
{
    const BuiltScreen *built =
        salvage->latest.screen == screen ? &salvage->latest : &salvage->earlier;
    spares_clear(&salvage->spares);
    if (built->screen == screen && json_array_size(built->rows) == screen->n_nodes) {
        salvage->spares = (Spares){json_incref(built->rows), g_steal_pointer(&screen->nodes)};
        screen->n_nodes = 0;
    }
    message_free(screen);
}
