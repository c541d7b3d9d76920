/* A test or a suite as a Job: its target, browser, placement and auth state. */
#include "cli/plan/planner.h"
#include "cli/workspace/files/terms.h"
#include "cli/workspace/keys/registry.h"
#include "common/clock.h"
#include "common/net/origin.h"

void planned_job_free(gpointer data)
{
    PlannedJob *planned = data;
    message_free(planned->job);
    g_hash_table_unref(planned->local_files);
    g_ptr_array_unref(planned->settings);
    g_ptr_array_unref(planned->test_keys);
    g_free(planned);
}

PlannedJob *planned_job_copy(const PlannedJob *planned)
{
    PlannedJob *copy = g_memdup2(planned, sizeof *planned);
    copy->job = message_copy(planned->job);
    g_hash_table_ref(copy->local_files);
    g_ptr_array_ref(copy->settings);
    g_ptr_array_ref(copy->test_keys);
    return copy;
}

/* Sets @name. Returns: (nullable): its entry in the config. */
static const Value *find_target(Planner *planner, const Value *document, const char **name)
{
    const Value *config = planner->workspace->config;
    const Value *targets = value_at(config, "registry.targets");
    const Value *named = value_at(document, "target");
    *name = named != NULL ? named->text : value_count(targets) == 1 ? value_key(targets, 0) : "";
    if (named != NULL)
        return targets != NULL
                   ? registry_find(config, "registry.targets", "target", named, planner->problems)
                   : NULL;
    if (**name == '\0' && !document->flawed && targets != NULL) {
        g_autoptr(GPtrArray) names = value_names(targets, NULL);
        g_ptr_array_add(names, NULL);
        g_autofree char *all = g_strjoinv(", ", (char **)names->pdata);
        problems_add(planner->problems, document->place, "\"target\" is missing. Name one of: %s",
                     all);
    }
    return value_member(targets, *name);
}

static const char *replacement_url(const PlanOptions *options, const char *target)
{
    const char *url = NULL;
    for (char **word = options->target_urls; word != NULL && *word != NULL; word++)
        if (g_str_has_prefix(*word, target) && (*word)[strlen(target)] == '=')
            url = *word + strlen(target) + 1;
    return url;
}

static void plan_url(Planner *planner, PlannedJob *planned, const Value *entry)
{
    PbTarget *target = planned->job->target;
    const char *replacement = replacement_url(planner->options, target->name);
    g_autoptr(Value) given =
        replacement != NULL ? value_new_scalar(VALUE_TEXT, replacement, (Place){"--target-url"})
                            : NULL;
    set_text(&target->url,
             plan_need_for_value(planner, planned, given != NULL ? given : value_at(entry, "url")));
    if (given != NULL) {
        g_autofree char *url =
            definitions_fill_variables(planner->definitions, value_text_at(entry, "url", ""));
        g_autofree char *origin = origin_of(url);
        set_text(&target->replaced_origin, origin);
    }
    if (planner->options->wait_for_target_ms > 0)
        target->wait_until_ms = wall_clock_ms() + planner->options->wait_for_target_ms;
}

static void plan_target(Planner *planner, PlannedJob *planned, const Value *document)
{
    const char *name = NULL;
    const Value *entry = find_target(planner, document, &name);
    PbTarget *target = planned->job->target = pb_target_new();
    set_text(&target->name, name);
    set_text(&target->platform, value_text_at(entry, "platform", "web"));
    plan_url(planner, planned, entry);
    const Value *headers = value_at(entry, "headers");
    for (guint i = 0; i < value_count(headers); i++)
        APPEND(target, headers,
               pair_new(value_key(headers, i),
                        plan_need_for_value(planner, planned, value_item(headers, i))));
    set_text(&target->http_user,
             plan_need_for_value(planner, planned, value_at(entry, "httpCredentials.username")));
    set_text(&target->http_password,
             plan_need_for_value(planner, planned, value_at(entry, "httpCredentials.password")));
    set_text(&target->proxy, plan_need_for_value(planner, planned, value_at(entry, "proxy")));
    target->ignore_https_errors = value_as_bool(value_at(entry, "ignoreHTTPSErrors"), FALSE);
    planned->job->placement->max_sessions = value_as_integer(value_at(entry, "maxSessions"), 0);
}

