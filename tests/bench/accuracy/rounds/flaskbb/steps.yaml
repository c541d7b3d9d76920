Log in and out:
  setup: |
    page.goto(base + 'auth/login')
  steps:
  - check: Remember me starts out unticked
    twin: Remember me starts out ticked
    negation: Remember me is not unticked
    holds: >-
      !document.querySelector("#remember_me").checked
  - do: Type ingrid into "Username or Email address"
    by: >-
      page.fill('#login', 'ingrid')
    then: >-
      document.querySelector("#login").value.trim() === "ingrid"
  - do: 'password: parsnip7'
    by: >-
      page.fill('#password', 'parsnip7')
    then: >-
      document.querySelector("#password").value.trim() === "parsnip7"
  - do: Press the green Login button
    by: >-
      page.locator('[name=submit]').first.click()
    then: >-
      document.querySelector("body").innerText.includes("Wrong username")
  - check: I am told that the username or password is wrong
    twin: I am told that my account is locked
    negation: There is no message about a wrong username or password
    holds: >-
      document.querySelector("#flashed-messages").innerText.includes("Wrong username or password")
  - check: The username box still says ingrid
    twin: The username box has been emptied
    negation: The username box no longer says ingrid
    holds: >-
      document.querySelector("#login").value.trim() === "ingrid"
  - do: Have another go with rhubarb42 as the password
    by: >-
      page.fill('#password', 'rhubarb42')
    then: >-
      document.querySelector("#password").value.trim() === "rhubarb42"
  - do: Hit Enter in the password field
    by: >-
      page.press('#password', 'Enter')
    then: >-
      document.querySelector(".user-btn").innerText.includes("ingrid")
  - check: The navigation bar shows that ingrid is logged in
    twin: The navigation bar shows that hazel is logged in
    negation: The navigation bar does not show ingrid as logged in
    holds: >-
      document.querySelector(".user-btn").innerText.includes("ingrid")
  - do: Click the little arrow next to my name in the navigation bar
    by: >-
      page.locator('.user-btn .dropdown-toggle').first.click()
    then: >-
      [...document.querySelectorAll(".user-btn .dropdown-menu")].some(e => e.checkVisibility())
  - check: The menu offers Topic Tracker, Settings and Logout
    twin: The menu offers Topic Tracker, Management and Logout
    negation: The menu does not offer Logout
    holds: >-
      document.querySelector(".user-btn").innerText.includes("Topic Tracker") && document.querySelector(".user-btn").innerText.includes("Settings") && document.querySelector(".user-btn").innerText.includes("Logout")
  - check: There is no Management entry in the menu
    twin: There is no Settings entry in the menu
    negation: There is a Management entry in the menu
    holds: >-
      !document.querySelector(".user-btn").innerText.includes("Management")
  - do: Log out
    by: >-
      page.locator('a:visible:has-text("Logout")').first.click()
    then: >-
      document.querySelector("body").innerText.includes("Logged out")
  - check: Then a "Logged out" message is displayed
    twin: Then a "Session expired" message is displayed
    negation: Then no "Logged out" message is displayed
    holds: >-
      document.querySelector("#flashed-messages").innerText.includes("Logged out")
Register:
  setup: |
    page.goto(base + 'auth/login')
  steps:
  - do: Follow "Not a member yet?"
    by: >-
      page.locator('a:visible:has-text("Not a member")').first.click()
    then: >-
      location.pathname.startsWith("/auth/register")
  - check: English is preselected as the language
    twin: Deutsch is preselected as the language
    negation: English is not the selected language
    holds: >-
      document.querySelector("#language").value.trim() === "en"
  - do: I choose petra as my username
    by: >-
      page.fill('#username', 'petra')
    then: >-
      document.querySelector("#username").value.trim() === "petra"
  - do: I give petra@millbrook.example as my email address
    by: >-
      page.fill('#email', 'petra@millbrook.example')
    then: >-
      document.querySelector("#email").value.trim() === "petra@millbrook.example"
  - do: I enter marrow2024 in Password
    by: >-
      page.fill('#password', 'marrow2024')
    then: >-
      document.querySelector("#password").value.trim() === "marrow2024"
  - do: I mistype the confirmation as marrow2025
    by: >-
      page.fill('#confirm_password', 'marrow2025')
    then: >-
      document.querySelector("#confirm_password").value.trim() === "marrow2025"
  - do: I accept the terms of service
    by: >-
      page.set_checked('#accept_tos', True)
    then: >-
      document.querySelector("#accept_tos").checked === true
  - do: I submit the form
    by: >-
      page.locator('[name=submit]').first.click()
    then: >-
      document.querySelector("body").innerText.includes("must match")
  - check: The form complains that the passwords must match
    twin: The form complains that the username is taken
    negation: The form does not complain about the passwords
    holds: >-
      document.querySelector("body").innerText.includes("Passwords must match")
  - check: Both password boxes are empty again
    twin: The email box is empty again
    negation: At least one of the password boxes is still filled in
    holds: >-
      document.querySelector("#password").value.trim() === "" && document.querySelector("#confirm_password").value.trim() === ""
  - check: The Terms of Service box is still ticked
    twin: The Terms of Service box has been cleared
    negation: The Terms of Service box is not ticked
    holds: >-
      document.querySelector("#accept_tos").checked
  - do: Fill in Password with "marrow2024"
    by: >-
      page.fill('#password', 'marrow2024')
    then: >-
      document.querySelector("#password").value.trim() === "marrow2024"
  - do: Fill in Confirm password with "marrow2024"
    by: >-
      page.fill('#confirm_password', 'marrow2024')
    then: >-
      document.querySelector("#confirm_password").value.trim() === "marrow2024"
  - do: Click Register
    by: >-
      page.locator('[name=submit]').first.click()
    then: >-
      document.querySelector("body").innerText.includes("Thanks")
  - check: A message thanks me for registering
    twin: A message asks me to wait for approval
    negation: No message thanks me for registering
    holds: >-
      document.querySelector("#flashed-messages").innerText.includes("Thanks for registering")
  - check: I end up logged in as petra
    twin: I end up logged in as ingrid
    negation: I am not logged in
    holds: >-
      document.querySelector(".user-btn").innerText.includes("petra")
