add_folder_library(agent LINKS proto PACKAGES libcurl)
embed_folder(agent page_scripts page)
