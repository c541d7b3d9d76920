/* What landlock(7) has gained since the headers that we build with. */
#pragma once

#include <glib.h>

#define ACCESS_TRUNCATE (1ULL << 14)
#define ACCESS_BIND_TCP (1ULL << 0)
#define ACCESS_CONNECT_TCP (1ULL << 1)
#define SCOPE_ABSTRACT_SOCKET (1ULL << 0)
#define SCOPE_SIGNAL (1ULL << 1)
#define RULE_FOR_PORT 2
#define VERSION_WITH_REFER 2
#define VERSION_WITH_TRUNCATE 3
#define VERSION_WITH_PORTS 4
#define VERSION_WITH_SCOPES 6

/* Returns: -1 if there is no Landlock. */
long landlock_version(void);
/* Each argument is what it denies. Returns: a descriptor, or -1 with errno set. */
int landlock_ruleset_new(guint64 files, guint64 network, guint64 scopes);