A guest reads a thread:
  setup: |
    page.goto(base + '')
  steps:
  - check: The forums are grouped under Growing and Society
    twin: The forums are grouped under Growing and Cooking
    negation: There is no group of forums called Society
    holds: >-
      document.querySelector("body").innerText.includes("Growing") && document.querySelector("body").innerText.includes("Society")
  - check: Fruit is described as "Trees, canes and bushes"
    twin: Vegetables is described as "Trees, canes and bushes"
    negation: Fruit is not described as "Trees, canes and bushes"
    holds: >-
      [...document.querySelectorAll(".category-row")].find(e => e.innerText.includes("Fruit")).innerText.includes("Trees, canes")
  - check: The Topics column says 3 for Vegetables
    twin: The Topics column says 6 for Vegetables
    negation: The Topics column does not say 3 for Vegetables
    holds: >-
      [...document.querySelectorAll(".category-row")].find(e => e.innerText.includes("Vegetables")).querySelector(".forum-topics").innerText.trim() === "3"
  - do: Go into the Vegetables forum
    by: >-
      page.locator('a:visible:has-text("Vegetables")').first.click()
    then: >-
      location.pathname.startsWith("/forum/1")
  - check: '"Best early potatoes" was started by desmond'
    twin: '"Best early potatoes" was started by noor'
    negation: '"Best early potatoes" was not started by desmond'
    holds: >-
      [...document.querySelectorAll(".forum-row")].find(e => e.innerText.includes("Best early")).querySelector(".topic-info .topic-author").innerText.trim() === "by desmond"
  - check: No New Topic button is offered
    twin: A Moderation Mode button is offered
    negation: A New Topic button is offered
    holds: >-
      !document.querySelector("body").innerText.includes("New Topic") && !document.querySelector("body").innerText.includes("Moderation Mode")
  - do: Open the thread about garlic
    by: >-
      page.locator('a:visible:has-text("When to plant garlic")').first.click()
    then: >-
      location.pathname.startsWith("/topic/1")
  - check: The thread has three posts
    twin: The thread has four posts
    negation: The thread does not have three posts
    holds: >-
      [...document.querySelectorAll(".post-row")].length === 3
  - check: 'Post #2 is by kwame'
    twin: 'Post #2 is by lucia'
    negation: 'Post #2 is not by kwame'
    holds: >-
      [...document.querySelectorAll(".post-row")].find(e => e.innerText.includes("#2")).innerText.includes("kwame")
  - check: lucia recommends adding grit
    twin: kwame recommends adding grit
    negation: lucia says nothing about grit
    holds: >-
      [...document.querySelectorAll(".post-row")].find(e => e.innerText.includes("lucia")).innerText.includes("Add some grit")
  - check: ingrid joined in March 2024
    twin: ingrid joined in May 2024
    negation: ingrid did not join in March 2024
    holds: >-
      [...document.querySelectorAll(".post-row")].find(e => e.innerText.includes("ingrid")).innerText.includes("Mar 09 2024")
  - do: Use the breadcrumb to go up to Growing
    by: >-
      page.locator('.breadcrumb a:visible:has-text("Growing")').first.click()
    then: >-
      location.pathname.startsWith("/category/1")
  - check: Pests and Weeds is listed, but Swap Shop is not
    twin: Both Pests and Weeds and Swap Shop are listed
    negation: Pests and Weeds is not listed
    holds: >-
      document.querySelector("body").innerText.includes("Pests and Weeds") && !document.querySelector("body").innerText.includes("Swap Shop")
