<?php
// Keeps the site on loopback: no mail, requests, avatars, remote emoji or news feed.
add_filter('pre_wp_mail', '__return_true');
add_filter('pre_http_request', fn() => new WP_Error('offline', 'This site is offline.'));
add_filter('pre_option_show_avatars', '__return_zero');
remove_action('wp_head', 'print_emoji_detection_script', 7);
add_action('admin_init', function () {
    remove_action('admin_print_scripts', 'print_emoji_detection_script');
});
add_action('wp_dashboard_setup', function () {
    remove_meta_box('dashboard_primary', 'dashboard', 'side');
    remove_meta_box('dashboard_site_health', 'dashboard', 'normal');
});
foreach (['_maybe_update_core', '_maybe_update_plugins', '_maybe_update_themes'] as $check) {
    remove_action('admin_init', $check);
}
remove_action('load-themes.php', 'wp_update_themes');
remove_action('load-plugins.php', 'wp_update_plugins');

// Journeys follow one another quickly, and one may be cut short with a post still open.
add_filter('wp_is_comment_flood', '__return_false', 99);
add_filter('wp_check_post_lock_window', '__return_zero');
