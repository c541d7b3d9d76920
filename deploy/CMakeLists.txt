# What is installed beside the binary and its plugins, and the .deb of it all.

set(share ${PROJECT_BINARY_DIR}/share)
set(described ${share}/man/man1/agent-qa.1 ${share}/bash-completion/completions/agent-qa
              ${share}/zsh/vendor-completions/_agent_qa
              ${share}/fish/vendor_completions.d/agent-qa.fish)
add_custom_command(OUTPUT ${described} DEPENDS agent-qa package/describe-binary VERBATIM
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/package/describe-binary $<TARGET_FILE:agent-qa> ${described})
add_custom_target(man-page-and-completions ALL DEPENDS ${described})

install(DIRECTORY ${share}/ DESTINATION share)
install(DIRECTORY ../cli/templates/skills ../docs/schemas DESTINATION share/agent-qa)
install(DIRECTORY ../docs DESTINATION share/doc/agent-qa)
install(FILES ../README.md DESTINATION share/doc/agent-qa)
install(FILES ../LICENSE DESTINATION share/doc/agent-qa RENAME copyright)
install(DIRECTORY systemd/ DESTINATION lib/systemd/system)
install(PROGRAMS make-secrets images/chromium-without-sandbox DESTINATION lib/agent-qa)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "agent-qa maintainers <maintainers@agent-qa.invalid>")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "end-to-end tests written in plain English")
set(CPACK_PACKAGE_DESCRIPTION "Runs tests in browsers and on phones, on one machine or a fleet.")
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ
                                                GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
# Depends is read from the binaries. A coordinator needs no more, so the rest is only recommended.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS ca-certificates)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
    "chromium-headless-shell | chromium, fonts-liberation, bubblewrap, shared-mime-info")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
    "firefox-esr, webkit2gtk-driver, xvfb, ffmpeg, nodejs, python3, poppler-utils, openssl")
include(CPack)
