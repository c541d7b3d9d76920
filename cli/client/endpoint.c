#include "cli/client/endpoint.h"

#include <gio/gio.h>

#include "common/net/origin.h"

#define MAX_TOKEN_BYTES 1024

static struct {
    char *address, *project, *token_file, *authority, *certificate, *key;
    gboolean tls, insecure;
} given;

const GOptionEntry connection_options[] = {
    {"coordinator", 0, 0, G_OPTION_ARG_STRING, &given.address,
     "A fleet's coordinator, or a list of its replicas (or set AGENT_QA_COORDINATOR)", "HOST:PORT"},
    {"project", 0, 0, G_OPTION_ARG_STRING, &given.project,
     "The project on the fleet (default: the token's)", "NAME"},
    {"token-file", 0, 0, G_OPTION_ARG_FILENAME, &given.token_file,
     "Read the token here, not from AGENT_QA_TOKEN", "PATH"},
    {"tls", 0, 0, G_OPTION_ARG_NONE, &given.tls, "Connect with TLS"},
    {"tls-ca", 0, 0, G_OPTION_ARG_FILENAME, &given.authority,
     "Connect with TLS, trusting only this authority", "PEM"},
    {"tls-cert", 0, 0, G_OPTION_ARG_FILENAME, &given.certificate, "Our certificate, for mutual TLS",
     "PEM"},
    {"tls-key", 0, 0, G_OPTION_ARG_FILENAME, &given.key, "Its key", "PEM"},
    {"insecure", 0, 0, G_OPTION_ARG_NONE, &given.insecure,
     "Send the token to another machine without TLS"},
    {NULL},
};

static const char *setting(const char *option, const char *variable)
{
    const char *value = option != NULL ? option : g_getenv(variable);
    return value != NULL && *value != '\0' ? value : NULL;
}

static gboolean flag(gboolean option, const char *variable)
{
    const char *value = g_getenv(variable);
    return option || g_strcmp0(value, "1") == 0 || g_strcmp0(value, "true") == 0;
}

RpcEndpoint connection_endpoint(void)
{
    return (RpcEndpoint){.address = setting(given.address, "AGENT_QA_COORDINATOR")};
}

const char *connection_project(void)
{
    const char *project = setting(given.project, "AGENT_QA_PROJECT");
    return project != NULL ? project : "";
}

gboolean address_is_local(const char *address)
{
    g_autoptr(GSocketConnectable) place = g_network_address_parse(address, 0, NULL);
    return g_str_has_prefix(address, "unix:") ||
           (place != NULL &&
            host_is_loopback(g_network_address_get_hostname(G_NETWORK_ADDRESS(place))));
}

static gboolean read_option_file(const char *option, const char *path, char **text, GError **error)
{
    if (g_file_get_contents(path, text, NULL, error))
        return TRUE;
    g_prefix_error(error, "%s: ", option);
    return FALSE;
}

gboolean pem_read(const char *option, const char *path, const char **text, GError **error)
{
    if (path == NULL)
        return TRUE;
    g_autofree char *content = NULL;
    if (!read_option_file(option, path, &content, error))
        return FALSE;
    gboolean is_key = g_str_has_suffix(option, "key");
    const char *start = strstr(content, "-----BEGIN ");
    if (start == NULL || strstr(start, is_key ? "PRIVATE KEY-----" : "CERTIFICATE-----") == NULL ||
        (is_key && strstr(start, "ENCRYPTED") != NULL))
        return fail(error, QA_ERROR_INVALID, "%s: %s is not %s in PEM form", option, path,
                    is_key ? "an unencrypted private key" : "a certificate");
    *text = g_intern_string(start);
    return TRUE;
}

static gboolean add_tls(RpcEndpoint *endpoint, GError **error)
{
    static RpcTls tls;
    if (!pem_read("--tls-ca", setting(given.authority, "AGENT_QA_TLS_CA"), &tls.authority, error) ||
        !pem_read("--tls-cert", setting(given.certificate, "AGENT_QA_TLS_CERT"), &tls.certificate,
                  error) ||
        !pem_read("--tls-key", setting(given.key, "AGENT_QA_TLS_KEY"), &tls.key, error))
        return FALSE;
    if ((tls.certificate == NULL) != (tls.key == NULL))
        return fail(error, QA_ERROR_INVALID, "give both --tls-cert and --tls-key, or neither");
    if (flag(given.tls, "AGENT_QA_TLS") || tls.authority != NULL || tls.key != NULL)
        endpoint->tls = &tls;
    return TRUE;
}

/* Returns: (transfer none): empty if there is none. */
static const char *take_token_from_environment(void)
{
    static const char *token = "";
    char *value = getenv("AGENT_QA_TOKEN");
    if (value != NULL && *value != '\0') {
        token = g_intern_string(value);
        /* In place, since /proc shows the original bytes even after unsetenv(). */
        explicit_bzero(value, strlen(value));
    }
    return token;
}

static gboolean add_token(RpcEndpoint *endpoint, GError **error)
{
    const char *inherited = take_token_from_environment();
    const char *path = setting(given.token_file, "AGENT_QA_TOKEN_FILE");
    g_autofree char *text = path == NULL ? g_strdup(inherited) : NULL;
    if (path != NULL && !read_option_file("--token-file", path, &text, error))
        return FALSE;
    const char *token = g_strstrip(text + (g_str_has_prefix(text, "\xEF\xBB\xBF") ? 3 : 0));
    for (const char *c = token; *c != '\0'; c++)
        if (!g_ascii_isgraph(*c) || c - token > MAX_TOKEN_BYTES)
            return fail(
                error, QA_ERROR_INVALID,
                "%s does not hold a token: one word, as `agent-qa tokens create` printed it",
                path != NULL ? path : "AGENT_QA_TOKEN");
    endpoint->token = *token != '\0' ? g_intern_string(token) : NULL;
    return TRUE;
}

gboolean connection_may_be_insecure(void)
{
    return flag(given.insecure, "AGENT_QA_INSECURE");
}

gboolean endpoint_add_credentials(RpcEndpoint *endpoint, GError **error)
{
    if (strstr(endpoint->address, "://") != NULL)
        return fail(error, QA_ERROR_INVALID,
                    "--coordinator takes HOST:PORT, not a URL. For TLS, add --tls");
    g_auto(GStrv) addresses = rpc_split_addresses(endpoint->address);
    gboolean all_local = TRUE;
    for (char **address = addresses; *address != NULL; address++) {
        if (**address == '\0')
            return fail(error, QA_ERROR_INVALID,
                        "--coordinator has an empty address. Write HOST:PORT,HOST:PORT");
        all_local &= address_is_local(*address);
    }
    if (!add_tls(endpoint, error) || !add_token(endpoint, error))
        return FALSE;
    return endpoint->token == NULL || endpoint->tls != NULL || all_local ||
           connection_may_be_insecure() ||
           fail(
               error, QA_ERROR_INVALID,
               "the token would travel to %s unencrypted. Pass --tls or --tls-ca, or else --insecure",
               endpoint->address);
}
