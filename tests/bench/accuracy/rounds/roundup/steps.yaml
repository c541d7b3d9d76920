Sign in and out:
  setup: |
    page.goto(base + 'site1/')
  steps:
  - check: A visitor sees a Login box in the sidebar
    twin: A visitor sees an Administration box in the sidebar
    negation: The sidebar has no Login box
    holds: >-
      document.querySelector('.sidebar').innerText.includes("Login") && !(document.querySelector('.sidebar').innerText.includes("Administration"))
  - do: Type nadia into the upper of the two login boxes
    by: >-
      page.fill('[name="__login_name"]', 'nadia')
    then: >-
      document.querySelector('[name="__login_name"]').value.trim() === "nadia"
  - do: Put pedals99 in the password box just below it
    by: >-
      page.fill('[name="__login_password"]', 'pedals99')
    then: >-
      document.querySelector('[name="__login_password"]').value.trim() === "pedals99"
  - do: Click the Login button
    by: >-
      page.click('[type=submit][value=Login]')
    then: >-
      document.querySelector('.error-message').innerText.includes("Invalid login")
  - check: I get an "Invalid login" error
    twin: I get an "Account locked" error
    negation: I don't get any error
    holds: >-
      document.querySelector('.error-message').innerText.includes("Invalid login")
  - do: Enter nadia as the username again
    by: >-
      page.fill('[name="__login_name"]', 'nadia')
    then: >-
      document.querySelector('[name="__login_name"]').value.trim() === "nadia"
  - do: 'password: saddle42'
    by: >-
      page.fill('[name="__login_password"]', 'saddle42')
    then: >-
      document.querySelector('[name="__login_password"]').value.trim() === "saddle42"
  - do: Tick "Remember me?"
    by: >-
      page.set_checked('[name=remember]', True)
    then: >-
      document.querySelector('[name=remember]').checked === true
  - check: Remember me is checked
    twin: The username box is empty
    negation: Remember me is not checked
    holds: >-
      document.querySelector('[name=remember]').checked && document.querySelector('[name="__login_name"]').value.trim() === "nadia"
  - do: Log in
    by: >-
      page.click('[type=submit][value=Login]')
    then: >-
      document.querySelector('.sidebar').innerText.includes("Hello, nadia")
  - check: The sidebar greets nadia
    twin: The sidebar greets tomas
    negation: The sidebar does not greet nadia
    holds: >-
      document.querySelector('.sidebar').innerText.includes("Hello, nadia")
  - check: She isn't offered an Add User link
    twin: She isn't offered a Your Details link
    negation: She is offered an Add User link
    holds: >-
      !(document.querySelector('.sidebar').innerText.includes("Add User")) && document.querySelector('.sidebar').innerText.includes("Your Details")
  - do: Have a look at Your Issues
    by: >-
      page.click('a:text-is("Your Issues")')
    then: >-
      document.querySelector('h2').innerText.includes("Your Issues")
  - check: Two issues are listed
    twin: Three issues are listed
    negation: No issues are listed
    holds: >-
      [...document.querySelectorAll('table.list > tbody > tr')].filter(r => r.cells[0].tagName === 'TD').length === 2
  - check: Both titles in the list start with Dock
    twin: Both titles in the list start with App
    negation: Neither title in the list starts with Dock
    holds: >-
      [...document.querySelectorAll('table.list > tbody > tr')].filter(r => r.cells[0].tagName === 'TD').map(r => r.cells[0].innerText.trim()).join() === "2,9"
  - do: Sign out
    by: >-
      page.click('a:text-is("Logout")')
    then: >-
      document.querySelector('.sidebar').innerText.includes("Remember me")
  - check: The greeting for nadia is gone
    twin: The Register link is gone
    negation: The greeting for nadia is still there
    holds: >-
      !(document.querySelector('.sidebar').innerText.includes("Hello")) && document.querySelector('.sidebar').innerText.includes("Register")

