#include "cli/workspace/keys.h"

#define KEYS(...) ((const Key[]){__VA_ARGS__, {NULL}})
#define CHOICES(...) .choices = ((const char *const[]){__VA_ARGS__, NULL})

static const Key texts[] = {{"*", KEY_TEXT}, {NULL}};

static const Key use_keys[] = {
    {"browser", KEY_MAP,
     .children = KEYS(
         {"name", KEY_CHOICE, CHOICES("chromium", "firefox", "webkit")}, {"headless", KEY_BOOL},
         {"viewport", KEY_MAP, .children = KEYS({"width", KEY_COUNT}, {"height", KEY_COUNT})})},
    {"timeout", KEY_MAP,
     .children = KEYS({"step", KEY_DURATION}, {"test", KEY_DURATION}, {"navigation", KEY_DURATION},
                      {"expect", KEY_DURATION}, {"wait", KEY_DURATION})},
    {"logCapture", KEY_MAP, .children = KEYS({"console", KEY_BOOL}, {"network", KEY_BOOL})},
    {"parallel", KEY_BOOL},
    {"workers", KEY_COUNT},
    {NULL},
};

static const Key target_keys[] = {
    {"platform", KEY_CHOICE, .required = TRUE, CHOICES("web")},
    {"url", KEY_TEXT, .required = TRUE},
    {NULL},
};

const Key config_keys[] = {
    {"workspace", KEY_MAP,
     .children = KEYS({"testMatch", KEY_LIST, .children = texts},
                      {"testPathIgnore", KEY_LIST, .children = texts}, {"envFile", KEY_TEXT})},
    {"registry", KEY_MAP, .required = TRUE,
     .children = KEYS({"targets", KEY_MAP, .required = TRUE,
                       .children = KEYS({"*", KEY_MAP, .children = target_keys})})},
    {"use", KEY_MAP, .children = use_keys},
    {NULL},
};

static const Key step_keys[] = {
    {"step", KEY_TEXT, .required = TRUE},
    {"timeout", KEY_DURATION},
    {"screenshot", KEY_BOOL},
    {NULL},
};

const Key test_keys[] = {
    {"test-id", KEY_TEXT},
    {"name", KEY_TEXT},
    {"target", KEY_TEXT},
    {"context", KEY_TEXT},
    {"use", KEY_MAP, .children = use_keys},
    {"meta", KEY_MAP, .children = KEYS({"timeout", KEY_DURATION}, {"retries", KEY_COUNT})},
    {"steps", KEY_LIST, .required = TRUE, .children = KEYS({"*", KEY_STEP, .children = step_keys})},
    {NULL},
};
