#include "coordinator/store/migrations.h"

#include <stddef.h>

/* BLOB columns hold packed agentqa.v1 messages; outcomes are Outcome numbers. */
const char *const migrations[] = {
    "CREATE TABLE runs ("
    "  key INTEGER PRIMARY KEY AUTOINCREMENT,"
    "  project TEXT NOT NULL,"
    "  id TEXT NOT NULL,"
    "  owner TEXT NOT NULL,"
    "  submission_key TEXT NOT NULL,"
    "  created_ms INTEGER NOT NULL,"
    "  outcome INTEGER NOT NULL DEFAULT 0,"
    "  cancel_requested INTEGER NOT NULL DEFAULT 0,"
    "  header BLOB NOT NULL,"
    "  summary BLOB NOT NULL,"
    "  UNIQUE (id));"
    "CREATE INDEX unfinished_runs ON runs (owner) WHERE outcome = 0;"

    "CREATE TABLE jobs ("
    "  run INTEGER NOT NULL,"
    "  job_index INTEGER NOT NULL,"
    "  spec BLOB NOT NULL,"
    "  PRIMARY KEY (run, job_index));"

    "CREATE TABLE tests ("
    "  run INTEGER NOT NULL,"
    "  test_index INTEGER NOT NULL,"
    "  job_index INTEGER NOT NULL,"
    "  id TEXT NOT NULL,"
    "  name TEXT NOT NULL,"
    "  target TEXT NOT NULL,"
    "  info BLOB NOT NULL,"
    "  outcome INTEGER NOT NULL DEFAULT 0,"
    "  duration_ms INTEGER NOT NULL DEFAULT 0,"
    "  PRIMARY KEY (run, test_index)) WITHOUT ROWID;"

    "CREATE TABLE events ("
    "  run INTEGER NOT NULL,"
    "  sequence INTEGER NOT NULL,"
    "  event BLOB NOT NULL,"
    "  PRIMARY KEY (run, sequence)) WITHOUT ROWID;",

    NULL,
};