Report a new issue:
  setup: |
    page.goto(base + 'site2/')
    page.fill('[name=__login_name]', 'tomas')
    page.fill('[name=__login_password]', 'saddle42')
    page.click('[type=submit][value=Login]')
    page.wait_for_selector('text=Hello, tomas')
    page.goto(base + 'site2/')
  steps:
  - do: Under Issues in the sidebar, click Create New
    by: >-
      page.click('a[href="issue?@template=item"]')
    then: >-
      document.querySelector('h2').innerText.includes("New Issue")
  - check: The Title field starts out empty
    twin: The Title field starts out as Untitled
    negation: The Title field is not empty
    holds: >-
      document.querySelector('[name="title"]').value.trim() === ""
  - check: No priority is selected yet
    twin: The priority is preset to bug
    negation: A priority is already selected
    holds: >-
      document.querySelector('[name="priority"]').selectedOptions[0].text === "- no selection -"
  - do: Give it the title "Bell missing on bike 48"
    by: >-
      page.fill('[name="title"]', 'Bell missing on bike 48')
    then: >-
      document.querySelector('[name="title"]').value.trim() === "Bell missing on bike 48"
  - do: Try submitting without choosing a priority
    by: >-
      page.click('[name=submit_button]')
    then: >-
      document.querySelector('.error-message').innerText.includes("priority")
  - check: An error says that priority is required
    twin: An error says that status is required
    negation: No error is displayed
    holds: >-
      document.querySelector('.error-message').innerText.includes("Required issue property priority")
  - check: The title I typed is still in its box
    twin: The Title box now reads Bell missing on bike 84
    negation: The title I typed is no longer in its box
    holds: >-
      document.querySelector('[name="title"]').value.trim() === "Bell missing on bike 48"
  - do: Set Priority to bug
    by: >-
      page.select_option('[name="priority"]', label='bug')
    then: >-
      document.querySelector('[name="priority"]').selectedOptions[0].text === "bug"
  - do: Assign it to callum
    by: >-
      page.select_option('[name="assignedto"]', label='callum')
    then: >-
      document.querySelector('[name="assignedto"]').selectedOptions[0].text === "callum"
  - do: In the change note write "Noticed at the morning check."
    by: >-
      page.fill('[name="@note"]', 'Noticed at the morning check.')
    then: >-
      document.querySelector('[name="@note"]').value.trim() === "Noticed at the morning check."
  - do: Press Submit New Entry
    by: >-
      page.click('[name=submit_button]')
    then: >-
      document.querySelector('.ok-message').innerText.includes("issue 11 created")
  - check: The banner reports that issue 11 was created
    twin: The banner reports that issue 12 was created
    negation: Nothing says that an issue was created
    holds: >-
      document.querySelector('.ok-message').innerText.includes("issue 11 created")
  - check: Status has defaulted to unread
    twin: Status has defaulted to chatting
    negation: Status is something other than unread
    holds: >-
      document.querySelector('[name="status"]').selectedOptions[0].text === "unread"
  - check: My note about the morning check is shown under Messages
    twin: A note about the evening check is shown under Messages
    negation: My note about the morning check is not shown under Messages
    holds: >-
      document.querySelector('.messages').innerText.includes("morning check")
  - check: callum was put on the nosy list
    twin: ines was put on the nosy list
    negation: callum is missing from the nosy list
    holds: >-
      document.querySelector('#nosy').value.split(',').sort().join() === 'callum,tomas'
  - do: Go to Show All
    by: >-
      page.click('a:text-is("Show All")')
    then: >-
      document.querySelector('h2').innerText.includes("Show All")
  - check: '"Bell missing on bike 48" sits in the bug group'
    twin: '"Bell missing on bike 48" sits in the urgent group'
    negation: '"Bell missing on bike 48" is not in the bug group'
    holds: >-
      [...document.querySelectorAll('th.group, table.list a')].filter(e => e.tagName === 'TH' || e.innerText === "Bell missing on bike 48").some((e, i, all) => e.tagName === 'A' && all[i - 1].innerText.trim() === "bug")

Triage an unassigned issue:
  setup: |
    page.goto(base + 'site3/')
    page.fill('[name=__login_name]', 'nadia')
    page.fill('[name=__login_password]', 'saddle42')
    page.click('[type=submit][value=Login]')
    page.wait_for_selector('text=Hello, nadia')
    page.goto(base + 'site3/')
  steps:
  - do: When I follow "Show Unassigned"
    by: >-
      page.click('a:text-is("Show Unassigned")')
    then: >-
      document.querySelector('h2').innerText.includes("Show Unassigned")
  - check: Then the list holds 3 issues
    twin: Then the list holds 9 issues
    negation: Then the list does not hold 3 issues
    holds: >-
      [...document.querySelectorAll('table.list > tbody > tr')].filter(r => r.cells[0].tagName === 'TD').length === 3
  - check: And the family pass request is deferred
    twin: And the family pass request is unread
    negation: And the family pass request is not deferred
    holds: >-
      [...document.querySelectorAll('table.list > tbody > tr')].filter(r => r.cells[0].tagName === 'TD').some(r => r.innerText.includes("family pass") && r.innerText.includes("deferred"))
  - do: When I open the issue about closed stations on the map
    by: >-
      page.click('a:text-is("Map shows closed stations")')
    then: >-
      document.querySelector('h2').innerText.includes("Issue3")
  - check: Then its keywords are "mobile" and "website"
    twin: Then its keywords are "mobile" and "billing"
    negation: Then "website" is not one of its keywords
    holds: >-
      document.querySelector('[name="keyword"]').value.trim() === "mobile,website"
  - do: When I raise the priority to urgent
    by: >-
      page.select_option('[name="priority"]', label='urgent')
    then: >-
      document.querySelector('[name="priority"]').selectedOptions[0].text === "urgent"
  - do: And I choose "in-progress" as the status
    by: >-
      page.select_option('[name="status"]', label='in-progress')
    then: >-
      document.querySelector('[name="status"]').selectedOptions[0].text === "in-progress"
  - do: And I select tomas in "Assigned To"
    by: >-
      page.select_option('[name="assignedto"]', label='tomas')
    then: >-
      document.querySelector('[name="assignedto"]').selectedOptions[0].text === "tomas"
  - do: And I submit the changes
    by: >-
      page.click('[name=submit_button]')
    then: >-
      document.querySelector('.ok-message').innerText.includes("edited ok")
  - check: Then the history records the priority going from bug to urgent
    twin: Then the history records the priority going from bug to critical
    negation: Then the history records no change of priority
    holds: >-
      document.querySelector('.history').innerText.includes("bug -> urgent")
  - check: And "Assigned To" shows tomas
    twin: And "Assigned To" shows nadia
    negation: And "Assigned To" does not show tomas
    holds: >-
      document.querySelector('[name="assignedto"]').selectedOptions[0].text === "tomas"
  - check: And the page says it was last changed by nadia
    twin: And the page says it was last changed by callum
    negation: And the page does not say it was last changed by nadia
    holds: >-
      document.querySelector('.content').innerText.includes("last changed by nadia")
  - do: When I go back to the unassigned issues using the sidebar
    by: >-
      page.click('a:text-is("Show Unassigned")')
    then: >-
      document.querySelector('h2').innerText.includes("Show Unassigned")
  - check: Then "Map shows closed stations" is no longer listed
    twin: Then "Offer a family pass" is no longer listed
    negation: Then "Map shows closed stations" is still listed
    holds: >-
      [...document.querySelectorAll('table.list > tbody > tr')].filter(r => r.cells[0].tagName === 'TD').map(r => r.cells[0].innerText.trim()).join() === "10,5"

