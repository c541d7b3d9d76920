#include "agent/runner/state/failure.h"

PbFailure *failure_from_error(const GError *error)
{
    PbCause cause = PB_CAUSE_ENVIRONMENT;
    if (error_is(error, QA_ERROR_CANCELLED))
        cause = PB_CAUSE_CANCELLED;
    else if (error_is(error, QA_ERROR_INVALID) || error_is(error, QA_ERROR_ABORTED))
        cause = PB_CAUSE_ACTION;
    else if (error_is(error, QA_ERROR_NOT_FOUND) || error_is(error, QA_ERROR_UNSUPPORTED) ||
             error_is(error, QA_ERROR_DENIED))
        cause = PB_CAUSE_TEST;
    return failure_new(cause, "%c%s.", g_ascii_toupper(*error->message),
                       error->message + (*error->message != '\0'));
}

PbOutcome outcome_of_failure(const PbFailure *failure)
{
    if (failure == NULL)
        return PB_OUTCOME_PASSED;
    switch (failure->cause) {
    case PB_CAUSE_CANCELLED:
        return PB_OUTCOME_CANCELLED;
    case PB_CAUSE_TIMEOUT:
        return PB_OUTCOME_TIMEOUT;
    case PB_CAUSE_ENVIRONMENT:
        return PB_OUTCOME_ERROR;
    default:
        return PB_OUTCOME_FAILED;
    }
}
