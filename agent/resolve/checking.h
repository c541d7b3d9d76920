/* Takes a claim from its verdicts to a move: wait, look further, pass or fail. */
#pragma once

#include "agent/resolve/clause.h"
#include "agent/resolve/evaluate/verdict.h"
#include "agent/resolve/plan/detour.h"

typedef struct {
    Finder *finder;
    const char *sentence;
    Inquiry *inquiry;
    Detours *detours;
    gboolean patient;
} Checking;

/* Readings that fit equally must agree, or the verdict is unknown. */
Verdict checking_judge(const Checking *checking, const Clause *clause);

/* Takes the question of @verdict. MOVE_DONE means that it can be relied on: for a condition, also
 * if it is false. */
Move checking_move(const Checking *checking, const Meaning *meaning, Verdict *verdict);
