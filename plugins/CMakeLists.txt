add_subdirectory(kit)

# Each vendor's folder becomes a package beside the binary: the program, its manifest, its schemas
# and its skill.
foreach(vendor browserstack hyperbrowser kernel steel)
  set(package ${PROJECT_BINARY_DIR}/${BUNDLED_PLUGINS}/${vendor})
  file(GLOB sources CONFIGURE_DEPENDS ${vendor}/*.c)
  add_executable(agent-qa-plugin-${vendor} ${sources})
  target_link_libraries(agent-qa-plugin-${vendor} PRIVATE kit)
  set_target_properties(agent-qa-plugin-${vendor} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${package})
  add_dependencies(agent-qa agent-qa-plugin-${vendor})
  install(TARGETS agent-qa-plugin-${vendor} DESTINATION ${BUNDLED_PLUGINS}/${vendor})

  foreach(file package.json options.schema.json settings.schema.json skill/SKILL.md)
    configure_file(${vendor}/${file} ${package}/${file})
    get_filename_component(folder ${vendor}/${file} DIRECTORY)
    install(FILES ${package}/${file} DESTINATION ${BUNDLED_PLUGINS}/${folder})
  endforeach()
endforeach()
