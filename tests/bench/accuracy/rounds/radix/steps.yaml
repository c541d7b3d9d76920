Read the overview:
  setup: page.goto(base + "#overview")
  steps:
    - check: The Revenue card shows $18,940
      twin: The Revenue card shows $19,840
      negation: The Revenue card does not show $18,940
      holds: document.querySelector("main .grid > div:nth-child(1)").innerText.includes("$18,940")
    - check: Month is the selected period
      twin: Week is the selected period
      negation: Month is not the selected period
      holds: document.querySelector("[role=radio][aria-checked=true]").innerText === "Month"
    - check: Cinder web shop is at 45%
      twin: Cinder web shop is at 80%
      negation: Cinder web shop is not at 45%
      holds: document.querySelector("main").innerText.includes("Cinder web shop\n45%")
    - do: Switch the period to Year
      by: page.get_by_role("radio", name="Year", exact=True).click()
      then: document.querySelector("main").innerText.includes("$203,600")
    - check: Active projects is 31 and New clients is 22
      twin: Active projects is 22 and New clients is 31
      negation: Active projects is not 31 and New clients is not 22
      holds: document.querySelector("main .grid > div:nth-child(2)").innerText.includes("31") && document.querySelector("main .grid > div:nth-child(4)").innerText.includes("22")
    - do: Hover over the info icon on the Hours logged card
      by: page.hover("main .grid > div:nth-child(3) button")
      then: document.querySelector("[role=tooltip]").textContent === "Billable time only"
    - check: A tooltip says "Billable time only"
      twin: A tooltip says "Before tax and refunds"
      negation: No tooltip says "Billable time only"
      holds: document.querySelector("[role=tooltip]").textContent === "Billable time only"
    - check: The bell has a badge with 3 on it
      twin: The bell has a badge with 5 on it
      negation: The bell does not have a badge with 3 on it
      holds: document.querySelector("header .relative span").innerText === "3"
    - do: Click the bell icon
      by: page.click(".lucide-bell")
      then: document.querySelector("[role=dialog]").innerText.includes("Notifications")
    - check: The side panel lists three notifications
      twin: The side panel lists four notifications
      negation: The side panel does not list three notifications
      holds: document.querySelectorAll("[role=dialog] li").length === 3
    - do: Clear all notifications
      by: page.get_by_role("button", name="Clear all", exact=True).click()
      then: document.querySelector("[role=dialog]").innerText.includes("all caught up")
    - do: Close the panel
      by: page.get_by_role("button", name="Close", exact=True).click()
      then: '!document.querySelector("[role=dialog]")'
    - do: Open the MQ avatar menu at the top right
      by: page.get_by_role("button", name="MQ", exact=True).click()
      then: document.querySelector("[role=menu]").innerText.includes("Get support")
    - check: Switch workspace is greyed out
      twin: Account settings is greyed out
      negation: Switch workspace is not greyed out
      holds: '[...document.querySelectorAll("[role=menuitem][data-disabled]")].map(e => e.innerText).join() === "Switch workspace"'
    - do: Choose Account settings
      by: page.get_by_role("menuitem", name="Account settings", exact=True).click()
      then: document.querySelector("h1").innerText === "Settings"