Discuss and resolve:
  setup: |
    page.goto(base + 'site4/')
    page.fill('[name=__login_name]', 'ines')
    page.fill('[name=__login_password]', 'saddle42')
    page.click('[type=submit][value=Login]')
    page.wait_for_selector('text=Hello, ines')
    page.goto(base + 'site4/')
  steps:
  - do: Type 1 in the little box next to "Show issue:"
    by: >-
      page.fill('[name="@number"]', '1')
    then: >-
      document.querySelector('[name="@number"]').value.trim() === "1"
  - do: Click "Show issue:"
    by: >-
      page.click('[value="Show issue:"]')
    then: >-
      document.querySelector('h2').innerText.includes("Issue1")
  - check: Title reads Card charged twice for one ride
    twin: Title reads Receipt lacks the VAT number
    negation: Title does not read Card charged twice for one ride
    holds: >-
      document.querySelector('[name="title"]').value.trim() === "Card charged twice for one ride"
  - check: There are three messages on this issue
    twin: There are two messages on this issue
    negation: There are no messages on this issue
    holds: >-
      [...document.querySelectorAll('.messages pre')].length === 3
  - check: The topmost message was written by nadia
    twin: The topmost message was written by tomas
    negation: The topmost message was not written by nadia
    holds: >-
      document.querySelector('.messages tr:nth-child(2)').innerText.includes("Author: nadia")
  - do: 'Change Note: Refund sent to the customer.'
    by: >-
      page.fill('[name="@note"]', 'Refund sent to the customer.')
    then: >-
      document.querySelector('[name="@note"]').value.trim() === "Refund sent to the customer."
  - do: Switch the status to resolved
    by: >-
      page.select_option('[name="status"]', label='resolved')
    then: >-
      document.querySelector('[name="status"]').selectedOptions[0].text === "resolved"
  - do: Save with Submit Changes
    by: >-
      page.click('[name=submit_button]')
    then: >-
      document.querySelector('.ok-message').innerText.includes("edited ok")
  - check: The Change Note box has been emptied
    twin: The Keywords box has been emptied
    negation: The Change Note box still has text in it
    holds: >-
      document.querySelector('[name="@note"]').value.trim() === "" && document.querySelector('[name="keyword"]').value.trim() === "billing"
  - check: Status should now be resolved
    twin: Status should now be in-progress
    negation: Status should not be resolved
    holds: >-
      document.querySelector('[name="status"]').selectedOptions[0].text === "resolved"
  - check: The refund note appears above the message about the two return signals
    twin: The refund note appears below the message about the bank
    negation: The refund note does not appear above the message about the two return signals
    holds: >-
      document.querySelector('.messages pre').innerText.includes("Refund sent") && document.querySelector('.messages').innerText.includes("two return signals")
  - do: View msg2
    by: >-
      page.click('a:text-is("msg2 (view)")')
    then: >-
      document.querySelector('h2').innerText.includes("Message2")
  - check: The message says the bank confirms a duplicate request
    twin: The message says a customer paid 4.50 twice
    negation: The message does not mention the bank
    holds: >-
      document.querySelector('.content').innerText.includes("The bank confirms a duplicate request") && !(document.querySelector('.content').innerText.includes("paid 4.50"))
  - do: Show All
    by: >-
      page.click('a:text-is("Show All")')
    then: >-
      document.querySelector('h2').innerText.includes("Show All")
  - check: There is no critical group any more
    twin: There is no urgent group any more
    negation: There is still a critical group
    holds: >-
      [...document.querySelectorAll('th.group')].map(g => g.innerText.trim()).join() === "urgent,bug,feature,wish"
  - check: The list footer says 1..8 out of 8
    twin: The list footer says 1..9 out of 9
    negation: The list footer doesn't say 1..8 out of 8
    holds: >-
      document.querySelector('.content').innerText.includes("1..8 out of 8")

Quick search:
  setup: |
    page.goto(base + 'site5/')
  steps:
  - do: Please type latch in the search box at the top right
    by: >-
      page.fill('[name="@search_text"]', 'latch')
    then: >-
      document.querySelector('[name="@search_text"]').value.trim() === "latch"
  - do: Press the Search button next to it
    by: >-
      page.click('#submit')
    then: >-
      [...document.querySelectorAll('table.list > tbody > tr')].filter(r => r.cells[0].tagName === 'TD').map(r => r.cells[0].innerText.trim()).join() === "2"
  - check: The only hit is Dock 12 does not release bikes
    twin: The only hit is Dock screen unreadable in sunlight
    negation: Dock 12 does not release bikes is not among the hits
    holds: >-
      [...document.querySelectorAll('table.list > tbody > tr')].filter(r => r.cells[0].tagName === 'TD').map(r => r.cells[0].innerText.trim()).join() === "2"
  - do: Replace the search text with "unicycle"
    by: >-
      page.fill('[name="@search_text"]', 'unicycle')
    then: >-
      document.querySelector('[name="@search_text"]').value.trim() === "unicycle"
  - do: Hit Enter in the search box
    by: >-
      page.press('#search-text', 'Enter')
    then: >-
      location.search.includes('unicycle') && document.querySelector('h2').innerText.includes("List of issues")
  - check: No issues come back
    twin: One issue comes back
    negation: At least one issue comes back
    holds: >-
      [...document.querySelectorAll('table.list > tbody > tr')].filter(r => r.cells[0].tagName === 'TD').length === 0
  - check: The search box still holds unicycle
    twin: The search box still holds latch
    negation: The search box no longer holds unicycle
    holds: >-
      document.querySelector('[name="@search_text"]').value.trim() === "unicycle"
  - do: Now search for "prices"
    by: >-
      page.fill('#search-text', 'prices'); page.click('#submit')
    then: >-
      [...document.querySelectorAll('table.list > tbody > tr')].filter(r => r.cells[0].tagName === 'TD').map(r => r.cells[0].innerText.trim()).join() === "8"
  - check: The typo issue shows up with status resolved
    twin: The typo issue shows up with status testing
    negation: The typo issue is not shown as resolved
    holds: >-
      [...document.querySelectorAll('table.list > tbody > tr')].filter(r => r.cells[0].tagName === 'TD').some(r => r.innerText.includes("Typo") && r.innerText.includes("resolved"))
  - do: Could you open that issue?
    by: >-
      page.click('a:text-is("Typo on the prices page")')
    then: >-
      document.querySelector('h2').innerText.includes("Issue8")
  - check: As a guest I have no Submit Changes button
    twin: As a guest I have no Login button
    negation: As a guest I have a Submit Changes button
    holds: >-
      !(document.querySelector('[name=submit_button]')) && document.querySelector('[type=submit][value=Login]')
  - check: One of the messages reads "Corrected this morning."
    twin: One of the messages reads "Corrected last week."
    negation: None of the messages reads "Corrected this morning."
    holds: >-
      document.querySelector('.messages').innerText.includes("Corrected this morning.")

