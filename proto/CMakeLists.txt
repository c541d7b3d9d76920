file(GLOB schemas CONFIGURE_DEPENDS agentqa/v1/*.proto)
set(generated ${CMAKE_CURRENT_BINARY_DIR}/agentqa/v1/messages.h)
foreach(schema ${schemas})
  get_filename_component(name ${schema} NAME_WE)
  list(APPEND generated ${CMAKE_CURRENT_BINARY_DIR}/agentqa/v1/${name}.pb-c.c
                        ${CMAKE_CURRENT_BINARY_DIR}/agentqa/v1/${name}.pb-c.h)
endforeach()
add_custom_command(OUTPUT ${generated} DEPENDS ${schemas} generate-messages
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/generate-messages ${CMAKE_CURRENT_BINARY_DIR} ${schemas})

add_folder_library(proto LINKS common PACKAGES grpc>=29 libprotobuf-c>=1.4)
target_sources(proto PRIVATE ${generated})
target_include_directories(proto SYSTEM PUBLIC ${CMAKE_CURRENT_BINARY_DIR})
