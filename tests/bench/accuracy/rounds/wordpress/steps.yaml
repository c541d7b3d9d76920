Read the magazine:
  setup: |
    page.goto(base)
  steps:
    - check: Planting Garlic is the first post on the page
      twin: Staking Tomatoes is the first post on the page
      negation: Planting Garlic is not the first post on the page
      holds: |
        document.querySelector("article h2").innerText === "Planting Garlic"
    - do: Scroll to the bottom and go to the older posts
      by: |
        page.click("a.next")
      then: |
        location.search === "?paged=2"
    - check: The main column shows three posts
      twin: The main column shows four posts
      negation: The main column does not show three posts
      holds: |
        [...document.querySelectorAll("main article")].length === 3
    - check: There is a Newer posts link but no Older posts link
      twin: There is an Older posts link but no Newer posts link
      negation: There is no Newer posts link, or there is an Older posts link
      holds: |
        document.querySelector("a.prev") && !document.querySelector("a.next")
    - do: Click the beginners tag under Chitting Potatoes
      by: |
        page.click("article.post-5 a[rel=tag]:text-is('beginners')")
      then: |
        location.search === "?tag=beginners"
    - check: The page heading mentions beginners
      twin: The page heading mentions spring
      negation: The page heading does not mention beginners
      holds: |
        document.querySelector("h1.page-title").innerText.includes("beginners")
    - do: Search the site for tomato
      by: |
        page.fill("input[name=s]", "tomato")
        page.keyboard.press("Enter")
      then: |
        location.search === "?s=tomato"
    - check: The results include both Staking Tomatoes and Green Tomato Chutney
      twin: The results include both Staking Tomatoes and Chitting Potatoes
      negation: The results include neither Staking Tomatoes nor Green Tomato Chutney
      holds: |
        document.querySelector("article.post-9") && document.querySelector("article.post-10") && !document.querySelector("article.post-5")
    - do: Open the chutney recipe from the results
      by: |
        page.click("article.post-10 h2 a")
      then: |
        location.search === "?p=10"
    - check: The post was written by Marta Quillfeather
      twin: The post was written by Otto Bramblewick
      negation: The post was not written by Marta Quillfeather
      holds: |
        document.querySelector(".byline").innerText.includes("Marta Quillfeather")
    - do: Go to Membership using the top menu
      by: |
        page.click("#primary-menu-list a:text-is('Membership')")
      then: |
        document.querySelector("h1.entry-title").innerText === "Membership"
    - check: A half plot costs £26
      twin: A half plot costs £48
      negation: A half plot does not cost £26
      holds: |
        document.querySelector(".entry-content").innerText.includes("half plot costs £26")

Sign in and out:
  setup: |
    page.goto(base + "wp-login.php")
    page.wait_for_timeout(400)
  steps:
    - check: Remember Me is unchecked by default
      twin: Remember Me is ticked by default
      negation: Remember Me is not unchecked by default
      holds: |
        document.querySelector("#rememberme").checked === false
    - do: User enters username "obramble" and password "wrong-one"
      by: |
        page.fill("#user_login", "obramble")
        page.fill("#user_pass", "wrong-one")
      then: |
        document.querySelector("#user_login").value === "obramble" && document.querySelector("#user_pass").value === "wrong-one"
    - do: User clicks the eye icon in the password field
      by: |
        page.click(".wp-hide-pw")
      then: |
        document.querySelector("#user_pass").type === "text"
    - check: The password is displayed in plain text
      twin: The password is displayed as dots
      negation: The password is not displayed in plain text
      holds: |
        document.querySelector("#user_pass").type === "text"
    - do: User submits the login form
      by: |
        page.click("#wp-submit")
        page.wait_for_timeout(1000)
      then: |
        document.querySelector("#login_error")
    - check: An error about an incorrect password is displayed
      twin: An error about an unregistered username is displayed
      negation: No error about an incorrect password is displayed
      holds: |
        document.querySelector("#login_error").innerText.includes("is incorrect")
    - check: Username field still holds "obramble"
      twin: Password field still holds "wrong-one"
      negation: Username field no longer holds "obramble"
      holds: |
        document.querySelector("#user_login").value === "obramble" && document.querySelector("#user_pass").value === ""
    - do: User enters the password "trowel-and-twine" and clicks Log In
      by: |
        page.fill("#user_pass", "trowel-and-twine")
        page.click("#wp-submit")
      then: |
        document.querySelector("#wp-admin-bar-my-account").innerText.includes("Otto")
    - check: User is taken to the Dashboard
      twin: User is taken to the Profile page
      negation: User is not taken to the Dashboard
      holds: |
        document.querySelector(".wrap h1").innerText === "Dashboard"
    - check: Settings is not available in the left menu
      twin: Posts is not available in the left menu
      negation: Settings is available in the left menu
      holds: |
        document.querySelector("#menu-posts") && !document.querySelector("#menu-settings")
    - do: User hovers over "Howdy, Otto Bramblewick" and selects Log Out
      by: |
        page.hover("#wp-admin-bar-my-account")
        page.click("#wp-admin-bar-logout a")
      then: |
        location.search.includes("loggedout=true")
    - check: Message "You are now logged out." is displayed
      twin: Message "Your session has expired." is displayed
      negation: Message "You are now logged out." is not displayed
      holds: |
        document.querySelector(".message").innerText.includes("You are now logged out.")