Move cards across the board:
  setup: page.goto(base + "#overview")
  steps:
    - do: When I open the Board from the sidebar
      by: page.get_by_role("link", name="Board", exact=True).click()
      then: document.querySelector("h1").innerText === "Board"
    - check: Then I should see 3 cards in the To do column
      twin: Then I should see 2 cards in the To do column
      negation: Then I should not see 3 cards in the To do column
      holds: document.querySelectorAll("main .grid > div:nth-child(1) [role=button]").length === 3
    - check: And the Review column should say "No tasks yet"
      twin: And the Done column should say "No tasks yet"
      negation: And the Review column should not say "No tasks yet"
      holds: document.querySelector("main .grid > div:nth-child(3)").innerText.includes("No tasks yet")
    - do: When I drag "Design pricing page" to the Review column
      by: |
        page.get_by_text("Design pricing page", exact=True).hover()
        page.mouse.down()
        box = page.locator("main .grid > div:nth-child(3)").bounding_box()
        page.mouse.move(box["x"] + 90, box["y"] + 200, steps=12)
        page.wait_for_timeout(200)
        page.mouse.up()
        page.wait_for_timeout(200)
      then: document.querySelector("main .grid > div:nth-child(3)").innerText.includes("Design pricing page")
    - check: Then "Design pricing page" should be under Review
      twin: Then "Design pricing page" should be under In progress
      negation: Then "Design pricing page" should not be under Review
      holds: document.querySelector("main .grid > div:nth-child(3)").innerText.includes("Design pricing page")
    - check: And I should no longer see "No tasks yet"
      twin: And I should no longer see "Migrate blog posts"
      negation: And I should still see "No tasks yet"
      holds: '!document.querySelector("main").innerText.includes("No tasks yet")'
    - do: When I move the Collect logo files card from To do to Done
      by: |
        page.get_by_text("Collect logo files", exact=True).hover()
        page.mouse.down()
        box = page.locator("main .grid > div:nth-child(4)").bounding_box()
        page.mouse.move(box["x"] + 90, box["y"] + 200, steps=12)
        page.wait_for_timeout(200)
        page.mouse.up()
        page.wait_for_timeout(200)
      then: document.querySelector("main .grid > div:nth-child(4)").innerText.includes("Collect logo files")
    - check: Then the count next to Done should be 2
      twin: Then the count next to Done should be 1
      negation: Then the count next to Done should not be 2
      holds: document.querySelector("main .grid > div:nth-child(4) h3 + span").innerText === "2"
    - do: When I click the trash icon on the "Book photo shoot" card
      by: page.locator("[role=button]", has_text="Book photo shoot").locator("button").click()
      then: '!document.querySelector("main").innerText.includes("Book photo shoot") && document.querySelectorAll("main [role=button]").length === 5'
    - check: Then Draft homepage copy should be the only card in To do
      twin: Then Sign the contract should be the only card in Done
      negation: Then Draft homepage copy should not be the only card in To do
      holds: '[...document.querySelectorAll("main .grid > div:nth-child(1) p")].map(e => e.innerText).join() === "Draft homepage copy"'

Add a task:
  setup: page.goto(base + "#board")
  steps:
    - check: migrate blog posts is assigned to Osric Vale
      twin: migrate blog posts is assigned to Ilse Marrow
      negation: migrate blog posts isn't assigned to Osric Vale
      holds: '[...document.querySelectorAll("main [role=button]")].find(e => e.textContent.includes("Migrate blog")).innerText.includes("Osric Vale")'
    - do: hit the + on the in progress column
      by: page.click("main .grid > div:nth-child(2) .lucide-plus")
      then: document.querySelector("[role=dialog]").innerText.includes("New task in In progress")
    - check: priority defaults to Medium
      twin: priority defaults to High
      negation: priority doesn't default to Medium
      holds: document.querySelector("#priority").innerText === "Medium"
    - do: click add task without typing anything
      by: page.get_by_role("button", name="Add task", exact=True).click()
      then: document.querySelector("[role=dialog]").innerText.includes("Give the task a title.")
    - check: there's an error asking for a title
      twin: there's an error asking for a priority
      negation: there's no error asking for a title
      holds: document.querySelector("[role=dialog]").innerText.includes("Give the task a title.")
    - do: type Proofread brochure as the title
      by: page.fill("#title", "Proofread brochure")
      then: document.querySelector("#title").value === "Proofread brochure"
    - do: make the priority High
      by: |
        page.click("#priority")
        page.get_by_role("option", name="High", exact=True).click()
      then: document.querySelector("#priority").innerText === "High"
    - do: add the task
      by: page.get_by_role("button", name="Add task", exact=True).click()
      then: document.querySelector("main .grid > div:nth-child(2)").innerText.includes("Proofread brochure")
    - check: the popup is gone
      twin: the popup is still showing
      negation: the popup is not gone
      holds: '!document.querySelector("[role=dialog]")'
    - check: the Proofread brochure card has a High tag
      twin: the Proofread brochure card has a Low tag
      negation: the Proofread brochure card doesn't have a High tag
      holds: '[...document.querySelectorAll("main [role=button]")].find(e => e.textContent.includes("Proofread")).innerText.includes("High")'

