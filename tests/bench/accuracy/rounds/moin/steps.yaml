Read the handbook:
  setup: |
    page.goto(base + 'Home')
  steps:
  - check: The front page says the gates open at 7:00
    twin: The front page says the gates open at 9:00
    negation: The front page doesn't say when the gates open
    holds: >-
      document.querySelector('#moin-content').innerText.replace(/\s+/g, ' ').includes("open from 7:00")
  - check: There are three links under the Growing heading
    twin: There are four links under the Growing heading
    negation: There are no links under the Growing heading
    holds: >-
      document.querySelector('#moin-content-data ul').querySelectorAll('a').length === 3
  - do: Follow the link about what to sow and when
    by: >-
      page.click('#moin-content a:text-is("What to sow and when")')
    then: >-
      document.querySelector('#moin-content h1').innerText.replace(/\s+/g, ' ').includes("Planting calendar")
  - check: Leeks are harvested in November
    twin: Leeks are harvested in October
    negation: Leeks are not harvested in November
    holds: >-
      [...document.querySelectorAll('#moin-content tr')].some(r => ["Leeks", "November"].every(t => [...r.cells].some(c => c.innerText.trim() === t)))
  - check: Of all the crops in the table, pumpkins need the widest spacing
    twin: Of all the crops in the table, broad beans need the widest spacing
    negation: Pumpkins are not the crop with the widest spacing
    holds: >-
      [...document.querySelectorAll('#moin-content-data tr:not(:first-child) td:last-child')].map(e => e.innerText.trim()).join('|') === "20 cm|5 cm|15 cm|90 cm" && [...document.querySelectorAll('#moin-content tr')].some(r => ["Pumpkins", "90 cm"].every(t => [...r.cells].some(c => c.innerText.trim() === t)))
  - check: The footer credits Priya with the last change
    twin: The footer credits Owen with the last change
    negation: The footer does not mention Priya
    holds: >-
      document.querySelector('#moin-footer').innerText.replace(/\s+/g, ' ').includes("Priya")
  - do: In the sentence below the table, click "compost"
    by: >-
      page.click('#moin-content a:text-is("compost")')
    then: >-
      document.querySelector('#moin-content h1').innerText.replace(/\s+/g, ' ').includes("Making compost")
  - check: Meat is listed under "Keep out"
    twin: Cardboard is listed under "Keep out"
    negation: Meat is not listed under "Keep out"
    holds: >-
      document.querySelector('#moin-content').innerText.replace(/\s+/g, ' ').includes("Keep out Meat")
  - do: Use the Page Trail to get back to PlantingCalendar
    by: >-
      page.click('#moin-header .moin-breadcrumb a:text-is("PlantingCalendar")')
    then: >-
      document.querySelector('#moin-content h1').innerText.replace(/\s+/g, ' ').includes("Planting calendar")
  - check: the table lists 4 crops
    twin: the table lists 6 crops
    negation: the table does not list 4 crops
    holds: >-
      [...document.querySelectorAll('#moin-content-data tr')].length === 5
  - do: Show me the markup of this page
    by: >-
      page.click('#moin-header .moin-itemviews a:has-text("Markup")')
    then: >-
      decodeURIComponent(location.pathname) === "/+highlight/PlantingCalendar"
  - check: The raw source is shown, including "= Planting calendar ="
    twin: The raw source is shown, including "= Making compost ="
    negation: The text "= Planting calendar =" is not shown
    holds: >-
      document.querySelector('#moin-content').innerText.replace(/\s+/g, ' ').includes("= Planting calendar =")
Log in and out:
  setup: |
    page.goto(base + 'Compost')
  steps:
  - check: A Login link is offered in the sidebar
    twin: A Logout link is offered in the sidebar
    negation: The sidebar has no Login link
    holds: >-
      document.querySelector('#moin-username').innerText.replace(/\s+/g, ' ').includes("Login")
  - do: Click Login
    by: >-
      page.click('#moin-username a:has-text("Login")')
    then: >-
      document.querySelector('#f_login_username')
  - do: 'Username: Owen'
    by: >-
      page.fill('#f_login_username', 'Owen')
    then: >-
      document.querySelector('#f_login_username').value.trim() === "Owen"
  - do: Type broad-beans-1 as the password
    by: >-
      page.fill('#f_login_password', 'broad-beans-1')
    then: >-
      document.querySelector('#f_login_password').value.trim() === "broad-beans-1"
  - do: Press the "Log in" button
    by: >-
      page.click('#moin-content [type=submit]')
    then: >-
      document.querySelector('#moin-content').innerText.replace(/\s+/g, ' ').includes("Invalid username")
  - check: I'm told the username or password is invalid
    twin: I'm told the account is locked
    negation: No error message is displayed
    holds: >-
      document.querySelector('#moin-content').innerText.replace(/\s+/g, ' ').includes("Invalid username or password")
  - check: The username box still holds Owen
    twin: The username box is empty
    negation: The username box no longer holds Owen
    holds: >-
      document.querySelector('#f_login_username').value.trim() === "Owen"
  - check: The password box has been cleared
    twin: The username box has been cleared
    negation: The password box is not empty
    holds: >-
      document.querySelector('#f_login_password').value.trim() === ""
  - do: Now enter the right password, runner-beans-42
    by: >-
      page.fill('#f_login_password', 'runner-beans-42')
    then: >-
      document.querySelector('#f_login_password').value.trim() === "runner-beans-42"
  - do: Hit Enter in the password field
    by: >-
      page.press('#f_login_password', 'Enter')
    then: >-
      document.querySelector('#moin-content').innerText.replace(/\s+/g, ' ').includes("You are logged in")
  - check: A banner confirms "You are logged in."
    twin: A banner confirms "You are logged out."
    negation: There is no banner about being logged in
    holds: >-
      document.querySelector('#moin-content').innerText.replace(/\s+/g, ' ').includes("You are logged in.")
  - check: The sidebar shows Owen as the current user
    twin: The sidebar shows Marta as the current user
    negation: Owen's name is missing from the sidebar
    holds: >-
      document.querySelector('#moin-username').innerText.replace(/\s+/g, ' ').includes("Owen")
  - do: Sign out
    by: >-
      page.click('.moin-logout')
    then: >-
      document.querySelector('#moin-content').innerText.replace(/\s+/g, ' ').includes("You are logged out")
  - check: The Settings link is gone from the sidebar
    twin: The Login link is gone from the sidebar
    negation: The sidebar still has a Settings link
    holds: >-
      !document.querySelector('#moin-username').innerText.replace(/\s+/g, ' ').includes("Settings")