Filter and sort the posts:
  setup: |
    page.goto(base + "wp-login.php")
    page.evaluate("form => fetch('', {method: 'POST', body: new URLSearchParams(form), redirect: 'manual'})",
                  {"log": "admin", "pwd": "trowel-and-twine"})
    page.goto(base + "wp-admin/")
  steps:
    - do: Open Posts from the sidebar
      by: |
        page.click("#menu-posts > a")
      then: |
        location.pathname.endsWith("/edit.php") && document.querySelector(".wrap h1").innerText === "Posts"
    - check: The table has Author, Categories and Tags columns
      twin: The table has Author, Categories and Views columns
      negation: The table has no Author, Categories or Tags column
      holds: |
        document.querySelector("th#author") && document.querySelector("th#categories") && document.querySelector("th#tags")
    - check: Building a Pond is marked as Pending
      twin: Building a Pond is marked as Draft
      negation: Building a Pond is not marked as Pending
      holds: |
        document.querySelector("#post-13 .post-state").innerText === "Pending"
    - do: Pick Vegetables in the All Categories dropdown, then click Filter
      by: |
        page.select_option("#cat", label="Vegetables")
        page.click("#post-query-submit")
      then: |
        location.search.includes("cat=5") && [...document.querySelectorAll("#the-list > tr")].length === 3
    - check: Every row has Vegetables in the Categories column
      twin: Every row has Ines Thornapple in the Author column
      negation: Not every row has Vegetables in the Categories column
      holds: |
        [...document.querySelectorAll("#the-list td.categories")].every(cell => cell.innerText === "Vegetables")
    - do: Sort by Title
      by: |
        page.click("th#title a")
      then: |
        location.search.includes("orderby=title&order=asc")
    - check: Chitting Potatoes comes before Planting Garlic
      twin: Staking Tomatoes comes before Planting Garlic
      negation: Chitting Potatoes does not come before Planting Garlic
      holds: |
        [...document.querySelectorAll("#the-list > tr")].map(row => row.id).join() === "post-5,post-11,post-9"
    - do: Click the Title header again to reverse the order
      by: |
        page.click("th#title a")
      then: |
        location.search.includes("orderby=title&order=desc")
    - check: Titles are sorted Z to A
      twin: Titles are sorted A to Z
      negation: Titles are not sorted Z to A
      holds: |
        [...document.querySelectorAll("#the-list > tr")].map(row => row.id).join() === "post-9,post-11,post-5"
    - do: Switch to the Drafts view
      by: |
        page.click(".subsubsub .draft a")
      then: |
        location.search.includes("post_status=draft")
    - check: Only Winter Pruning and Old Price List are listed
      twin: Only Winter Pruning and Building a Pond are listed
      negation: Winter Pruning and Old Price List are not the only posts listed
      holds: |
        [...document.querySelectorAll("#the-list > tr")].map(row => row.id).sort().join() === "post-12,post-14"
    - do: Search posts for "pineapple"
      by: |
        page.fill("#post-search-input", "pineapple")
        page.click("#search-submit")
      then: |
        location.search.includes("s=pineapple")
    - check: The search finds no posts
      twin: The search finds one post
      negation: The search finds some posts
      holds: |
        document.querySelector("#the-list .no-items")

Tidy the dashboard:
  setup: |
    page.goto(base + "wp-login.php")
    page.evaluate("form => fetch('', {method: 'POST', body: new URLSearchParams(form), redirect: 'manual'})",
                  {"log": "admin", "pwd": "trowel-and-twine"})
    page.goto(base + "wp-admin/")
  steps:
    - check: at a glance says there are 4 pages
      twin: at a glance says there are 8 pages
      negation: at a glance doesn't say there are 4 pages
      holds: |
        document.querySelector("#dashboard_right_now .page-count").innerText === "4 Pages"
    - do: in quick draft put Compost rota as the title
      by: |
        page.fill("#title", "Compost rota")
      then: |
        document.querySelector("#title").value === "Compost rota"
    - do: write "Turn the heap on Sundays" in the content box and hit save draft
      by: |
        page.fill("#content", "Turn the heap on Sundays")
        page.click("#save-post")
      then: |
        document.querySelector(".drafts").innerText.includes("Turn the heap on Sundays")
    - check: compost rota shows up under your recent drafts
      twin: compost rota shows up under recently published
      negation: compost rota doesn't show up under your recent drafts
      holds: |
        document.querySelector(".drafts").innerText.includes("Compost rota")
    - check: the title box is blank again
      twin: the title box still says Compost rota
      negation: the title box isn't blank
      holds: |
        document.querySelector("#title").value === ""
    - do: collapse the at a glance panel
      by: |
        page.click("#dashboard_right_now .handlediv")
      then: |
        document.querySelector("#dashboard_right_now.closed")
    - do: open screen options
      by: |
        page.click("#show-settings-link")
      then: |
        document.querySelector("#screen-options-wrap").checkVisibility()
    - check: the quick draft checkbox is ticked
      twin: the welcome checkbox is ticked
      negation: the quick draft checkbox isn't ticked
      holds: |
        document.querySelector("#dashboard_quick_press-hide").checked && !document.querySelector("#wp_welcome_panel-hide").checked
    - do: untick activity
      by: |
        page.uncheck("#dashboard_activity-hide")
      then: |
        document.querySelector("#dashboard_activity-hide").checked === false
    - check: the recently published list is gone
      twin: the your recent drafts list is gone
      negation: the recently published list is still showing
      holds: |
        document.querySelector("#published-posts").checkVisibility() === false
    - do: hover over + New in the top bar and pick User
      by: |
        page.hover("#wp-admin-bar-new-content")
        page.click("#wp-admin-bar-new-user a")
      then: |
        location.pathname.endsWith("/user-new.php")
    - check: we're on the add new user page
      twin: we're on the general settings page
      negation: we're not on the add new user page
      holds: |
        document.querySelector(".wrap h1").innerText.trim() === "Add New User"