Page and sort the invoices:
  setup: page.goto(base + "#invoices")
  steps:
    - check: A table with 5 invoices is displayed
      twin: A table with 8 invoices is displayed
      negation: A table with 5 invoices is not displayed
      holds: document.querySelectorAll("tbody tr").length === 5
    - check: The previous page button is disabled
      twin: The next page button is disabled
      negation: The previous page button is enabled
      holds: '[...document.querySelectorAll("button")].find(e => e.textContent.includes("previous page")).disabled'
    - do: User goes to the next page
      by: page.get_by_role("button", name="Go to next page", exact=True).click()
      then: document.querySelector("main").innerText.includes("Page 2 of 3")
    - check: The first row is INV-1006 for Foxglove Florist
      twin: The first row is INV-1008 for Gannet Marine
      negation: The first row is not INV-1006 for Foxglove Florist
      holds: document.querySelector("tbody tr:nth-child(1) td:nth-child(2)").innerText === "INV-1006" && document.querySelector("tbody tr:nth-child(1) td:nth-child(3)").innerText === "Foxglove Florist"
    - do: User jumps to the last page
      by: page.get_by_role("button", name="Go to last page", exact=True).click()
      then: document.querySelector("main").innerText.includes("Page 3 of 3")
    - check: '"Page 3 of 3" is displayed below the table'
      twin: '"Page 2 of 3" is displayed below the table'
      negation: '"Page 3 of 3" is not displayed below the table'
      holds: document.querySelector("main").innerText.includes("Page 3 of 3")
    - do: User sets Rows per page to 20
      by: |
        page.click("main .w-20 button")
        page.get_by_role("option", name="20", exact=True).click()
      then: document.querySelectorAll("tbody tr").length === 12
    - do: User clicks the Amount column header
      by: page.get_by_role("button", name="Amount", exact=True).click()
      then: document.querySelector("tbody tr:nth-child(1) td:nth-child(6)").innerText === "$95.00"
    - check: Invoices are sorted by amount, lowest first
      twin: Invoices are sorted by amount, highest first
      negation: Invoices are not sorted by amount, lowest first
      holds: '[...document.querySelectorAll("tbody td:nth-child(6)")].map(e => +e.innerText.replace(/[$,]/g, "")).every((v, i, a) => !i || a[i - 1] <= v)'
    - do: User sorts by Amount again to reverse the order
      by: page.get_by_role("button", name="Amount", exact=True).click()
      then: document.querySelector("tbody tr:nth-child(1) td:nth-child(6)").innerText === "$7,800.00"
    - check: Gannet Marine is at the top of the list
      twin: Elmstead Farms is at the top of the list
      negation: Gannet Marine is not at the top of the list
      holds: document.querySelector("tbody tr:nth-child(1) td:nth-child(3)").innerText === "Gannet Marine"
    - do: User opens the Columns menu and unticks Due
      by: |
        page.get_by_role("button", name="Columns", exact=True).click()
        page.get_by_role("menuitemcheckbox", name="Due", exact=True).click()
      then: '!document.querySelector("thead").innerText.includes("Due") && document.querySelectorAll("th").length === 6'
    - check: The table has no Due column
      twin: The table has no Status column
      negation: The table has a Due column
      holds: '!document.querySelector("thead").innerText.includes("Due")'

Filter the invoices and record payments:
  setup: page.goto(base + "#invoices")
  steps:
    - check: Record payment should be disabled
      twin: Columns should be disabled
      negation: Record payment should not be disabled
      holds: '[...document.querySelectorAll("button")].find(e => e.textContent.includes("Record payment")).disabled'
    - do: Filter by status Overdue
      by: |
        page.click("main .w-40 button")
        page.get_by_role("option", name="Overdue", exact=True).click()
      then: '[...document.querySelectorAll("tbody td:nth-child(2)")].map(e => e.innerText).join() === "INV-1003,INV-1007,INV-1011"'
    - check: Every row has the status Overdue
      twin: Every row has the status Pending
      negation: Not every row has the status Overdue
      holds: '[...document.querySelectorAll("tbody td:nth-child(4)")].map(e => e.innerText).join() === "Overdue,Overdue,Overdue"'
    - do: Tick the rows for Cinder Coffee and Ivory Lane Bakery
      by: |
        page.locator("tr", has_text="Cinder").get_by_role("checkbox").click()
        page.locator("tr", has_text="Ivory").get_by_role("checkbox").click()
      then: '[...document.querySelectorAll("tbody [role=checkbox]")].map(e => e.ariaChecked).join() === "true,false,true"'
    - check: The Alder Books row is unticked
      twin: The Cinder Coffee row is unticked
      negation: The Alder Books row is ticked
      holds: document.querySelector("tbody tr:nth-child(2) td:nth-child(1) button").ariaChecked === "false"
    - check: Footer says 2 of 3 rows are selected
      twin: Footer says 1 of 3 rows is selected
      negation: Footer does not say 2 of 3 rows are selected
      holds: document.querySelector("main").innerText.includes("2 of 3 row(s) selected")
    - do: Press Record payment
      by: page.get_by_role("button", name="Record payment", exact=True).click()
      then: '[...document.querySelectorAll("tbody td:nth-child(2)")].map(e => e.innerText).join() === "INV-1007"'
    - check: A toast confirms 2 invoices were marked as paid
      twin: A toast confirms 2 invoices were deleted
      negation: No toast confirms 2 invoices were marked as paid
      holds: document.querySelector("ol").innerText.includes("2 invoices marked as paid")
    - do: Put the status filter back to All statuses
      by: |
        page.click("main .w-40 button")
        page.get_by_role("option", name="All statuses", exact=True).click()
      then: document.querySelector("main .w-40 button").innerText === "All statuses"
    - do: Search for zebra in the client filter
      by: page.fill("main input", "zebra")
      then: document.querySelector("main input").value === "zebra"
    - check: No invoices are listed
      twin: One invoice is listed
      negation: Some invoices are listed
      holds: document.querySelector("main").innerText.includes("No results.")
    - do: Replace the filter text with alder
      by: page.fill("main input", "alder")
      then: document.querySelector("main input").value === "alder" && [...document.querySelectorAll("tbody td:nth-child(2)")].map(e => e.innerText).join() === "INV-1001,INV-1007"
    - do: Select all rows with the checkbox in the header
      by: page.get_by_role("checkbox", name="Select all", exact=True).click()
      then: document.querySelector("main").innerText.includes("2 of 2 row(s)")