Search:
  setup: |
    page.goto(base + 'Home')
  steps:
  - do: Type coffee into the search box
    by: >-
      page.fill('#moin-searchform [name=q]', 'coffee')
    then: >-
      document.querySelector('#moin-searchform [name=q]').value.trim() === "coffee"
  - do: Run the search
    by: >-
      page.press('#moin-searchform [name=q]', 'Enter')
    then: >-
      document.querySelector('#moin-content').innerText.replace(/\s+/g, ' ').includes("items found")
  - check: 2 items are found
    twin: 5 items are found
    negation: The search found nothing
    holds: >-
      document.querySelector('#moin-content').innerText.replace(/\s+/g, ' ').includes("2 items found")
  - check: Slugs is ranked above Compost
    twin: Compost is ranked above Slugs
    negation: Slugs is not the first result
    holds: >-
      [...document.querySelectorAll('.moin-search-name')].map(e => e.innerText.trim()).join('|') === "Slugs|Compost"
  - do: Expand More Search Options
    by: >-
      page.wait_for_load_state(); page.click('.moin-search-option-bar')
    then: >-
      document.querySelector('.moin-search-options-table').offsetParent
  - check: Results are set to sort by Highest Score
    twin: Results are set to sort by Newest First
    negation: Highest Score is not selected
    holds: >-
      document.querySelector('[name=modified_time][value=default]').checked
  - do: Sort by oldest first
    by: >-
      page.check('[name=modified_time][value=old]')
    then: >-
      [...document.querySelectorAll('.moin-search-name')].map(e => e.innerText.trim()).join('|') === "Compost|Slugs"
  - check: Compost now comes first in the results
    twin: Slugs now comes first in the results
    negation: Compost is not the first result
    holds: >-
      [...document.querySelectorAll('.moin-search-name')].map(e => e.innerText.trim()).join('|') === "Compost|Slugs"
  - do: Open the Slugs result
    by: >-
      page.click('.moin-search-name a:has-text("Slugs")')
    then: >-
      decodeURIComponent(location.pathname) === "/Slugs"
  - check: The article recommends copper tape
    twin: The article recommends beer traps
    negation: The article says nothing about copper tape
    holds: >-
      document.querySelector('#moin-content').innerText.replace(/\s+/g, ' ').includes("Copper tape")
  - do: Search the wiki for "zeppelin"
    by: >-
      page.fill('#moin-searchform [name=q]', 'zeppelin'); page.press('#moin-searchform [name=q]', 'Enter')
    then: >-
      document.querySelector('#moin-content').innerText.replace(/\s+/g, ' ').includes("0 items found")
  - check: Nothing is found
    twin: One item is found
    negation: At least one item is found
    holds: >-
      document.querySelector('#moin-content').innerText.replace(/\s+/g, ' ').includes(" 0 items found")
  - check: The wiki offers to create a new page called zeppelin
    twin: The wiki offers to create a new page called coffee
    negation: There is no offer to create a new page
    holds: >-
      document.querySelector('#moin-content').innerText.replace(/\s+/g, ' ').includes("Create new page \"zeppelin\"")
