/* Has the browser answer the page's requests itself. */
#include "agent/runner/errands/api/api.h"
#include "agent/runner/errands/api/payload.h"

static gboolean add_body(const RunningErrand *run, PbAction *action, GError **error)
{
    g_autofree char *type = NULL;
    g_autoptr(GBytes) body = payload_of_mock(run, &type, error);
    if (body == NULL)
        return FALSE;
    gsize size = 0;
    const char *data = g_bytes_get_data(body, &size);
    if (type == NULL) {
        APPEND(action, arguments, size > 0 ? g_strndup(data, size) : g_strdup(""));
        return TRUE;
    }
    g_autofree char *encoded = g_base64_encode((const guchar *)data, size);
    APPEND(action, pairs, pair_new("type", type));
    APPEND(action, pairs, pair_new("base64", encoded));
    return TRUE;
}

PbFailure *mock_install(RunningErrand *run)
{
    const PbErrand *errand = run->errand;
    gboolean answers = errand->status != 0 || errand->body != NULL || errand->file != NULL;
    if (answers ? errand->aborted : !errand->aborted && errand->duration_ms == 0)
        return failure_new(PB_CAUSE_TEST,
                           "A mock answers with a status or a body, or aborts, or only delays.");
    g_autoptr(PbAction) action = pb_action_new();
    action->verb = PB_VERB_ROUTE;
    action->number = errand->status;
    set_text(&action->text, errand->address->text);
    g_autofree char *delay = g_strdup_printf("%" G_GINT64_FORMAT, errand->duration_ms);
    if (*errand->method != '\0')
        APPEND(action, pairs, pair_new("method", errand->method));
    if (errand->duration_ms > 0)
        APPEND(action, pairs, pair_new("delay", delay));
    if (errand->once)
        APPEND(action, pairs, pair_new("once", ""));
    if (!answers)
        APPEND(action, pairs, pair_new(errand->aborted ? "abort" : "pass", ""));
    APPEND(run->record, actions, message_copy(action));

    /* What the page is already asking for is not meant. */
    PbFailure *failure = execution_look(run->execution);
    g_autoptr(GError) error = NULL;
    if (failure == NULL &&
        !(step_secrets_reveal(run->step->secrets, action, &error) &&
          add_body(run, action, &error) && errand_command(run, action, NULL, &error)))
        return failure_from_error(error);
    return failure;
}