Use the row menus:
  setup: page.goto(base + "#invoices")
  steps:
    - check: The "Amount" of "INV-1003" is "$2,150.00".
      twin: The "Amount" of "INV-1003" is "$920.00".
      negation: The "Amount" of "INV-1003" is not "$2,150.00".
      holds: document.querySelector("tbody tr:nth-child(3) td:nth-child(6)").innerText === "$2,150.00"
    - do: Click the three dots in the "Brightmoor Dental" row.
      by: page.locator("tr", has_text="Brightmoor").get_by_role("button").click()
      then: document.querySelector("tbody tr:nth-child(2) td:nth-child(7) button").ariaExpanded === "true"
    - check: The menu offers "View details", "Mark as paid" and "Delete".
      twin: The menu offers "View details", "Duplicate" and "Delete".
      negation: The menu does not offer "View details", "Mark as paid" and "Delete".
      holds: '[...document.querySelectorAll("[role=menuitem]")].map(e => e.innerText).join() === "View details,Mark as paid,Delete"'
    - do: Select "Mark as paid".
      by: page.get_by_role("menuitem", name="Mark as paid", exact=True).click()
      then: document.querySelector("tbody tr:nth-child(2) td:nth-child(4)").innerText === "Paid"
    - check: '"Brightmoor Dental" now has the status "Paid".'
      twin: '"Dunlin Travel" now has the status "Paid".'
      negation: '"Brightmoor Dental" does not have the status "Paid".'
      holds: document.querySelector("tbody tr:nth-child(2) td:nth-child(4)").innerText === "Paid"
    - do: Choose "View details" from the row menu of "INV-1005".
      by: |
        page.locator("tr", has_text="INV-1005").get_by_role("button").click()
        page.get_by_role("menuitem", name="View details", exact=True).click()
      then: document.querySelector("[role=dialog]").innerText.includes("Invoice INV-1005")
    - check: The sheet shows "Elmstead Farms" as the client.
      twin: The sheet shows "Dunlin Travel" as the client.
      negation: The sheet does not show "Elmstead Farms" as the client.
      holds: document.querySelector("[role=dialog]").innerText.includes("Elmstead Farms")
    - do: Press Escape to close the sheet.
      by: page.keyboard.press("Escape")
      then: '!document.querySelector("[role=dialog]")'
    - do: Open the "..." menu for "Dunlin Travel" and click "Delete".
      by: |
        page.locator("tr", has_text="Dunlin").get_by_role("button").click()
        page.get_by_role("menuitem", name="Delete", exact=True).click()
      then: document.querySelector("[role=alertdialog]").innerText.includes("Delete INV-1004?")
    - check: A confirmation dialog asks "Delete INV-1004?".
      twin: A confirmation dialog asks "Delete INV-1005?".
      negation: No confirmation dialog asks "Delete INV-1004?".
      holds: document.querySelector("[role=alertdialog]").innerText.includes("Delete INV-1004?")
    - do: Confirm the deletion.
      by: page.get_by_role("button", name="Delete", exact=True).click()
      then: '!document.querySelector("tbody").innerText.includes("INV-1004") && document.querySelector("main").innerText.includes("of 11 row")'
    - check: '"Dunlin Travel" is no longer in the table.'
      twin: '"Cinder Coffee" is no longer in the table.'
      negation: '"Dunlin Travel" is still in the table.'
      holds: '!document.querySelector("tbody").innerText.includes("Dunlin")'

