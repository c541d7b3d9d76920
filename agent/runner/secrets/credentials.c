#include "agent/runner/secrets/credentials.h"

#define MAX_LEARNT 500
#define LONGEST_CREDENTIAL 8192

#define PRIVATE_WORD \
    "(?:passw|passphrase|passcode|secret|token|authoriz|authentic|credential|session|sessid|csrf|" \
    "xsrf|cookie|signature|nonce|jwt|(?:api|access|private|subscription).?key|card.?number|" \
    "(?<![a-z])(?:pass|pwd|pin|otp|sid|sig|auth|cvc|cvv)(?![a-z]))"
#define PRIVATE_NAME "[\\w.%:\\[\\]-]{0,60}?" PRIVATE_WORD "[\\w.%:\\[\\]-]{0,60}+"
#define JWT "\\beyJ[\\w-]{8,}+\\.[\\w-]{8,}+\\.[\\w-]*+"

/* What each matches, after any \K, is hidden. */
static const char *const private_places[][2] = {
    {"\"" PRIVATE_NAME "\"\\s*:\\s*\\K(?:\"(?:[^\"\\\\]++|\\\\.)*+\"?|[\\d.-]++|"
     "(\\{(?:[^{}]++|(?1))*+\\}?)|(\\[(?:[^][]++|(?2))*+\\]?))",
     "\"" HIDDEN "\""},
    {"\\\\\"" PRIVATE_NAME "\\\\\"\\s*:\\s*\\\\\"\\K(?:[^\\\\]++|\\\\[^\"])++", HIDDEN},
    {"(?:^|[?&#])" PRIVATE_NAME "=\\K[^&#\\s\"']++", HIDDEN},
    {"; name=\"" PRIVATE_NAME
     "\"[^\\n]*+\\n(?:[^\\r\\n]++\\r?\\n)*+\\r?\\n\\K(?s:.+?)(?=\\r?\\n--|\\z)",
     HIDDEN},
    {"name=[\"']" PRIVATE_NAME "[\"'][^>]{0,200}?(?:value|content)=[\"']\\K[^\"']++", HIDDEN},
    {"<" PRIVATE_NAME ">\\K[^<]++", HIDDEN},
    {JWT, HIDDEN},
};

typedef struct {
    GRegex *word, *places[G_N_ELEMENTS(private_places)];
    GRegex *header, *header_value, *text_value, *distinctive;
} Patterns;

struct Credentials {
    const PbJob *job;
    Masker *masker;
    GHashTable *learnt;
};

static GRegex *compile(const char *pattern)
{
    return g_regex_new(pattern, G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
}

static const Patterns *patterns(void)
{
    static Patterns all;
    static gsize ready;
    if (g_once_init_enter(&ready)) {
        all.word = compile(PRIVATE_WORD);
        for (gsize i = 0; i < G_N_ELEMENTS(private_places); i++)
            all.places[i] = compile(private_places[i][0]);
        all.header = compile("(?m)^(?!access-control-|[\\w-]*-authenticate:)"
                             "(?:[\\w-]*?" PRIVATE_WORD "[\\w-]*|[\\w-]*key): \\K.*");
        /* A cookie's value, or else the last word. */
        all.header_value = compile("^[\\w.-]+=\\K[^;=][^;]*|\\S+$");
        all.text_value = compile("\"" PRIVATE_NAME "\"\\s*:\\s*\"\\K(?:[^\"\\\\]++|\\\\.)++|"
                                 "(?:^|[?&#])" PRIVATE_NAME "=\\K[^&#\\s\"']++|" JWT);
        all.distinctive =
            compile("^(?!https?:|/|\\d{4}-\\d\\d-\\d\\d)(?:(?=.*\\d)\\S{8,}|\\S{16,})\\z");
        g_once_init_leave(&ready, 1);
    }
    return &all;
}

gboolean credential_is_named(const char *name)
{
    return g_regex_match(patterns()->word, name, 0, NULL);
}

char *credentials_hide_named(const char *text)
{
    char *hidden = g_strdup(text);
    gboolean is_suspect = strstr(text, "eyJ") != NULL || credential_is_named(text);
    for (gsize i = 0; is_suspect && hidden != NULL && i < G_N_ELEMENTS(private_places); i++) {
        g_autofree char *before = hidden;
        hidden = g_regex_replace_literal(patterns()->places[i], before, -1, 0, private_places[i][1],
                                         0, NULL);
    }
    return hidden != NULL ? hidden : g_strdup(HIDDEN);
}

char *credentials_hide_headers(const char *lines)
{
    return g_regex_replace_literal(patterns()->header, lines, -1, 0, HIDDEN, 0, NULL);
}

Credentials *credentials_new(const PbJob *job, Masker *masker)
{
    return g_memdup2(
        &(Credentials){job, masker, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)},
        sizeof(Credentials));
}

