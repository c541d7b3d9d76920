add_folder_library(common PACKAGES gio-unix-2.0 jansson libsodium libcurl)
target_link_libraries(common PUBLIC m)
