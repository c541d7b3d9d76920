/* Finds the things that an instruction acts on. */
#pragma once

#include "agent/resolve/ground/miss.h"

typedef struct {
    const PbInstruction *instruction;
    /* What it comes to on this page: "Submit" is a press. */
    PbAct act;
    PbVerb verb;
    const char *option;
    const char *value; /* May be NULL. */
    Thing *target, *other;
    const GArray *each; /* Matches, if it is about several. */
    gint64 number;
    const Match *named; /* What "it" will mean; may be NULL. */
    /* Pressed after the target, in the menu that it opens. */
    const PbWords *in_menu;
    const PbRef *place;
    Rank rank;
} Task;

/* @place may be NULL. */
gboolean ground_instruction(Finder *finder, const PbInstruction *instruction, const PbRef *place,
                            Task *task, Miss *miss);

/* Whether two readings would do the same. */
gboolean tasks_agree(const Task *a, const Task *b);
