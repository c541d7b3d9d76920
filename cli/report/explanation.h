#pragma once

#include "proto/message.h"

/* Prints each clause of a step with how it was read, and then why the step failed, if it did. */
void print_explanation(const PbStepResult *step);
/* The same, added to @out. */
void write_explanation(const PbStepResult *step, GString *out);
