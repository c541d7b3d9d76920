#include "agent/runner/job/users.h"

#include "agent/runner/act/actions.h"
#include "agent/runner/evidence/screen_recorder.h"
#include "agent/runner/evidence/trace.h"
#include "agent/runner/job/auth_state.h"
#include "agent/runner/job/open_session.h"
#include "agent/runner/job/remote_browser.h"

#define MAX_USERS 8

typedef struct {
    PbAuthState *state;
    Runner runner;
    Session session;
    Memory *memory;
} User;

typedef struct {
    Session *first;
    Memory *first_memory;
    GPtrArray *others; /* Of User. */
} Users;

static Users *users_of(RunningTest *test)
{
    Users *users = g_datalist_get_data(&test->kept, "users");
    if (users == NULL) {
        users =
            g_memdup2(&(Users){test->session, test->memory, g_ptr_array_new_with_free_func(g_free)},
                      sizeof *users);
        g_datalist_set_data(&test->kept, "users", users);
    }
    return users;
}

static gboolean is_named(const PbAuthState *state, const char *name)
{
    return state != NULL && g_ascii_strcasecmp(state->name, name) == 0;
}

static void switch_to(RunningTest *test, Session *session, Memory *memory)
{
    test_drop_look(test);
    test->session = session;
    test->memory = memory;
    trace_follow(test->trace, session);
    recorder_follow(test->recorder, session);
}

static gboolean give(RunningTest *test, const PbAction *action, GError **error)
{
    return action_perform(test, test->job->masker, action, NULL, test->deadline_us, error);
}

/* The clock is everyone's. The first user's settings are those of whoever has none of their own. */
static PbFailure *follow_surroundings(RunningTest *test)
{
    static const char *const settings[] = {"viewport", "scheme", "locale", "timezone", "position"};
    Session *session = test->session, *first = users_of(test)->first;
    RunningJob *job = test->job;
    const PbAction *zone = g_datalist_get_data(&session->settings, "timezone");
    zone = zone != NULL ? zone : g_datalist_get_data(&first->settings, "timezone");
    page_clock_set_zone(&job->clock,
                        zone != NULL ? zone->arguments[0] : job->spec->browser->timezone);
    if (session->driver == NULL || session->changes_followed == job->surroundings_changes)
        return NULL;
    g_autoptr(GError) error = NULL;
    for (gsize i = 0; i < G_N_ELEMENTS(settings); i++) {
        const PbAction *shared = g_datalist_get_data(&first->settings, settings[i]);
        if (shared != NULL && g_datalist_get_data(&session->settings, settings[i]) == NULL &&
            !give(test, shared, &error))
            return failure_from_error(error);
    }
    g_autoptr(PbAction) timing = page_clock_action(
        &job->clock, session->opened ? job->clock.skipped_ms - session->skipped_ms : 0);
    if (job->clock.ms != 0 && !give(test, timing, &error))
        return failure_from_error(error);
    session->changes_followed = job->surroundings_changes;
    session->skipped_ms = job->clock.skipped_ms;
    return NULL;
}

static PbFailure *open_for(RunningTest *test, User *user)
{
    PbFailure *failure = session_open_blank(&user->runner, test);
    if (failure == NULL)
        failure = follow_surroundings(test);
    return failure != NULL ? failure : session_open(&user->runner, test);
}

static PbFailure *add_user(RunningTest *test, Users *users, const char *name)
{
    const PbJob *job = test->job->spec;
    const PbAuthState *given = NULL;
    for (gsize i = 0; i < job->n_users; i++)
        given = is_named(job->users[i], name) ? job->users[i] : given;
    if (given == NULL && !g_str_equal(name, GUEST))
        return failure_new(
            PB_CAUSE_TEST,
            "The test has no auth state \"%s\". Capture one, and write its name in the step.",
            name);
    if (!g_str_equal(job->target->platform, "web") ||
        (job->remote != NULL && job->remote->reuse_context))
        return failure_new(PB_CAUSE_TEST,
                           "A second user needs a web target, and a browser context of their own.");
    if (users->others->len + 1 >= MAX_USERS)
        return failure_new(PB_CAUSE_TEST, "A test may have at most 8 users.");
    User *user = g_new0(User, 1);
    user->state = given != NULL ? auth_state_adopt(test->job, given) : pb_auth_state_new();
    user->session = (Session){test->job, .user = user->state};
    user->memory = memory_new();
    memory_know_terms(user->memory, job->terms, job->n_terms);
    g_ptr_array_add(users->others, user);
    switch_to(test, &user->session, user->memory);
    return open_for(test, user);
}

PbFailure *users_become(RunningTest *test, const char *name)
{
    Users *users = users_of(test);
    if (name == NULL || is_named(test->job->spec->auth_state, name)) {
        switch_to(test, users->first, users->first_memory);
        return follow_surroundings(test);
    }
    for (guint i = 0; i < users->others->len; i++) {
        User *user = users->others->pdata[i];
        if (!is_named(user->state, name))
            continue;
        switch_to(test, &user->session, user->memory);
        return user->session.opened ? follow_surroundings(test) : open_for(test, user);
    }
    return add_user(test, users, name);
}

void users_dismiss(RunningTest *test, const PbTestResult *result)
{
    if (g_datalist_get_data(&test->kept, "users") == NULL)
        return;
    /* A suite's next member goes on in the first user's browser. */
    message_free(users_become(test, NULL));
    g_autofree Users *users = g_datalist_remove_no_notify(&test->kept, "users");
    for (guint i = 0; i < users->others->len; i++) {
        User *user = users->others->pdata[i];
        remote_browser_release(&user->session,
                               result != NULL ? result : &(PbTestResult)PB_TEST_RESULT__INIT);
        session_close(&user->runner, &user->session);
        runner_clear(&user->runner);
        memory_free(user->memory);
        message_free(user->state);
    }
    g_ptr_array_unref(users->others);
}