Edit with a preview:
  setup: |
    page.goto(base + '+login')
    page.evaluate("form => fetch('+login', {method: 'POST', body: new URLSearchParams(form)}).then(r => r.status)", {'login_username': 'Priya', 'login_password': 'runner-beans-42', 'login_submit': '1'})
    page.goto(base + 'ToolShed')
  steps:
  - check: Given the page asks for tools back by Friday
    twin: Given the page asks for tools back by Monday
    negation: Given the page does not mention Friday
    holds: >-
      document.querySelector('#moin-content').innerText.replace(/\s+/g, ' ').includes("Return tools by Friday")
  - do: When I click Modify
    by: >-
      page.click('#moin-header .moin-itemviews a:has-text("Modify")')
    then: >-
      document.querySelector('#moin-content h1').innerText.replace(/\s+/g, ' ').includes("Modifying")
  - check: Then the Tags field contains "equipment"
    twin: Then the Tags field contains "growing"
    negation: Then the Tags field is empty
    holds: >-
      document.querySelector('#f_meta_form_tags').value.trim() === "equipment"
  - do: When I replace all the text in the editor with "Return tools by Sunday evening."
    by: >-
      page.fill('#f_content_form_data_text', 'Return tools by Sunday evening.')
    then: >-
      document.querySelector('#f_content_form_data_text').value.trim() === "Return tools by Sunday evening."
  - do: And I enter "Longer loans" as the comment
    by: >-
      page.fill('#f_comment', 'Longer loans')
    then: >-
      document.querySelector('#f_comment').value.trim() === "Longer loans"
  - do: And I preview my change
    by: >-
      page.click('.moin-edit-actions button:text-is("Preview")')
    then: >-
      document.querySelector('.moin-diff')
  - check: Then the preview below the form mentions Sunday evening
    twin: Then the preview below the form mentions Saturday morning
    negation: Then no preview is shown below the form
    holds: >-
      document.querySelector('.moin-watermark').innerText.replace(/\s+/g, ' ').includes("Sunday evening")
  - do: When I save with the OK button
    by: >-
      page.click('.moin-edit-actions button:text-is("OK")')
    then: >-
      decodeURIComponent(location.pathname) === "/ToolShed"
  - check: Then the page reads "Return tools by Sunday evening."
    twin: Then the page reads "Return tools by Friday."
    negation: Then the page does not mention Sunday evening
    holds: >-
      document.querySelector('#moin-content').innerText.replace(/\s+/g, ' ').includes("Return tools by Sunday evening.")
  - check: And the footer says this is rev 2
    twin: And the footer says this is rev 1
    negation: And the footer does not say rev 2
    holds: >-
      document.querySelector('#moin-footer').innerText.replace(/\s+/g, ' ').includes("(rev 2)")
  - do: When I open History under Item Views
    by: >-
      page.click('#moin-header .moin-itemviews a:has-text("History")')
    then: >-
      document.querySelector('#moin-content h1').innerText.replace(/\s+/g, ' ').includes("History of")
  - check: Then revision 2 is by Priya with the comment "Longer loans"
    twin: Then revision 1 is by Priya with the comment "Longer loans"
    negation: Then no revision has the comment "Longer loans"
    holds: >-
      [...document.querySelectorAll('#moin-content tr')].some(r => ["2", "Priya", "Longer loans"].every(t => [...r.cells].some(c => c.innerText.trim() === t)))
Create a missing page:
  setup: |
    page.goto(base + '+login')
    page.evaluate("form => fetch('+login', {method: 'POST', body: new URLSearchParams(form)}).then(r => r.status)", {'login_username': 'Owen', 'login_password': 'runner-beans-42', 'login_submit': '1'})
    page.goto(base + 'Home')
  steps:
  - do: Click on Our bees
    by: >-
      page.click('#moin-content a:text-is("Our bees")')
    then: >-
      document.querySelector('#moin-content h1').innerText.replace(/\s+/g, ' ').includes("Create new item")
  - check: We are invited to create a new item named BeeHives
    twin: We are invited to create a new item named Beekeeping
    negation: We are not invited to create a new item
    holds: >-
      document.querySelector('#moin-content h1').innerText.replace(/\s+/g, ' ').includes("named 'BeeHives'")
  - check: Markdown is one of the markup text types on offer
    twin: CSV is one of the markup text types on offer
    negation: Markdown is not on offer
    holds: >-
      document.querySelector('#moin-create-table tr:nth-child(2)').innerText.replace(/\s+/g, ' ').includes("Markdown")
  - do: Choose Markdown
    by: >-
      page.click('#moin-content a:text-is("Markdown")')
    then: >-
      document.querySelector('#moin-content h1').innerText.replace(/\s+/g, ' ').includes("Modifying")
  - check: The Names field is prefilled with BeeHives
    twin: The Summary field is prefilled with BeeHives
    negation: The Names field is blank
    holds: >-
      document.querySelector('#f_meta_form_name').value.trim() === "BeeHives"
  - do: Write "We keep two hives behind the orchard." in the big text area
    by: >-
      page.fill('#f_content_form_data_text', 'We keep two hives behind the orchard.')
    then: >-
      document.querySelector('#f_content_form_data_text').value.trim() === "We keep two hives behind the orchard."
  - do: Give it the summary Bees on site
    by: >-
      page.fill('#f_meta_form_summary', 'Bees on site')
    then: >-
      document.querySelector('#f_meta_form_summary').value.trim() === "Bees on site"
  - do: Tag it "honey, insects"
    by: >-
      page.fill('#f_meta_form_tags', 'honey, insects')
    then: >-
      document.querySelector('#f_meta_form_tags').value.trim() === "honey, insects"
  - do: Click OK
    by: >-
      page.click('.moin-edit-actions button:text-is("OK")')
    then: >-
      decodeURIComponent(location.pathname) === "/BeeHives"
  - check: The new page says that we keep two hives
    twin: The new page says that we keep three hives
    negation: The new page does not mention hives
    holds: >-
      document.querySelector('#moin-content').innerText.replace(/\s+/g, ' ').includes("We keep two hives")
  - check: Both honey and insects are shown as tags at the bottom
    twin: Both honey and wildlife are shown as tags at the bottom
    negation: No tags are shown at the bottom
    holds: >-
      document.querySelector('#moin-footer').innerText.replace(/\s+/g, ' ').includes("honey") && document.querySelector('#moin-footer').innerText.replace(/\s+/g, ' ').includes("insects")
  - do: Click the honey tag
    by: >-
      page.click('#moin-footer a:text-is("honey")')
    then: >-
      document.querySelector('#moin-content h1').innerText.replace(/\s+/g, ' ').includes("tagged with honey")
  - check: BeeHives is the only item with this tag
    twin: Two items have this tag
    negation: BeeHives is not listed for this tag
    holds: >-
      [...document.querySelectorAll('.moin-link-list a')].map(e => e.innerText.trim()).join('|') === "BeeHives"
