/* The bdd-generator: Gherkin for playwright-bdd. */
#pragma once

#include "cli/author/generate/steps.h"

/* Adds a feature for @module, or for each of its phases, and defines their steps in @book. */
void features_write(const Authoring *authoring, const PbModule *module, StepBook *book,
                    Output *output);

/* Return: (transfer full): the module's own folder, and the tags of the feature that @test is in.
 */
char *features_folder(const Authoring *authoring, const PbModule *module);
char *features_tags(const PbModule *module, const PbCase *test);
