add_folder_library(coordinator LINKS proto PACKAGES sqlite3>=3.40 libpq>=15 libsodium>=1.0.18
                   libmicrohttpd>=0.9.75)
embed_folder(coordinator dashboard_files web/dashboard)
