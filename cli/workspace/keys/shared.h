/* The parts of the key tables that several kinds of file have. */
#pragma once

#include "cli/workspace/keys/keys.h"

#define KEYS(...) .children = ((const Key[]){__VA_ARGS__, {NULL}})
#define CHOICES(...) .choices = ((const char *const[]){__VA_ARGS__, NULL})

extern const Key text_items[], any_items[];
extern const Key browser_keys[], timeout_keys[], planner_keys[], log_capture_keys[], mobile_keys[],
    healing_keys[];

/* clang-format off */
#define SHARED_USE_KEYS \
    {"browser", KEY_MAP, "The browser.", .children = browser_keys}, \
    {"timeout", KEY_MAP, "Time limits.", .children = timeout_keys}, \
    {"logCapture", KEY_MAP, "What is kept of the page's logs.", .children = log_capture_keys}, \
    {"parallel", KEY_BOOL, \
     "If false in the config, one job runs at a time. If false in a test or suite, it runs alone.", \
     "true"}, \
    {"workers", KEY_POSITIVE, "The most jobs that run at once. Read from the config only."}, \
    {"locks", KEY_LIST, "Names that no two running jobs hold at once.", .children = text_items}, \
    {"llm", KEY_TEXT, "A name in registry.llms."}, \
    {"cache", KEY_BOOL, "Replay what a model decided before.", "true"}, \
    {"planner", KEY_MAP, "Limits on a model.", .children = planner_keys}, \
    {"healing", KEY_MAP, "Finding a target in a new way.", .children = healing_keys}, \
    {"mobile", KEY_MAP, "Android and iOS.", .children = mobile_keys}
/* clang-format on */
