#include "coordinator/coordinator.h"

#include <sys/resource.h>

#include "cli/commands/fleet/data_dir.h"
#include "cli/commands/fleet/fleet.h"
#include "cli/commands/fleet/storage.h"
#include "cli/commands/run/queueing.h"
#include "cli/interrupt.h"
#include "cli/report/terminal.h"
#include "common/log.h"

#define DEFAULT_LISTEN "127.0.0.1:3472"
#define DEFAULT_KEEP_FOR "30d"
#define DEFAULT_MIN_FREE "256MB"

static struct {
    char *listen, *http, *data_dir, *public_url, *key_file, *tokens_dir, *log_format;
    char *certificate, *key, *client_authority;
    char *keep_for, *max_size, *min_free;
    char **pools, **pool_labels;
    gboolean insecure;
} given;

static const GOptionEntry entries[] = {
    {"listen", 0, 0, G_OPTION_ARG_STRING, &given.listen,
     "Where agents and submitters connect (default: " DEFAULT_LISTEN ")", "HOST:PORT"},
    {"http", 0, 0, G_OPTION_ARG_STRING, &given.http, "Serve health, metrics and runs' pages",
     "HOST:PORT"},
    {"public-url", 0, 0, G_OPTION_ARG_STRING, &given.public_url, "Where people reach --http",
     "URL"},
    DATA_DIR_OPTION(&given.data_dir),
    STORE_OPTIONS,
    {"key-file", 0, 0, G_OPTION_ARG_FILENAME, &given.key_file,
     "The key that seals secrets (default: ~/.local/share/agent-qa/coordinator.key)", "PATH"},
    {"tls-cert", 0, 0, G_OPTION_ARG_FILENAME, &given.certificate, "Serve TLS with this certificate",
     "PEM"},
    {"tls-key", 0, 0, G_OPTION_ARG_FILENAME, &given.key, "Its key", "PEM"},
    {"tls-client-ca", 0, 0, G_OPTION_ARG_FILENAME, &given.client_authority,
     "Demand client certificates from this authority", "PEM"},
    {"tokens-dir", 0, 0, G_OPTION_ARG_FILENAME, &given.tokens_dir,
     "Accept the tokens in this folder's ROLE[-LABEL][.PROJECT].token files", "DIR"},
    {"insecure", 0, 0, G_OPTION_ARG_NONE, &given.insecure,
     "Listen beyond loopback without TLS, and admit anyone while there are no tokens"},
    {"keep-for", 0, 0, G_OPTION_ARG_STRING, &given.keep_for,
     "Remove runs this long after they end; 0 never does (default: " DEFAULT_KEEP_FOR ")", "TIME"},
    {"max-size", 0, 0, G_OPTION_ARG_STRING, &given.max_size,
     "Remove the oldest runs to keep runs and evidence under this", "SIZE"},
    {"min-free", 0, 0, G_OPTION_ARG_STRING, &given.min_free,
     "Refuse new work with less disk free (default: " DEFAULT_MIN_FREE ")", "SIZE"},
    S3_OPTIONS,
    {"pool", 0, 0, G_OPTION_ARG_STRING_ARRAY, &given.pools,
     "Count demand for the agents labelled pool=NAME, which may grow to this many slots",
     "NAME=SLOTS"},
    {"pool-label", 0, 0, G_OPTION_ARG_STRING_ARRAY, &given.pool_labels,
     "Another label that the pool's agents have", "NAME:K=V"},
    {"log-format", 0, 0, G_OPTION_ARG_STRING, &given.log_format, "text (default) or json",
     "FORMAT"},
    {NULL},
};

/* Reads "500MB", "20 GiB", "20Gi" or a number of bytes. */
static gboolean size_option(const char *option, const char *text, gint64 *bytes, GError **error)
{
    static const char units[] = "KMGT";
    if (!g_regex_match_simple("^\\d{1,15}(\\.\\d+)? ?([KMGT]i?)?B?\\z", text, G_REGEX_CASELESS, 0))
        return fail(error, QA_ERROR_INVALID, "%s takes a size, such as 500MB or 20GiB", option);
    char *unit = NULL;
    double size = g_ascii_strtod(text, &unit);
    unit += *unit == ' ';
    const char *power = *unit != '\0' ? strchr(units, g_ascii_toupper(*unit)) : NULL;
    for (const char *step = units; power != NULL && step <= power; step++)
        size *= g_ascii_tolower(unit[1]) == 'i' ? 1024 : 1000;
    *bytes = (gint64)MIN(size, 1e18);
    return TRUE;
}

