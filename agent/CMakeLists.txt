add_folder_library(agent LINKS proto)
embed_folder(agent page_scripts page)
