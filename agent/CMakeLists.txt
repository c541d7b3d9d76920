add_folder_library(agent LINKS proto PACKAGES libwebsockets)
embed_folder(agent page_scripts page)
