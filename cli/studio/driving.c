/* The calls that reach the browser. */
#include "agent/screens.h"
#include "cli/command.h"
#include "cli/studio/calls.h"
#include "cli/studio/job.h"
#include "cli/studio/paths.h"
#include "cli/studio/secrets.h"
#include "cli/workspace/files/terms.h"

static Turn *take_turn(const Call *call, GError **error)
{
    double number = json_number_at(call->body, "session");
    return session_take_turn(call->session, (guint)CLAMP(number, 0, G_MAXUINT), error);
}

json_t *call_start(const Call *call, GError **error)
{
    PbJob *job =
        studio_plan_job(call->workspace, call->body, session_connection(call->session), error);
    guint number = job != NULL ? session_start(call->session, job, error) : 0;
    g_autoptr(Turn) turn = number != 0 ? session_take_turn(call->session, number, error) : NULL;
    return turn != NULL && turn_run_phase(turn, PB_PHASE_SETUP, error)
               ? json_pack("{si}", "session", number)
               : NULL;
}

/* The job takes them with the next command. */
static gboolean renew_definitions(Turn *turn, const Workspace *workspace, const char *step,
                                  GError **error)
{
    PbJob *definitions = studio_plan_definitions(workspace, turn->job, step, error);
    if (definitions == NULL)
        return FALSE;
    message_free(turn->definitions);
    turn->definitions = definitions;
    return TRUE;
}

static PbCommandReply *relay(const Call *call, Turn *turn, PbRequest request, GError **error)
{
    g_autoptr(PbCommand) command = message_from_json(&pb_command__descriptor, call->body);
    command->request = request;
    return turn_ask(turn, command, error);
}

static json_t *answer_plainly(const Call *call, PbRequest request, GError **error)
{
    g_autoptr(Turn) turn = take_turn(call, error);
    g_autoptr(PbCommandReply) reply = turn != NULL ? relay(call, turn, request, error) : NULL;
    return reply != NULL ? message_to_json(reply) : NULL;
}

json_t *call_point(const Call *call, GError **error)
{
    return answer_plainly(call, PB_REQUEST_POINT, error);
}

json_t *call_preview(const Call *call, GError **error)
{
    return answer_plainly(call, PB_REQUEST_PREVIEW, error);
}

static void keep_secret(Turn *turn, PbRecording *recording, PbProposal *step)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Workspace) workspace = workspace_open(global_options.config_path, &error);
    if (workspace != NULL && studio_keep_secret(workspace, step, &error)) {
        renew_definitions(turn, workspace, step->step, NULL);
        return;
    }
    set_textf(&recording->problem, "The password was not kept: %s. Set the secret %s yourself.",
              error->message, step->secret_name);
    set_text(&step->secret_name, "");
}

json_t *call_use(const Call *call, GError **error)
{
    g_autoptr(Turn) turn = take_turn(call, error);
    g_autoptr(PbCommandReply) reply =
        turn != NULL ? relay(call, turn, PB_REQUEST_USE, error) : NULL;
    if (reply == NULL)
        return NULL;
    for (gsize i = 0; reply->recording != NULL && i < reply->recording->n_steps; i++)
        if (*reply->recording->steps[i]->secret_name != '\0')
            keep_secret(turn, reply->recording, reply->recording->steps[i]);
    json_t *answer = message_to_json(reply);
    g_autofree char *png = reply->picture != NULL
                               ? g_base64_encode(reply->picture->png.data, reply->picture->png.len)
                               : NULL;
    json_object_set_new(json_at(answer, "picture"), "png", json_string(png));
    return answer;
}

/* A saved step keeps its options, such as a capture. Returns: (transfer full) */
static PbStep *step_of(const PbJob *job, const char *text)
{
    const PbTest *test = job->n_tests > 0 ? job->tests[0] : NULL;
    for (gsize i = 0; test != NULL && i < test->n_steps; i++) {
        g_autofree char *own = g_strstrip(g_strdup(test->steps[i]->text));
        if (test->steps[i]->phase == PB_PHASE_UNSPECIFIED && g_str_equal(own, text))
            return message_copy(test->steps[i]);
    }
    PbStep *step = pb_step_new();
    set_text(&step->text, text);
    return step;
}

json_t *call_run(const Call *call, GError **error)
{
    const char *text = json_text_at(call->body, "text");
    g_autoptr(Turn) turn = take_turn(call, error);
    if (turn == NULL)
        return NULL;
    g_autoptr(GError) flaw = NULL;
    if (!renew_definitions(turn, call->workspace, text, &flaw))
        return json_pack("{s{s{ss ss}}}", "step", "failure", "cause", "test", "message",
                         flaw->message);
    /* A job's files are fixed when it is submitted. */
    if (!job_has_files(turn->job, turn->definitions))
        return json_pack("{sb}", "needsRestart", TRUE);
    g_autoptr(PbCommand) command = pb_command_new();
    command->request = PB_REQUEST_RUN_STEP;
    command->step = step_of(turn->job, text);
    g_autoptr(PbCommandReply) reply = turn_ask(turn, command, error);
    return reply != NULL ? message_to_json(reply) : NULL;
}

json_t *call_define_term(const Call *call, GError **error)
{
    const Workspace *workspace = call->workspace;
    g_autofree char *file = terms_file(workspace), *path = studio_path(workspace, file, error);
    g_autoptr(Turn) turn = path != NULL ? take_turn(call, error) : NULL;
    g_autoptr(PbScreen) screen =
        turn != NULL ? visit_look(turn->visit, NULL, 0, NULL, error) : NULL;
    double ref = json_number_at(call->body, "ref");
    g_autoptr(PbTerm) term =
        screen != NULL ? agent_define_term(screen, (guint64)CLAMP(ref, 0, (double)G_MAXINT64),
                                           json_text_at(call->body, "words"), error)
                       : NULL;
    const char *source = json_text_at(call->body, "file");
    return term != NULL &&
                   terms_define(workspace, term, turn->job->target->name,
                                *source != '\0' ? source : NULL, error) &&
                   renew_definitions(turn, workspace, NULL, error)
               ? json_pack("{ss}", "file", file)
               : NULL;
}
