#include "agent/remote/refusal.h"

#include "common/net/origin.h"

gboolean refuse(Refusal **refusal, PbRefusal kind, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    *refusal = g_memdup2(&(Refusal){kind, g_strdup_vprintf(format, arguments)}, sizeof(Refusal));
    va_end(arguments);
    return FALSE;
}

gboolean refuse_as_cancelled(Refusal **refusal)
{
    return refuse(refusal, PB_REFUSAL_UNSPECIFIED, "the run was cancelled");
}

Refusal *refusal_copy(const Refusal *refusal)
{
    Refusal copy = {refusal->kind, g_strdup(refusal->reason), g_strdup(refusal->path),
                    g_strdup(refusal->fix)};
    return g_memdup2(&copy, sizeof copy);
}

void refusal_free(Refusal *refusal)
{
    g_free(refusal->reason);
    g_free(refusal->path);
    g_free(refusal->fix);
    g_free(refusal);
}

char *remotes_label(const PbRemote *remote)
{
    if (remote->plugin != NULL)
        return g_strdup_printf("%s (plugin %s)", remote->name, remote->plugin->name);
    g_autofree char *origin = origin_to_show(remote->url);
    return g_strdup_printf("%s (%s %s)", remote->name, remote->protocol, origin);
}

static const char *usual_fix(PbRefusal kind)
{
    switch (kind) {
    case PB_REFUSAL_AUTH:
        return "Check its secrets";
    case PB_REFUSAL_CAPACITY:
        return "Try later, or lower use.workers or the remote's maxSessions";
    case PB_REFUSAL_TIMEOUT:
        return "Try later, or raise the remote's timeout";
    case PB_REFUSAL_ENDED:
        return "Check how long the service lets a session last";
    default:
        return "`agent-qa doctor` checks the remote";
    }
}

PbFailure *refusal_to_failure(const Refusal *refusal, const PbRemote *remote)
{
    if (refusal->kind == PB_REFUSAL_UNSPECIFIED)
        return failure_new(PB_CAUSE_CANCELLED, "The run was cancelled.");
    g_autofree char *label = remotes_label(remote);
    gboolean has_stop = g_regex_match_simple("[.!?]$", refusal->reason, G_REGEX_RAW, 0);
    PbFailure *failure = failure_new(PB_CAUSE_ENVIRONMENT, "Remote %s: %s%s",
                                     remote->plugin != NULL ? remote->name : label, refusal->reason,
                                     has_stop ? "" : ".");
    failure->refusal = refusal->kind;
    g_autofree char *look = g_strconcat("Check ", refusal->path, NULL);
    const char *fix = refusal->fix != NULL    ? refusal->fix
                      : refusal->path != NULL ? look
                                              : usual_fix(refusal->kind);
    set_textf(&failure->hint, "%s. Kind: %s, from %s.", fix,
              enum_word(&pb_refusal__descriptor, refusal->kind), label);
    return failure;
}
