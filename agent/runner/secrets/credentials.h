/* The cookies and tokens that an application hands out, which no secrets file lists: how they are
 * told, and the teaching of them to a masker. */
#pragma once

#include "agent/runner/secrets/masker.h"

#define HIDDEN "[hidden]"

/* Whether @name is, or holds, a word such as "token" or "password". */
gboolean credential_is_named(const char *name);
/* Return: (transfer full): without the values that are named so, or shaped like a JWT. */
char *credentials_hide_named(const char *text);
char *credentials_hide_headers(const char *lines);

typedef struct Credentials Credentials;

/* Borrows both. */
Credentials *credentials_new(const PbJob *job, Masker *masker);
void credentials_free(Credentials *credentials);

/* A value that could as well be a word, a day or a setting is not learnt: to hide it everywhere
 * would shred other text. These three learn only a job's first few hundred. */
void credentials_learn(Credentials *credentials, const char *value);
/* A body or a URL. */
void credentials_learn_text(Credentials *credentials, const char *text);
void credentials_learn_headers(Credentials *credentials, const char *lines);
/* One that a step has picked out under @name, if that name or its shape tells of a credential. */
void credentials_learn_named(Credentials *credentials, const char *name, const char *value);