Compare revisions:
  setup: |
    page.goto(base + 'WateringRota')
  steps:
  - check: Priya waters on Wednesday
    twin: Felix waters on Wednesday
    negation: Priya is not down for Wednesday
    holds: >-
      document.querySelector('#moin-content').innerText.replace(/\s+/g, ' ').includes("Wednesday: Priya")
  - do: Open this page's own revision history
    by: >-
      page.click('#moin-header .moin-itemviews a:has-text("History")')
    then: >-
      document.querySelector('#moin-content h1').innerText.replace(/\s+/g, ' ').includes("History of")
  - check: Three revisions are listed
    twin: Four revisions are listed
    negation: The number of revisions listed is not three
    holds: >-
      [...document.querySelectorAll('#moin-page-history tbody tr')].length === 3
  - check: The newest revision was made by Owen
    twin: The newest revision was made by Marta
    negation: The newest revision was not made by Owen
    holds: >-
      document.querySelector('#moin-page-history tbody tr').innerText.replace(/\s+/g, ' ').includes("Owen")
  - do: Press Diff
    by: >-
      page.click('#moin-content [type=submit]')
    then: >-
      document.querySelector('#moin-content h1').innerText.replace(/\s+/g, ' ').includes("Diff for")
  - check: Revision 2 is being compared with revision 3
    twin: Revision 1 is being compared with revision 3
    negation: Revision 2 is not part of the comparison
    holds: >-
      document.querySelector('#moin-content').innerText.replace(/\s+/g, ' ').includes("Revision: 2") && document.querySelector('#moin-content').innerText.replace(/\s+/g, ' ').includes("Revision: 3")
  - check: 'The diff shows "Sunday: Ingrid" as added'
    twin: 'The diff shows "Sunday: Ingrid" as deleted'
    negation: 'The diff does not show "Sunday: Ingrid" as added'
    holds: >-
      [...document.querySelectorAll('.moin-diff-added')].some(e => /Sunday:\sIngrid/.test(e.innerText))
  - do: Go back to the history using the Item Views menu
    by: >-
      page.click('#moin-header .moin-itemviews a:has-text("History")')
    then: >-
      document.querySelector('#moin-content h1').innerText.replace(/\s+/g, ' ').includes("History of")
  - do: In the row for Rev. 1, select the left-hand radio button
    by: >-
      page.check('#moin-page-history tbody tr:nth-child(3) [name=rev1]')
    then: >-
      document.querySelector('#moin-page-history tbody tr:nth-child(3) [name=rev1]').checked
  - do: Click the Diff button again
    by: >-
      page.click('#moin-content [type=submit]')
    then: >-
      document.querySelector('#moin-content h1').innerText.replace(/\s+/g, ' ').includes("Diff for")
  - check: Wednesday changed from Felix to Priya
    twin: Wednesday changed from Priya to Felix
    negation: The Wednesday line did not change
    holds: >-
      [...document.querySelectorAll('.moin-diff-removed')].some(e => /Wednesday:\sFelix/.test(e.innerText)) && [...document.querySelectorAll('.moin-diff-added')].some(e => /Wednesday:\sPriya/.test(e.innerText))
  - check: The older side carries the comment "First rota"
    twin: The older side carries the comment "Weekend cover"
    negation: The comment "First rota" is not shown
    holds: >-
      document.querySelector('.moin-diff-header').innerText.replace(/\s+/g, ' ').includes("First rota")
Revert a mistake:
  setup: |
    page.goto(base + '+login')
    page.evaluate("form => fetch('+login', {method: 'POST', body: new URLSearchParams(form)}).then(r => r.status)", {'login_username': 'Marta', 'login_password': 'runner-beans-42', 'login_submit': '1'})
    page.goto(base + 'PlotFees')
  steps:
  - check: A full plot is priced at 400 pounds
    twin: A full plot is priced at 40 pounds
    negation: A full plot is not priced at 400 pounds
    holds: >-
      document.querySelector('#moin-content').innerText.replace(/\s+/g, ' ').includes("costs 400 pounds")
  - do: Item Views > History
    by: >-
      page.click('#moin-header .moin-itemviews a:has-text("History")')
    then: >-
      document.querySelector('#moin-content h1').innerText.replace(/\s+/g, ' ').includes("History of")
  - check: The "Price rise" edit was Felix's
    twin: The "Price rise" edit was Marta's
    negation: The "Price rise" edit was not Felix's
    holds: >-
      [...document.querySelectorAll('#moin-content tr')].some(r => ["Felix", "Price rise"].every(t => [...r.cells].some(c => c.innerText.trim() === t)))
  - do: Click the revert arrow on revision 1
    by: >-
      page.click('[title=revert]')
    then: >-
      document.querySelector('#moin-content h1').innerText.replace(/\s+/g, ' ').includes("Revert")
  - check: The heading names revision number 1 as the one to revert to
    twin: The heading names revision number 2 as the one to revert to
    negation: The heading does not name a revision number
    holds: >-
      document.querySelector('#moin-content h1').innerText.replace(/\s+/g, ' ').includes("Number '1'")
  - do: Please put "One zero too many" in the comment box
    by: >-
      page.fill('[placeholder="Comment about your change"]', 'One zero too many')
    then: >-
      document.querySelector('[placeholder="Comment about your change"]').value.trim() === "One zero too many"
  - do: Confirm the revert
    by: >-
      page.click('#moin-content [type=submit]')
    then: >-
      decodeURIComponent(location.pathname) === "/PlotFees"
  - check: The fee is back to 40 pounds a year
    twin: The fee is still 400 pounds a year
    negation: The fee is not 40 pounds a year
    holds: >-
      document.querySelector('#moin-content').innerText.replace(/\s+/g, ' ').includes("costs 40 pounds")
  - do: Open the Revision History of this item again
    by: >-
      page.click('#moin-header .moin-itemviews a:has-text("History")')
    then: >-
      document.querySelector('#moin-content h1').innerText.replace(/\s+/g, ' ').includes("History of")
  - check: The history has grown to three rows
    twin: The history has just two rows
    negation: The history does not have three rows
    holds: >-
      [...document.querySelectorAll('#moin-page-history tbody tr')].length === 3
  - check: The top row has the comment "One zero too many"
    twin: The top row has the comment "Price rise"
    negation: The top row has no comment
    holds: >-
      document.querySelector('#moin-page-history tbody tr').innerText.replace(/\s+/g, ' ').includes("One zero too many")
