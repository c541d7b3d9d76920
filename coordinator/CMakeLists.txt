add_folder_library(coordinator LINKS proto PACKAGES sqlite3 libpq libsodium libmicrohttpd)
embed_folder(coordinator dashboard_files web/dashboard)