Sort and group the list:
  setup: |
    page.goto(base + 'site6/')
    page.fill('[name=__login_name]', 'callum')
    page.fill('[name=__login_password]', 'saddle42')
    page.click('[type=submit][value=Login]')
    page.wait_for_selector('text=Hello, callum')
    page.goto(base + 'site6/')
  steps:
  - check: The list is grouped by priority, with critical first
    twin: The list is grouped by priority, with wish first
    negation: critical is not the first group in the list
    holds: >-
      [...document.querySelectorAll('th.group')].map(g => g.innerText.trim()).join() === "critical,urgent,bug,feature,wish"
  - check: '"Descending" is ticked on the "Sort on" line'
    twin: '"Descending" is ticked on the "Group on" line'
    negation: '"Descending" is not ticked on the "Sort on" line'
    holds: >-
      document.querySelector('[name="@sortdir0"]').checked && !(document.querySelector('[name="@groupdir0"]').checked)
  - do: In the dropdown right beside "Group on", pick status
    by: >-
      page.select_option('[name="@group0"]', label='status')
    then: >-
      document.querySelector('[name="@group0"]').selectedOptions[0].text === "status"
  - do: Redisplay
    by: >-
      page.click('[value=Redisplay]')
    then: >-
      document.querySelector('th.group').innerText.includes("unread")
  - check: The first group is now unread
    twin: The first group is now deferred
    negation: The first group is not unread
    holds: >-
      document.querySelector('th.group').innerText.includes("unread")
  - check: The VAT receipt issue is under the testing heading
    twin: The VAT receipt issue is under the chatting heading
    negation: The VAT receipt issue is not under the testing heading
    holds: >-
      [...document.querySelectorAll('th.group, table.list a')].filter(e => e.tagName === 'TH' || e.innerText === "Receipt lacks the VAT number").some((e, i, all) => e.tagName === 'A' && all[i - 1].innerText.trim() === "testing")
  - do: Set that same Group on dropdown to "- nothing -"
    by: >-
      page.select_option('[name="@group0"]', label='- nothing -')
    then: >-
      document.querySelector('[name="@group0"]').selectedOptions[0].text === "- nothing -"
  - do: Change the first Sort on dropdown to title
    by: >-
      page.select_option('[name="@sort0"]', label='title')
    then: >-
      document.querySelector('[name="@sort0"]').selectedOptions[0].text === "title"
  - do: Untick Descending on the Sort on line
    by: >-
      page.set_checked('[name="@sortdir0"]', False)
    then: >-
      document.querySelector('[name="@sortdir0"]').checked === false
  - do: Click on the Redisplay button
    by: >-
      page.click('[value=Redisplay]')
    then: >-
      [...document.querySelectorAll('table.list > tbody > tr')].filter(r => r.cells[0].tagName === 'TD').map(r => r.cells[0].innerText.trim()).join() === "7,1,6,2,9,10,3,5,4"
  - check: Issues are in A to Z order by title
    twin: Issues are in ascending order of ID
    negation: Issues are not in A to Z order by title
    holds: >-
      [...document.querySelectorAll('table.list > tbody > tr')].filter(r => r.cells[0].tagName === 'TD').map(r => r.cells[0].innerText.trim()).join() === "7,1,6,2,9,10,3,5,4"
  - check: The table has no group headings left
    twin: The table has no column headings left
    negation: The table still has group headings
    holds: >-
      [...document.querySelectorAll('th.group')].map(g => g.innerText.trim()).join() === "" && document.querySelector('table.list tr').innerText.includes("Title")
  - check: The last issue in the table has ID 4
    twin: The last issue in the table has ID 10
    negation: The last issue in the table does not have ID 4
    holds: >-
      [...document.querySelectorAll('table.list > tbody > tr')].filter(r => r.cells[0].tagName === 'TD').map(r => r.cells[0].innerText.trim()).at(-1) === '4'
  - check: Nobody is assigned to issue 10
    twin: Nobody is assigned to issue 9
    negation: Somebody is assigned to issue 10
    holds: >-
      [...document.querySelectorAll('table.list > tbody > tr')].filter(r => r.cells[0].tagName === 'TD').find(r => r.cells[0].innerText === '10').lastElementChild.innerText.trim() === ''