Create a project:
  setup: page.goto(base + "#project")
  steps:
    - do: I submit the empty form
      by: page.get_by_role("button", name="Create project", exact=True).click()
      then: document.querySelector("main").innerText.includes("Name is required.")
    - check: I should see "Choose a client." under the Client field
      twin: I should see "Choose a client." under the Services field
      negation: I should not see "Choose a client." under the Client field
      holds: document.querySelector("label[for=client] ~ p").innerText.includes("Choose a client.")
    - do: I name the project "Harbour signage"
      by: page.fill("#name", "Harbour signage")
      then: document.querySelector("#name").value === "Harbour signage"
    - check: The "Name is required." error should have disappeared
      twin: The "Choose a client." error should have disappeared
      negation: The "Name is required." error should still be shown
      holds: '!document.querySelector("main").innerText.includes("Name is required.")'
    - do: I pick Gannet Marine as the client
      by: |
        page.click("#client")
        page.get_by_role("option", name="Gannet Marine", exact=True).click()
      then: document.querySelector("[class*=singleValue]").innerText === "Gannet Marine"
    - do: I add Photography and SEO to the services
      by: |
        page.click("#services")
        page.get_by_role("option", name="Photography", exact=True).click()
        page.click("#services")
        page.get_by_role("option", name="SEO", exact=True).click()
      then: '[...document.querySelectorAll("[class*=multiValue]")].map(e => e.innerText).join() === "Branding,Photography,SEO"'
    - check: Services should have three chips
      twin: Services should have two chips
      negation: Services should not have three chips
      holds: document.querySelectorAll("[class*=multiValue]").length === 3
    - do: I remove the Branding chip
      by: page.get_by_label("Remove Branding").click()
      then: '[...document.querySelectorAll("[class*=multiValue]")].map(e => e.innerText).join() === "Photography,SEO"'
    - check: Photography should be among the selected services
      twin: Copywriting should be among the selected services
      negation: Photography should not be among the selected services
      holds: '[...document.querySelectorAll("[class*=multiValue]")].map(e => e.innerText).join() === "Photography,SEO"'
    - do: I choose Fixed price billing
      by: page.get_by_role("radio", name="Fixed price", exact=True).click()
      then: document.querySelector("#billing-1").ariaChecked === "true"
    - check: The Hourly option should be unselected
      twin: The Fixed price option should be unselected
      negation: The Hourly option should be selected
      holds: document.querySelector("#billing-0").ariaChecked === "false"
    - do: I tick the kickoff email box
      by: page.click("#kickoff")
      then: document.querySelector("#kickoff").ariaChecked === "true"
    - do: I click Create project
      by: page.get_by_role("button", name="Create project", exact=True).click()
      then: document.querySelector("ol").innerText.includes("Harbour signage created")
    - check: I should be told that Harbour signage was created for Gannet Marine
      twin: I should be told that Harbour signage was created for Alder Books
      negation: I should not be told that Harbour signage was created for Gannet Marine
      holds: document.querySelector("ol").innerText.includes("Harbour signage created for Gannet Marine")