Rename a page:
  setup: |
    page.goto(base + '+login')
    page.evaluate("form => fetch('+login', {method: 'POST', body: new URLSearchParams(form)}).then(r => r.status)", {'login_username': 'Owen', 'login_password': 'runner-beans-42', 'login_submit': '1'})
    page.goto(base + 'SeedSwap')
  steps:
  - do: I want to rename this page, so click Rename
    by: >-
      page.click('#moin-header .moin-itemviews a:has-text("Rename")')
    then: >-
      document.querySelector('#moin-content h1').innerText.replace(/\s+/g, ' ').includes("Rename")
  - check: Target starts out as SeedSwap
    twin: Target starts out as SeedFair
    negation: Target does not contain SeedSwap
    holds: >-
      document.querySelector('#f_target').value.trim() === "SeedSwap"
  - do: Change the target to Compost
    by: >-
      page.fill('#f_target', 'Compost')
    then: >-
      document.querySelector('#f_target').value.trim() === "Compost"
  - do: Submit the rename form
    by: >-
      page.click('#moin-content [type=submit]')
    then: >-
      document.querySelector('#moin-content').innerText.replace(/\s+/g, ' ').includes("already exist")
  - check: The rename is refused because Compost already exists
    twin: The rename is refused because I lack permission
    negation: The rename went through without an error
    holds: >-
      document.querySelector('#moin-content').innerText.replace(/\s+/g, ' ').includes("named Compost already exist")
  - do: Use SeedFair as the target instead
    by: >-
      page.fill('#f_target', 'SeedFair')
    then: >-
      document.querySelector('#f_target').value.trim() === "SeedFair"
  - do: 'Comment: Bigger event this year'
    by: >-
      page.fill('#f_comment', 'Bigger event this year')
    then: >-
      document.querySelector('#f_comment').value.trim() === "Bigger event this year"
  - do: OK
    by: >-
      page.click('#moin-content [type=submit]')
    then: >-
      decodeURIComponent(location.pathname) === "/SeedFair"
  - check: A message says SeedSwap was renamed to SeedFair
    twin: A message says SeedSwap was renamed to Compost
    negation: No message about the rename appears
    holds: >-
      document.querySelector('#moin-content').innerText.replace(/\s+/g, ' ').includes("\"SeedSwap\" was renamed to \"SeedFair\"")
  - check: The text about labelled envelopes survived
    twin: The page now talks about grass clippings
    negation: The text about labelled envelopes is gone
    holds: >-
      document.querySelector('#moin-content').innerText.replace(/\s+/g, ' ').includes("labelled envelopes")
  - do: Go to the Index
    by: >-
      page.click('#moin-navibar a:text-is("Index")')
    then: >-
      document.querySelector('#moin-content h1').innerText.replace(/\s+/g, ' ').includes("Global Index")
  - check: The index table has SeedFair but no SeedSwap
    twin: The index table has both SeedFair and SeedSwap
    negation: The index table does not have SeedFair
    holds: >-
      [...document.querySelectorAll('#moin-content tr')].some(r => ["SeedFair"].every(t => [...r.cells].some(c => c.innerText.trim() === t))) && ![...document.querySelectorAll('#moin-content tr')].some(r => ["SeedSwap"].every(t => [...r.cells].some(c => c.innerText.trim() === t)))
