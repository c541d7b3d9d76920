<?php
// Installs a small gardening magazine. Run from the site's folder.
define('WP_INSTALLING', true);
$_SERVER['HTTP_HOST'] = '127.0.0.1';
require getcwd() . '/wp-load.php';
require ABSPATH . 'wp-admin/includes/upgrade.php';

const PASSWORD = 'trowel-and-twine';
wp_install('Fernhill Gazette', 'admin', 'admin@example.test', false, '', PASSWORD);
update_option('blogdescription', 'Notes from the allotments');
update_option('permalink_structure', '');
update_option('posts_per_page', 5);
foreach ([1, 2, 3] as $sample) {
    wp_delete_post($sample, true);
}

$users = ['admin' => 1];
foreach ([
    ['mquill', 'Marta', 'Quillfeather', 'editor'],
    ['obramble', 'Otto', 'Bramblewick', 'author'],
    ['ithorn', 'Ines', 'Thornapple', 'author'],
    ['pmoss', 'Pavel', 'Mossgrove', 'contributor'],
    ['lfenn', 'Lena', 'Fennwhistle', 'subscriber'],
] as [$login, $first, $last, $role]) {
    $users[$login] = wp_insert_user([
        'user_login' => $login, 'user_pass' => PASSWORD, 'user_email' => "$login@example.test",
        'first_name' => $first, 'last_name' => $last, 'role' => $role,
    ]);
}
foreach ($users as $user) {
    update_user_meta($user, 'show_welcome_panel', 0);
    update_user_meta($user, 'wp_persisted_preferences', [
        'core/edit-post' => ['welcomeGuide' => false], '_modified' => '2023-01-01T00:00:00.000Z',
    ]);
}

$categories = [];
foreach (['Events', 'Recipes', 'Tools', 'Vegetables', 'Wildlife'] as $name) {
    $categories[$name] = wp_insert_term($name, 'category')['term_id'];
}

function paragraph($text)
{
    return "<!-- wp:paragraph --><p>$text</p><!-- /wp:paragraph -->";
}

$posts = [];
foreach ([
    ['Sharpening a Spade', 'obramble', 'Tools', 'winter', '01-12', 'publish',
     'Ten strokes of a flat file are enough.'],
    ['Chitting Potatoes', 'ithorn', 'Vegetables', 'spring,beginners', '02-20', 'publish',
     'Stand them in egg boxes on a cool windowsill.'],
    ['Seed Swap Saturday', 'mquill', 'Events', 'spring', '03-04', 'publish',
     'Bring labelled envelopes to the green hut at ten.'],
    ['Rhubarb Crumble', 'ithorn', 'Recipes', 'baking', '04-18', 'publish',
     'Bake for 35 minutes and serve with custard.'],
    ['Hedgehog Highways', 'obramble', 'Wildlife', 'beginners', '05-09', 'publish',
     'A small gap in each fence lets them roam at night.'],
    ['Staking Tomatoes', 'ithorn', 'Vegetables', 'summer', '06-14', 'publish',
     'Tie each stem loosely to a bamboo cane.'],
    ['Green Tomato Chutney', 'mquill', 'Recipes', 'autumn', '09-22', 'publish',
     'Leave the jars for a month before opening.'],
    ['Planting Garlic', 'obramble', 'Vegetables', 'autumn,beginners', '10-15', 'publish',
     'Push the cloves in with the pointed end up.'],
    ['Winter Pruning', 'mquill', 'Tools', 'winter', '11-02', 'draft',
     'Start with the dead wood.'],
    ['Building a Pond', 'pmoss', 'Wildlife', '', '11-06', 'pending',
     'One side must slope gently.'],
    ['Old Price List', 'admin', 'Events', '', '01-03', 'draft',
     'These prices no longer apply.'],
] as [$title, $author, $category, $tags, $day, $status, $text]) {
    $posts[$title] = wp_insert_post([
        'post_title' => $title, 'post_author' => $users[$author], 'post_status' => $status,
        'post_category' => [$categories[$category]], 'tags_input' => $tags,
        'post_date' => "2023-$day 09:30:00", 'post_content' => paragraph($text),
    ]);
}

$menu = wp_create_nav_menu('Main menu');
foreach ([
    'About' => 'We are forty plots beside the old railway.',
    'Membership' => 'A full plot costs £48 a year. A half plot costs £26.',
    'Contact' => 'Leave a note in the green hut.',
    'Site Rules' => 'No bonfires before dusk.',
] as $title => $text) {
    $page = wp_insert_post([
        'post_type' => 'page', 'post_title' => $title, 'post_status' => 'publish',
        'post_author' => 1, 'post_date' => '2023-01-02 08:00:00',
        'post_content' => paragraph($text),
    ]);
    if ($title !== 'Site Rules') {
        wp_update_nav_menu_item($menu, 0, [
            'menu-item-object' => 'page', 'menu-item-object-id' => $page,
            'menu-item-type' => 'post_type', 'menu-item-status' => 'publish',
        ]);
    }
}
set_theme_mod('nav_menu_locations', ['primary' => $menu]);

foreach ([
    ['Rhubarb Crumble', 'Tilda Reedmace', 'A little ginger makes it even better.', 1],
    ['Rhubarb Crumble', 'Bram Oakapple', 'Does it freeze well?', 1],
    ['Hedgehog Highways', 'Noor Larkspindle', 'We saw two last night.', 1],
    ['Planting Garlic', 'Cosmo Yarrowby', 'Is November too late to start?', 0],
    ['Staking Tomatoes', 'Bargain Gnomes', 'Cheap gnomes, buy three today!', 0],
] as $index => [$title, $author, $text, $approved]) {
    wp_insert_comment([
        'comment_post_ID' => $posts[$title], 'comment_author' => $author,
        'comment_author_email' => strtolower(strtok($author, ' ')) . '@example.test',
        'comment_content' => $text, 'comment_approved' => $approved,
        'comment_date' => "2023-10-2$index 14:00:00",
    ]);
}
