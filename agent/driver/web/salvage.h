/* Lets a look take over the nodes of an earlier Screen whose rows have not changed. To make and
 * free them is otherwise most of what a look at a large page costs the agent. */
#pragma once

#include "agent/driver/page_script.h"

typedef struct {
    gconstpointer screen; /* Only to know it by. */
    json_t *rows;         /* NULL unless there is one for each of its nodes. */
} BuiltScreen;

typedef struct {
    BuiltScreen latest, earlier;
    Spares spares;
} Salvage;

void salvage_clear(Salvage *salvage);

/* Call it for each Screen that leaves the driver. @rows are its top frame's. */
void salvage_note_built(Salvage *salvage, const PbScreen *screen, json_t *rows);

/* Takes @screen, whose nodes are as the driver made them. */
void salvage_take_back(Salvage *salvage, PbScreen *screen);
