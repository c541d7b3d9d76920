#include "cli/mend/fingerprint.h"

#include <sys/stat.h>

#include "agent/phrase_mentions.h"

static void add_message(GByteArray *bytes, gconstpointer message)
{
    g_autoptr(GBytes) packed = message_pack(message);
    g_byte_array_append(bytes, g_bytes_get_data(packed, NULL), g_bytes_get_size(packed));
}

/* Every job carries all the project's definitions, so those are weighed one by one. */
static void add_own_parts(GByteArray *bytes, const PbJob *job)
{
    PbJob own = *job;
    own.n_tests = own.n_phrases = own.n_terms = own.n_variables = own.n_secrets = 0;
    own.auth_state = NULL;
    own.target = NULL;
    own.placement = NULL;
    add_message(bytes, &own);
    PbTarget target = *job->target;
    target.wait_until_ms = 0;
    add_message(bytes, &target);
    for (gsize i = 0; i < job->n_tests; i++) {
        PbTest test = *job->tests[i];
        test.cache = NULL;
        add_message(bytes, &test);
    }
}

/* Returns: (transfer full): its steps and those of its phrases, in lower case. */
static char *add_phrases(GByteArray *bytes, const PbJob *job)
{
    g_autoptr(GString) steps = g_string_new(NULL);
    for (gsize i = 0; i < job->n_tests; i++)
        for (gsize j = 0; j < job->tests[i]->n_steps; j++)
            g_string_append_printf(steps, "%s\n", job->tests[i]->steps[j]->text);
    g_autoptr(GPtrArray) phrases = phrases_mentioned(steps->str, job->phrases, job->n_phrases);
    for (guint i = 0; i < phrases->len; i++) {
        PbPhrase phrase = *(PbPhrase *)phrases->pdata[i];
        phrase.n_places = 0;
        add_message(bytes, &phrase);
    }
    phrases_append_steps(phrases, steps);
    return g_utf8_casefold(steps->str, -1);
}

static gboolean may_use(const PbJob *job, const GByteArray *bytes, const char *name)
{
    return job->n_hooks > 0 || memmem(bytes->data, bytes->len, name, strlen(name)) != NULL;
}

char *fingerprint_of(const PlannedJob *planned)
{
    const PbJob *job = planned->job;
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    add_own_parts(bytes, job);
    g_autofree char *words = add_phrases(bytes, job);
    for (gsize i = 0; i < job->n_terms; i++)
        if (strstr(words, job->terms[i]->words) != NULL)
            add_message(bytes, job->terms[i]);
    for (gsize i = 0; i < job->n_variables; i++)
        if (may_use(job, bytes, job->variables[i]->name))
            add_message(bytes, job->variables[i]);
    for (gsize i = 0; i < job->n_secrets; i++)
        if (may_use(job, bytes, job->secrets[i]->name))
            add_message(bytes, job->secrets[i]);
    for (gsize i = 0; i < job->n_files; i++) {
        const char *path = g_hash_table_lookup(planned->local_files, job->files[i]->path);
        struct stat status;
        if (path != NULL && stat(path, &status) == 0)
            g_byte_array_append(bytes, (guint8 *)&status.st_mtim, sizeof status.st_mtim);
    }
    return g_compute_checksum_for_data(G_CHECKSUM_SHA256, bytes->data, bytes->len);
}