Delete a page:
  setup: |
    page.goto(base + '+login')
    page.evaluate("form => fetch('+login', {method: 'POST', body: new URLSearchParams(form)}).then(r => r.status)", {'login_username': 'Marta', 'login_password': 'runner-beans-42', 'login_submit': '1'})
    page.goto(base + '+index')
  steps:
  - check: OldNotice was last edited by Marta
    twin: OldNotice was last edited by Ingrid
    negation: OldNotice was not last edited by Marta
    holds: >-
      [...document.querySelectorAll('#moin-content tr')].some(r => ["OldNotice", "Marta"].every(t => [...r.cells].some(c => c.innerText.trim() === t)))
  - do: open OldNotice
    by: >-
      page.click('#moin-content a:text-is("OldNotice")')
    then: >-
      document.querySelector('#moin-content h1').innerText.replace(/\s+/g, ' ').includes("Gate repairs")
  - check: the notice tells people to use the side entrance
    twin: the notice tells people to use the main entrance
    negation: the notice does not mention the side entrance
    holds: >-
      document.querySelector('#moin-content').innerText.replace(/\s+/g, ' ').includes("side entrance")
  - do: delete this item
    by: >-
      page.click('#moin-header .moin-itemviews a:has-text("Delete")')
    then: >-
      document.querySelector('#moin-content h1').innerText.replace(/\s+/g, ' ').includes("Delete")
  - check: the heading reads Delete 'OldNotice'
    twin: the heading reads Destroy 'OldNotice'
    negation: the heading does not name OldNotice
    holds: >-
      document.querySelector('#moin-content h1').innerText.replace(/\s+/g, ' ').includes("Delete 'OldNotice'")
  - check: the meta data table gives "Pinned up" as the comment
    twin: the meta data table gives "Announced" as the comment
    negation: the meta data table does not contain "Pinned up"
    holds: >-
      [...document.querySelectorAll('#moin-content tr')].some(r => ["Comment", "Pinned up"].every(t => [...r.cells].some(c => c.innerText.trim() === t)))
  - do: type Gate is fixed in the Comment input
    by: >-
      page.fill('[placeholder="Comment about your change"]', 'Gate is fixed')
    then: >-
      document.querySelector('[placeholder="Comment about your change"]').value.trim() === "Gate is fixed"
  - do: confirm with OK
    by: >-
      page.click('#moin-content [type=submit]')
    then: >-
      document.querySelector('#moin-content').innerText.replace(/\s+/g, ' ').includes("was deleted")
  - check: a notice says OldNotice was deleted
    twin: a notice says OldNotice was renamed
    negation: no notice about a deletion is shown
    holds: >-
      document.querySelector('#moin-content').innerText.replace(/\s+/g, ' ').includes("\"OldNotice\" was deleted")
  - do: click History in the Navigation section
    by: >-
      page.click('#moin-navibar a:text-is("History")')
    then: >-
      document.querySelector('#moin-content h1').innerText.replace(/\s+/g, ' ').includes("Global History")
  - check: the global history has an entry commented "Gate is fixed"
    twin: the global history has an entry commented "Gate is broken"
    negation: no entry in the global history is commented "Gate is fixed"
    holds: >-
      document.querySelector('#moin-content').innerText.replace(/\s+/g, ' ').includes("Gate is fixed")
  - do: back to the Index
    by: >-
      page.click('#moin-navibar a:text-is("Index")')
    then: >-
      document.querySelector('#moin-content h1').innerText.replace(/\s+/g, ' ').includes("Global Index")
  - check: OldNotice is no longer in the table
    twin: Greenhouse is no longer in the table
    negation: OldNotice is still in the table
    holds: >-
      [...document.querySelectorAll('#moin-content tr')].some(r => ["Greenhouse"].every(t => [...r.cells].some(c => c.innerText.trim() === t))) && ![...document.querySelectorAll('#moin-content tr')].some(r => ["OldNotice"].every(t => [...r.cells].some(c => c.innerText.trim() === t)))
Browse and change tags:
  setup: |
    page.goto(base + '+login')
    page.evaluate("form => fetch('+login', {method: 'POST', body: new URLSearchParams(form)}).then(r => r.status)", {'login_username': 'Ingrid', 'login_password': 'runner-beans-42', 'login_submit': '1'})
    page.goto(base + 'Home')
  steps:
  - do: Open Tags from the navigation
    by: >-
      page.click('#moin-navibar a:text-is("Tags")')
    then: >-
      document.querySelector('#moin-content h1').innerText.replace(/\s+/g, ' ').includes("Global Tags")
  - check: The tag cloud includes "draft"
    twin: The tag cloud includes "archive"
    negation: '"draft" is not in the tag cloud'
    holds: >-
      document.querySelector('.moin-tags').innerText.replace(/\s+/g, ' ').includes("draft")
  - do: Pick the wildlife tag
    by: >-
      page.click('#moin-content a:text-is("wildlife")')
    then: >-
      document.querySelector('#moin-content h1').innerText.replace(/\s+/g, ' ').includes("tagged with wildlife")
  - check: Hedgehogs and Pond are tagged wildlife
    twin: Hedgehogs and Slugs are tagged wildlife
    negation: Pond is not among the items tagged wildlife
    holds: >-
      [...document.querySelectorAll('.moin-link-list a')].map(e => e.innerText.trim()).join('|') === "Hedgehogs|Pond"
  - check: The total is 2
    twin: The total is 3
    negation: The total is not 2
    holds: >-
      document.querySelector('#moin-content').innerText.replace(/\s+/g, ' ').includes("Total: 2")
  - do: Go to Pond
    by: >-
      page.click('#moin-content a:text-is("Pond")')
    then: >-
      document.querySelector('#moin-content h1').innerText.replace(/\s+/g, ' ').includes("The pond")
  - check: Eleven newts were counted
    twin: Seven newts were counted
    negation: The page gives no count of newts
    holds: >-
      document.querySelector('#moin-content').innerText.replace(/\s+/g, ' ').includes("eleven newts")
  - do: Edit the page
    by: >-
      page.click('#moin-header .moin-itemviews a:has-text("Modify")')
    then: >-
      document.querySelector('#moin-content h1').innerText.replace(/\s+/g, ' ').includes("Modifying")
  - do: Overwrite the tags with "wildlife, water"
    by: >-
      page.fill('#f_meta_form_tags', 'wildlife, water')
    then: >-
      document.querySelector('#f_meta_form_tags').value.trim() === "wildlife, water"
  - do: Save the page
    by: >-
      page.click('.moin-edit-actions button:text-is("OK")')
    then: >-
      decodeURIComponent(location.pathname) === "/Pond"
  - check: The tags in the footer include water
    twin: The tags in the footer include draft
    negation: The tags in the footer do not include water
    holds: >-
      document.querySelector('#moin-footer').innerText.replace(/\s+/g, ' ').includes("water") && !document.querySelector('#moin-footer').innerText.replace(/\s+/g, ' ').includes("draft")
  - do: Return to the list of all tags
    by: >-
      page.click('#moin-navibar a:text-is("Tags")')
    then: >-
      document.querySelector('#moin-content h1').innerText.replace(/\s+/g, ' ').includes("Global Tags")
  - check: The draft tag has disappeared
    twin: The soil tag has disappeared
    negation: The draft tag is still there
    holds: >-
      document.querySelector('.moin-tags').innerText.replace(/\s+/g, ' ').includes("soil") && !document.querySelector('.moin-tags').innerText.replace(/\s+/g, ' ').includes("draft")
