add_folder_library(agent LINKS proto PACKAGES libwebsockets libxml-2.0 libpng)
embed_folder(agent page_scripts page)
