add_folder_library(common PACKAGES gio-unix-2.0>=2.74 jansson>=2.14 libsodium>=1.0.18
                   libcurl>=7.85 libxml-2.0>=2.9 libarchive)
target_link_libraries(common PUBLIC m)