Set a project's dates and terms:
  setup: page.goto(base + "#project")
  steps:
    - do: Open the Start date picker
      by: page.click("#start")
      then: document.querySelector(".rdp-root")
    - check: Calendar opens on March 2031
      twin: Calendar opens on May 2031
      negation: Calendar does not open on March 2031
      holds: document.querySelector("[role=dialog]").innerText.includes("March 2031")
    - check: March 15 is disabled in the calendar
      twin: March 12 is disabled in the calendar
      negation: March 15 is not disabled in the calendar
      holds: document.querySelector("[data-day='2031-03-15'] button").disabled
    - do: Go forward one month
      by: page.click(".rdp-button_next")
      then: document.querySelector("[role=dialog]").innerText.includes("April 2031")
    - do: Pick the 17th
      by: page.click("[data-day='2031-04-17'] button")
      then: document.querySelector("#start").innerText.includes("April 17, 2031")
    - check: Start date reads April 17, 2031
      twin: Start date reads March 17, 2031
      negation: Start date does not read April 17, 2031
      holds: document.querySelector("#start").innerText.includes("April 17, 2031")
    - do: Drag the Deposit slider to 50%
      by: |
        for _ in range(6):
            page.get_by_role("slider").press("ArrowRight")
      then: 'document.querySelector("main").innerText.includes("Deposit: 50%")'
    - check: Deposit is 50%
      twin: Deposit is 20%
      negation: Deposit is not 50%
      holds: 'document.querySelector("main").innerText.includes("Deposit: 50%")'
    - do: Click the plus button under Revision rounds twice
      by: |
        page.click("main .lucide-plus")
        page.click("main .lucide-plus")
      then: document.querySelector(".tabular-nums").innerText === "4"
    - check: Revision rounds shows 4
      twin: Revision rounds shows 3
      negation: Revision rounds does not show 4
      holds: document.querySelector(".tabular-nums").innerText === "4"
    - do: Type dun in the Client box and press Enter
      by: |
        page.locator("#client").press_sequentially("dun")
        page.keyboard.press("Enter")
      then: document.querySelector("[class*=singleValue]").innerText === "Dunlin Travel"
    - check: Client is set to Dunlin Travel
      twin: Client is set to Cinder Coffee
      negation: Client is not set to Dunlin Travel
      holds: document.querySelector("[class*=singleValue]").innerText === "Dunlin Travel"
    - do: Clear the Client field with its x
      by: page.locator("[class*=indicatorContainer]").first.click()
      then: '!document.querySelector("[class*=singleValue]") && [...document.querySelectorAll("[class*=multiValue]")].map(e => e.innerText).join() === "Branding"'

Publish an announcement:
  setup: page.goto(base + "#announcements")
  steps:
    - check: The Publish button cannot be clicked yet
      twin: The Bold button is disabled
      negation: The Publish button can be clicked
      holds: '[...document.querySelectorAll("button")].find(e => e.textContent.includes("Publish")).disabled'
    - do: Tester enters "Summer hours" in Subject
      by: page.fill("#subject", "Summer hours")
      then: document.querySelector("#subject").value === "Summer hours"
    - do: Tester selects Staff from the Audience dropdown
      by: |
        page.click("#audience")
        page.get_by_role("option", name="Staff", exact=True).click()
      then: document.querySelector("#audience").innerText === "Staff"
    - do: Tester writes "We close at noon on Fridays" in the message editor
      by: |
        page.click(".tiptap")
        page.keyboard.type("We close at noon on Fridays")
      then: document.querySelector(".tiptap").textContent === "We close at noon on Fridays"
    - check: The Message editor contains "noon on Fridays"
      twin: The Message editor contains "Mill Row"
      negation: The Message editor does not contain "noon on Fridays"
      holds: document.querySelector(".tiptap").innerText.includes("noon on Fridays")
    - do: Tester selects all the text in the editor and clicks the B button
      by: |
        page.press(".tiptap", "Control+a")
        page.get_by_role("button", name="Bold", exact=True).click()
      then: document.querySelector(".tiptap strong").innerText === "We close at noon on Fridays"
    - check: The message text is bold
      twin: The message text is italic
      negation: The message text is not bold
      holds: document.querySelector(".tiptap strong") && !document.querySelector(".tiptap em")
    - do: Tester publishes the announcement
      by: page.get_by_role("button", name="Publish", exact=True).click()
      then: document.querySelector("article").innerText.includes("Summer hours")
    - check: Summer hours is listed above New studio address
      twin: New studio address is listed above Summer hours
      negation: Summer hours is not listed above New studio address
      holds: '[...document.querySelectorAll("article h3")].map(e => e.innerText).join() === "Summer hours,New studio address"'
    - check: The Subject field is blank again
      twin: The Subject field still holds "Summer hours"
      negation: The Subject field is not blank
      holds: document.querySelector("#subject").value === ""
    - do: Tester clicks the bullet list icon in the toolbar
      by: page.get_by_role("button", name="Bullet list", exact=True).click()
      then: document.querySelector(".tiptap ul")