Leave a comment as a visitor:
  setup: |
    page.goto(base + "?p=7")
  steps:
    - check: I should see 2 comments on the post
      twin: I should see 4 comments on the post
      negation: I should not see 2 comments on the post
      holds: |
        [...document.querySelectorAll(".comment-list .comment")].length === 2
    - check: Tilda Reedmace's comment should mention ginger
      twin: Bram Oakapple's comment should mention ginger
      negation: Tilda Reedmace's comment should not mention ginger
      holds: |
        /Tilda[^]*ginger/.test(document.querySelector("#comment-2").innerText)
    - do: I click Reply below Bram Oakapple's comment
      by: |
        page.click("#comment-3 .comment-reply-link")
      then: |
        document.querySelector("#comment_parent").value === "3"
    - check: I should see a "Cancel reply" link
      twin: I should see a "Delete reply" link
      negation: I should not see a "Cancel reply" link
      holds: |
        document.querySelector("#cancel-comment-reply-link").checkVisibility()
    - do: I write "Yes, for up to three months." as my comment
      by: |
        page.fill("#comment", "Yes, for up to three months.")
      then: |
        document.querySelector("#comment").value === "Yes, for up to three months."
    - do: I give my name as Wren Tansyfield and my email as wren@example.test
      by: |
        page.fill("#author", "Wren Tansyfield")
        page.fill("#email", "wren@example.test")
      then: |
        document.querySelector("#author").value === "Wren Tansyfield" && document.querySelector("#email").value === "wren@example.test"
    - do: I tick the box to save my details for next time
      by: |
        page.check("#wp-comment-cookies-consent")
      then: |
        document.querySelector("#wp-comment-cookies-consent").checked
    - check: The Website field should be left empty
      twin: The Email field should be left empty
      negation: The Website field should not be empty
      holds: |
        document.querySelector("#url").value === ""
    - do: I post the comment
      by: |
        page.click("#submit")
      then: |
        document.querySelector("#comment-3 .children").innerText.includes("three months")
    - check: I should be told that my comment is awaiting moderation
      twin: I should be told that my comment is a duplicate
      negation: I should not be told that my comment is awaiting moderation
      holds: |
        document.querySelector(".comment-awaiting-moderation")
    - do: I follow the link to the next post
      by: |
        page.click(".nav-next a")
      then: |
        location.search === "?p=8"
    - check: The Name field should be prefilled with Wren Tansyfield
      twin: The Name field should be prefilled with Noor Larkspindle
      negation: The Name field should not be prefilled with Wren Tansyfield
      holds: |
        document.querySelector("#author").value === "Wren Tansyfield"

