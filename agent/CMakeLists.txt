add_folder_library(agent LINKS proto PACKAGES libwebsockets>=4.1 libpng>=1.6 zlib gmime-3.0>=3.2)
set_source_files_properties(remote/manifest.c PROPERTIES COMPILE_DEFINITIONS
  "VERSION=\"${PROJECT_VERSION}\";BUNDLED_PLUGINS=\"${BUNDLED_PLUGINS}\"")
embed_folder(agent page_scripts page)
embed_folder(agent grammar_files resolve/grammar)