Save a query:
  setup: |
    page.goto(base + 'site7/')
    page.fill('[name=__login_name]', 'ines')
    page.fill('[name=__login_password]', 'saddle42')
    page.click('[type=submit][value=Login]')
    page.wait_for_selector('text=Hello, ines')
    page.goto(base + 'site7/')
  steps:
  - do: Open the Search link in the sidebar
    by: >-
      page.click('a:text-is("Search")')
    then: >-
      document.querySelector('h2').innerText.includes("Issue searching")
  - check: Pagesize is 50 by default
    twin: Pagesize is 20 by default
    negation: Pagesize is not 50
    holds: >-
      document.querySelector('[name="@pagesize"]').value.trim() === "50"
  - check: The Display box for Title is checked
    twin: The Display box for Actor is checked
    negation: The Display box for Title is unchecked
    holds: >-
      document.querySelector('[name="@columns"][value=title]').checked && !(document.querySelector('[name="@columns"][value=actor]').checked)
  - do: Filter on the keyword billing
    by: >-
      page.select_option('[name="keyword"]', label='billing')
    then: >-
      document.querySelector('[name="keyword"]').selectedOptions[0].text === "billing"
  - do: Tick Display in the Creator row
    by: >-
      page.set_checked('[name="@columns"][value=creator]', True)
    then: >-
      document.querySelector('[name="@columns"][value=creator]').checked === true
  - do: Clear the Display checkbox for Activity
    by: >-
      page.set_checked('[name="@columns"][value=activity]', False)
    then: >-
      document.querySelector('[name="@columns"][value=activity]').checked === false
  - do: Name the query "Money matters"
    by: >-
      page.fill('[name="@queryname"]', 'Money matters')
    then: >-
      document.querySelector('[name="@queryname"]').value.trim() === "Money matters"
  - do: Run it with the Search button at the bottom of the form
    by: >-
      page.click('.content [type=submit][value=Search]')
    then: >-
      document.querySelector('h2').innerText.includes("List of issues")
  - check: The results are issues 1, 4 and 5
    twin: The results are issues 1, 4 and 6
    negation: Issue 4 is not in the results
    holds: >-
      [...document.querySelectorAll('table.list > tbody > tr')].filter(r => r.cells[0].tagName === 'TD').map(r => r.cells[0].innerText.trim()).join() === "1,4,5"
  - check: The table has a Creator column
    twin: The table has an Activity column
    negation: The table lacks a Creator column
    holds: >-
      document.querySelector('table.list tr').innerText.includes("Creator") && !(document.querySelector('table.list tr').innerText.includes("Activity"))
  - check: Money matters is listed under Your Queries
    twin: Open bugs is listed under Your Queries
    negation: Money matters is not listed under Your Queries
    holds: >-
      document.querySelector('.classblock').innerText.includes("Money matters")
  - do: Click edit next to Your Queries
    by: >-
      page.click('a[href="query?@template=edit"]')
    then: >-
      document.querySelector('h2').innerText.includes("Your Queries")
  - check: '"Private to you?" is set to yes for Money matters'
    twin: '"Private to you?" is set to no for Money matters'
    negation: '"Private to you?" is not set to yes for Money matters'
    holds: >-
      document.querySelector('[name="query1@private_for"]').selectedOptions[0].text === "yes"
  - do: Delete the Money matters query
    by: >-
      page.click('[value=Delete]')
    then: >-
      document.querySelector('.content').innerText.includes("[query is retired]")
  - check: The query is marked as retired
    twin: The query is marked as not yours to edit
    negation: The query is not marked as retired
    holds: >-
      document.querySelector('.content').innerText.includes("[query is retired]")
  - check: A Restore button is available
    twin: A Delete button is available
    negation: No Restore button is available
    holds: >-
      document.querySelector('[value=Restore]') && !(document.querySelector('[value=Delete]'))

Page through results:
  setup: |
    page.goto(base + 'site8/')
    page.fill('[name=__login_name]', 'tomas')
    page.fill('[name=__login_password]', 'saddle42')
    page.click('[type=submit][value=Login]')
    page.wait_for_selector('text=Hello, tomas')
    page.goto(base + 'site8/issue?@template=search')
  steps:
  - do: I want four results a page, so set Pagesize to 4
    by: >-
      page.fill('[name="@pagesize"]', '4')
    then: >-
      document.querySelector('[name="@pagesize"]').value.trim() === "4"
  - do: Select the "Sort on" radio button in the ID row
    by: >-
      page.set_checked('[name="@sort"][value=id]', True)
    then: >-
      document.querySelector('[name="@sort"][value=id]').checked === true
  - do: In the "No Sort or group" row, select the radio in the Group on column
    by: >-
      page.set_checked('[name="@group"][value=""]', True)
    then: >-
      document.querySelector('[name="@group"][value=""]').checked === true
  - do: Submit the search form with the button under Query name
    by: >-
      page.click('.content [type=submit][value=Search]')
    then: >-
      document.querySelector('h2').innerText.includes("List of issues")
  - check: The pager reads 1..4 out of 10
    twin: The pager reads 1..4 out of 9
    negation: The pager does not read 1..4 out of 10
    holds: >-
      document.querySelector('.content').innerText.includes("1..4 out of 10")
  - check: There's no link to a previous page
    twin: There's no link to a next page
    negation: There's a link to a previous page
    holds: >-
      !(document.querySelector('.navigation').innerText.includes("previous")) && document.querySelector('.navigation').innerText.includes("next")
  - do: Go to the next page
    by: >-
      page.click('.navigation a:has-text("next")')
    then: >-
      document.querySelector('.content').innerText.includes("5..8 out of")
  - check: This page starts with Offer a family pass
    twin: This page starts with Typo on the prices page
    negation: This page does not start with Offer a family pass
    holds: >-
      [...document.querySelectorAll('table.list > tbody > tr')].filter(r => r.cells[0].tagName === 'TD').map(r => r.cells[0].innerText.trim()).join() === "5,6,7,8"
  - do: next again
    by: >-
      page.click('.navigation a:has-text("next")')
    then: >-
      document.querySelector('.content').innerText.includes("9..10 out of")
  - check: Just two issues are on this page
    twin: Four issues are on this page
    negation: More than two issues are on this page
    holds: >-
      [...document.querySelectorAll('table.list > tbody > tr')].filter(r => r.cells[0].tagName === 'TD').length === 2
  - check: The next link has disappeared
    twin: The previous link has disappeared
    negation: The next link is still shown
    holds: >-
      !(document.querySelector('.navigation').innerText.includes("next")) && document.querySelector('.navigation').innerText.includes("previous")
  - do: Step back one page with the previous link
    by: >-
      page.click('.navigation a:has-text("previous")')
    then: >-
      document.querySelector('.content').innerText.includes("5..8 out of")
  - check: The app freeze issue is assigned to callum
    twin: The app freeze issue is assigned to nadia
    negation: The app freeze issue is not assigned to callum
    holds: >-
      [...document.querySelectorAll('table.list > tbody > tr')].filter(r => r.cells[0].tagName === 'TD').find(r => r.innerText.includes('App freezes')).lastElementChild.innerText.trim() === 'callum'