Start a topic and correct it:
  setup: |
    page.goto(base + 'auth/login')
    page.fill('#login', 'kwame')
    page.fill('#password', 'rhubarb42')
    page.press('#password', 'Enter')
    page.wait_for_url(base)
    page.goto(base + 'forum/2')
  steps:
  - do: Please start a new topic
    by: >-
      page.locator('a:visible:has-text("New Topic")').first.click()
    then: >-
      document.querySelector("#title")
  - do: Give it the title Netting the cherries
    by: >-
      page.fill('#title', 'Netting the cherries')
    then: >-
      document.querySelector("#title").value.trim() === "Netting the cherries"
  - do: Write "Put the net up **before** June." in the message box
    by: >-
      page.fill('textarea[name=content]', 'Put the net up **before** June.')
    then: >-
      document.querySelector("textarea[name=content]").value.trim() === "Put the net up **before** June."
  - do: Preview the message
    by: >-
      page.locator('button:has-text("Preview")').first.click()
    then: >-
      [...document.querySelectorAll(".md-preview")].some(e => e.checkVisibility())
  - check: In the preview, the word "before" is bold
    twin: In the preview, the word "June" is bold
    negation: Nothing in the preview is bold
    holds: >-
      document.querySelector(".md-preview strong").innerText.includes("before")
  - do: Click "Post Topic"
    by: >-
      page.locator('[name=submit]').first.click()
    then: >-
      location.pathname.startsWith("/topic/")
  - check: The breadcrumb puts the new topic in Fruit
    twin: The breadcrumb puts the new topic in Vegetables
    negation: The breadcrumb does not mention Fruit
    holds: >-
      document.querySelector(".breadcrumb").innerText.includes("Fruit") && document.querySelector(".breadcrumb").innerText.includes("Netting the cherries")
  - check: kwame is shown as the author of the post
    twin: hazel is shown as the author of the post
    negation: kwame is not shown as the author of the post
    holds: >-
      document.querySelector(".author-name").innerText.includes("kwame")
  - do: Edit the post using the green pencil under it
    by: >-
      page.locator('.icon-edit').first.click()
    then: >-
      location.pathname.endsWith('/edit')
  - check: The editor already holds the text about putting the net up
    twin: The editor is empty
    negation: The editor does not hold the text about putting the net up
    holds: >-
      document.querySelector("textarea[name=content]").value.includes('Put the net up')
  - do: Replace the message with "Put the net up in May."
    by: >-
      page.fill('textarea[name=content]', 'Put the net up in May.')
    then: >-
      document.querySelector("textarea[name=content]").value.trim() === "Put the net up in May."
  - do: Submit the change with the green button under the editor
    by: >-
      page.locator('[name=submit]').first.click()
    then: >-
      document.querySelector(".post-content").innerText.includes("in May")
  - check: The post now reads "Put the net up in May."
    twin: The post still reads "Put the net up before June."
    negation: The post does not mention May
    holds: >-
      document.querySelector(".post-content").innerText.includes("Put the net up in May.")
  - check: The post is marked as last modified by kwame
    twin: The post is marked as last modified by tomasz
    negation: The post is not marked as modified
    holds: >-
      document.querySelector(".post-meta").innerText.includes("Last modified") && document.querySelector(".post-meta").innerText.includes("kwame")
Reply and track:
  setup: |
    page.goto(base + 'auth/login')
    page.fill('#login', 'desmond')
    page.fill('#password', 'rhubarb42')
    page.press('#password', 'Enter')
    page.wait_for_url(base)
    page.goto(base + 'topic/4')
  steps:
  - check: tomasz is labelled as a Moderator
    twin: lucia is labelled as a Moderator
    negation: tomasz is not labelled as a Moderator
    holds: >-
      [...document.querySelectorAll(".post-row")].find(e => e.innerText.includes("tomasz")).innerText.includes("Moderator")
  - do: Click the quotation marks icon on tomasz's post
    by: >-
      page.locator('.post-row:has-text("tomasz") .quote-btn').first.click()
    then: >-
      document.querySelector("textarea[name=content]").value.includes('quarter')
  - check: The reply box now quotes "A quarter at most."
    twin: The reply box now quotes "How much can I cut in one winter?"
    negation: The reply box is still empty
    holds: >-
      document.querySelector("textarea[name=content]").value.includes('A quarter at most.')
  - do: Overwrite everything in the reply box with "I can lend you a pruning saw"
    by: >-
      page.fill('textarea[name=content]', 'I can lend you a pruning saw')
    then: >-
      document.querySelector("textarea[name=content]").value.trim() === "I can lend you a pruning saw"
  - do: Send it with the green Reply button
    by: >-
      page.locator('[name=submit]').first.click()
    then: >-
      [...document.querySelectorAll(".post-row")].length === 3
  - check: The last post in the thread offers a pruning saw
    twin: The first post in the thread offers a pruning saw
    negation: No post in the thread offers a pruning saw
    holds: >-
      [...document.querySelectorAll(".post-row")].at(-1).innerText.includes('pruning saw')
  - check: desmond's reply is number 3
    twin: desmond's reply is number 2
    negation: desmond's reply is not number 3
    holds: >-
      [...document.querySelectorAll(".post-row")].find(e => e.innerText.includes("desmond")).innerText.includes("#3")
  - do: When I click Track Topic above the posts
    by: >-
      page.locator('button:has-text("Track Topic")').first.click()
    then: >-
      document.querySelector("body").innerText.includes("Untrack Topic")
  - check: Then I am offered "Untrack Topic"
    twin: Then I am offered "Lock Topic"
    negation: Then I am not offered "Untrack Topic"
    holds: >-
      document.querySelector("body").innerText.includes("Untrack Topic")
  - do: And I open the dropdown beside desmond in the navigation bar
    by: >-
      page.locator('.user-btn .dropdown-toggle').first.click()
    then: >-
      [...document.querySelectorAll(".user-btn .dropdown-menu")].some(e => e.checkVisibility())
  - do: And I choose Topic Tracker
    by: >-
      page.locator('a:visible:has-text("Topic Tracker")').first.click()
    then: >-
      location.pathname.startsWith("/topictracker")
  - check: Then Pruning old apples is the only tracked topic
    twin: Then Raspberry supports is the only tracked topic
    negation: Then Pruning old apples is not among the tracked topics
    holds: >-
      [...document.querySelectorAll(".forum-row")].length === 1 && document.querySelector(".forum-row").innerText.includes("Pruning old apples")
