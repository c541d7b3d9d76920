/* Tells the scheduler what others have asked through the store, and does what it decides. For the
 * coordinator thread only. */
#pragma once

#include "coordinator/state.h"

/* Also cancels the runs whose submitters have gone. */
void decisions_heed_cancel_requests(Coordinator *coordinator);
/* The run's submitter is still there. A standby passes that on. */
void decisions_note_attendance(Coordinator *coordinator, const char *run_id);
/* Asks agents for glimpses of the jobs that a dashboard shows. */
void decisions_heed_watchers(Coordinator *coordinator);
void decisions_carry_out(Coordinator *coordinator);
