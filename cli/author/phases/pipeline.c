/* What the phases share. */
#include "cli/author/phases/phases.h"

Visitor *pipeline_visitor(Pipeline *pipeline, GError **error)
{
    if (pipeline->visitor == NULL)
        pipeline->visitor = visitor_open(pipeline->authoring->workspace, error);
    /* Generating makes the workspace, or opens it afresh. */
    if (pipeline->visitor != NULL)
        visitor_lend(pipeline->visitor, pipeline->authoring->workspace);
    return pipeline->visitor;
}

void pipeline_count(Pipeline *pipeline, const char *name, double value)
{
    json_object_set_new(pipeline->counts, name, json_integer((json_int_t)value));
}

void pipeline_flag(Pipeline *pipeline, const char *name, gboolean value)
{
    json_object_set_new(pipeline->counts, name, json_boolean(value));
}
