/* Limits that both ends of a call enforce. */
#pragma once

#define MAX_CACHE_BYTES (4 << 20) /* Of one test's entries. */
#define MAX_STEPS 2000
#define MAX_STEP_BYTES (16 << 10)
#define MAX_SCREEN_NODES 200000
/* Console and network entries, each. */
#define MAX_LOG_ENTRIES 10000
/* Before they are gzipped. */
#define MAX_SKETCHES_BYTES (4 << 20)
#define MAX_TRACE_BYTES (128 << 20)
/* A person may be thinking between the commands of an interactive job. */
#define INTERACTION_IDLE_MS (60 * 60 * 1000)