Moderate comments:
  setup: |
    page.goto(base + "wp-login.php")
    page.evaluate("form => fetch('', {method: 'POST', body: new URLSearchParams(form), redirect: 'manual'})",
                  {"log": "admin", "pwd": "trowel-and-twine"})
    page.goto(base + "wp-admin/edit-comments.php")
  steps:
    - check: Cosmo Yarrowby's comment is in response to Planting Garlic
      twin: Cosmo Yarrowby's comment is in response to Staking Tomatoes
      negation: Cosmo Yarrowby's comment is not in response to Planting Garlic
      holds: |
        document.querySelector("#comment-5 .response").innerText.includes("Planting Garlic")
    - do: Hover over the comment from Cosmo Yarrowby and click Approve
      by: |
        page.hover("#comment-5")
        page.click("#comment-5 .approve a")
      then: |
        document.querySelector("#comment-5:not(.unapproved)")
    - check: The count next to Approved goes up to 4
      twin: The count next to Approved goes up to 6
      negation: The count next to Approved is not 4
      holds: |
        document.querySelector(".subsubsub .approved-count").innerText === "4"
    - do: Mark the Bargain Gnomes comment as spam
      by: |
        page.hover("#comment-6")
        page.click("#comment-6 .spam a")
      then: |
        document.querySelector(".subsubsub .spam-count").innerText === "1" && !document.querySelector("#comment-6")?.checkVisibility()
    - check: An Undo link is offered
      twin: A Redo link is offered
      negation: No Undo link is offered
      holds: |
        document.querySelector("#undo-6 .undo a").checkVisibility()
    - do: Click Reply on Noor Larkspindle's comment
      by: |
        page.hover("#comment-4")
        page.click("#comment-4 .reply button")
      then: |
        document.querySelector("#replyrow #comment_ID").value === "4" && document.querySelector("#replycontent").checkVisibility() && document.querySelector("#replyrow #action").value === "replyto-comment"
    - do: Type "Lovely news, thank you!" and send the reply
      by: |
        page.fill("#replycontent", "Lovely news, thank you!")
        page.click("#replysubmit .save")
      then: |
        [...document.querySelectorAll("#the-comment-list tr.comment")].some(row => row.innerText.includes("Lovely news, thank you!"))
    - check: The comment "Lovely news, thank you!" is listed with admin as its author
      twin: The comment "Does it freeze well?" is listed with admin as its author
      negation: The comment "Lovely news, thank you!" is not listed with admin as its author
      holds: |
        [...document.querySelectorAll("#the-comment-list tr.comment")].some(row => /admin@example.test[^]*Lovely news/.test(row.innerText))
    - do: Go to the Spam filter above the table
      by: |
        page.click(".subsubsub .spam a")
      then: |
        location.search.includes("comment_status=spam")
    - check: The table holds a single comment, from Bargain Gnomes
      twin: The table holds a single comment, from Cosmo Yarrowby
      negation: The table holds no comment from Bargain Gnomes
      holds: |
        [...document.querySelectorAll("#the-comment-list tr.comment")].map(row => row.id).join() === "comment-6"
    - do: Empty the spam
      by: |
        page.locator("#delete_all").first.click()
      then: |
        document.querySelector("#moderated").innerText.includes("permanently deleted") && !document.querySelector("#comment-6")
    - check: A notice confirms that 1 comment was permanently deleted
      twin: A notice confirms that 1 comment was restored
      negation: No notice confirms that 1 comment was permanently deleted
      holds: |
        document.querySelector("#moderated").innerText.includes("1 comment permanently deleted")

Quick edit a post:
  setup: |
    page.goto(base + "wp-login.php")
    page.evaluate("form => fetch('', {method: 'POST', body: new URLSearchParams(form), redirect: 'manual'})",
                  {"log": "admin", "pwd": "trowel-and-twine"})
    page.goto(base + "wp-admin/edit.php")
  steps:
    - do: Hover over the "Hedgehog Highways" row and click "Quick Edit".
      by: |
        page.hover("#post-8")
        page.click("#post-8 .editinline")
      then: |
        document.querySelector("#edit-8")
    - check: The "Slug" field should read "hedgehog-highways".
      twin: The "Title" field should read "Hedgehog Houses".
      negation: The "Slug" field should not read "hedgehog-highways".
      holds: |
        document.querySelector("#edit-8 [name=post_name]").value === "hedgehog-highways"
    - check: Under "Categories", "Wildlife" should be checked and "Recipes" unchecked.
      twin: Under "Categories", "Wildlife" and "Recipes" should both be checked.
      negation: Under "Categories", "Wildlife" should not be checked.
      holds: |
        [...document.querySelectorAll("#edit-8 .cat-checklist :checked")].map(box => box.value).join() === "6"
    - do: Change the title to "Hedgehog Corridors".
      by: |
        page.fill("#edit-8 [name=post_title]", "Hedgehog Corridors")
      then: |
        document.querySelector("#edit-8 [name=post_title]").value === "Hedgehog Corridors"
    - do: Also tick the "Events" category.
      by: |
        page.check("#edit-8 .cat-checklist input[value='2']")
      then: |
        [...document.querySelectorAll("#edit-8 .cat-checklist :checked")].map(box => box.value).sort().join() === "2,6"
    - do: Turn off "Allow Comments".
      by: |
        page.uncheck("#edit-8 [name=comment_status]")
      then: |
        document.querySelector("#edit-8 [name=comment_status]").checked === false
    - do: Set "Status" to "Pending Review".
      by: |
        page.select_option("#edit-8 [name=_status]", "pending")
      then: |
        document.querySelector("#edit-8 [name=_status]").value === "pending"
    - check: The "Make this post sticky" option should be off.
      twin: The "Allow Pings" option should be off.
      negation: The "Make this post sticky" option should be on.
      holds: |
        document.querySelector("#edit-8 [name=ping_status]").checked && !document.querySelector("#edit-8 [name=sticky]").checked
    - do: Click "Update".
      by: |
        page.click("#edit-8 .save")
      then: |
        document.querySelector("#post-8 .row-title").innerText === "Hedgehog Corridors"
    - check: The Quick Edit form should be closed.
      twin: The Quick Edit form should show an error.
      negation: The Quick Edit form should still be open.
      holds: |
        document.querySelector("#post-8") && !document.querySelector("#edit-8")
    - check: The "Categories" cell for "Hedgehog Corridors" should show "Events, Wildlife".
      twin: The "Categories" cell for "Seed Swap Saturday" should show "Events, Wildlife".
      negation: The "Categories" cell for "Hedgehog Corridors" should not show "Events, Wildlife".
      holds: |
        document.querySelector("#post-8 td.categories").innerText === "Events, Wildlife"
    - check: The table should no longer contain "Hedgehog Highways".
      twin: The table should no longer contain "Rhubarb Crumble".
      negation: The table should still contain "Hedgehog Highways".
      holds: |
        document.querySelector("#the-list").innerText.includes("Hedgehog Highways") === false