void credentials_free(Credentials *credentials)
{
    g_hash_table_unref(credentials->learnt);
    g_free(credentials);
}

/* A model and a reader need whatever the tests themselves say. */
static gboolean is_written(const PbJob *job, const char *value)
{
    for (gsize i = 0; i < job->n_tests; i++)
        for (gsize j = 0; j < job->tests[i]->n_steps; j++)
            if (strstr(job->tests[i]->steps[j]->text, value) != NULL)
                return TRUE;
    return FALSE;
}

static void learn(Credentials *credentials, const char *value)
{
    if (strlen(value) > LONGEST_CREDENTIAL ||
        !g_regex_match(patterns()->distinctive, value, 0, NULL) ||
        g_hash_table_contains(credentials->learnt, value) || is_written(credentials->job, value))
        return;
    /* A secret keeps its own name. */
    g_autofree char *masked = masker_apply(credentials->masker, value);
    if (strstr(masked, "[secret:") != NULL)
        return;
    g_hash_table_add(credentials->learnt, g_strdup(value));
    masker_add(credentials->masker, value, HIDDEN);
    g_autofree char *decoded = g_uri_unescape_string(value, NULL);
    if (decoded != NULL && g_utf8_validate(decoded, -1, NULL))
        masker_add_exact(credentials->masker, decoded, HIDDEN);
}

void credentials_learn(Credentials *credentials, const char *value)
{
    if (g_hash_table_size(credentials->learnt) < MAX_LEARNT)
        learn(credentials, value);
}

static void for_each_match(Credentials *credentials, const GRegex *regex, const char *text,
                           void (*take)(Credentials *, const char *))
{
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *value = g_match_info_fetch(match, 0);
        take(credentials, value);
    }
}

static void learn_unescaped(Credentials *credentials, const char *value)
{
    g_autoptr(GString) plain = g_string_new(value);
    g_string_replace(plain, "\\/", "/", 0);
    credentials_learn(credentials, plain->str);
}

void credentials_learn_text(Credentials *credentials, const char *text)
{
    if (strstr(text, "eyJ") != NULL || credential_is_named(text))
        for_each_match(credentials, patterns()->text_value, text, learn_unescaped);
}

static void learn_header(Credentials *credentials, const char *value)
{
    g_auto(GStrv) parts = g_strsplit(value, ";", -1);
    for (char **part = parts; *part != NULL; part++)
        if (!g_regex_match_simple("^ (domain|path|expires|max-age)=", *part, G_REGEX_CASELESS, 0))
            for_each_match(credentials, patterns()->header_value, g_strstrip(*part),
                           credentials_learn);
}

void credentials_learn_headers(Credentials *credentials, const char *lines)
{
    for_each_match(credentials, patterns()->header, lines, learn_header);
}

void credentials_learn_named(Credentials *credentials, const char *name, const char *value)
{
    if (credential_is_named(name) || g_str_has_prefix(value, "eyJ"))
        learn(credentials, value);
}
