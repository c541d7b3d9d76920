add_folder_library(coordinator LINKS proto PACKAGES sqlite3 libsodium libmicrohttpd)