static gboolean check_address(const char *option, const char *address, GError **error)
{
    const char *colon = address != NULL ? strrchr(address, ':') : NULL;
    return address == NULL ||
           (colon != NULL && colon > address &&
            g_ascii_string_to_unsigned(colon + 1, 10, 0, G_MAXUINT16, NULL, NULL)) ||
           fail(error, QA_ERROR_INVALID, "%s takes HOST:PORT, such as " DEFAULT_LISTEN, option);
}

static gboolean read_security(CoordinatorOptions *options, RpcTls *tls, GError **error)
{
    if (!pem_read("--tls-cert", given.certificate, &tls->certificate, error) ||
        !pem_read("--tls-key", given.key, &tls->key, error) ||
        !pem_read("--tls-client-ca", given.client_authority, &tls->authority, error))
        return FALSE;
    if (tls->certificate != NULL || tls->key != NULL || tls->authority != NULL) {
        if (tls->certificate == NULL || tls->key == NULL)
            return fail(error, QA_ERROR_INVALID, "TLS needs both --tls-cert and --tls-key");
        options->tls = tls;
    }
    options->needs_tokens =
        !given.insecure && (!address_is_local(options->listen) ||
                            (options->http != NULL && !address_is_local(options->http)));
    if (options->needs_tokens && options->tls == NULL)
        return fail(
            error, QA_ERROR_INVALID,
            "listening beyond loopback needs TLS and tokens. Pass --tls-cert and --tls-key, "
            "or --insecure on a network that you trust");

    g_autofree char *key_path = g_canonicalize_filename(options->key_file, NULL);
    g_autofree char *data_path = g_canonicalize_filename(options->data_dir, NULL);
    return !g_str_has_prefix(key_path, data_path) || key_path[strlen(data_path)] != '/' ||
           fail(error, QA_ERROR_INVALID,
                "the key that seals secrets must not lie with them. Choose a --key-file outside %s",
                data_path);
}

static gboolean read_storage(CoordinatorOptions *options, GError **error)
{
    return storage_read_store(&options->store, error) && storage_read_s3(&options->s3, error) &&
           duration_option("--keep-for", or_default(given.keep_for, DEFAULT_KEEP_FOR),
                           &options->keep_for_ms, error) &&
           size_option("--max-size", or_default(given.max_size, "0"), &options->max_bytes, error) &&
           size_option("--min-free", or_default(given.min_free, DEFAULT_MIN_FREE),
                       &options->min_free_bytes, error);
}

/* Each agent holds a connection. */
static void allow_many_descriptors(void)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) == 0) {
        limit.rlim_cur = limit.rlim_max;
        setrlimit(RLIMIT_NOFILE, &limit);
    }
}

static void announce(const Coordinator *coordinator, const char *listen)
{
    g_autofree char *address = g_strdup_printf("%.*s:%d", (int)(strrchr(listen, ':') - listen),
                                               listen, coordinator_port(coordinator));
    const char *http = or_default(coordinator_http_url(coordinator), "");
    if (g_strcmp0(given.log_format, "json") == 0)
        log_info("Listening", "address", address, "http", http, NULL);
    else
        say(STYLE_PLAIN, "Listening on %s%s%s\n", address, *http != '\0' ? " and " : "", http);
}

static int run(G_GNUC_UNUSED char **arguments, GError **error)
{
    g_autofree char *default_key =
        g_build_filename(g_get_user_data_dir(), "agent-qa", "coordinator.key", NULL);
    RpcTls tls = {NULL};
    CoordinatorOptions options = {
        .listen = or_default(given.listen, DEFAULT_LISTEN),
        .data_dir = or_default(given.data_dir, DEFAULT_DATA_DIR),
        .fleet = TRUE,
        .key_file = or_default(given.key_file, default_key),
        .tokens_dir = given.tokens_dir,
        .admits_anyone = given.insecure,
        .http = given.http,
        .public_url = given.public_url,
        .pools = (const char *const *)given.pools,
        .pool_labels = (const char *const *)given.pool_labels,
    };
    if (!log_start(given.log_format, error) || !check_address("--listen", options.listen, error) ||
        !check_address("--http", options.http, error) ||
        !check_url("--public-url", options.public_url, error) ||
        !read_security(&options, &tls, error) || !read_storage(&options, error))
        return EXIT_SETUP;
    allow_many_descriptors();
    interrupt_catch();
    g_autoptr(Coordinator) coordinator = coordinator_start(&options, error);
    if (coordinator == NULL)
        return EXIT_SETUP;
    announce(coordinator, options.listen);
    interrupt_wait();
    return EXIT_PASSED;
}

const Command coordinator_command = {
    .name = "coordinator",
    .summary = "Accept runs and schedule them onto agents",
    .options = entries,
    .run = run,
};
