#include "agent/runner/secrets/secrets.h"

#include "common/error.h"
#include "common/net/origin.h"

struct StepSecrets {
    const PbJob *job;
    Masker *exact, *every_form;
    GHashTable *named, *spelled; /* Of PbSecret. */
    gboolean any_spelled;
};

char *secret_placeholder(const PbSecret *secret)
{
    return g_strconcat("[secret:", secret->name, "]", NULL);
}

const char *secrets_find(const PbJob *job, const char *name, GError **error)
{
    for (gsize i = 0; i < job->n_secrets; i++) {
        if (!g_str_equal(job->secrets[i]->name, name))
            continue;
        if (!job->secrets[i]->connection_only)
            return job->secrets[i]->value;
        fail(error, QA_ERROR_DENIED,
             "the secret %s is only for connecting. Give the test a secret of its own", name);
        return NULL;
    }
    fail(error, QA_ERROR_NOT_FOUND,
         "the secret %s is not set. Add it to the secrets file, or set AGENT_QA_SECRET_%s", name,
         name);
    return NULL;
}

/* Other addresses share a secret one's origin or domain. */
static void spare_domain(Masker *masker, const char *value)
{
    g_autofree char *origin = origin_of(value);
    g_autofree char *root = g_strconcat(origin != NULL ? origin : "", "/", NULL);
    masker_spare_parts(masker, root);
    if (g_regex_match_simple("^[^@\\s]+@([a-z0-9-]+\\.)+[a-z]{2,}$", value, 0, 0))
        masker_spare_parts(masker, strchr(value, '@'));
}

/* A model and a reader need whatever the tests themselves say. */
static void spare_written(Masker *masker, const PbJob *job)
{
    for (gsize i = 0; i < job->n_tests; i++)
        for (gsize j = 0; j < job->tests[i]->n_steps; j++)
            masker_spare_parts(masker, job->tests[i]->steps[j]->text);
    for (gsize i = 0; i < job->n_phrases; i++)
        for (gsize j = 0; j < job->phrases[i]->n_steps; j++)
            masker_spare_parts(masker, job->phrases[i]->steps[j]);
    for (gsize i = 0; i < job->n_variables; i++)
        masker_spare_parts(masker, job->variables[i]->value);
    if (job->target != NULL)
        masker_spare_parts(masker, job->target->url);
}

static gboolean add_if_digest(Masker *masker, const PbSecret *secret)
{
    SecretDigest digest;
    if (!g_str_has_prefix(secret->name, DIGEST_PREFIX) ||
        !secret_digest_read(secret->value, &digest))
        return FALSE;
    g_autofree char *placeholder =
        secret_placeholder(&(PbSecret){.name = secret->name + strlen(DIGEST_PREFIX)});
    masker_add_digest(masker, &digest, placeholder);
    return TRUE;
}

void secret_add_to_masker(const PbSecret *secret, Masker *masker)
{
    if (add_if_digest(masker, secret))
        return;
    g_autofree char *placeholder = secret_placeholder(secret);
    masker_add(masker, secret->value, placeholder);
    masker_add_parts(masker, secret->value);
    spare_domain(masker, secret->value);
}

Masker *secrets_masker(const PbJob *job)
{
    Masker *masker = masker_new(MASK_ANYWHERE);
    for (gsize i = 0; i < job->n_secrets; i++)
        secret_add_to_masker(job->secrets[i], masker);
    spare_written(masker, job);
    return masker;
}

static char *fold(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return g_utf8_casefold(valid, -1);
}

StepSecrets *step_secrets_new(const PbJob *job, const char *words)
{
    StepSecrets *secrets = g_new(StepSecrets, 1);
    *secrets = (StepSecrets){job, masker_new(MASK_FOR_READING), masker_new(MASK_FOR_READING),
                             g_hash_table_new(NULL, NULL), g_hash_table_new(NULL, NULL)};
    g_autofree char *spelled = fold(words);
    for (gsize i = 0; i < job->n_secrets; i++) {
        const PbSecret *secret = job->secrets[i];
        g_autofree char *value = fold(secret->value);
        g_autofree char *placeholder = secret_placeholder(secret);
        g_autofree char *origin = origin_of(secret->value);
        secrets->any_spelled |= strstr(spelled, value) != NULL;
        if (strstr(spelled, value) != NULL && !secret->connection_only)
            g_hash_table_add(secrets->spelled, (gpointer)secret);
        if (strstr(spelled, value) != NULL || origin != NULL)
            continue;
        masker_add_exact(secrets->exact, secret->value, placeholder);
        masker_add(secrets->every_form, secret->value, placeholder);
    }
    return secrets;
}