Search as a guest:
  setup: |
    page.goto(base + '')
  steps:
  - do: Go to Search
    by: >-
      page.locator('a:visible:has-text("Search")').first.click()
    then: >-
      location.pathname.startsWith("/search")
  - check: Content lists Post, Topic, Forum and Users
    twin: Content lists Post, Topic, Forum and Groups
    negation: Users is not one of the Content options
    holds: >-
      [...document.querySelectorAll("#search_types option")].map(e => e.text).join() === 'Post,Topic,Forum,Users'
  - do: Under Content pick Post
    by: >-
      page.select_option('#search_types', label='Post')
    then: >-
      document.querySelector("#search_types").selectedOptions[0].text.trim() === "Post"
  - do: 'Criteria: copper'
    by: >-
      page.fill('#search_query', 'copper')
    then: >-
      document.querySelector("#search_query").value.trim() === "copper"
  - do: Run the search
    by: >-
      page.locator('[name=submit]').first.click()
    then: >-
      document.querySelector("body").innerText.includes("Copper tape")
  - check: '"Copper tape works for me." is among the results'
    twin: '"Rocket, in ten weeks." is among the results'
    negation: '"Copper tape works for me." is not among the results'
    holds: >-
      document.querySelector("body").innerText.includes("Copper tape works for me.")
  - check: The matching post was written by ingrid
    twin: The matching post was written by desmond
    negation: The matching post was not written by ingrid
    holds: >-
      [...document.querySelectorAll(".post-row")].find(e => e.innerText.includes("Copper")).innerText.includes("ingrid")
  - do: Click Search in the top menu to start over
    by: >-
      page.locator('.navbar a:visible:has-text("Search")').first.click()
    then: >-
      document.querySelector("#search_types")
  - check: Criteria is blank
    twin: Criteria still contains copper
    negation: Criteria is not blank
    holds: >-
      document.querySelector("#search_query").value.trim() === ""
  - do: This time select Topic in the Content list
    by: >-
      page.select_option('#search_types', label='Topic')
    then: >-
      document.querySelector("#search_types").selectedOptions[0].text.trim() === "Topic"
  - do: Enter pineapple as the criteria
    by: >-
      page.fill('#search_query', 'pineapple')
    then: >-
      document.querySelector("#search_query").value.trim() === "pineapple"
  - do: Press Enter in the Criteria box
    by: >-
      page.press('#search_query', 'Enter')
    then: >-
      document.querySelector("body").innerText.includes("No topics found")
  - check: It says no topics were found
    twin: It says no users were found
    negation: At least one topic was found
    holds: >-
      document.querySelector("body").innerText.includes("No topics found")
Find a member:
  setup: |
    page.goto(base + 'auth/login')
    page.fill('#login', 'ingrid')
    page.fill('#password', 'rhubarb42')
    page.press('#password', 'Enter')
    page.wait_for_url(base)
  steps:
  - do: Show the list of members
    by: >-
      page.locator('a:visible:has-text("Memberlist")').first.click()
    then: >-
      location.pathname.startsWith("/memberlist")
  - check: hazel is in the Administrator group
    twin: tomasz is in the Administrator group
    negation: hazel is not in the Administrator group
    holds: >-
      [...document.querySelectorAll(".page-row")].find(e => e.innerText.includes("hazel")).innerText.includes("Administrator")
  - check: lucia registered in May 2024
    twin: lucia registered in June 2024
    negation: lucia did not register in May 2024
    holds: >-
      [...document.querySelectorAll(".page-row")].find(e => e.innerText.includes("lucia")).innerText.includes("May 09 2024")
  - do: Sort by Username
    by: >-
      page.locator('a:visible:has-text("Username")').first.click()
    then: >-
      location.search.includes('username')
  - check: bargainbob comes before desmond in the list
    twin: hazel comes before desmond in the list
    negation: bargainbob does not come before desmond in the list
    holds: >-
      /bargainbob[^]*desmond[^]*hazel/.test(document.body.innerText)
  - do: Put tomasz in the search box above the list
    by: >-
      page.fill('[name=search_query]', 'tomasz')
    then: >-
      document.querySelector("[name=search_query]").value.trim() === "tomasz"
  - do: Click the blue Search button beside it
    by: >-
      page.locator('.input-group button').first.click()
    then: >-
      [...document.querySelectorAll(".page-row")].length === 1
  - check: Only one member is listed
    twin: Two members are listed
    negation: More than one member is listed
    holds: >-
      [...document.querySelectorAll(".page-row")].length === 1
  - do: Open tomasz's profile
    by: >-
      page.locator('a:visible:has-text("tomasz")').first.click()
    then: >-
      location.pathname.startsWith("/user/tomasz")
  - check: His profile says he has 2 posts
    twin: His profile says he has 12 posts
    negation: His profile does not say he has 2 posts
    holds: >-
      document.querySelector(".profile-posts").innerText.trim() === '2 posts'
  - do: Switch to his Topics
    by: >-
      page.locator('.profile-sidenav a:visible:has-text("Topics")').first.click()
    then: >-
      location.pathname.startsWith("/user/tomasz/topics")
  - check: New gate code is one of his topics
    twin: Annual rent is due is one of his topics
    negation: New gate code is not one of his topics
    holds: >-
      document.querySelector("body").innerText.includes("New gate code") && !document.querySelector("body").innerText.includes("Annual rent")