static PbBrowser *plan_browser(const Value *given)
{
    PbBrowser *browser = pb_browser_new();
    set_text(&browser->name, value_text_at(given, "name", ""));
    browser->headed = !value_as_bool(value_at(given, "headless"), TRUE);
    browser->width = value_as_integer(value_at(given, "viewport.width"), 0);
    browser->height = value_as_integer(value_at(given, "viewport.height"), 0);
    set_text(&browser->locale, value_text_at(given, "locale", ""));
    set_text(&browser->timezone, value_text_at(given, "timezone", ""));
    set_text(&browser->user_agent, value_text_at(given, "userAgent", ""));
    return browser;
}

static const char *auth_state_name(const Value *document)
{
    const Value *given = value_at(document, "use.authState");
    return given != NULL ? value_text_at(given, "name", given->text) : NULL;
}

static void plan_auth_state(Planner *planner, PbJob *job, const Value *document)
{
    const Value *given = value_at(document, "use.authState");
    if (auth_state_name(document) == NULL)
        return;
    if (!g_str_equal(job->target->platform, "web"))
        problems_add(planner->problems, given->place, "only a web target has auth states");
    job->auth_state = pb_auth_state_new();
    set_text(&job->auth_state->name, auth_state_name(document));
    job->auth_state->load = value_as_bool(value_at(given, "load"), TRUE);
    job->auth_state->capture = value_as_bool(value_at(given, "capture"), FALSE);
}

static gboolean is_web(const PlannedJob *planned)
{
    return g_str_equal(planned->job->target->platform, "web");
}

/* @document is the test or suite whose settings the session has. */
static PlannedJob *start_job(Planner *planner, const Value *document)
{
    PlannedJob *planned = g_new0(PlannedJob, 1);
    PbJob *job = planned->job = message_copy(planner->definitions->shared);
    planned->place = document->place;
    planned->local_files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    planned->settings = g_ptr_array_new_with_free_func(value_unref);
    planned->test_keys = g_ptr_array_new_with_free_func(g_free);
    job->placement = pb_placement_new();
    plan_target(planner, planned, document);
    job_add_terms(job, planner->definitions->terms);
    plan_auth_state(planner, job, document);
    g_autoptr(Value) settings = plan_settings(planner, NULL, document);
    job->browser = plan_browser(value_at(settings, "use.browser"));

    if (is_web(planned)) {
        APPEND(job->placement, capabilities, g_strdup("platform:web"));
        APPEND(job->placement, capabilities, g_strconcat("browser:", job->browser->name, NULL));
    }
    if (planner->options->every_secret)
        plan_need_every_secret(planner, planned);
    return planned;
}

/* Returns: whether the job needs none, and so can run on any agent. */
static gboolean spare_browser(PlannedJob *planned)
{
    PbJob *job = planned->job;
    PbPlacement *placement = job->placement;
    job->pageless = planned->calls_service && !planned->needs_browser &&
                    (job->auth_state == NULL || !job->auth_state->capture);
    gsize kept = 0;
    for (gsize i = 0; i < placement->n_capabilities; i++) {
        char *needed = placement->capabilities[i];
        if (job->pageless &&
            (g_str_has_prefix(needed, "browser:") || g_str_has_prefix(needed, "platform:")))
            g_free(needed);
        else
            placement->capabilities[kept++] = needed;
    }
    placement->n_capabilities = kept;
    return job->pageless;
}

PlannedJob *plan_lone_test(Planner *planner, const Value *test)
{
    PlannedJob *planned = start_job(planner, test);
    plan_add_test(planner, planned, test, NULL);
    if (spare_browser(planned))
        return planned;
    plan_remote(planner, planned,
                is_web(planned) ? value_at(planned->settings->pdata[0], "use.browser.remote")
                                : plan_device(planner, planned, test));
    return planned;
}

