/* The rules for remotes and plugins that the config alone decides. */
#include "agent/remotes.h"
#include "cli/workspace/keys/registry.h"
#include "common/net/origin.h"
#include "common/template.h"

#define SECRET_OPENING "{{secret:"
#define SENSITIVE_NAMES \
    "authorization|cookie|token|secret|key|password|passwd|pwd|jwt|bearer|credential|signature"
/* Appium's, which only sound like credentials. */
#define HARMLESS_NAMES \
    "^(\\w+:)?(keychainPath|keychainsExcludePatterns|sendKeyStrategy|keystorePath|keyAlias)$"

typedef struct {
    Problems *problems;
    gboolean is_http;      /* A query or headers, where no name is harmless. */
    gboolean with_version; /* {{playwright:version}} may be used. */
    gboolean found_secret;
} Search;

static gboolean matches(const char *regex, const char *text)
{
    return g_regex_match_simple(regex, text, G_REGEX_CASELESS, 0);
}

static void refuse_literal(const Value *value, const char *name, Problems *problems)
{
    problems_add(problems, value->place,
                 "%s is a credential. Put it in the secrets file, and write {{secret:NAME}}", name);
}

static void check_templates(Search *search, const Value *value)
{
    for (g_auto(Template) template = {0}; template_next(&template, value->text);) {
        search->found_secret |= template.kind == TEMPLATE_SECRET;
        gboolean is_version = g_str_has_prefix(template.start, "{{playwright:version}}");
        if (search->is_http && template.kind != TEMPLATE_SECRET &&
            !(is_version && search->with_version))
            problems_add(search->problems, value->place, "only {{secret:NAME}} %s here",
                         search->with_version ? "and {{playwright:version}} work" : "works");
    }
}

/* @sensitive is the name of the key above @value that calls for a secret, or NULL. */
static void search_in(Search *search, const Value *value, const char *sensitive)
{
    if (value == NULL)
        return;
    if (value->kind == VALUE_TEXT)
        check_templates(search, value);
    if (sensitive != NULL && (value->kind == VALUE_TEXT || value->kind == VALUE_NUMBER) &&
        strstr(value->text, SECRET_OPENING) == NULL)
        refuse_literal(value, sensitive, search->problems);
    for (guint i = 0; i < value_count(value); i++) {
        const char *name = value->kind == VALUE_MAP ? value_key(value, i) : "";
        if (strstr(name, "{{") != NULL)
            problems_add(search->problems, ((Value *)value->keys->pdata[i])->place,
                         "a key cannot hold a template. Write it out");
        gboolean calls_for_secret =
            matches(SENSITIVE_NAMES, name) && (search->is_http || !matches(HARMLESS_NAMES, name));
        search_in(search, value_item(value, i), calls_for_secret ? name : sensitive);
    }
}

gboolean registry_check_credentials(const Value *value, Problems *problems)
{
    Search search = {problems};
    search_in(&search, value, NULL);
    return search.found_secret;
}

static void check_address(const Value *url, const char *protocol, Problems *problems)
{
    gboolean is_appium = g_str_equal(protocol, "appium");
    const char *schemes = g_str_equal(protocol, "playwright") ? "ws|wss"
                          : is_appium                         ? "http|https"
                                                              : "ws|wss|http|https";
    g_autofree char *start = g_strdup_printf("^(%s)://[^/?#@{\\s]+([/?]|$)", schemes);
    if (!matches(start, url->text))
        problems_add(problems, url->place,
                     "a %s URL starts with (%s)://HOST, with no user name or template in the host",
                     protocol, schemes);
    if (is_appium && strchr(url->text, '?') != NULL)
        problems_add(problems, url->place, "an appium URL takes no query. Remove it");
    if (matches("[?&][^=&]*(" SENSITIVE_NAMES ")[^=&]*=(?![^&]*\\{\\{secret:)[^&]", url->text))
        refuse_literal(url, "a part of the URL's query", problems);
}