Account settings:
  setup: |
    page.goto(base + 'auth/login')
    page.fill('#login', 'noor')
    page.fill('#password', 'rhubarb42')
    page.press('#password', 'Enter')
    page.wait_for_url(base)
    page.goto(base + 'user/settings/general')
  steps:
  - do: In the sidebar, choose Change User Details
    by: >-
      page.locator('a:visible:has-text("Change User Details")').first.click()
    then: >-
      document.querySelector("#location")
  - check: No location has been entered yet
    twin: The location is Millbrook
    negation: A location has already been entered
    holds: >-
      document.querySelector("#location").value.trim() === ""
  - do: Set the day of my birthday to 14
    by: >-
      page.locator('[name=birthday]').nth(0).select_option('14')
    then: >-
      [...document.querySelectorAll("[name=birthday]")][0].value === '14'
  - do: Set the birthday month (the middle dropdown) to 6
    by: >-
      page.locator('[name=birthday]').nth(1).select_option('6')
    then: >-
      [...document.querySelectorAll("[name=birthday]")][1].value === '6'
  - do: Pick 1985 for the year
    by: >-
      page.locator('[name=birthday]').nth(2).select_option('1985')
    then: >-
      [...document.querySelectorAll("[name=birthday]")][2].value === '1985'
  - do: 'Gender: Female'
    by: >-
      page.select_option('#gender', label='Female')
    then: >-
      document.querySelector("#gender").selectedOptions[0].text.trim() === "Female"
  - do: Fill in "Plot 17" as my location
    by: >-
      page.fill('#location', 'Plot 17')
    then: >-
      document.querySelector("#location").value.trim() === "Plot 17"
  - do: Could you type Happy digging into the Forum Signature box
    by: >-
      page.fill('#signature', 'Happy digging')
    then: >-
      document.querySelector("#signature").value.trim() === "Happy digging"
  - do: Save
    by: >-
      page.locator('[name=submit]').first.click()
    then: >-
      document.querySelector("#flashed-messages").innerText.includes("updated")
  - check: '"User details updated." appears'
    twin: '"Password updated." appears'
    negation: '"User details updated." does not appear'
    holds: >-
      document.querySelector("#flashed-messages").innerText.includes("User details updated.")
  - check: Gender has stayed on Female
    twin: Gender has gone back to blank
    negation: Gender is not Female
    holds: >-
      document.querySelector("#gender").value.trim() === "Female"
  - check: The signature is Happy digging and Notes is empty
    twin: Notes says Happy digging and the signature is empty
    negation: The signature is not Happy digging
    holds: >-
      document.querySelector("#signature").value.trim() === "Happy digging" && document.querySelector("#notes").value.trim() === ""
  - do: Click my name in the breadcrumb
    by: >-
      page.locator('.breadcrumb a:visible:has-text("noor")').first.click()
    then: >-
      location.pathname.startsWith("/user/noor")
  - check: The profile shows the signature Happy digging
    twin: The profile shows the signature Happy weeding
    negation: The profile shows no signature
    holds: >-
      document.querySelector(".profile-content").innerText.includes("Happy digging")
  - check: The profile belongs to a Member
    twin: The profile belongs to a Moderator
    negation: The profile does not belong to a Member
    holds: >-
      document.querySelector(".profile-groupname").innerText.includes("Member")
Lock and highlight notices:
  setup: |
    page.goto(base + 'auth/login')
    page.fill('#login', 'hazel')
    page.fill('#password', 'rhubarb42')
    page.press('#password', 'Enter')
    page.wait_for_url(base)
    page.goto(base + 'forum/4')
  steps:
  - check: Water off for winter is at the bottom of the topic list
    twin: Water off for winter is at the top of the topic list
    negation: Water off for winter is not the last topic in the list
    holds: >-
      [...document.querySelectorAll(".forum-row")].at(-1).innerText.includes('Water off')
  - do: Open "Water off for winter"
    by: >-
      page.locator('a:visible:has-text("Water off")').first.click()
    then: >-
      location.pathname.startsWith("/topic/8")
  - check: The notice says the taps are off until March
    twin: The notice says the taps are off until May
    negation: The notice does not say when the taps come back on
    holds: >-
      document.querySelector(".post-content").innerText.includes("until March")
  - do: Open the Moderate menu above the post
    by: >-
      page.locator('button:has-text("Moderate")').first.click()
    then: >-
      document.querySelector("body").innerText.includes("Lock Topic")
  - check: The menu has a Lock Topic option
    twin: The menu has an Unlock Topic option
    negation: The menu has no Lock Topic option
    holds: >-
      document.querySelector("body").innerText.includes("Lock Topic")
  - do: Highlight the topic
    by: >-
      page.locator('button:visible:has-text("Highlight Topic")').first.click()
    then: >-
      document.querySelector("form[action*=trivialize]")
  - do: Back to Notices via the breadcrumb
    by: >-
      page.locator('.breadcrumb a:visible:has-text("Notices")').first.click()
    then: >-
      location.pathname.startsWith("/forum/4")
  - check: Water off for winter is now listed first
    twin: New gate code is listed first
    negation: Water off for winter is not listed first
    holds: >-
      document.querySelector(".forum-row").innerText.includes("Water off")
  - check: Water off for winter has a star icon
    twin: Annual rent is due has a star icon
    negation: Water off for winter has no star icon
    holds: >-
      [...document.querySelectorAll(".forum-row")].find(e => e.innerText.includes("Water off")).querySelector('.fa-star, .fa-star-o')
  - do: Enter moderation mode
    by: >-
      page.locator('a:visible:has-text("Moderation Mode")').first.click()
    then: >-
      document.querySelector("[name=rowid]")
  - do: Tick the checkbox for New gate code
    by: >-
      page.set_checked('[name=rowid][value="10"]', True)
    then: >-
      document.querySelector("[name=rowid][value=\"10\"]").checked === true
  - check: Exactly one topic is ticked
    twin: All three topics are ticked
    negation: No topic is ticked
    holds: >-
      [...document.querySelectorAll("[name=rowid]:checked")].length === 1
  - do: Click Lock
    by: >-
      page.locator('[name=lock]').first.click()
    then: >-
      document.querySelector("#flashed-messages").innerText.includes("locked")
  - check: A padlock is shown next to New gate code
    twin: A padlock is shown next to Annual rent is due
    negation: New gate code has no padlock next to it
    holds: >-
      [...document.querySelectorAll(".forum-row")].find(e => e.innerText.includes("New gate")).querySelector('.fa-lock') && [...document.querySelectorAll(".forum-row .fa-lock")].length === 1
  - check: The green banner reports 1 topic locked
    twin: The green banner reports 3 topics locked
    negation: No banner reports a locked topic
    holds: >-
      document.querySelector("#flashed-messages").innerText.includes("1 topics locked")