Keywords:
  setup: |
    page.goto(base + 'site9/')
    page.fill('[name=__login_name]', 'admin')
    page.fill('[name=__login_password]', 'saddle42')
    page.click('[type=submit][value=Login]')
    page.wait_for_selector('text=Hello, admin')
    page.goto(base + 'site9/')
  steps:
  - do: Click Create New in the Keywords section
    by: >-
      page.click('a[href="keyword?@template=item"]:text-is("Create New")')
    then: >-
      document.querySelector('h2').innerText.includes("Keyword editing")
  - check: Four keywords exist already
    twin: Six keywords exist already
    negation: No keywords exist yet
    holds: >-
      [...document.querySelectorAll('.otherinfo a')].length === 4
  - check: '"Continue adding keywords" is on'
    twin: '"Continue adding keywords" is greyed out'
    negation: '"Continue adding keywords" is off'
    holds: >-
      document.querySelector('#continue_new_keyword').checked
  - do: Enter safety as the keyword
    by: >-
      page.fill('[name="name"]', 'safety')
    then: >-
      document.querySelector('[name="name"]').value.trim() === "safety"
  - do: Click "Submit New Entry"
    by: >-
      page.click('[name=submit_button]')
    then: >-
      document.querySelector('.otherinfo').innerText.includes("safety")
  - check: safety has joined the existing keywords
    twin: security has joined the existing keywords
    negation: safety is not among the existing keywords
    holds: >-
      document.querySelector('.otherinfo').innerText.includes("safety")
  - do: Pick docks from the existing keywords
    by: >-
      page.click('a:text-is("docks")')
    then: >-
      document.querySelector('[name="name"]').value.trim() === "docks"
  - do: Overwrite the name with stations
    by: >-
      page.fill('[name="name"]', 'stations')
    then: >-
      document.querySelector('[name="name"]').value.trim() === "stations"
  - do: Submit the change
    by: >-
      page.click('[name=submit_button]')
    then: >-
      document.querySelector('.ok-message').innerText.includes("edited ok")
  - check: docks is gone from Existing Keywords
    twin: mobile is gone from Existing Keywords
    negation: docks is still in Existing Keywords
    holds: >-
      !(document.querySelector('.otherinfo').innerText.includes("docks")) && document.querySelector('.otherinfo').innerText.includes("mobile")
  - do: Bring up all the open issues with Show All
    by: >-
      page.click('a:text-is("Show All")')
    then: >-
      document.querySelector('h2').innerText.includes("Show All")
  - do: Open issue 9 by clicking its title
    by: >-
      page.click('a:text-is("Dock screen unreadable in sunlight")')
    then: >-
      document.querySelector('h2').innerText.includes("Issue9")
  - check: Its Keywords field says stations
    twin: Its Keywords field says docks
    negation: Its Keywords field doesn't say stations
    holds: >-
      document.querySelector('[name="keyword"]').value.trim() === "stations"
  - check: nadia and tomas are on the Nosy List
    twin: nadia and callum are on the Nosy List
    negation: tomas is not on the Nosy List
    holds: >-
      document.querySelector('[name="nosy"]').value.trim() === "nadia,tomas"
  - do: Change Keywords to "weather"
    by: >-
      page.fill('[name="keyword"]', 'weather')
    then: >-
      document.querySelector('[name="keyword"]').value.trim() === "weather"
  - do: Hit Submit Changes
    by: >-
      page.click('[name=submit_button]')
    then: >-
      document.querySelector('.error-message').innerText.includes("weather")
  - check: An error complains about weather
    twin: An error complains about the title
    negation: The page shows no error
    holds: >-
      document.querySelector('.error-message').innerText.includes("weather")

