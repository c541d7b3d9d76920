/* The Fleet service: the queue and the nodes. */
#include "common/clock.h"
#include "common/names.h"
#include "coordinator/service/handlers.h"
#include "coordinator/service/surveys.h"

#define LEADER_TIMEOUT_MS 10000
#define POLL_MS 50

typedef struct {
    Survey survey;
    const char *id;
    gpointer answer;
} Question;

static gboolean answer_or_leave(Coordinator *coordinator, gpointer data,
                                G_GNUC_UNUSED GError **error)
{
    Question *question = data;
    if (coordinator_leads(coordinator, NULL))
        question->answer = survey_answer(coordinator, &question->survey);
    else
        survey_leave(coordinator->database, question->id, &question->survey);
    return TRUE;
}

/* Returns: (transfer full) */
static gpointer ask_leader(Visit *visit, Survey survey, GError **error)
{
    g_autofree char *id = random_name("");
    Question question = {survey, id};
    if (!visit_commit(visit, answer_or_leave, &question, error)) {
        message_free(question.answer);
        return NULL;
    }
    for (gint64 deadline = deadline_in_ms(LEADER_TIMEOUT_MS); question.answer == NULL;) {
        if (deadline_passed(deadline) || !database_is_sound(visit->database)) {
            fail(error, QA_ERROR_UNAVAILABLE, "the coordinator that leads does not answer");
            return NULL;
        }
        g_usleep(POLL_MS * 1000);
        question.answer = survey_find_answer(visit->database, id, &survey);
    }
    return question.answer;
}

gboolean serve_list_queue(Visit *visit, gpointer request, GError **error)
{
    const char *named = ((PbListQueueRequest *)request)->project;
    const char *project =
        *named != '\0' ? grant_project(&visit->grant, named, error) : visit->grant.project;
    g_autoptr(PbQueue) queue =
        project != NULL ? ask_leader(visit, (Survey){SURVEY_QUEUE, project, request}, error) : NULL;
    return visit_reply(visit, queue, error);
}

gboolean serve_drain_node(Visit *visit, gpointer request, GError **error)
{
    g_autoptr(PbNodeList) list =
        ask_leader(visit, (Survey){SURVEY_DRAIN, visit->grant.project, request}, error);
    if (list != NULL && list->n_nodes == 0)
        return fail(error, QA_ERROR_NOT_FOUND,
                    "no node of yours has that name or ID. `agent-qa nodes list` shows them");
    return visit_reply(visit, list, error);
}

gboolean serve_list_nodes(Visit *visit, G_GNUC_UNUSED gpointer request, GError **error)
{
    g_autoptr(PbNodeList) list =
        ask_leader(visit, (Survey){SURVEY_NODES, visit->grant.project}, error);
    return visit_reply(visit, list, error);
}
