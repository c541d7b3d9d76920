/* The errands that are about e-mail. */
#pragma once

#include "agent/runner/errands/running_errand.h"

/* Mail counts from now on. If the inbox cannot be read, the step that needs it says so. */
void mail_begin_test(RunningTest *test);
/* Whether "the email" means one. */
gboolean mail_is_open(RunningTest *test);

Chore mail_receive, mail_read, mail_follow;
