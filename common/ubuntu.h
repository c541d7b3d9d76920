/* Ubuntu packages Chromium only as a snap, so its users are sent elsewhere for a browser. */
#pragma once

#include <glib.h>

#if defined(__x86_64__)
#define GET_CHROME_ON_UBUNTU \
    "cd /tmp && curl -fLO https://dl.google.com/linux/direct/google-chrome-stable_current_amd64.deb && " \
    "sudo apt install ./google-chrome-stable_current_amd64.deb"
#else
#define GET_CHROME_ON_UBUNTU "sudo snap install chromium"
#endif

static inline gboolean system_is_ubuntu(void)
{
    g_autofree char *id = g_get_os_info(G_OS_INFO_KEY_ID);
    return g_strcmp0(id, "ubuntu") == 0;
}