Add and retire users:
  setup: |
    page.goto(base + 'site10/')
    page.fill('[name=__login_name]', 'admin')
    page.fill('[name=__login_password]', 'saddle42')
    page.click('[type=submit][value=Login]')
    page.wait_for_selector('text=Hello, admin')
    page.goto(base + 'site10/')
  steps:
  - do: Administration > Add User
    by: >-
      page.click('a:text-is("Add User")')
    then: >-
      document.querySelector('h2').innerText.includes("New User")
  - do: Fill in Name with Freya Lund
    by: >-
      page.fill('[name="realname"]', 'Freya Lund')
    then: >-
      document.querySelector('[name="realname"]').value.trim() === "Freya Lund"
  - do: Set her login name to freya, replacing whatever is there
    by: >-
      page.click('[name=username]'); page.fill('[name=username]', 'freya')
    then: >-
      document.querySelector('[name="username"]').value.trim() === "freya"
  - do: Use spokes77 for Login Password
    by: >-
      page.fill('[name="password"]', 'spokes77')
    then: >-
      document.querySelector('[name="password"]').value.trim() === "spokes77"
  - do: Confirm the password by typing spokes77 again
    by: >-
      page.fill('[name="@confirm@password"]', 'spokes77')
    then: >-
      document.querySelector('[name="@confirm@password"]').value.trim() === "spokes77"
  - do: 'Organisation: Marketing'
    by: >-
      page.fill('[name="organisation"]', 'Marketing')
    then: >-
      document.querySelector('[name="organisation"]').value.trim() === "Marketing"
  - do: Enter freya@pedal.example as her e-mail address
    by: >-
      page.fill('[name="address"]', 'freya@pedal.example')
    then: >-
      document.querySelector('[name="address"]').value.trim() === "freya@pedal.example"
  - check: Roles is prefilled with User
    twin: Roles is prefilled with Admin
    negation: Roles is not filled in
    holds: >-
      document.querySelector('[name="roles"]').value.trim() === "User"
  - do: Submit the new entry
    by: >-
      page.click('[name=submit_button]')
    then: >-
      document.querySelector('.ok-message').innerText.includes("user 7 created")
  - check: '"user 7 created" is displayed'
    twin: '"user 8 created" is displayed'
    negation: '"user 7 created" is not displayed'
    holds: >-
      document.querySelector('.ok-message').innerText.includes("user 7 created")
  - do: Open the user list
    by: >-
      page.click('a:text-is("User List")')
    then: >-
      document.querySelector('h2').innerText.includes("User listing")
  - check: Verify the user table lists seven users
    twin: Verify the user table lists six users
    negation: Verify the user table does not list seven users
    holds: >-
      [...document.querySelectorAll('table.list > tbody > tr')].filter(r => r.cells[0].tagName === 'TD').length === 7
  - check: Two users belong to Workshop
    twin: Two users belong to Accounts
    negation: Nobody belongs to Workshop
    holds: >-
      [...document.querySelectorAll('table.list > tbody > tr')].filter(r => r.cells[0].tagName === 'TD').filter(r => r.innerText.includes('Workshop')).length === 2
  - check: Freya Lund is listed with Marketing as her organisation
    twin: Freya Lund is listed with Workshop as her organisation
    negation: Freya Lund is not listed
    holds: >-
      [...document.querySelectorAll('table.list > tbody > tr')].filter(r => r.cells[0].tagName === 'TD').some(r => r.innerText.includes("Freya Lund") && r.innerText.includes("Marketing"))
  - check: Tomas Berg's phone number is 555-0152
    twin: Tomas Berg's phone number is 555-0163
    negation: Tomas Berg's phone number is not 555-0152
    holds: >-
      [...document.querySelectorAll('table.list > tbody > tr')].filter(r => r.cells[0].tagName === 'TD').some(r => r.innerText.includes("Tomas Berg") && r.innerText.includes("555-0152"))
  - do: Retire Callum Reid
    by: >-
      page.click('table.list tr:has-text("Callum Reid") [type=submit]')
    then: >-
      document.querySelector('.ok-message').innerText.includes("retired")
  - check: callum has dropped off the user list
    twin: ines has dropped off the user list
    negation: callum is still on the user list
    holds: >-
      !([...document.querySelectorAll('table.list > tbody > tr')].filter(r => r.cells[0].tagName === 'TD').some(r => r.innerText.includes("callum") && r.innerText.includes("Callum"))) && [...document.querySelectorAll('table.list > tbody > tr')].filter(r => r.cells[0].tagName === 'TD').some(r => r.innerText.includes("ines") && r.innerText.includes("Ines"))
  - do: Under Search for users, type Duarte in Realname
    by: >-
      page.fill('[name="realname"]', 'Duarte')
    then: >-
      document.querySelector('[name="realname"]').value.trim() === "Duarte"
  - do: Click the Search button beside Realname
    by: >-
      page.click('.content [type=submit][value=Search]')
    then: >-
      [...document.querySelectorAll('table.list > tbody > tr')].filter(r => r.cells[0].tagName === 'TD').length === 1
  - check: ines is the only user found
    twin: nadia is the only user found
    negation: ines is not among the users found
    holds: >-
      [...document.querySelectorAll('table.list > tbody > tr')].filter(r => r.cells[0].tagName === 'TD').map(r => r.cells[0].innerText.trim()).join() === "ines"