Index and subitems:
  setup: |
    page.goto(base + '+index')
  steps:
  - check: WateringRota has 3 revisions according to the index
    twin: Compost has 3 revisions according to the index
    negation: WateringRota does not have 3 revisions according to the index
    holds: >-
      [...document.querySelectorAll('#moin-content tr')].some(r => ["WateringRota", "3"].every(t => [...r.cells].some(c => c.innerText.trim() === t)))
  - do: Narrow the index to the letter H
    by: >-
      page.click('#moin-content a:text-is("H")')
    then: >-
      [...document.querySelectorAll('#moin-content tr')].some(r => ["Hedgehogs"].every(t => [...r.cells].some(c => c.innerText.trim() === t))) && ![...document.querySelectorAll('#moin-content tr')].some(r => ["Compost"].every(t => [...r.cells].some(c => c.innerText.trim() === t)))
  - check: Only Hedgehogs and Home remain in the table
    twin: Only Greenhouse and Home remain in the table
    negation: Hedgehogs is not in the table
    holds: >-
      [...document.querySelectorAll('#moin-content tbody td:nth-child(2) a:first-of-type')].map(e => e.innerText.trim()).join('|') === "Hedgehogs|Home"
  - do: Click "Show All"
    by: >-
      page.click('#moin-content a:has-text("Show All")')
    then: >-
      [...document.querySelectorAll('#moin-content tr')].some(r => ["Compost"].every(t => [...r.cells].some(c => c.innerText.trim() === t)))
  - do: Open Recipes itself, not one of its subitems
    by: >-
      page.click('#moin-content a:text-is("Recipes")')
    then: >-
      decodeURIComponent(location.pathname) === "/Recipes"
  - do: List its subitems
    by: >-
      page.click('#moin-header .moin-itemviews a:has-text("Subitems")')
    then: >-
      document.querySelector('#moin-content h1').innerText.replace(/\s+/g, ' ').includes("Index of subitems")
  - check: Recipes has two subitems
    twin: Recipes has three subitems
    negation: Recipes has no subitems
    holds: >-
      [...document.querySelectorAll('#moin-content tbody td:nth-child(2) a:first-of-type')].map(e => e.innerText.trim()).join('|') === "Recipes/Chutney|Recipes/Soup"
  - check: The chutney recipe's editor is Ingrid
    twin: The soup recipe's editor is Ingrid
    negation: The chutney recipe's editor isn't Ingrid
    holds: >-
      [...document.querySelectorAll('#moin-content tr')].some(r => ["Recipes/Chutney", "Ingrid"].every(t => [...r.cells].some(c => c.innerText.trim() === t)))
  - do: Could you open the soup recipe?
    by: >-
      page.click('#moin-content a:text-is("Recipes/Soup")')
    then: >-
      document.querySelector('#moin-content h1').innerText.replace(/\s+/g, ' ').includes("Leek soup")
  - check: The soup serves six
    twin: The soup serves four
    negation: The recipe does not say how many it serves
    holds: >-
      document.querySelector('#moin-content').innerText.replace(/\s+/g, ' ').includes("Serves six")
Personal settings:
  setup: |
    page.goto(base + '+login')
    page.evaluate("form => fetch('+login', {method: 'POST', body: new URLSearchParams(form)}).then(r => r.status)", {'login_username': 'Noor', 'login_password': 'runner-beans-42', 'login_submit': '1'})
    page.goto(base + 'Home')
  steps:
  - do: Open my settings
    by: >-
      page.click('.moin-usersettings')
    then: >-
      document.querySelector('#moin-content h1').innerText.replace(/\s+/g, ' ').includes("User Settings")
  - check: The Topside Theme is selected
    twin: The Modernized Theme is selected
    negation: The Topside Theme is not selected
    holds: >-
      document.querySelector('#f_theme_name_topside').checked
  - check: History results per page is 50
    twin: History results per page is 0
    negation: History results per page is not 50
    holds: >-
      document.querySelector('#f_results_per_page').value.trim() === "50"
  - do: Switch to the Personal tab
    by: >-
      page.click('.moin-tabs a:text-is("Personal")')
    then: >-
      document.querySelector('.moin-current-tab').innerText.replace(/\s+/g, ' ').includes("Personal")
  - check: The Usernames field holds Noor
    twin: The Usernames field holds Tomas
    negation: The Usernames field is empty
    holds: >-
      document.querySelector('#personal [name=name]').value.trim() === "Noor"
  - do: Set my display name to Noor Haddad
    by: >-
      page.fill('#f_display_name', 'Noor Haddad')
    then: >-
      document.querySelector('#f_display_name').value.trim() === "Noor Haddad"
  - do: Select Europe/London as the timezone
    by: >-
      page.select_option('#f_timezone', 'Europe/London')
    then: >-
      document.querySelector('#f_timezone').value.trim() === "Europe/London"
  - do: Save
    by: >-
      page.click('#personal [type=submit]')
    then: >-
      document.querySelector('#moin-content').innerText.replace(/\s+/g, ' ').includes("have been saved")
  - check: It confirms that my changes have been saved
    twin: It reports that nothing was saved
    negation: No confirmation is displayed
    holds: >-
      document.querySelector('#moin-content').innerText.replace(/\s+/g, ' ').includes("Your changes have been saved")
  - check: The sidebar now calls me Noor Haddad
    twin: The sidebar now calls me Nora Haddad
    negation: The sidebar does not show the name Noor Haddad
    holds: >-
      document.querySelector('#moin-username').innerText.replace(/\s+/g, ' ').includes("Noor Haddad")
  - do: Go to Options
    by: >-
      page.click('.moin-tabs a:text-is("Options")')
    then: >-
      document.querySelector('.moin-current-tab').innerText.replace(/\s+/g, ' ').includes("Options")
  - check: '"Scroll page after edit" is ticked'
    twin: '"Show comment sections" is ticked'
    negation: '"Scroll page after edit" is unticked'
    holds: >-
      document.querySelector('[name=scroll_page_after_edit]').checked
  - do: Turn on the ISO 8601 date format
    by: >-
      page.check('[name=iso_8601]')
    then: >-
      document.querySelector('[name=iso_8601]').checked
  - do: Save these options
    by: >-
      page.click('#options [type=submit]')
    then: >-
      document.querySelector('#moin-content').innerText.replace(/\s+/g, ' ').includes("have been saved")
  - do: Click Index in the sidebar
    by: >-
      page.click('#moin-navibar a:text-is("Index")')
    then: >-
      document.querySelector('#moin-content h1').innerText.replace(/\s+/g, ' ').includes("Global Index")
  - check: Compost's modified date is written as 2025-03-03
    twin: Compost's modified date is written as Mar 3, 2025
    negation: Compost's modified date is not written as 2025-03-03
    holds: >-
      [...document.querySelectorAll('#moin-content tr')].some(r => /Compost[^]*2025-03-03/.test(r.innerText))
