/* What only the leader knows: the queue and the nodes. For the coordinator thread only. */
#pragma once

#include "coordinator/state.h"

/* The numbers are stored. */
typedef enum {
    SURVEY_QUEUE = 0,
    SURVEY_NODES = 1,
    SURVEY_DRAIN = 2,
} SurveyTopic;

typedef struct {
    SurveyTopic topic;
    const char *project;   /* Empty for all. */
    gconstpointer request; /* A ListQueueRequest, NULL, or a DrainNodeRequest, by topic. */
} Survey;

/* Returns: (transfer full): a Queue, or a NodeList. */
gpointer survey_answer(Coordinator *coordinator, const Survey *survey);

/* A standby leaves its survey in the store, where the leader answers it. */
void survey_leave(Database *database, const char *id, const Survey *survey);
void surveys_answer_those_left(Coordinator *coordinator);
/* From any thread. Returns: (transfer full) (nullable) */
gpointer survey_find_answer(Database *database, const char *id, const Survey *survey);