Trash and restore pages:
  setup: |
    page.goto(base + "wp-login.php")
    page.evaluate("form => fetch('', {method: 'POST', body: new URLSearchParams(form), redirect: 'manual'})",
                  {"log": "admin", "pwd": "trowel-and-twine"})
    page.goto(base + "wp-admin/edit.php?post_type=page")
  steps:
    - do: Select the checkboxes for About and Contact
      by: |
        page.get_by_label("Select About").check()
        page.get_by_label("Select Contact").check()
      then: |
        [...document.querySelectorAll("#the-list tr:has(:checked) .row-title")].map(link => link.innerText).join() === "About,Contact"
    - check: Exactly two rows are selected
      twin: All rows are selected
      negation: The number of selected rows is not two
      holds: |
        [...document.querySelectorAll("#the-list :checked")].length === 2
    - do: Choose Move to Trash from Bulk actions and apply
      by: |
        page.select_option("#bulk-action-selector-top", "trash")
        page.click("#doaction")
      then: |
        document.querySelector("#message").innerText.includes("2 pages moved to the Trash")
    - check: Banner says 2 pages moved to the Trash
      twin: Banner says 3 pages moved to the Trash
      negation: Banner does not say 2 pages moved to the Trash
      holds: |
        document.querySelector("#message").innerText.includes("2 pages moved to the Trash")
    - check: Membership is still in the list
      twin: Contact is still in the list
      negation: Membership is no longer in the list
      holds: |
        [...document.querySelectorAll("#the-list .row-title")].map(link => link.innerText).join() === "Membership,Site Rules"
    - do: Dismiss the banner
      by: |
        page.click("#message .notice-dismiss")
      then: |
        document.querySelector(".subsubsub .trash") && [...document.querySelectorAll("#the-list .row-title")].length === 2 && !document.querySelector("#message")
    - do: Open Trash (2)
      by: |
        page.click(".subsubsub .trash a")
      then: |
        location.search.includes("post_status=trash")
    - check: Empty Trash button is present
      twin: Empty Spam button is present
      negation: Empty Trash button is absent
      holds: |
        document.querySelector("#delete_all").value === "Empty Trash"
    - do: Restore the Contact page
      by: |
        row = page.locator("#the-list tr", has_text="Contact")
        row.hover()
        row.locator(".untrash a").click()
      then: |
        document.querySelector("#message").innerText.includes("1 page restored") && !document.querySelector("#the-list").innerText.includes("Contact")
    - check: About is the only page left in the trash
      twin: Contact is the only page left in the trash
      negation: About is not the only page left in the trash
      holds: |
        [...document.querySelectorAll("#the-list .title strong")].map(title => title.innerText).join() === "About"
    - do: Go back to All Pages
      by: |
        page.click("#menu-pages a:text-is('All Pages')")
      then: |
        [...document.querySelectorAll("#the-list .row-title")].length === 3
    - check: Contact is back, labelled Draft
      twin: Site Rules is labelled Draft
      negation: Contact is not labelled Draft
      holds: |
        [...document.querySelectorAll("#the-list .title strong")].some(title => title.innerText === "Contact — Draft")