static void check_url_remote(const Value *remote, const Value *url, Problems *problems)
{
    const char *protocol = value_text_at(remote, "protocol", "cdp");
    gboolean is_appium = g_str_equal(protocol, "appium");
    check_address(url, protocol, problems);
    Search search = {problems, .is_http = TRUE, .with_version = !is_appium};
    search_in(&search, url, NULL);
    search_in(&search, value_at(remote, "query"), NULL);
    search_in(&search, value_at(remote, "headers"), NULL);
    search.with_version = FALSE;
    search_in(&search, value_at(remote, "basicAuth"), NULL);
    search.found_secret |= registry_check_credentials(value_at(remote, "capabilities"), problems);
    if (search.found_secret && matches("^(ws|http)://", url->text) && !url_is_loopback(url->text))
        problems_add(problems, url->place,
                     "credentials would cross the network unencrypted. Use wss:// or https://");

    const Value *headers = value_at(remote, "headers");
    for (guint i = 0; i < value_count(headers); i++)
        if (g_ascii_strcasecmp(value_key(headers, i), "authorization") == 0)
            registry_forbid(remote, "basicAuth", "a remote with an Authorization header", problems);
    g_autofree char *who = g_strdup_printf("%s %s remote", is_appium ? "an" : "a", protocol);
    registry_forbid(remote, is_appium ? "query" : "capabilities", who, problems);
    if (!g_str_equal(protocol, "cdp"))
        registry_forbid(remote, "context", who, problems);
}

/* These are sent as they are written, but for their secrets. */
static void check_plugin_block(const Value *value, Problems *problems)
{
    if (value != NULL && value->kind == VALUE_TEXT && strstr(value->text, "{{env:") != NULL)
        problems_add(problems, value->place, "only {{secret:NAME}} works here");
    for (guint i = 0; i < value_count(value); i++)
        check_plugin_block(value_item(value, i), problems);
}

static void check_plugin_remote(const Value *config, const Value *remote, Problems *problems)
{
    static const char *const url_keys[] = {"url", "protocol", "query", "headers", "basicAuth"};
    registry_find(config, "plugins", "plugin", value_at(remote, "plugin"), problems);
    for (gsize i = 0; i < G_N_ELEMENTS(url_keys); i++)
        if (value_at(remote, url_keys[i]) != NULL)
            problems_add(problems, value_at(remote, url_keys[i])->place,
                         "\"%s\" belongs on a remote with no plugin. A plugin's own address goes "
                         "in the options of its entry",
                         url_keys[i]);
    registry_check_credentials(value_at(remote, "settings"), problems);
    registry_check_credentials(value_at(remote, "capabilities"), problems);
    check_plugin_block(value_at(remote, "settings"), problems);
}

void registry_check_remote(const Value *config, const Value *remote, Problems *problems)
{
    if (g_str_equal(value_text_at(remote, "name", ""), "local"))
        problems_add(problems, remote->place, "\"local\" means this machine. Choose another name");
    if (value_at(remote, "plugin") != NULL) {
        check_plugin_remote(config, remote, problems);
        return;
    }
    const char *who = "a remote with no plugin";
    registry_require(remote, "url", who, problems);
    registry_require(remote, "protocol", who, problems);
    registry_forbid(remote, "settings", who, problems);
    registry_forbid(remote, "uploadTimeout", who, problems);
    if (value_at(remote, "url") != NULL)
        check_url_remote(remote, value_at(remote, "url"), problems);
}

void registry_check_plugin(G_GNUC_UNUSED const Value *config, const Value *plugin,
                           Problems *problems)
{
    if (value_at(plugin, "path") != NULL)
        registry_forbid(plugin, "package", "a plugin with a path", problems);
    else
        registry_require(plugin, "package", "a plugin with no path", problems);
    if (!g_str_equal(value_text_at(plugin, "package", ""), SUBSCRIPTION_PACKAGE))
        registry_check_credentials(value_at(plugin, "options"), problems);
    check_plugin_block(value_at(plugin, "options"), problems);
}
