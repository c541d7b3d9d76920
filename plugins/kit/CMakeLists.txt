add_folder_library(kit LINKS common)
