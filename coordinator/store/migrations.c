#include "coordinator/store/migrations.h"

#include <stddef.h>

/* BLOB columns hold packed agentqa.v1 messages; outcomes and roles are their enums' numbers. */
const char *const migrations[] = {
    "CREATE TABLE runs ("
    "  key INTEGER PRIMARY KEY AUTOINCREMENT,"
    "  project TEXT NOT NULL,"
    "  id TEXT NOT NULL,"
    "  owner TEXT NOT NULL,"
    "  submission_key TEXT NOT NULL,"
    "  concurrency_group TEXT NOT NULL,"
    "  created_ms INTEGER NOT NULL,"
    "  finished_ms INTEGER NOT NULL DEFAULT 0,"
    "  outcome INTEGER NOT NULL DEFAULT 0,"
    "  cancel_reason TEXT," /* NULL until a cancel is asked for. */
    "  header BLOB NOT NULL,"
    "  summary BLOB NOT NULL,"
    "  tokens_spent INTEGER NOT NULL DEFAULT 0," /* Counted only under a limit. */
    "  counted INTEGER NOT NULL DEFAULT 0,"      /* In histories and statistics. */
    /* Its ID, build tag and NAME=VALUE attributes, a line each. */
    "  labels TEXT NOT NULL DEFAULT '',"
    "  UNIQUE (id));"
    "CREATE INDEX unfinished_runs ON runs (owner) WHERE outcome = 0;"
    "CREATE INDEX finished_runs ON runs (finished_ms) WHERE outcome != 0;"

    /* Apart from its spec, since this row is rewritten as the job goes. */
    "CREATE TABLE jobs ("
    "  run INTEGER NOT NULL,"
    "  job_index INTEGER NOT NULL,"
    "  first_test INTEGER NOT NULL,"
    "  test_count INTEGER NOT NULL,"
    "  interactive INTEGER NOT NULL,"
    "  expected_ms INTEGER NOT NULL,"
    "  placement BLOB NOT NULL,"
    "  retries INTEGER NOT NULL,"
    "  state INTEGER NOT NULL DEFAULT 0,"
    "  attempt INTEGER NOT NULL DEFAULT 0,"
    "  failures INTEGER NOT NULL DEFAULT 0,"
    "  losses INTEGER NOT NULL DEFAULT 0,"
    "  moved INTEGER NOT NULL DEFAULT 0,"
    "  node_id TEXT NOT NULL DEFAULT '',"
    "  reports_seen INTEGER NOT NULL DEFAULT 0,"
    "  PRIMARY KEY (run, job_index)) WITHOUT ROWID;"

    "CREATE TABLE specs ("
    "  run INTEGER NOT NULL,"
    "  job_index INTEGER NOT NULL,"
    "  spec BLOB NOT NULL,"
    "  PRIMARY KEY (run, job_index));"

    /* A sealed Job with only secrets and auth state: as submitted, or as the job captured. */
    "CREATE TABLE secrets ("
    "  run INTEGER NOT NULL,"
    "  job_index INTEGER NOT NULL,"
    "  captured INTEGER NOT NULL,"
    "  sealed BLOB NOT NULL,"
    "  PRIMARY KEY (run, job_index, captured));"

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
    "  history TEXT NOT NULL DEFAULT '',"
    "  revision INTEGER NOT NULL DEFAULT 0," /* A hash of its steps. */
    "  started INTEGER NOT NULL DEFAULT 0,"
    "  carried INTEGER NOT NULL DEFAULT 0," /* Its verdict came from an earlier run. */
    "  verdict_sequence INTEGER NOT NULL DEFAULT 0,"
    "  fingerprint TEXT NOT NULL DEFAULT '',"
    "  PRIMARY KEY (run, test_index)) WITHOUT ROWID;"
    "CREATE INDEX tests_by_history ON tests (history) WHERE verdict_sequence != 0;"
    "CREATE INDEX tests_by_cause ON tests (run, fingerprint) WHERE fingerprint != '';"

    "CREATE TABLE events ("
    "  run INTEGER NOT NULL,"
    "  sequence INTEGER NOT NULL,"
    "  event BLOB NOT NULL,"
    "  test_index INTEGER NOT NULL DEFAULT -1," /* -1 if it is about the whole run. */
    "  PRIMARY KEY (run, sequence)) WITHOUT ROWID;"
    "CREATE INDEX events_by_test ON events (run, test_index);"

    /* How long each test's latest pass took. */
    "CREATE TABLE durations ("
    "  project TEXT NOT NULL,"
    "  id TEXT NOT NULL,"
    "  name TEXT NOT NULL,"
    "  target TEXT NOT NULL,"
    "  duration_ms INTEGER NOT NULL,"
    "  PRIMARY KEY (project, id, name, target)) WITHOUT ROWID;"

    "CREATE TABLE blobs ("
    "  project TEXT NOT NULL,"
    "  digest TEXT NOT NULL,"
    "  size INTEGER NOT NULL,"
    "  in_s3 INTEGER NOT NULL,"
    "  keep_until_ms INTEGER NOT NULL," /* Even if no run uses it. */
    "  uses INTEGER NOT NULL DEFAULT 0,"
    "  PRIMARY KEY (project, digest)) WITHOUT ROWID;"
    "CREATE INDEX unused_blobs ON blobs (keep_until_ms) WHERE uses = 0;"

    "CREATE TABLE blob_uses ("
    "  run INTEGER NOT NULL,"
    "  digest TEXT NOT NULL,"
    "  project TEXT NOT NULL,"
    "  PRIMARY KEY (run, digest)) WITHOUT ROWID;"
    "CREATE TRIGGER blob_used AFTER INSERT ON blob_uses BEGIN"
    "  UPDATE blobs SET uses = uses + 1 WHERE project = new.project AND digest = new.digest; END;"
    "CREATE TRIGGER blob_unused AFTER DELETE ON blob_uses BEGIN"
    "  UPDATE blobs SET uses = uses - 1 WHERE project = old.project AND digest = old.digest; END;"

    /* Runs whose rows in other tables are still to be deleted. */
    "CREATE TABLE expired_runs (key INTEGER PRIMARY KEY);"

    "CREATE TABLE tokens ("
    "  hash TEXT PRIMARY KEY,"
    "  name TEXT NOT NULL,"
    "  role INTEGER NOT NULL,"
    "  project TEXT NOT NULL,"
    "  created_ms INTEGER NOT NULL,"
    "  revoked_ms INTEGER NOT NULL DEFAULT 0);"

    "CREATE TABLE drained_nodes (node_id TEXT PRIMARY KEY) WITHOUT ROWID;"

    /* A test across runs. */
    "CREATE TABLE histories ("
    "  key TEXT NOT NULL UNIQUE,"
    "  project TEXT NOT NULL,"
    "  name TEXT NOT NULL,"
    "  recent TEXT NOT NULL,"      /* An outcome's digit for each verdict, oldest first. */
    "  unedited INTEGER NOT NULL," /* How many of those had its present steps. */
    "  recoveries INTEGER NOT NULL,"
    "  failing INTEGER NOT NULL,"
    "  quarantined INTEGER NOT NULL,"
    "  revision INTEGER NOT NULL,"
    "  last_run INTEGER NOT NULL,"
    "  last_ms INTEGER NOT NULL,"
    "  duration_ms INTEGER NOT NULL,"
    "  fingerprint TEXT NOT NULL," /* Of its latest failure. */
    "  info BLOB NOT NULL);"

    "CREATE TABLE attempts ("
    "  run INTEGER NOT NULL,"
    "  job_index INTEGER NOT NULL,"
    "  attempt INTEGER NOT NULL,"
    "  first_test INTEGER NOT NULL,"
    "  node TEXT NOT NULL,"
    "  started_ms INTEGER NOT NULL,"
    "  finished_ms INTEGER NOT NULL DEFAULT 0,"
    "  outcome INTEGER NOT NULL DEFAULT 0,"
    "  PRIMARY KEY (run, job_index, attempt)) WITHOUT ROWID;"

    /* Asks a run's owner, which may be another process, for glimpses of a job. */
    "CREATE TABLE watches ("
    "  run INTEGER NOT NULL,"
    "  job_index INTEGER NOT NULL,"
    "  PRIMARY KEY (run, job_index)) WITHOUT ROWID;"

    "CREATE TABLE caches ("
    "  project TEXT NOT NULL,"
    "  key TEXT NOT NULL,"
    "  cache BLOB NOT NULL,"
    "  PRIMARY KEY (project, key));",

    /* A duration goes with the run that measured it. For older ones, the latest run stands in. */
    "ALTER TABLE durations ADD COLUMN run INTEGER NOT NULL DEFAULT 0;"
    "UPDATE durations SET run = (SELECT coalesce(max(key), 0) FROM runs);"
    "DELETE FROM durations WHERE run = 0;"
    "CREATE INDEX durations_by_run ON durations (run);"

    /* Blobs whose bytes are still to be removed. */
    "CREATE TABLE dropped_blobs ("
    "  project TEXT NOT NULL,"
    "  digest TEXT NOT NULL,"
    "  in_s3 INTEGER NOT NULL,"
    "  PRIMARY KEY (project, digest)) WITHOUT ROWID;"
    "CREATE TRIGGER blob_dropped AFTER DELETE ON blobs BEGIN"
    "  INSERT INTO dropped_blobs VALUES (old.project, old.digest, old.in_s3); END;"
    "CREATE TRIGGER blob_added AFTER INSERT ON blobs BEGIN"
    "  DELETE FROM dropped_blobs WHERE project = new.project AND digest = new.digest; END;",

    "ALTER TABLE events ADD COLUMN earlier BLOB;"
    /* It failed last time, or has changed since. */
    "ALTER TABLE jobs ADD COLUMN suspect INTEGER NOT NULL DEFAULT 0;"
    /* Of its rows. Measured only on PostgreSQL, and under a limit. */
    "ALTER TABLE runs ADD COLUMN bytes INTEGER NOT NULL DEFAULT 0;"
    /* Too long for an index of PostgreSQL's. Both are found again by running the test. */
    "DELETE FROM durations WHERE length(id) > 200 OR length(name) > 200 OR length(target) > 200;"
    "DELETE FROM caches WHERE length(key) > 600;"

    /* Runs that are being stored in parts, and are not yet in the runs table. */
    "CREATE TABLE staged_runs (key INTEGER PRIMARY KEY, touched_ms INTEGER NOT NULL);"

    "CREATE TABLE drained_names ("
    "  project TEXT NOT NULL,"
    "  name TEXT NOT NULL,"
    "  PRIMARY KEY (project, name)) WITHOUT ROWID;"

    /* What a standby asks the leader about the queue and the nodes. */
    "CREATE TABLE surveys ("
    "  id TEXT PRIMARY KEY,"
    "  asked_ms INTEGER NOT NULL,"
    "  topic INTEGER NOT NULL,"
    "  project TEXT NOT NULL,"
    "  drain BLOB NOT NULL,"
    "  answer BLOB);",

    /* Of the verdicts in recent: how many are failures, and a rank by their share, then by the
     * share of flaky ones. */
    "ALTER TABLE histories ADD COLUMN failures INTEGER NOT NULL DEFAULT 0;"
    "ALTER TABLE histories ADD COLUMN unreliability INTEGER NOT NULL DEFAULT 0;"
    "ALTER TABLE histories ADD COLUMN replaced INTEGER NOT NULL DEFAULT 0;"
    "UPDATE histories SET failures = length(recent) - length(replace(replace(recent, '4', ''), '5', '')),"
    "  recoveries = length(replace(substr(recent, CAST(length(recent) - unedited + 1 AS INT)), '3', '33')) - unedited,"
    "  failing = CASE WHEN rtrim(recent, '8') LIKE '%4' OR rtrim(recent, '8') LIKE '%5' THEN 1 ELSE 0 END;"
    "UPDATE histories SET unreliability = (1000000 * failures + 999 * (length(recent) - "
    "  length(replace(recent, '3', '')))) / greatest(length(replace(recent, '8', '')), 1);"
    "CREATE INDEX unreliable_histories ON histories (project) WHERE unreliability != 0;"

    "DROP INDEX tests_by_history;"
    "CREATE INDEX tests_by_history ON tests (history, run, test_index) WHERE verdict_sequence != 0;"

    "ALTER TABLE runs ADD COLUMN build TEXT NOT NULL DEFAULT '';" /* The start of its build tag. */
    "CREATE INDEX runs_by_build ON runs (build) WHERE build != '';"
    "CREATE INDEX runs_by_project ON runs (project, key);"
    "CREATE INDEX runs_by_outcome ON runs (outcome, key);"

    /* Tests that have failed on a build, and not passed on it since. */
    "CREATE TABLE build_failures ("
    "  build TEXT NOT NULL,"
    "  history TEXT NOT NULL,"
    "  revision INTEGER NOT NULL,"
    "  name TEXT NOT NULL,"
    "  failed_run INTEGER NOT NULL,"
    "  PRIMARY KEY (build, history)) WITHOUT ROWID;"
    "CREATE INDEX build_failures_by_run ON build_failures (failed_run);"

    /* Between which finished runs a filter need look for a test. */
    "CREATE TABLE test_names ("
    "  project TEXT NOT NULL,"
    "  id TEXT NOT NULL,"
    "  name TEXT NOT NULL,"
    "  target TEXT NOT NULL,"
    "  first_run INTEGER NOT NULL,"
    "  last_run INTEGER NOT NULL,"
    "  PRIMARY KEY (project, id, name, target)) WITHOUT ROWID;"

    /* Finished runs that count, added up by the hour since 1970 in which they ended. */
    "CREATE TABLE run_tallies ("
    "  hour INTEGER NOT NULL,"
    "  project TEXT NOT NULL,"
    "  runs INTEGER NOT NULL,"
    "  timed_runs INTEGER NOT NULL,"
    "  duration_ms INTEGER NOT NULL,"
    "  passed INTEGER NOT NULL,"
    "  failed INTEGER NOT NULL,"
    "  flaky INTEGER NOT NULL,"
    "  errors INTEGER NOT NULL,"
    "  input_tokens INTEGER NOT NULL,"
    "  output_tokens INTEGER NOT NULL,"
    "  built_in_steps INTEGER NOT NULL,"
    "  cache_steps INTEGER NOT NULL,"
    "  model_steps INTEGER NOT NULL,"
    "  PRIMARY KEY (hour, project)) WITHOUT ROWID;"

    /* Their judged verdicts, twice: by the hour, and by the day. */
    "CREATE TABLE test_tallies ("
    "  hours INTEGER NOT NULL,"
    "  hour INTEGER NOT NULL,"
    "  history TEXT NOT NULL,"
    "  project TEXT NOT NULL,"
    "  passed INTEGER NOT NULL,"
    "  failed INTEGER NOT NULL,"
    "  flaky INTEGER NOT NULL,"
    "  duration_ms INTEGER NOT NULL,"
    "  PRIMARY KEY (hours, hour, history)) WITHOUT ROWID;",

    /* The tests of finished runs that are still to be added up, or taken out again. */
    "CREATE TABLE summings ("
    "  run INTEGER PRIMARY KEY,"
    "  project TEXT NOT NULL,"
    "  counted_ms INTEGER NOT NULL,"
    "  first_test INTEGER NOT NULL,"
    "  end_test INTEGER NOT NULL,"
    "  removing INTEGER NOT NULL);",

    NULL,
};