Change the settings:
  setup: page.goto(base + "#settings")
  steps:
    - check: we land on the General tab
      twin: we land on the Security tab
      negation: we don't land on the General tab
      holds: document.querySelector("[role=tab][aria-selected=true]").innerText === "General"
    - do: rename the studio to Fernway & Co
      by: page.fill("#studio", "Fernway & Co")
      then: document.querySelector("#studio").value === "Fernway & Co"
    - do: change currency to Euro and save
      by: |
        page.click("#currency")
        page.get_by_role("option", name="Euro", exact=True).click()
        page.get_by_role("button", name="Save changes", exact=True).click()
      then: document.querySelector("#currency").innerText === "Euro" && document.querySelector("ol").innerText.includes("Workspace updated")
    - check: a workspace updated toast pops up
      twin: a workspace deleted toast pops up
      negation: no workspace updated toast pops up
      holds: document.querySelector("ol").innerText.includes("Workspace updated")
    - do: go to the alerts tab
      by: page.get_by_role("tab", name="Alerts", exact=True).click()
      then: document.querySelector("[role=tab][aria-selected=true]").innerText === "Alerts"
    - check: weekly digest is on
      twin: task comments is on
      negation: weekly digest is off
      holds: document.querySelector("#alert-0").ariaChecked === "true"
    - check: the security warnings toggle is disabled
      twin: the weekly digest toggle is disabled
      negation: the security warnings toggle isn't disabled
      holds: document.querySelector("#alert-3").disabled
    - do: turn on payment received
      by: page.click("#alert-1")
      then: document.querySelector("#alert-1").ariaChecked === "true" && document.querySelector("#alert-2").ariaChecked === "false"
    - do: switch off the weekly digest
      by: page.click("#alert-0")
      then: document.querySelector("#alert-0").ariaChecked === "false"
    - check: payment received is on but task comments is off
      twin: task comments is on but payment received is off
      negation: payment received is off or task comments is on
      holds: document.querySelector("#alert-1").ariaChecked === "true" && document.querySelector("#alert-2").ariaChecked === "false"
    - do: set the reminder delay slider to 14
      by: |
        for _ in range(7):
            page.get_by_role("slider").press("ArrowRight")
      then: document.querySelector("main").innerText.includes("reminded 14 days")
    - check: it says clients get reminded 14 days after the due date
      twin: it says clients get reminded 7 days after the due date
      negation: it doesn't say clients get reminded 14 days after the due date
      holds: document.querySelector("main").innerText.includes("reminded 14 days")

Turn on two-factor and copy the snippet:
  setup: page.goto(base + "#settings")
  steps:
    - do: Select the "Security" tab
      by: page.get_by_role("tab", name="Security", exact=True).click()
      then: document.querySelector("[role=tab][aria-selected=true]").innerText === "Security"
    - check: Verify that the code boxes are empty
      twin: Verify that the code boxes show 482913
      negation: Verify that the code boxes are not empty
      holds: document.querySelector("#code").value === ""
    - do: Enter 111222 as the verification code, then click Verify
      by: |
        page.locator("#code").press_sequentially("111222")
        page.get_by_role("button", name="Verify", exact=True).click()
      then: document.querySelector("main").innerText.includes("That code is not valid.")
    - check: Verify that an error says the code is not valid
      twin: Verify that an error says the code has expired
      negation: Verify that no error says the code is not valid
      holds: document.querySelector("main").innerText.includes("That code is not valid.")
    - do: Type 482913 into the six code boxes
      by: page.locator("#code").press_sequentially("482913")
      then: document.querySelector("#code").value === "482913"
    - check: Make sure the Verify button is enabled
      twin: Make sure the Verify button is greyed out
      negation: Make sure the Verify button is not enabled
      holds: '![...document.querySelectorAll("button")].find(e => e.textContent.includes("Verify")).disabled'
    - do: Click Verify
      by: page.get_by_role("button", name="Verify", exact=True).click()
      then: document.querySelector("main").innerText.includes("authentication is on")
    - check: Confirm the page says two-factor authentication is on
      twin: Confirm the page says two-factor authentication is off
      negation: Confirm the page does not say two-factor authentication is on
      holds: document.querySelector("main").innerText.includes("authentication is on")
    - do: Move on to the Embed tab
      by: page.get_by_role("tab", name="Embed", exact=True).click()
      then: document.querySelector("[role=tab][aria-selected=true]").innerText === "Embed"
    - check: The code snippet includes theme="light"
      twin: The code snippet includes theme="dark"
      negation: The code snippet does not include theme="light"
      holds: document.querySelector("pre").innerText.includes("theme=\"light\"")
    - check: The Preview passphrase is masked
      twin: The Preview passphrase is empty
      negation: The Preview passphrase is not masked
      holds: document.querySelector("#phrase").type === "password"
    - do: Click the eye icon to reveal the passphrase
      by: page.click(".lucide-eye")
      then: document.querySelector("#phrase").type === "text"
    - check: The passphrase reads green-fern-42
      twin: The passphrase reads green-fern-24
      negation: The passphrase does not read green-fern-42
      holds: document.querySelector("#phrase").value === "green-fern-42"
    - do: Copy the snippet using the copy icon in the code box
      by: page.click(".lucide-copy")
      then: document.querySelector("ol").innerText.includes("Snippet copied")
    - do: Dismiss the "Snippet copied" toast
      by: page.click("ol button")
      then: '!document.querySelector("ol li")'