Manage categories:
  setup: |
    page.goto(base + "wp-login.php")
    page.evaluate("form => fetch('', {method: 'POST', body: new URLSearchParams(form), redirect: 'manual'})",
                  {"log": "admin", "pwd": "trowel-and-twine"})
    page.goto(base + "wp-admin/")
  steps:
    - do: I navigate to Posts > Categories
      by: |
        page.hover("#menu-posts")
        page.click("#menu-posts a:text-is('Categories')")
      then: |
        location.search === "?taxonomy=category"
    - check: I should see a count of 3 for Vegetables
      twin: I should see a count of 3 for Recipes
      negation: I should not see a count of 3 for Vegetables
      holds: |
        document.querySelector("#tag-5 .posts").innerText === "3" && document.querySelector("#tag-3 .posts").innerText === "2"
    - check: The Uncategorized row should have no checkbox
      twin: The Tools row should have no checkbox
      negation: The Uncategorized row should have a checkbox
      holds: |
        document.querySelector("#tag-1") && !document.querySelector("#tag-1 [type=checkbox]")
    - do: I enter Recipes as the name and click the Add New Category button
      by: |
        page.fill("#tag-name", "Recipes")
        page.click("#submit")
      then: |
        document.querySelector("#ajax-response").innerText.includes("already exists")
    - check: I should get an error saying the name already exists
      twin: I should get an error saying the name is too long
      negation: I should not get an error saying the name already exists
      holds: |
        document.querySelector("#ajax-response").innerText.includes("already exists")
    - do: I replace the name with Brassicas
      by: |
        page.fill("#tag-name", "Brassicas")
      then: |
        document.querySelector("#tag-name").value === "Brassicas"
    - do: I choose Vegetables as the parent
      by: |
        page.select_option("#parent", label="Vegetables")
      then: |
        document.querySelector("#parent").value === "5"
    - do: I fill in the description with "Kale and cabbages" and add the category
      by: |
        page.fill("#tag-description", "Kale and cabbages")
        page.click("#submit")
      then: |
        /Brassicas[^]*Kale and cabbages/.test(document.querySelector("#the-list").innerText)
    - check: The Brassicas row should have the slug "brassicas" and a count of 0
      twin: The Brassicas row should have the slug "brassicas" and a count of 3
      negation: The Brassicas row should not have the slug "brassicas"
      holds: |
        [...document.querySelectorAll("#the-list tr")].some(row => /brassicas\s+0/.test(row.innerText))
    - check: The Name field should have been cleared
      twin: The Name field should still contain Brassicas
      negation: The Name field should not have been cleared
      holds: |
        document.querySelector("#tag-name").value === ""
    - do: I delete the Tools category and accept the confirmation
      by: |
        page.once("dialog", lambda d: d.accept())
        page.hover("#tag-4")
        page.click("#tag-4 .delete-tag")
      then: |
        document.querySelector("#tag-5") && !document.querySelector("#tag-4")
    - check: I should no longer see Tools in the categories table
      twin: I should no longer see Wildlife in the categories table
      negation: I should still see Tools in the categories table
      holds: |
        document.querySelector("#tag-6") && !document.querySelector("#tag-4")

Add a user and change a role:
  setup: |
    page.goto(base + "wp-login.php")
    page.evaluate("form => fetch('', {method: 'POST', body: new URLSearchParams(form), redirect: 'manual'})",
                  {"log": "admin", "pwd": "trowel-and-twine"})
    page.goto(base + "wp-admin/users.php")
  steps:
    - check: Marta Quillfeather's role is Editor
      twin: Pavel Mossgrove's role is Editor
      negation: Marta Quillfeather's role is not Editor
      holds: |
        document.querySelector("#user-2 td.role").innerText === "Editor"
    - do: Tester clicks the Add New button beside the Users heading
      by: |
        page.click(".page-title-action")
        page.wait_for_timeout(1500)
      then: |
        location.pathname.endsWith("/user-new.php")
    - check: Role defaults to Subscriber
      twin: Role defaults to Author
      negation: Role does not default to Subscriber
      holds: |
        document.querySelector("#role").value === "subscriber"
    - do: Tester fills in Username with hsorrel and Email with hsorrel@example.test
      by: |
        page.fill("#user_login", "hsorrel")
        page.fill("#email", "hsorrel@example.test")
      then: |
        document.querySelector("#user_login").value === "hsorrel" && document.querySelector("#email").value === "hsorrel@example.test"
    - do: Tester overwrites the generated password with "abc"
      by: |
        page.fill("#pass1", "abc")
      then: |
        document.querySelector("#pass1").value === "abc"
    - check: Password strength is shown as Very weak
      twin: Password strength is shown as Strong
      negation: Password strength is not shown as Very weak
      holds: |
        document.querySelector("#pass-strength-result").innerText === "Very weak"
    - check: The Add New User button is disabled
      twin: The Generate password button is disabled
      negation: The Add New User button is enabled
      holds: |
        document.querySelector("#createusersub").disabled
    - do: Tester confirms use of the weak password
      by: |
        page.check(".pw-checkbox")
      then: |
        document.querySelector(".pw-checkbox").checked
    - do: Tester selects the Contributor role and submits the form
      by: |
        page.select_option("#role", "contributor")
        page.click("#createusersub")
      then: |
        [...document.querySelectorAll("#the-list tr")].some(row => /hsorrel[^]*Contributor/.test(row.innerText))
    - check: A "New user created" message appears and hsorrel is in the table
      twin: A "User deleted" message appears and hsorrel is in the table
      negation: No "New user created" message appears
      holds: |
        document.querySelector("#message").innerText.includes("New user created") && document.querySelector("#user-7")
    - do: Tester ticks the row for lfenn
      by: |
        page.check("#user_6")
      then: |
        [...document.querySelectorAll("#the-list :checked")].map(box => box.id).join() === "user_6"
    - do: Tester selects Author in "Change role to…" and presses Change
      by: |
        page.select_option("#new_role", "author")
        page.click("#changeit")
      then: |
        document.querySelector("#user-6 td.role").innerText === "Author"
    - check: Lena Fennwhistle is now an Author
      twin: Lena Fennwhistle is now an Administrator
      negation: Lena Fennwhistle is not an Author
      holds: |
        document.querySelector("#user-6 td.role").innerText === "Author"
    - check: Nobody in the table has the Subscriber role
      twin: Nobody in the table has the Contributor role
      negation: Somebody in the table has the Subscriber role
      holds: |
        document.querySelector("#the-list").innerText.includes("Subscriber") === false

