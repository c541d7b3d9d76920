/* What a pass keeps of its Screens: only enough to draw them, and to tell what a failure lacks. */
#pragma once

#include "agent/runner/state/running_job.h"

typedef struct SketchBook SketchBook;

SketchBook *sketch_book_new(void);
void sketch_book_free(SketchBook *book);

/* Steps must come in order. Those past a limit get none. */
void sketch_book_add(SketchBook *book, const RunningJob *job, guint step_index,
                     const PbScreen *screen);

/* Returns: (transfer full) (nullable): gzipped, packed Sketches. */
GBytes *sketch_book_finish(SketchBook *book);