void step_secrets_free(StepSecrets *secrets)
{
    masker_free(secrets->exact);
    masker_free(secrets->every_form);
    g_hash_table_unref(secrets->named);
    g_hash_table_unref(secrets->spelled);
    g_free(secrets);
}

char *step_secrets_conceal(StepSecrets *secrets, const char *value, gboolean allow)
{
    char *concealed = masker_apply(secrets->exact, value);
    /* By its value, since a page could have put the placeholder itself into a variable. */
    for (gsize i = 0; allow && i < secrets->job->n_secrets; i++) {
        PbSecret *secret = secrets->job->secrets[i];
        if (!secret->connection_only && strstr(value, secret->value) != NULL)
            g_hash_table_add(secrets->named, secret);
    }
    return concealed;
}

gboolean step_secrets_any_spelled(const StepSecrets *secrets)
{
    return secrets->any_spelled;
}

const Masker *step_secrets_masker(const StepSecrets *secrets)
{
    return secrets->every_form;
}

char *step_secrets_restore_spelled(const StepSecrets *secrets, const char *text)
{
    GString *restored = g_string_new(text);
    for (gsize i = 0; i < secrets->job->n_secrets; i++) {
        const PbSecret *secret = secrets->job->secrets[i];
        g_autofree char *placeholder = secret_placeholder(secret);
        if (g_hash_table_contains(secrets->spelled, secret))
            g_string_replace(restored, placeholder, secret->value, 0);
    }
    return g_string_free(restored, FALSE);
}

/* Resolving a URL may have escaped the placeholder, and a query's value needs escaping. */
static void reveal_in_url(GString *url, const PbSecret *secret, const char *placeholder)
{
    g_autofree char *escaped = g_strconcat("%5Bsecret:", secret->name, "%5D", NULL);
    g_string_replace(url, escaped, placeholder, 0);
    const char *query = strchr(url->str, '?');
    g_autoptr(GString) rest = g_string_new(query);
    g_string_truncate(url, url->len - rest->len);
    g_autofree char *value = g_uri_escape_string(secret->value, "%", FALSE);
    g_autofree char *before = g_strconcat("=", placeholder, NULL);
    g_autofree char *after = g_strconcat("=", value, NULL);
    g_string_replace(rest, before, after, 0);
    g_string_append(url, rest->str);
}

static gboolean reveal(const StepSecrets *secrets, char **field, gboolean is_url, GError **error)
{
    if (secrets->job->n_secrets > 0 && strstr(*field, MASKED_PART) != NULL)
        return fail(error, QA_ERROR_DENIED, "the text to enter is part of a secret, and is hidden");
    g_autoptr(GString) text = g_string_new(*field);
    for (gsize i = 0; i < secrets->job->n_secrets; i++) {
        const PbSecret *secret = secrets->job->secrets[i];
        g_autofree char *placeholder = secret_placeholder(secret);
        if (!g_hash_table_contains(secrets->named, secret)) {
            if (strstr(*field, placeholder) != NULL)
                return fail(error, QA_ERROR_DENIED,
                            "the step does not name the secret %s. Write {{secret:%s}} in it",
                            secret->name, secret->name);
            continue;
        }
        if (is_url)
            reveal_in_url(text, secret, placeholder);
        g_string_replace(text, placeholder, secret->value, 0);
    }
    set_text(field, text->str);
    return TRUE;
}

gboolean step_secrets_reveal(const StepSecrets *secrets, PbAction *action, GError **error)
{
    gboolean is_url = action->verb == PB_VERB_NAVIGATE || action->verb == PB_VERB_NEW_TAB;
    gboolean revealed = reveal(secrets, &action->text, is_url, error);
    for (gsize i = 0; revealed && i < action->n_arguments; i++)
        revealed = reveal(secrets, &action->arguments[i], FALSE, error);
    for (gsize i = 0; revealed && i < action->n_pairs; i++)
        revealed = reveal(secrets, &action->pairs[i]->value, FALSE, error);
    return revealed;
}