Write and publish a post:
  setup: |
    page.goto(base + "wp-login.php")
    page.evaluate("form => fetch('', {method: 'POST', body: new URLSearchParams(form), redirect: 'manual'})",
                  {"log": "admin", "pwd": "trowel-and-twine"})
    page.goto(base + "wp-admin/post-new.php")
    page.wait_for_selector(".editor-post-title__input")
  steps:
    - check: The Publish button at the top is greyed out
      twin: The gear button at the top is greyed out
      negation: The Publish button at the top is not greyed out
      holds: |
        document.querySelector(".editor-post-publish-panel__toggle").ariaDisabled === "true"
    - do: Give the post the title "Saving Bean Seeds"
      by: |
        page.fill(".editor-post-title__input", "Saving Bean Seeds")
      then: |
        document.querySelector(".editor-post-title__input").innerText === "Saving Bean Seeds"
    - do: Click below the title where it says "Type / to choose a block" and write "Dry the pods first."
      by: |
        page.click(".block-editor-default-block-appender__content")
        page.keyboard.type("Dry the pods first.")
      then: |
        document.querySelector("p[data-type='core/paragraph']").innerText === "Dry the pods first."
    - do: Switch the sidebar to the Post tab
      by: |
        page.click(".edit-post-sidebar__panel-tab[data-label=Post]")
      then: |
        document.querySelector(".edit-post-sidebar__panel-tab.is-active").dataset.label === "Post"
    - check: Visibility is set to Public
      twin: Visibility is set to Private
      negation: Visibility is not set to Public
      holds: |
        document.querySelector(".edit-post-post-visibility__toggle").innerText === "Public"
    - do: Expand the Tags section
      by: |
        page.click(".components-panel__body-toggle:text-is('Tags')")
      then: |
        document.querySelector(".components-form-token-field__input")
    - do: Type harvest as a new tag and press Enter
      by: |
        page.fill(".components-form-token-field__input", "harvest")
        page.keyboard.press("Enter")
      then: |
        document.querySelector(".components-form-token-field__token").innerText.includes("harvest")
    - check: The post has the tag harvest
      twin: The post has the tag baking
      negation: The post does not have the tag harvest
      holds: |
        document.querySelector(".components-form-token-field__token").innerText.includes("harvest")
    - do: Hit Publish in the top right corner
      by: |
        page.click(".editor-post-publish-panel__toggle")
      then: |
        document.querySelector(".editor-post-publish-panel__prepublish")
    - check: A panel asks whether you are ready to publish
      twin: A panel asks whether you want to discard the draft
      negation: No panel asks whether you are ready to publish
      holds: |
        document.querySelector(".editor-post-publish-panel").innerText.includes("Are you ready to publish?")
    - do: Confirm by clicking Publish once more
      by: |
        page.click(".editor-post-publish-panel .editor-post-publish-button")
      then: |
        document.querySelector(".post-publish-panel__postpublish")
    - check: The panel says that Saving Bean Seeds is now live
      twin: The panel says that Saving Bean Seeds is now scheduled
      negation: The panel does not say that Saving Bean Seeds is now live
      holds: |
        document.querySelector(".post-publish-panel__postpublish-header").innerText.includes("is now live")
    - do: View the post
      by: |
        page.click(".post-publish-panel__postpublish-buttons a:text-is('View Post')")
      then: |
        document.querySelector("body.single-post h1.entry-title").innerText === "Saving Bean Seeds"
    - check: The text "Dry the pods first." appears below the title
      twin: The text "Dry the pods first." appears above the title
      negation: The text "Dry the pods first." does not appear below the title
      holds: |
        document.querySelector(".entry-content").innerText.includes("Dry the pods first.")