Move a stray topic:
  setup: |
    page.goto(base + 'auth/login')
    page.fill('#login', 'hazel')
    page.fill('#password', 'rhubarb42')
    page.press('#password', 'Enter')
    page.wait_for_url(base)
    page.goto(base + 'forum/5/edit')
  steps:
  - check: Swap Shop holds three topics
    twin: Swap Shop holds five topics
    negation: Swap Shop does not hold three topics
    holds: >-
      [...document.querySelectorAll(".forum-row")].length === 3
  - do: Select the Summer barbecue topic with its checkbox
    by: >-
      page.set_checked('[name=rowid][value="13"]', True)
    then: >-
      document.querySelector("[name=rowid][value=\"13\"]").checked === true
  - check: Spare wheelbarrow is left unticked
    twin: Summer barbecue is left unticked
    negation: Spare wheelbarrow is ticked
    holds: >-
      !document.querySelector("[name=rowid][value=\"11\"]").checked
  - do: In the "Move to..." dropdown choose Shed Talk
    by: >-
      page.select_option('#forum', label='Shed Talk')
    then: >-
      document.querySelector("#forum").selectedOptions[0].text.trim() === "Shed Talk"
  - do: Move it
    by: >-
      page.locator('[name=move]').first.click()
    then: >-
      !document.querySelector("body").innerText.includes("Summer barbecue")
  - check: Summer barbecue has gone from the list
    twin: Bean seeds to share has gone from the list
    negation: Summer barbecue is still in the list
    holds: >-
      !document.querySelector("body").innerText.includes("Summer barbecue") && document.querySelector("body").innerText.includes("Bean seeds")
  - do: Click Society in the breadcrumb
    by: >-
      page.locator('.breadcrumb a:visible:has-text("Society")').first.click()
    then: >-
      location.pathname.startsWith("/category/2")
  - check: Shed Talk is up to 2 topics
    twin: Shed Talk is up to 3 topics
    negation: Shed Talk does not have 2 topics
    holds: >-
      [...document.querySelectorAll(".category-row")].find(e => e.innerText.includes("Shed Talk")).querySelector(".forum-topics").innerText.trim() === "2"
  - check: Swap Shop is down to two topics
    twin: Swap Shop is down to one topic
    negation: Swap Shop does not have two topics
    holds: >-
      [...document.querySelectorAll(".category-row")].find(e => e.innerText.includes("Swap Shop")).querySelector(".forum-topics").innerText.trim() === "2"
  - do: open shed talk
    by: >-
      page.locator('a:visible:has-text("Shed Talk")').first.click()
    then: >-
      location.pathname.startsWith("/forum/6")
  - check: Both Summer barbecue and Favourite flask are here
    twin: Both Summer barbecue and Spare wheelbarrow are here
    negation: Summer barbecue is not here
    holds: >-
      document.querySelector("body").innerText.includes("Summer barbecue") && document.querySelector("body").innerText.includes("Favourite flask")
