#pragma once

/* A variable of lines: the target's origin, and then each header's name and its value. */
#define HEADERS_SETTING "AGENT_QA_WEBKIT_HEADERS"
