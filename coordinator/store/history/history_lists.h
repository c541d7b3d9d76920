/* Reads tests' histories. An empty project is any, and each result is (transfer full). */
#pragma once

#include "coordinator/store/database.h"

/* As CoordinatorOptions.mark_quarantined. Without one, a test's latest run is believed. */
typedef void (*QuarantineMarker)(const GPtrArray *infos);

PbHistoryList *history_list(Database *database, const char *project,
                            const PbListHistoriesRequest *request, QuarantineMarker mark,
                            GError **error);
PbHistory *history_find(Database *database, const char *project, const char *key, GError **error);
/* @histories may hold NULL, and @mark be NULL. */
void histories_mark_quarantined(PbHistory *const *histories, gsize count, QuarantineMarker mark);

/* The latest pass of a run's test, up to that run; empty if there is none. */
PbLastPass *history_find_last_pass(Database *database, gint64 run_key, guint test_index);