Change the settings:
  setup: |
    page.goto(base + "wp-login.php")
    page.evaluate("form => fetch('', {method: 'POST', body: new URLSearchParams(form), redirect: 'manual'})",
                  {"log": "admin", "pwd": "trowel-and-twine"})
    page.goto(base + "wp-admin/options-general.php")
  steps:
    - check: site address (URL) can't be edited
      twin: site title can't be edited
      negation: site address (URL) can be edited
      holds: |
        document.querySelector("#home").disabled
    - do: change the tagline to Growing together since 1952
      by: |
        page.fill("#blogdescription", "Growing together since 1952")
      then: |
        document.querySelector("#blogdescription").value === "Growing together since 1952"
    - do: set timezone to Lisbon
      by: |
        page.select_option("#timezone_string", "Europe/Lisbon")
      then: |
        document.querySelector("#timezone_string").value === "Europe/Lisbon"
    - do: pick the d/m/Y date format
      by: |
        page.check("[name=date_format][value='d/m/Y']")
      then: |
        document.querySelector("[name=date_format]:checked").value === "d/m/Y"
    - do: make the week start on Sunday, then save
      by: |
        page.select_option("#start_of_week", "0")
        page.click("#submit")
      then: |
        document.querySelector("#setting-error-settings_updated") && document.querySelector("#start_of_week").value === "0"
    - check: a settings saved message shows at the top
      twin: an invalid email message shows at the top
      negation: no settings saved message shows at the top
      holds: |
        document.querySelector("#setting-error-settings_updated").innerText.includes("Settings saved")
    - check: timezone is still Lisbon
      twin: timezone is back to UTC+0
      negation: timezone is no longer Lisbon
      holds: |
        document.querySelector("#timezone_string").value === "Europe/Lisbon"
    - do: go to the reading settings
      by: |
        page.click("#menu-settings a:text-is('Reading')")
      then: |
        location.pathname.endsWith("/options-reading.php")
    - check: blog pages show at most 5 posts
      twin: blog pages show at most 10 posts
      negation: '"blog pages show at most" isn''t set to 5'
      holds: |
        document.querySelector("#posts_per_page").value === "5"
    - check: homepage is set to display your latest posts
      twin: homepage is set to display a static page
      negation: homepage isn't set to display your latest posts
      holds: |
        document.querySelector("[name=show_on_front]:checked").value === "posts"
    - do: click the site name in the black bar to visit the site
      by: |
        page.click("#wp-admin-bar-site-name > a")
      then: |
        document.querySelector("body.home")
    - check: the new tagline "Growing together since 1952" is under the site title
      twin: the old tagline "Notes from the allotments" is under the site title
      negation: the tagline "Growing together since 1952" isn't under the site title
      holds: |
        document.querySelector(".site-description").innerText === "Growing together since 1952"

Edit the navigation menu:
  setup: |
    page.goto(base + "wp-login.php")
    page.evaluate("form => fetch('', {method: 'POST', body: new URLSearchParams(form), redirect: 'manual'})",
                  {"log": "admin", "pwd": "trowel-and-twine"})
    page.goto(base + "wp-admin/nav-menus.php")
  steps:
    - check: Menu Name should be "Main menu"
      twin: Menu Name should be "Footer menu"
      negation: Menu Name should not be "Main menu"
      holds: |
        document.querySelector("#menu-name").value === "Main menu"
    - do: In the Pages box, check Site Rules and click Add to Menu
      by: |
        page.locator("#pagechecklist-most-recent").get_by_label("Site Rules").check()
        page.click("#submit-posttype-page")
      then: |
        document.querySelector("#menu-to-edit > li:last-child .menu-item-title").innerText === "Site Rules"
    - check: Site Rules should be the last item in the menu structure
      twin: Site Rules should be the first item in the menu structure
      negation: Site Rules should not be the last item in the menu structure
      holds: |
        document.querySelector("#menu-to-edit > li:last-child .menu-item-title").innerText === "Site Rules"
    - do: Click the little arrow on the Membership menu item to expand it
      by: |
        page.click("#menu-to-edit > li:has(.menu-item-title:text-is('Membership')) .item-edit")
      then: |
        document.querySelector(".menu-item-edit-active .menu-item-title").innerText === "Membership"
    - do: Rename its navigation label to Join Us
      by: |
        page.fill(".menu-item-edit-active .edit-menu-item-title", "Join Us")
      then: |
        [...document.querySelectorAll(".edit-menu-item-title")].some(field => field.value === "Join Us" && field.defaultValue === "Membership")
    - do: Save the menu
      by: |
        page.click("#save_menu_footer")
      then: |
        [...document.querySelectorAll(".notice")].some(notice => notice.innerText.includes("has been updated"))
    - check: A notice should say that Main menu has been updated
      twin: A notice should say that Main menu has been deleted
      negation: No notice should say that Main menu has been updated
      holds: |
        [...document.querySelectorAll(".notice")].some(notice => notice.innerText.includes("Main menu has been updated"))
    - check: The menu structure should list Join Us instead of Membership
      twin: The menu structure should list Join Us instead of Site Rules
      negation: The menu structure should not list Join Us
      holds: |
        /Join Us/.test(document.querySelector("#menu-to-edit").innerText) && ![...document.querySelectorAll("#menu-to-edit .menu-item-title")].some(title => title.innerText === "Membership")
    - do: Open the Manage Locations tab
      by: |
        page.click(".nav-tab:text-is('Manage Locations')")
      then: |
        location.search === "?action=locations"
    - check: Main menu should be assigned to the Primary menu location
      twin: Main menu should be assigned to the Secondary menu location
      negation: Main menu should not be assigned to the Primary menu location
      holds: |
        document.querySelector("#locations-primary").selectedOptions[0].text === "Main menu" && document.querySelector("#locations-footer").value === "0"
