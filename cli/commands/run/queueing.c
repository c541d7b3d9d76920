#include "cli/commands/run/queueing.h"

#include "cli/report/terminal.h"
#include "common/clock.h"
#include "common/net/origin.h"

#define MIN_ORPHAN_TIMEOUT_MS 2000

static struct {
    char **labels;
    char *group, *queue_timeout, *orphan_timeout;
    int priority;
    gboolean no_requeue, no_wait;
} given;

const GOptionEntry queueing_options[] = {
    {"require", 0, 0, G_OPTION_ARG_STRING_ARRAY, &given.labels, "Use only agents with this label",
     "K=V"},
    {"priority", 0, 0, G_OPTION_ARG_INT, &given.priority,
     "Higher gets a fleet's slots first (default: 0)", "N"},
    {"concurrency-group", 0, 0, G_OPTION_ARG_STRING, &given.group, "Cancel this group's older run",
     "KEY"},
    {"queue-timeout", 0, 0, G_OPTION_ARG_STRING, &given.queue_timeout,
     "End tests that no agent can run after this long (default: 30m)", "TIME"},
    {"orphan-timeout", 0, 0, G_OPTION_ARG_STRING, &given.orphan_timeout,
     "Cancel the run this long after this command vanishes (default: 2m)", "TIME"},
    {"no-requeue", 0, 0, G_OPTION_ARG_NONE, &given.no_requeue,
     "End a test whose agent is lost, instead of running it again"},
    {"no-wait", 0, 0, G_OPTION_ARG_NONE, &given.no_wait,
     "Submit to a fleet, print the ID and exit"},
    {NULL},
};

gboolean duration_option(const char *option, const char *text, gint64 *duration_ms, GError **error)
{
    if (text == NULL)
        return TRUE;
    /* A bare number would be milliseconds, which nobody means here. */
    if (!g_str_equal(text, "0") && text[strspn(text, "0123456789. ")] == '\0')
        return fail(error, QA_ERROR_INVALID, "%s needs a unit, as in 30s, 10m or 7d", option);
    if (duration_parse(text, duration_ms, error))
        return TRUE;
    g_prefix_error(error, "%s: ", option);
    return FALSE;
}

static void warn_of_loopback_targets(const PbSubmitRequest *plan, const char *address)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (gsize i = 0; i < plan->n_jobs; i++) {
        const PbTarget *target = plan->jobs[i]->target;
        g_autofree char *host = NULL;
        if (g_hash_table_add(seen, target->url) &&
            g_uri_split(target->url, G_URI_FLAGS_PARSE_RELAXED, NULL, NULL, &host, NULL, NULL, NULL,
                        NULL, NULL) &&
            host != NULL && (host_is_loopback(host) || g_str_has_suffix(host, ".localhost")))
            g_printerr("Warning: the target %s is at %s, which for an agent of %s is the agent's "
                       "own machine. Use an address that agents can reach.\n",
                       target->name, host, address);
    }
}

gboolean queueing_apply(PbSubmitRequest *plan, GError **error)
{
    PbRunHeader *header = plan->header;
    const char *address = connection_endpoint().address;
    if (address == NULL && (given.no_wait || given.labels != NULL))
        return fail(error, QA_ERROR_INVALID,
                    "%s needs a fleet. Name one with --coordinator HOST:PORT",
                    given.no_wait ? "--no-wait" : "--require");
    for (char **label = given.labels; label != NULL && *label != NULL; label++) {
        g_auto(GStrv) parts = g_strsplit(*label, "=", 2);
        if (g_strv_length(parts) != 2)
            return fail(error, QA_ERROR_INVALID, "--require %s needs a value: write K=V", *label);
        APPEND(header, required_labels, pair_new(parts[0], parts[1]));
    }
    gint64 queue_ms = 0, orphan_ms = DEFAULT_ORPHAN_TIMEOUT_MS;
    if (!duration_option("--queue-timeout", given.queue_timeout, &queue_ms, error) ||
        !duration_option("--orphan-timeout", given.orphan_timeout, &orphan_ms, error))
        return FALSE;
    if (orphan_ms < MIN_ORPHAN_TIMEOUT_MS)
        return fail(error, QA_ERROR_INVALID, "--orphan-timeout must be 2s or more");
    header->queue_timeout_ms = given.queue_timeout != NULL ? MAX(queue_ms, 1) : 0;
    header->orphan_timeout_ms = address != NULL && !given.no_wait ? orphan_ms : 0;
    header->priority = given.priority;
    header->no_requeue = given.no_requeue;
    set_text(&header->concurrency_group, given.group);
    if (address != NULL && !address_is_local(address))
        warn_of_loopback_targets(plan, address);
    return TRUE;
}

gboolean queueing_leaves_run(const PbRun *run)
{
    if (given.no_wait)
        say(STYLE_PLAIN, "Run ID: %s\nFollow it with `agent-qa runs watch %s`.\n", run->id,
            run->id);
    return given.no_wait;
}