Quick links and a mistyped password:
  setup: |
    page.goto(base + '+login')
    page.evaluate("form => fetch('+login', {method: 'POST', body: new URLSearchParams(form)}).then(r => r.status)", {'login_username': 'Tomas', 'login_password': 'runner-beans-42', 'login_submit': '1'})
    page.goto(base + 'Greenhouse')
  steps:
  - do: Bookmark this page with "Add Link"
    by: >-
      page.click('#moin-header .moin-itemviews a:has-text("Add Link")')
    then: >-
      document.querySelector('#moin-navibar').innerText.replace(/\s+/g, ' ').includes("Greenhouse")
  - check: Greenhouse appears in the Navigation list
    twin: Compost appears in the Navigation list
    negation: Greenhouse is absent from the Navigation list
    holds: >-
      document.querySelector('#moin-navibar').innerText.replace(/\s+/g, ' ').includes("Greenhouse")
  - check: Item Views now offers Remove Link
    twin: Item Views still offers Add Link
    negation: Item Views does not offer Remove Link
    holds: >-
      document.querySelector('#moin-header').innerText.replace(/\s+/g, ' ').includes("Remove Link")
  - do: Subscribe to the page
    by: >-
      page.click('#moin-header .moin-itemviews a:has-text("Subscribe")')
    then: >-
      document.querySelector('#moin-header').innerText.replace(/\s+/g, ' ').includes("Unsubscribe")
  - check: There is an Unsubscribe link
    twin: There is an Unlock link
    negation: There is no Unsubscribe link
    holds: >-
      document.querySelector('#moin-header').innerText.replace(/\s+/g, ' ').includes("Unsubscribe")
  - do: Click "Settings"
    by: >-
      page.click('.moin-usersettings')
    then: >-
      document.querySelector('#moin-content h1').innerText.replace(/\s+/g, ' ').includes("User Settings")
  - do: Take a look at the Notifications tab
    by: >-
      page.click('.moin-tabs a:text-is("Notifications")')
    then: >-
      document.querySelector('.moin-current-tab').innerText.replace(/\s+/g, ' ').includes("Notifications")
  - check: My e-mail address is tomas@millbrook.example
    twin: My e-mail address is marta@millbrook.example
    negation: The e-mail field is empty
    holds: >-
      document.querySelector('#notification [name=email]').value.trim() === "tomas@millbrook.example"
  - do: Open the Change Password tab
    by: >-
      page.click('.moin-tabs a:text-is("Change Password")')
    then: >-
      document.querySelector('.moin-current-tab').innerText.replace(/\s+/g, ' ').includes("Change Password")
  - do: Fill in runner-beans-42 as the current password
    by: >-
      page.fill('#f_password_current', 'runner-beans-42')
    then: >-
      document.querySelector('#f_password_current').value.trim() === "runner-beans-42"
  - do: Enter sweet-peas-77 in the first new password field
    by: >-
      page.fill('#f_password1', 'sweet-peas-77')
    then: >-
      document.querySelector('#f_password1').value.trim() === "sweet-peas-77"
  - do: In the repeat field, mistype it as sweet-peas-78
    by: >-
      page.fill('#f_password2', 'sweet-peas-78')
    then: >-
      document.querySelector('#f_password2').value.trim() === "sweet-peas-78"
  - do: Submit the password form
    by: >-
      page.click('#password [type=submit]')
    then: >-
      document.querySelector('#moin-content').innerText.replace(/\s+/g, ' ').includes("Nothing saved")
  - check: The form complains that the passwords do not match
    twin: The form complains that the current password was wrong
    negation: The form shows no complaint
    holds: >-
      document.querySelector('#moin-content').innerText.replace(/\s+/g, ' ').includes("The passwords do not match")
  - check: A banner says "Nothing saved."
    twin: A banner says "Your password has been changed."
    negation: There is no "Nothing saved." banner
    holds: >-
      document.querySelector('#moin-content').innerText.replace(/\s+/g, ' ').includes("Nothing saved.")
