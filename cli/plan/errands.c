/* What a step's errands need on an agent: files, baselines, other users and the inbox. */
#include "agent/agent.h"
#include "cli/plan/planner.h"
#include "cli/workspace/keys/registry.h"
#include "common/baselines.h"

#define LARGEST_TEMPLATE_FILE (8 << 20)

/* Reading a step costs more than all the rest of planning it. */
static gboolean may_need_something(const char *text)
{
    static GRegex *signs;
    if (signs == NULL)
        signs = g_regex_new(
            "(^|[,.;\\n]|then|and|now)\\s*as\\s|'s (session|browser)|mail|message|screenshot|snapshot|baseline|"
            "from|file|body|payload|response|contents",
            G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
    return g_regex_match(signs, text, 0, NULL);
}

static void need_body(Planner *planner, PlannedJob *planned, const char *name, Place place)
{
    g_autofree char *path = plan_find_file(planner, name, place);
    g_autoptr(GMappedFile) file = path != NULL ? g_mapped_file_new(path, FALSE, NULL) : NULL;
    if (path == NULL && strstr(name, "{{") == NULL)
        problems_notice(planner->problems, place,
                        "there is no file %s beside the test, or from the project's folder", name);
    if (path != NULL)
        plan_need_file(planner, planned, name, path, place);
    gsize size = file != NULL ? g_mapped_file_get_length(file) : 0;
    g_autofree char *text = size > 0 && size <= LARGEST_TEMPLATE_FILE
                                ? g_strndup(g_mapped_file_get_contents(file), size)
                                : NULL;
    if (text != NULL)
        plan_need_secrets_of(planner, planned, text);
}

/* For every engine and viewport, since a matrix or a step may choose another. */
static void need_baselines(Planner *planner, PlannedJob *planned, const char *name,
                           const char *test_file, Place place)
{
    g_autofree char *folder = baseline_folder(test_file), *stem = baseline_stem(name);
    g_autofree char *path = workspace_path(planner->workspace, folder);
    g_autofree char *prefix =
        strstr(name, "{{") != NULL ? g_strdup("") : g_strconcat(stem, ".", NULL);
    g_autoptr(GDir) entries = g_dir_open(path, 0, NULL);
    for (const char *entry; entries != NULL && (entry = g_dir_read_name(entries)) != NULL;) {
        g_autofree char *known_as =
            g_str_has_prefix(entry, prefix) ? g_build_filename(folder, entry, NULL) : NULL;
        if (known_as == NULL || !baseline_is_of(known_as, test_file))
            continue;
        g_autofree char *file = g_build_filename(path, entry, NULL);
        plan_need_file(planner, planned, known_as, file, place);
    }
}

static void need_user(PbJob *job, const char *name)
{
    gboolean known =
        !keys_format_allows(&label_format, name) ||
        (job->auth_state != NULL && g_ascii_strcasecmp(job->auth_state->name, name) == 0);
    for (gsize i = 0; i < job->n_users; i++)
        known |= g_ascii_strcasecmp(job->users[i]->name, name) == 0;
    if (known)
        return;
    PbAuthState *state = pb_auth_state_new();
    set_text(&state->name, name);
    APPEND(job, users, state);
}

void plan_need_inbox(Planner *planner, PlannedJob *planned)
{
    PbTarget *target = planned->job->target;
    const Value *entry =
        value_member(value_at(planner->workspace->config, "registry.targets"), target->name);
    const Value *given = value_at(entry, "inbox");
    if (given == NULL || target->inbox != NULL)
        return;
    target->inbox = pb_inbox_new();
    set_text(&target->inbox->url, plan_need_for_value(planner, planned, value_at(given, "url")));
    set_text(&target->inbox->user,
             plan_need_for_value(planner, planned, value_at(given, "username")));
    set_text(&target->inbox->password,
             plan_need_for_value(planner, planned, value_at(given, "password")));
}

void plan_need_for_step(Planner *planner, PlannedJob *planned, const char *text, Place place)
{
    g_autofree char *with_phrases = plan_need_for_words(planner, planned, text, place);
    if (with_phrases == NULL)
        return;
    g_autofree char *filled = definitions_fill_variables(planner->definitions, text);
    if (planned->needs_browser && !may_need_something(filled) && !may_need_something(with_phrases))
        return;
    PbTest *test = planner->definitions->test;
    const PbJob *shared = planner->definitions->shared;
    g_autoptr(PbStepNeeds) needs = agent_step_needs(filled, shared->phrases, shared->n_phrases);
    planned->needs_browser |= needs->page || needs->browser;
    planned->calls_service |= needs->service;
    for (gsize i = 0; i < needs->n_files; i++)
        need_body(planner, planned, needs->files[i], place);
    for (gsize i = 0; i < needs->n_users; i++)
        need_user(planned->job, needs->users[i]);
    for (gsize i = 0; test != NULL && i < needs->n_baselines; i++)
        need_baselines(planner, planned, needs->baselines[i], test->info->file, place);
    if (needs->inbox)
        plan_need_inbox(planner, planned);
    if (test != NULL)
        test->reads_mail |= needs->inbox;
}
