/* Understands a Screen once, for everything that is asked of that look. */
#pragma once

#include "agent/resolve/outline/facts.h"
#include "agent/resolve/outline/pairs.h"
#include "agent/resolve/outline/sections.h"

/* Borrows @screen, which has at least its root. */
Outline *outline_new(const PbScreen *screen);
void outline_free(Outline *outline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Outline, outline_free)
