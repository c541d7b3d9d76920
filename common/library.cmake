# A static library of every C file in and below the calling folder, except main.c.
#   add_folder_library(name LINKS targets... PACKAGES pkg-config-names...)
function(add_folder_library name)
  cmake_parse_arguments(ARG "" "" "LINKS;PACKAGES" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
  list(FILTER sources EXCLUDE REGEX "/main\\.c$")
  add_library(${name} STATIC ${sources})
  target_link_libraries(${name} PUBLIC ${ARG_LINKS})
  if(ARG_PACKAGES)
    pkg_check_modules(${name}_packages REQUIRED IMPORTED_TARGET ${ARG_PACKAGES})
    target_link_libraries(${name} PUBLIC PkgConfig::${name}_packages)
  endif()
endfunction()

# Links the files below a folder into a target, as `const Asset symbol[]` (common/asset.h).
function(embed_folder target symbol folder)
  set(base ${CMAKE_CURRENT_SOURCE_DIR}/${folder})
  file(GLOB_RECURSE paths CONFIGURE_DEPENDS RELATIVE ${base} ${base}/*)
  set(index 0)
  foreach(path ${paths})
    math(EXPR index "${index} + 1")
    set(label ${symbol}_${index})
    string(APPEND data "EMBED(${label}, \"${base}/${path}\");\n")
    string(APPEND rows "    {\"${path}\", ${label}, ${label}_end},\n")
    list(APPEND files ${base}/${path})
  endforeach()
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${symbol}.c)
  file(CONFIGURE OUTPUT ${source} @ONLY CONTENT
       "#include \"common/asset.h\"\n${data}const Asset ${symbol}[] = {\n${rows}    {0},\n};\n")
  # The checksum changes with the files, so that a compiler cache does not serve old ones.
  set(stamped ${CMAKE_CURRENT_BINARY_DIR}/${symbol}_stamped.c)
  add_custom_command(OUTPUT ${stamped} DEPENDS ${source} ${files} VERBATIM
    COMMAND sh -c "echo \"const char ${symbol}_sum[] = \\\"$(cat \"$@\" | cksum)\\\";\" | cat \"$1\" - >\"$0\""
            ${stamped} ${source} ${files})
  target_sources(${target} PRIVATE ${stamped})
endfunction()