Browse the help page:
  setup: page.goto(base + "#overview")
  steps:
    - do: Navigate to Help
      by: page.get_by_role("link", name="Help", exact=True).click()
      then: document.querySelector("h1").innerText === "Help"
    - check: There are four questions in the FAQ
      twin: There are six questions in the FAQ
      negation: There are not four questions in the FAQ
      holds: document.querySelectorAll("h3 button").length === 4
    - check: The first question is already expanded
      twin: The last question is already expanded
      negation: The first question is not expanded
      holds: '[...document.querySelectorAll("h3 button[aria-expanded=true]")].map(e => e.innerText).join() === "How do I invite a client?"'
    - do: Expand the question about refunds
      by: page.get_by_role("button", name="What is the refund policy?", exact=True).click()
      then: '[...document.querySelectorAll("h3 button[aria-expanded=true]")].map(e => e.innerText).join() === "What is the refund policy?"'
    - check: The answer mentions 30 days
      twin: The answer mentions 60 days
      negation: The answer does not mention 30 days
      holds: document.querySelector("main").innerText.includes("within 30 days")
    - check: '"How do I invite a client?" is collapsed'
      twin: '"What is the refund policy?" is collapsed'
      negation: '"How do I invite a client?" is not collapsed'
      holds: '[...document.querySelectorAll("h3 button[aria-expanded=true]")].map(e => e.innerText).join() === "What is the refund policy?"'
    - do: Collapse "What is the refund policy?"
      by: page.get_by_role("button", name="What is the refund policy?", exact=True).click()
      then: '[...document.querySelectorAll("h3 button[aria-expanded=true]")].map(e => e.innerText).join() === ""'
    - do: Give the page a thumbs up
      by: page.click(".lucide-thumbs-up")
      then: document.querySelector("main").innerText.includes("Glad we could help!")
    - check: '"Glad we could help!" appears'
      twin: '"Sorry, we will improve it." appears'
      negation: '"Glad we could help!" does not appear'
      holds: document.querySelector("main").innerText.includes("Glad we could help!")

Back out of a deletion:
  setup: page.goto(base + "#invoices")
  steps:
    - do: Given I have filtered the clients by Cinder
      by: page.fill("main input", "Cinder")
      then: '[...document.querySelectorAll("tbody td:nth-child(2)")].map(e => e.innerText).join() === "INV-1003,INV-1010"'
    - check: Then I see two invoices, both for Cinder Coffee
      twin: Then I see three invoices, all for Cinder Coffee
      negation: Then I do not see two invoices for Cinder Coffee
      holds: '[...document.querySelectorAll("tbody td:nth-child(3)")].map(e => e.innerText).join() === "Cinder Coffee,Cinder Coffee"'
    - do: When I open the actions menu on the second row
      by: page.locator("tr", has_text="INV-1010").get_by_role("button").click()
      then: document.querySelector("tbody tr:nth-child(2) td:nth-child(7) button").ariaExpanded === "true"
    - check: Then Mark as paid is disabled
      twin: Then View details is disabled
      negation: Then Mark as paid is not disabled
      holds: '[...document.querySelectorAll("[role=menuitem][data-disabled]")].map(e => e.innerText).join() === "Mark as paid"'
    - do: When I click Delete
      by: page.get_by_role("menuitem", name="Delete", exact=True).click()
      then: document.querySelector("[role=alertdialog]").innerText.includes("Delete INV-1010?")
    - check: Then I am warned that the action cannot be undone
      twin: Then I am warned that the client will be emailed
      negation: Then I am not warned that the action cannot be undone
      holds: document.querySelector("[role=alertdialog]").innerText.includes("cannot be undone")
    - do: When I cancel the dialog
      by: page.get_by_role("button", name="Cancel", exact=True).click()
      then: '!document.querySelector("[role=alertdialog]") && [...document.querySelectorAll("tbody td:nth-child(2)")].map(e => e.innerText).join() === "INV-1003,INV-1010"'
    - check: Then INV-1010 is still listed
      twin: Then INV-1001 is still listed
      negation: Then INV-1010 is no longer listed
      holds: document.querySelector("tbody").innerText.includes("INV-1010")
