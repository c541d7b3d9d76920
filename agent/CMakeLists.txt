add_folder_library(agent LINKS proto PACKAGES libwebsockets>=4.1 libpng>=1.6 zlib gmime-3.0>=3.2)
set_source_files_properties(remote/manifest.c PROPERTIES COMPILE_DEFINITIONS
  "VERSION=\"${PROJECT_VERSION}\";BUNDLED_PLUGINS=\"${BUNDLED_PLUGINS}\"")
embed_folder(agent page_scripts page)
embed_folder(agent grammar_files resolve/grammar)
embed_folder(agent firefox_extension driver/bidi/extension)

# WebKit's own processes load it, so it is linked to nothing and never sanitised.
set(webkit_modules lib/agent-qa/webkit)
pkg_check_modules(webkit_headers REQUIRED gio-2.0)
add_library(webkit-headers MODULE driver/webkit/headers/main.c)
target_include_directories(webkit-headers SYSTEM PRIVATE ${webkit_headers_INCLUDE_DIRS})
target_compile_options(webkit-headers PRIVATE -fno-sanitize=all)
target_link_options(webkit-headers PRIVATE -fno-sanitize=all)
set_target_properties(webkit-headers PROPERTIES
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${webkit_modules})
install(TARGETS webkit-headers DESTINATION ${webkit_modules})
add_dependencies(agent webkit-headers)
set_source_files_properties(driver/webkit/headers.c PROPERTIES COMPILE_DEFINITIONS
  "WEBKIT_HEADERS_MODULE=\"${webkit_modules}/libwebkit-headers.so\"")
