add_folder_library(cli LINKS coordinator agent PACKAGES yaml-0.1>=0.2.5 libmicrohttpd>=0.9.75
                   libarchive>=3.6 libxml-2.0>=2.9 libcmark-gfm>=0.29)
embed_folder(cli support_files templates/bdd)
embed_folder(cli init_files templates/init)
embed_folder(cli demo_files demo/files)
embed_folder(cli skill_files templates/skills)
embed_folder(cli studio_files studio/page)
set_source_files_properties(main.c commands/authoring/mcp.c commands/authoring/lsp.c
  PROPERTIES COMPILE_DEFINITIONS VERSION="${PROJECT_VERSION}")

add_executable(agent-qa main.c)
target_link_libraries(agent-qa PRIVATE cli)
install(TARGETS agent-qa)