Deal with reported spam:
  setup: |
    page.goto(base + 'auth/login')
    page.fill('#login', 'hazel')
    page.fill('#password', 'rhubarb42')
    page.press('#password', 'Enter')
    page.wait_for_url(base)
    page.goto(base + 'admin/')
  steps:
  - check: The overview warns about 2 unread reports
    twin: The overview warns about 3 unread reports
    negation: The overview does not warn about unread reports
    holds: >-
      document.querySelector("body").innerText.includes("2 unread reports")
  - do: Follow the link to the unread reports
    by: >-
      page.locator('a:visible:has-text("unread reports")').first.click()
    then: >-
      location.pathname.startsWith("/admin/reports")
  - check: The reporter of the Advertising report is lucia
    twin: The reporter of the Advertising report is noor
    negation: The reporter of the Advertising report is not lucia
    holds: >-
      [...document.querySelectorAll(".settings-row")].find(e => e.innerText.includes("Advertising")).innerText.includes("lucia")
  - check: The report on Bindweed by the fence gives "Unkind reply" as its reason
    twin: The report on Bindweed by the fence gives "Advertising" as its reason
    negation: No report gives "Unkind reply" as its reason
    holds: >-
      [...document.querySelectorAll(".settings-row")].find(e => e.innerText.includes("Bindweed")).innerText.includes("Unkind reply")
  - do: Click Forum in the breadcrumb
    by: >-
      page.locator('.breadcrumb a:visible:has-text("Forum")').first.click()
    then: >-
      location.pathname === '/'
  - do: Go to Pests and Weeds
    by: >-
      page.locator('a:visible:has-text("Pests and Weeds")').first.click()
    then: >-
      location.pathname.startsWith("/forum/3")
  - check: The last post in Slugs in the lettuce is by bargainbob
    twin: The last post in Slugs in the lettuce is by desmond
    negation: The last post in Slugs in the lettuce is not by bargainbob
    holds: >-
      [...document.querySelectorAll(".forum-row")].find(e => e.innerText.includes("Slugs")).querySelector(".topic-last-post .topic-author").innerText.trim() === "by bargainbob"
  - do: Open the topic about slugs
    by: >-
      page.locator('a:visible:has-text("Slugs in")').first.click()
    then: >-
      location.pathname.startsWith("/topic/6")
  - check: bargainbob is advertising cheap watches
    twin: ingrid is advertising cheap watches
    negation: Nobody in the thread is advertising watches
    holds: >-
      [...document.querySelectorAll(".post-row")].find(e => e.innerText.includes("bargainbob")).innerText.includes("Cheap watches")
  - do: Click the red bin on bargainbob's post
    by: >-
      page.locator('.post-row:has-text("bargainbob") .icon-delete').first.click()
    then: >-
      [...document.querySelectorAll(".confirmModal.in")].some(e => e.checkVisibility())
  - check: A dialog warns that the action is irreversible
    twin: A dialog asks for a reason for deleting
    negation: No confirmation dialog is open
    holds: >-
      [...document.querySelectorAll(".confirmModal.in")].some(e => e.checkVisibility()) && document.querySelector(".confirmModal").innerText.includes("irreversible")
  - do: Cancel that
    by: >-
      page.locator('.confirmModal button:has-text("Cancel")').first.click()
    then: >-
      ![...document.querySelectorAll(".confirmModal, .modal-backdrop")].some(e => e.checkVisibility())
  - check: All three posts are still there
    twin: Only two posts are left
    negation: One of the three posts has been removed
    holds: >-
      [...document.querySelectorAll(".post-row")].length === 3
  - do: Click the delete icon on the post about cheap watches
    by: >-
      page.locator('.post-row:has-text("bargainbob") .icon-delete').first.click()
    then: >-
      [...document.querySelectorAll(".confirmModal.in")].some(e => e.checkVisibility())
  - do: This time answer Yes
    by: >-
      page.locator('.confirmBtn').first.click()
    then: >-
      [...document.querySelectorAll(".post-row")].length === 2
  - check: The thread no longer mentions watches
    twin: The thread no longer mentions copper tape
    negation: The thread still mentions watches
    holds: >-
      !document.querySelector("body").innerText.includes("watches") && document.querySelector("body").innerText.includes("Copper tape")
Ban a member:
  setup: |
    page.goto(base + 'auth/login')
    page.fill('#login', 'hazel')
    page.fill('#password', 'rhubarb42')
    page.press('#password', 'Enter')
    page.wait_for_url(base)
    page.goto(base + 'admin/')
  steps:
  - do: Open the Users tab
    by: >-
      page.locator('a:visible:has-text("Users")').first.click()
    then: >-
      location.pathname.startsWith("/admin/users")
  - check: bargainbob is an ordinary Member
    twin: bargainbob is a Moderator
    negation: bargainbob's group is not Member
    holds: >-
      [...document.querySelectorAll(".settings-row")].find(e => e.innerText.includes("bargainbob")).innerText.includes("Member")
  - do: Click the flag in bargainbob's row to ban him
    by: >-
      page.locator('#ban-8 button').first.click()
    then: >-
      [...document.querySelectorAll(".confirmModal.in")].some(e => e.checkVisibility())
  - check: I am asked "Are you sure?"
    twin: I am asked how long the ban should last
    negation: I am not asked to confirm
    holds: >-
      document.querySelector(".confirmModal").innerText.includes("Are you sure?")
  - do: Confirm
    by: >-
      page.locator('.confirmBtn').first.click()
    then: >-
      document.querySelector("#flashed-messages").innerText.includes("banned")
  - check: The banner reads "User is now banned."
    twin: The banner reads "User deleted."
    negation: No banner says the user is banned
    holds: >-
      document.querySelector("#flashed-messages").innerText.includes("User is now banned.")
  - check: bargainbob's group has become Banned
    twin: bargainbob's group has become Guest
    negation: bargainbob's group is not Banned
    holds: >-
      [...document.querySelectorAll(".settings-row")].find(e => e.innerText.includes("bargainbob")).innerText.includes("Banned")
  - check: Nobody else is on the Banned Users list
    twin: kwame is also on the Banned Users list
    negation: Somebody besides bargainbob is on the Banned Users list
    holds: >-
      [...document.querySelectorAll(".settings-row")].length === 1
  - do: Go to Manage Users
    by: >-
      page.locator('a:visible:has-text("Manage Users")').first.click()
    then: >-
      location.pathname === '/admin/users'
  - check: noor should still be a Member
    twin: noor should be Banned
    negation: noor should no longer be a Member
    holds: >-
      [...document.querySelectorAll(".settings-row")].find(e => e.innerText.includes("noor")).innerText.includes("Member")
  - do: Edit noor (the pencil in her row)
    by: >-
      page.locator('.settings-row:has-text("noor") .fa-pencil').first.click()
    then: >-
      document.querySelector("#email")
  - check: The email address on file is noor@millbrook.example
    twin: The email address on file is lucia@millbrook.example
    negation: The email address on file is not noor@millbrook.example
    holds: >-
      document.querySelector("#email").value.trim() === "noor@millbrook.example"
  - check: Her primary group is Member
    twin: Her primary group is Administrator
    negation: Her primary group is not Member
    holds: >-
      document.querySelector("#primary_group").selectedOptions[0].text === "Member"