Edit my details:
  setup: |
    page.goto(base + 'site11/')
    page.fill('[name=__login_name]', 'tomas')
    page.fill('[name=__login_password]', 'saddle42')
    page.click('[type=submit][value=Login]')
    page.wait_for_selector('text=Hello, tomas')
    page.goto(base + 'site11/')
  steps:
  - do: I open Your Details
    by: >-
      page.click('a:text-is("Your Details")')
    then: >-
      document.querySelector('h2').innerText.includes("User4")
  - check: My organisation is Front Desk
    twin: My organisation is Accounts
    negation: My organisation is not Front Desk
    holds: >-
      document.querySelector('[name="organisation"]').value.trim() === "Front Desk"
  - check: I have no Roles field to edit
    twin: I have no Timezone field to edit
    negation: I have a Roles field to edit
    holds: >-
      !(document.querySelector('input[name=roles]')) && document.querySelector('input[name=timezone]')
  - check: Both password boxes are blank
    twin: Both the Phone and Timezone boxes are blank
    negation: At least one password box is filled in
    holds: >-
      document.querySelector('[name="password"]').value.trim() === "" && document.querySelector('[name="@confirm@password"]').value.trim() === ""
  - do: I change my phone to 555-0000
    by: >-
      page.fill('[name="phone"]', '555-0000')
    then: >-
      document.querySelector('[name="phone"]').value.trim() === "555-0000"
  - do: I think better of it and press Reset
    by: >-
      page.click('[type=reset]')
    then: >-
      document.querySelector('[name="phone"]').value.trim() === "555-0152"
  - check: Phone is back to 555-0152
    twin: Phone is still 555-0000
    negation: Phone is not 555-0152
    holds: >-
      document.querySelector('[name="phone"]').value.trim() === "555-0152"
  - do: I replace my organisation with Customer Care
    by: >-
      page.fill('[name="organisation"]', 'Customer Care')
    then: >-
      document.querySelector('[name="organisation"]').value.trim() === "Customer Care"
  - do: I add t.berg@post.example as an alternate e-mail address
    by: >-
      page.fill('[name="alternate_addresses"]', 't.berg@post.example')
    then: >-
      document.querySelector('[name="alternate_addresses"]').value.trim() === "t.berg@post.example"
  - do: I save my changes
    by: >-
      page.click('[name=submit_button]')
    then: >-
      document.querySelector('.ok-message').innerText.includes("edited ok")
  - check: The confirmation mentions organisation
    twin: The confirmation mentions timezone
    negation: The confirmation does not mention organisation
    holds: >-
      document.querySelector('.ok-message').innerText.includes("organisation") && !(document.querySelector('.ok-message').innerText.includes("timezone"))
  - check: History shows the move from Front Desk to Customer Care
    twin: History shows the move from Workshop to Customer Care
    negation: History has nothing about Customer Care
    holds: >-
      document.querySelector('.history').innerText.includes("Front Desk -> Customer Care")
  - check: My main e-mail address is still tomas@pedal.example
    twin: My main e-mail address is now t.berg@post.example
    negation: My main e-mail address is no longer tomas@pedal.example
    holds: >-
      document.querySelector('[name="address"]').value.trim() === "tomas@pedal.example"

Tidy up and copy an issue:
  setup: |
    page.goto(base + 'site12/')
    page.fill('[name=__login_name]', 'nadia')
    page.fill('[name=__login_password]', 'saddle42')
    page.click('[type=submit][value=Login]')
    page.wait_for_selector('text=Hello, nadia')
    page.goto(base + 'site12/issue2')
  steps:
  - check: Two files are attached
    twin: Three files are attached
    negation: No files are attached
    holds: >-
      [...document.querySelectorAll('.files [value=remove]')].length === 2
  - check: The issue was created by tomas
    twin: The issue was created by nadia
    negation: The issue was not created by tomas
    holds: >-
      document.querySelector('.content').innerText.includes("12:00:00 by tomas")
  - do: Remove the attachment latch-test.txt
    by: >-
      page.click('.files tr:has-text("latch-test.txt") [value=remove]')
    then: >-
      !(document.querySelector('.files').innerText.includes("latch-test"))
  - check: dock-log.txt is the only file left in the Files table
    twin: latch-test.txt is the only file left in the Files table
    negation: dock-log.txt is not in the Files table
    holds: >-
      document.querySelector('.files').innerText.includes("dock-log.txt") && !(document.querySelector('.files').innerText.includes("latch-test"))
  - do: Remove the message that tomas wrote
    by: >-
      page.click('.messages tr:has-text("Author: tomas") [value=remove]')
    then: >-
      [...document.querySelectorAll('.messages pre')].length === 1
  - check: The one remaining message is about a new latch being on order
    twin: The one remaining message says the latch clicks but stays shut
    negation: No message says that a new latch is on order
    holds: >-
      [...document.querySelectorAll('.messages pre')].length === 1 && document.querySelector('.messages').innerText.includes("on order")
  - do: Make a copy of this issue
    by: >-
      page.click('a:text-is("Make a copy")')
    then: >-
      document.querySelector('h2').innerText.includes("New Issue")
  - check: The change note is prefilled with "Copy of issue 2"
    twin: The change note is prefilled with "Copy of issue 12"
    negation: The change note is empty
    holds: >-
      document.querySelector('[name="@note"]').value.trim() === "Copy of issue 2"
  - check: Priority urgent was carried over
    twin: Priority is set to critical
    negation: Priority is not set to urgent
    holds: >-
      document.querySelector('[name="priority"]').selectedOptions[0].text === "urgent"
  - do: Retitle it "Dock 15 does not release bikes"
    by: >-
      page.fill('[name="title"]', 'Dock 15 does not release bikes')
    then: >-
      document.querySelector('[name="title"]').value.trim() === "Dock 15 does not release bikes"
  - do: Put 9 in Superseder
    by: >-
      page.fill('[name="superseder"]', '9')
    then: >-
      document.querySelector('[name="superseder"]').value.trim() === "9"
  - do: Create the issue
    by: >-
      page.click('[name=submit_button]')
    then: >-
      document.querySelector('.ok-message').innerText.includes("issue 11 created")
  - check: The heading says Issue11 Editing
    twin: The heading says Issue2 Editing
    negation: The heading does not say Issue11 Editing
    holds: >-
      document.querySelector('h2').innerText.includes("Issue11 Editing")
  - check: Make sure the copy has no attachments
    twin: Make sure the copy has no messages
    negation: Make sure the copy has at least one attachment
    holds: >-
      !(document.querySelector('.files')) && [...document.querySelectorAll('.messages pre')].length === 1
  - check: The new issue is assigned to nadia
    twin: The new issue is assigned to tomas
    negation: The new issue is not assigned to nadia
    holds: >-
      document.querySelector('[name="assignedto"]').selectedOptions[0].text === "nadia"
