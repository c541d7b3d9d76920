/* Puts a case's test data into the steps that ask for it. */
#pragma once

#include "proto/message.h"

/* Starts a precondition that holds a value until a step takes it. What stays is reported. */
#define UNUSED_DATA "No step uses the test data "

/* @text is "Title: Milk; Shelf = Top", or one value. A value with no name goes only into a step
 * from @first_step on. */
void test_data_add(PbCase *test, const char *text, gsize first_step);

/* Offers the named values that are left to every step. */
void test_data_finish(PbCase *test);