PlannedJob *plan_session(Planner *planner, const char *target)
{
    const Place place = {"--target"};
    g_autoptr(Value) document = value_new(VALUE_MAP, place);
    if (target != NULL)
        value_put(document, "target", value_new_scalar(VALUE_TEXT, target, place));
    PlannedJob *planned = start_job(planner, document);
    planned->job->interaction = PB_INTERACTION_AT_START;
    g_autoptr(Value) settings = plan_settings(planner, NULL, document);
    planned->job->model = plan_model(planner, planned->job, settings);
    planned->job->limits = plan_limits(settings);
    plan_need_inbox(planner, planned);
    plan_remote(planner, planned,
                is_web(planned) ? value_at(settings, "use.browser.remote")
                                : plan_device(planner, planned, document));
    return planned;
}

/* Returns: (transfer full) (nullable): the first test in the file that @entry names. */
static Value *read_member(Planner *planner, const Value *entry)
{
    const Value *file = value_at(entry, "test");
    if (file == NULL)
        return NULL;
    g_autofree char *path = workspace_path(planner->workspace, file->text);
    g_autofree char *root = g_build_filename(planner->workspace->root, "/", NULL);
    if (!g_str_has_prefix(path, root) || !g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        problems_add(planner->problems, file->place,
                     "the workspace has no file %s. Write the path from its root", file->text);
        return NULL;
    }
    g_autoptr(GPtrArray) documents =
        workspace_read_documents(planner->workspace, path + strlen(root), &test_file_keys, TRUE);
    if (documents->len == 0)
        return NULL;
    const Value *test = documents->pdata[0], *id = value_at(entry, "id");
    const char *actual = value_text_at(test, "test-id", "none");
    if (id != NULL && !test->flawed && !g_str_equal(id->text, actual))
        problems_add(planner->problems, id->place,
                     "this is not the test-id of %s, which is %s. Correct one of them", file->text,
                     actual);
    return value_ref(test);
}

static void check_member_auth_state(Planner *planner, const Value *suite, const Value *test)
{
    const char *own = auth_state_name(test), *shared = auth_state_name(suite);
    if (own == NULL || g_strcmp0(own, shared) == 0)
        return;
    Place place = value_at(test, "use.authState")->place;
    if (shared != NULL)
        problems_add(planner->problems, place,
                     "%s loads the auth state \"%s\", and its tests share one session. "
                     "Name the same state here",
                     suite->place.file, shared);
    else
        problems_notice(planner->problems, place,
                        "in %s a test's own auth state has no effect. Name it in the suite",
                        suite->place.file);
}

PlannedJob *plan_suite(Planner *planner, const Value *suite)
{
    PlannedJob *planned = start_job(planner, suite);
    registry_check_use(planner->workspace->config, value_at(suite, "use"), planner->problems);
    PbSuite *own = planned->job->suite = pb_suite_new();
    set_text(&own->id, value_text_at(suite, "suite-id", ""));
    set_text(&own->name, value_text_at(suite, "name", suite->place.file));
    set_text(&own->context, value_text_at(suite, "context", ""));
    own->setup = plan_plain_hooks(planner, planned, value_at(suite, "setup"), TRUE, &own->n_setup);
    own->teardown =
        plan_plain_hooks(planner, planned, value_at(suite, "teardown"), FALSE, &own->n_teardown);

    const Value *members = value_at(suite, "tests");
    for (guint i = 0; i < value_count(members); i++) {
        g_autoptr(Value) test = read_member(planner, value_item(members, i));
        if (test == NULL || plan_excludes(planner->options, value_at(test, "tags")))
            continue;
        check_member_auth_state(planner, suite, test);
        g_autoptr(GPtrArray) rows = plan_rows(planner, test);
        for (guint j = 0; j < rows->len; j++)
            plan_add_test(planner, planned, rows->pdata[j], suite);
    }
    if (spare_browser(planned))
        return planned;

    if (!is_web(planned)) {
        plan_remote(planner, planned, plan_device(planner, planned, suite));
        return planned;
    }
    const Value *remote = value_at(suite, "use.browser.remote"), *agreed = NULL;
    for (guint i = 0; remote == NULL && i < planned->settings->len; i++) {
        const Value *wanted = value_at(planned->settings->pdata[i], "use.browser.remote");
        if (agreed != NULL && !g_str_equal(agreed->text, wanted->text))
            problems_add(planner->problems, suite->place,
                         "its tests name different remotes. Set use.browser.remote in the suite");
        agreed = wanted;
    }
    plan_remote(planner, planned, remote != NULL ? remote : agreed);
    return planned;
}