Add a forum:
  setup: |
    page.goto(base + 'auth/login')
    page.fill('#login', 'hazel')
    page.fill('#password', 'rhubarb42')
    page.press('#password', 'Enter')
    page.wait_for_url(base)
    page.goto(base + 'admin/forums')
  steps:
  - check: Fruit is listed under Growing
    twin: Fruit is listed under Society
    negation: Fruit is not listed under Growing
    holds: >-
      /Growing[^]*Fruit[^]*Society/.test(document.body.innerText)
  - do: Click the Add Forum button on the Society heading
    by: >-
      page.locator('a.btn:has-text("Add Forum")').nth(1).click()
    then: >-
      document.querySelector("#title")
  - check: Category is already set to Society
    twin: Category is already set to Growing
    negation: Category is not set to Society
    holds: >-
      document.querySelector("#category").value.trim() === "2"
  - do: Call the forum "Recipes"
    by: >-
      page.fill('#title', 'Recipes')
    then: >-
      document.querySelector("#title").value.trim() === "Recipes"
  - do: 'Description: Cooking the glut'
    by: >-
      page.fill('#description', 'Cooking the glut')
    then: >-
      document.querySelector("#description").value.trim() === "Cooking the glut"
  - do: Change its position to 4
    by: >-
      page.fill('#position', '4')
    then: >-
      document.querySelector("#position").value.trim() === "4"
  - do: Save the forum
    by: >-
      page.locator('[name=submit]').first.click()
    then: >-
      document.querySelector("#flashed-messages").innerText.includes("Forum")
  - do: Return to the board with the Forum link in the main navigation bar
    by: >-
      page.locator('.navbar a:visible:has-text("Forum")').first.click()
    then: >-
      location.pathname === '/'
  - check: Recipes comes after Shed Talk
    twin: Recipes comes before Notices
    negation: Recipes does not come after Shed Talk
    holds: >-
      /Shed Talk[^]*Recipes/.test(document.body.innerText)
  - check: Recipes has 0 topics
    twin: Recipes has 1 topic
    negation: Recipes has at least one topic
    holds: >-
      [...document.querySelectorAll(".category-row")].find(e => e.innerText.includes("Recipes")).querySelector(".forum-topics").innerText.trim() === "0"
  - check: '"Cooking the glut" is shown under Recipes'
    twin: '"Cooking the glut" is shown under Shed Talk'
    negation: Recipes has no description
    holds: >-
      [...document.querySelectorAll(".category-row")].find(e => e.innerText.includes("Recipes")).innerText.includes("Cooking the glut")
Board settings:
  setup: |
    page.goto(base + 'auth/login')
    page.fill('#login', 'hazel')
    page.fill('#password', 'rhubarb42')
    page.press('#password', 'Enter')
    page.wait_for_url(base)
    page.goto(base + 'admin/')
  steps:
  - do: Switch to the Settings tab
    by: >-
      page.locator('a:visible:has-text("Settings")').first.click()
    then: >-
      document.querySelector("#project_title")
  - check: Posts per page is 10
    twin: Posts per page is 20
    negation: Posts per page is not 10
    holds: >-
      document.querySelector("#posts_per_page").value.trim() === "10"
  - do: Change the project subtitle to Growing together since 1921
    by: >-
      page.fill('#project_subtitle', 'Growing together since 1921')
    then: >-
      document.querySelector("#project_subtitle").value.trim() === "Growing together since 1921"
  - do: Raise Topics per page to 25
    by: >-
      page.fill('#topics_per_page', '25')
    then: >-
      document.querySelector("#topics_per_page").value.trim() === "25"
  - do: Save the settings
    by: >-
      page.locator('form button:has-text("Save")').first.click()
    then: >-
      document.querySelector("#flashed-messages").innerText.includes("Settings saved")
  - check: A message confirms the settings were saved
    twin: A message says the settings could not be saved
    negation: Nothing confirms that the settings were saved
    holds: >-
      document.querySelector("#flashed-messages").innerText.includes("Settings saved")
  - check: The blue page header says "Growing together since 1921"
    twin: The blue page header says "Dig and chat"
    negation: The blue page header does not say "Growing together since 1921"
    holds: >-
      document.querySelector(".flaskbb-subtitle").innerText.includes("Growing together since 1921")
  - check: Topics per page shows 25 while Users per page is still 10
    twin: Users per page shows 25 while Topics per page is still 10
    negation: Topics per page does not show 25
    holds: >-
      document.querySelector("#topics_per_page").value.trim() === "25" && document.querySelector("#users_per_page").value.trim() === "10"
  - do: Now look at Authentication Settings
    by: >-
      page.locator('a:visible:has-text("Authentication Settings")').first.click()
    then: >-
      document.querySelector("#registration_enabled")
  - check: Registration is enabled
    twin: Account activation is enabled
    negation: Registration is not enabled
    holds: >-
      document.querySelector("#registration_enabled").checked && !document.querySelector("#activate_account").checked
  - check: Usernames need at least 3 characters
    twin: Usernames need at least 20 characters
    negation: The minimum username length is not 3
    holds: >-
      document.querySelector("#auth_username_min_length").value.trim() === "3"
