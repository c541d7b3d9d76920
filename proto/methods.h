/* Every method of the services in agentqa/v1. protobuf-c's own stubs ignore streaming. */
#pragma once

#include "proto/message.h"

typedef struct {
    const char *path;
    const ProtobufCMessageDescriptor *request;
    const ProtobufCMessageDescriptor *response;
} RpcMethod;

extern const RpcMethod runs_submit, runs_watch, runs_cancel, runs_list, runs_interact;
extern const RpcMethod nodes_connect;
extern const RpcMethod blobs_put, blobs_get;
