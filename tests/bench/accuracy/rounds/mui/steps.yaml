Morning look at the dashboard:
  setup: |
    page.goto(base)
    page.wait_for_selector("h1")
  steps:
  - check: A warning says the Riverside depot is closed on Friday
    twin: A warning says the Northgate depot is closed on Friday
    negation: There is no warning about the Riverside depot being closed on Friday
    holds: document.querySelector("main").textContent.includes("Riverside depot is closed on Friday")
  - do: Dismiss the warning banner
    by: page.get_by_role("button", name="Close", exact=True).click()
    then: document.querySelector("h1") && !document.querySelector(".MuiAlert-root")
  - check: The Revenue card shows $4,280
    twin: The Bookings card shows $4,280
    negation: The Revenue card does not show $4,280
    holds: document.querySelector("main").textContent.includes("Revenue$4,280")
  - do: Switch the period to Month
    by: page.get_by_role("button", name="Month", exact=True).click()
    then: document.querySelector("main").textContent.includes("$17,950")
  - check: Bookings is now 74 and Repairs is 9
    twin: Bookings is now 74 and Repairs is 3
    negation: Bookings is not 74 and Repairs is not 9
    holds: document.querySelector("main").textContent.includes("Bookings74") && document.querySelector("main").textContent.includes("Repairs9")
  - check: Month is the selected period
    twin: Year is the selected period
    negation: Month is not the selected period
    holds: document.querySelector("[aria-pressed=true]").textContent === "Month"
  - do: Tick off Refuel the vans
    by: page.click("text=Refuel the vans")
    then: document.querySelector("[aria-labelledby=task-2]").checked
  - check: Daily tasks reads 2 of 4 done
    twin: Daily tasks reads 3 of 4 done
    negation: Daily tasks does not read 2 of 4 done
    holds: document.querySelector("main").textContent.includes("2 of 4 done")
  - do: Uncheck Call the insurer
    by: page.click("text=Call the insurer")
    then: '!document.querySelector("[aria-labelledby=task-1]").checked'
  - check: Count spare cables is still unticked
    twin: Refuel the vans is still unticked
    negation: Count spare cables is ticked
    holds: '!document.querySelector("[aria-labelledby=task-3]").checked'
  - do: Click View on the Repairs card
    by: page.click(".MuiCard-root:has-text('Repairs') button")
    then: location.pathname === "/catalog"
  - check: Catalog is highlighted in the sidebar
    twin: Dashboard is highlighted in the sidebar
    negation: Catalog is not highlighted in the sidebar
    holds: document.querySelector(".MuiDrawer-root .Mui-selected").textContent === "Catalog"

Notifications and the account menu:
  setup: |
    page.goto(base)
    page.wait_for_selector("h1")
  steps:
  - check: I should see a 3 on the bell icon
    twin: I should see a 5 on the bell icon
    negation: I should not see a 3 on the bell icon
    holds: document.querySelector(".MuiBadge-badge").textContent === "3"
  - do: I click the bell in the top bar
    by: page.click("header button:has(.MuiBadge-root)")
    then: document.querySelector(".MuiDrawer-modal")
  - check: I should see three notifications in the drawer
    twin: I should see four notifications in the drawer
    negation: I should not see three notifications in the drawer
    holds: '[...document.querySelectorAll(".MuiDrawer-modal li")].length === 3'
  - check: The notification about Van 2 should be from yesterday
    twin: The notification about the generator should be from yesterday
    negation: The notification about Van 2 should not be from yesterday
    holds: document.querySelector(".MuiDrawer-modal").textContent.includes("serviceYesterday")
  - do: I press "Clear all"
    by: page.get_by_role("button", name="Clear all", exact=True).click()
    then: document.querySelector(".MuiDrawer-modal").textContent.includes("all caught up")
  - check: I should be told that I am all caught up
    twin: I should be told that a payment was received
    negation: I should not be told that I am all caught up
    holds: document.querySelector(".MuiDrawer-modal").textContent.includes("all caught up")
  - do: I close the drawer
    by: page.get_by_role("button", name="Close", exact=True).click()
    then: '!document.querySelector(".MuiDrawer-modal") && document.querySelector(".MuiAlert-root")'
  - do: I click my avatar in the top right corner
    by: page.get_by_role("button", name="NQ", exact=True).click()
    then: document.querySelector("[role=menu]")
  - check: The Switch company option should be greyed out
    twin: The Manage team option should be greyed out
    negation: The Switch company option should not be greyed out
    holds: document.querySelector("[role=menuitem][aria-disabled=true]").textContent === "Switch company"
  - do: I choose Manage team
    by: page.get_by_role("menuitem", name="Manage team", exact=True).click()
    then: location.pathname === "/team"
  - check: I should be on the Team page
    twin: I should be on the Settings page
    negation: I should not be on the Team page
    holds: document.querySelector("h1").textContent === "Team"

Page and sort the orders:
  setup: |
    page.goto(base)
    page.wait_for_selector("h1")
  steps:
  - do: User opens Orders from the left menu
    by: page.get_by_role("button", name="Orders", exact=True).click()
    then: location.pathname === "/orders"
  - check: The grid has Customer, Depot and Total columns
    twin: The grid has Customer, Driver and Total columns
    negation: The grid does not have Customer, Depot and Total columns
    holds: document.querySelector(".MuiDataGrid-columnHeaders").textContent.includes("Customer") && document.querySelector(".MuiDataGrid-columnHeaders").textContent.includes("Depot") && document.querySelector(".MuiDataGrid-columnHeaders").textContent.includes("Total")
  - check: The previous page arrow is disabled
    twin: The next page arrow is disabled
    negation: The previous page arrow is enabled
    holds: document.querySelector("[title='Go to previous page']").disabled
  - do: User goes to the next page of the grid
    by: page.get_by_role("button", name="Go to next page", exact=True).click()
    then: document.querySelector(".MuiTablePagination-displayedRows").textContent === "11–20 of 23"
  - check: The pager displays 11–20 of 23
    twin: The pager displays 1–10 of 23
    negation: The pager does not display 11–20 of 23
    holds: document.querySelector(".MuiTablePagination-displayedRows").textContent === "11–20 of 23"
  - do: User clicks the left arrow under the table
    by: page.get_by_role("button", name="Go to previous page", exact=True).click()
    then: document.querySelector(".MuiTablePagination-displayedRows").textContent === "1–10 of 23"
  - do: User changes Rows per page to 5
    by: |
      page.click(".MuiTablePagination-select")
      page.get_by_role("option", name="5", exact=True).click()
    then: document.querySelector(".MuiTablePagination-displayedRows").textContent === "1–5 of 23"
  - check: Five orders are displayed
    twin: Ten orders are displayed
    negation: The number of orders displayed is not five
    holds: '[...document.querySelectorAll(".MuiDataGrid-row")].length === 5'
  - do: User clicks the Total column header
    by: page.get_by_text("Total", exact=True).click()
    then: document.querySelector("[data-field=total][aria-sort=ascending]")
  - check: Orders are sorted by Total from lowest to highest
    twin: Orders are sorted by Total from highest to lowest
    negation: Orders are not sorted by Total from lowest to highest
    holds: '[...document.querySelectorAll(".MuiDataGrid-row [data-field=total]")].map(e => e.textContent).join() === "$90,$125,$160,$195,$230"'
  - do: User sorts by Total in descending order
    by: page.get_by_text("Total", exact=True).click()
    then: document.querySelector("[data-field=total][aria-sort=descending]")
  - check: The first row is LH-1020 with a total of $860
    twin: The first row is LH-1010 with a total of $825
    negation: The first row is not LH-1020 with a total of $860
    holds: document.querySelector(".MuiDataGrid-row [data-field=id]").textContent === "LH-1020" && document.querySelector("[data-id=LH-1020] [data-field=total]").textContent === "$860"
  - do: User opens the three-dot menu of the Depot column header
    by: |
      page.hover("[role=columnheader][data-field=depot]")
      page.click("[role=columnheader][data-field=depot] .MuiDataGrid-menuIconButton")
    then: document.querySelector("[data-field=depot] [aria-haspopup=menu][aria-expanded=true]")
  - do: User selects Hide column
    by: page.get_by_role("menuitem", name="Hide column", exact=True).click()
    then: '!document.querySelector("[data-field=depot]") && document.querySelector(".MuiDataGrid-row")'
  - check: The Depot column is no longer displayed
    twin: The Days column is no longer displayed
    negation: The Depot column is still displayed
    holds: '!document.querySelector("[data-field=depot]")'

Filter the orders:
  setup: |
    page.goto(base + "orders")
    page.wait_for_selector("h1")
  steps:
  - do: pick overdue in the status dropdown
    by: |
      page.click("#mui-component-select-status")
      page.get_by_role("option", name="Overdue", exact=True).click()
    then: document.querySelector("[name=status]").value === "Overdue"
  - check: every row has the status Overdue
    twin: every row has the status Pending
    negation: not every row has the status Overdue
    holds: '[...document.querySelectorAll(".MuiDataGrid-row [data-field=status]")].map(e => e.textContent).join() === "Overdue,Overdue,Overdue,Overdue,Overdue,Overdue"'
  - check: there are 6 orders in the list
    twin: there are 8 orders in the list
    negation: there aren't 6 orders in the list
    holds: '[...document.querySelectorAll(".MuiDataGrid-row")].length === 6'
  - do: search for tidewater
    by: page.fill("[name=search]", "tidewater")
    then: document.querySelector("[name=search]").value.toLowerCase() === "tidewater"
  - check: only LH-1003 is left
    twin: only LH-1007 is left
    negation: LH-1003 isn't the only order left
    holds: '[...document.querySelectorAll(".MuiDataGrid-row [data-field=id]")].map(e => e.textContent).join() === "LH-1003"'
  - do: put the status filter back to All
    by: |
      page.click("#mui-component-select-status")
      page.get_by_role("option", name="All", exact=True).click()
    then: document.querySelector("[name=status]").value === "All"
  - check: LH-1010 shows up as paid
    twin: LH-1017 shows up as paid
    negation: LH-1010 doesn't show up as paid
    holds: document.querySelector("[data-id=LH-1010] [data-field=status]").textContent === "Paid"
  - do: replace the search text with zebra
    by: page.fill("[name=search]", "zebra")
    then: document.querySelector("[name=search]").value === "zebra"
  - check: the grid is empty
    twin: the grid has one order in it
    negation: the grid isn't empty
    holds: '!document.querySelector(".MuiDataGrid-row") && document.querySelector("main").textContent.includes("No rows")'
  - do: clear the search box
    by: page.fill("[name=search]", "")
    then: document.querySelector("[name=search]").value === ""
  - check: the footer says there are 23 orders in total
    twin: the footer says there are 32 orders in total
    negation: the footer doesn't say there are 23 orders in total
    holds: document.querySelector(".MuiTablePagination-displayedRows").textContent.includes("of 23")

Settle, edit and delete orders:
  setup: |
    page.goto(base + "orders")
    page.wait_for_selector("h1")
  steps:
  - check: The "Mark as paid" button should be disabled
    twin: The "Mark as paid" button should be hidden
    negation: The "Mark as paid" button should not be disabled
    holds: '[...document.querySelectorAll("button")].find(e => e.textContent.includes("Mark as paid")).disabled'
  - do: Tick the checkboxes for "LH-1003" and "LH-1005"
    by: |
      page.check("[data-id=LH-1003] input")
      page.check("[data-id=LH-1005] input")
    then: '[...document.querySelectorAll(".MuiDataGrid-row.Mui-selected [data-field=id]")].map(e => e.textContent).join() === "LH-1003,LH-1005"'
  - check: The grid footer should read "2 rows selected"
    twin: The grid footer should read "3 rows selected"
    negation: The grid footer should not read "2 rows selected"
    holds: document.querySelector("main").textContent.includes("2 rows selected")
  - do: Click "Mark as paid"
    by: page.get_by_role("button", name="Mark as paid", exact=True).click()
    then: document.querySelector(".MuiSnackbar-root").textContent.includes("marked as paid")
  - check: The "Status" of order "LH-1005" should be "Paid"
    twin: The "Status" of order "LH-1009" should be "Paid"
    negation: The "Status" of order "LH-1005" should not be "Paid"
    holds: document.querySelector("[data-id=LH-1005] [data-field=status]").textContent === "Paid"
  - do: Double-click the "Days" cell of order "LH-1002"
    by: page.dblclick("[data-id=LH-1002] [data-field=days]")
    then: document.querySelector("[data-id=LH-1002] [data-field=days] input")
  - do: Replace the value with "14" and press Enter
    by: |
      page.fill("[data-id=LH-1002] [data-field=days] input", "14")
      page.keyboard.press("Enter")
    then: document.querySelector("[data-id=LH-1002] [data-field=days]").textContent === "14"
  - check: Order "LH-1002" should have 14 under "Days"
    twin: Order "LH-1002" should have 6 under "Days"
    negation: Order "LH-1002" should not have 14 under "Days"
    holds: document.querySelector("[data-id=LH-1002] [data-field=days]").textContent === "14"
  - do: Click the trash icon in the "Fernhill School" row
    by: page.click("[data-id=LH-1004] [aria-label=Delete]")
    then: document.querySelector("[role=dialog]").textContent.includes("LH-1004")
  - check: A dialog titled "Delete order LH-1004?" should be open
    twin: A dialog titled "Delete order LH-1008?" should be open
    negation: No dialog titled "Delete order LH-1004?" should be open
    holds: document.querySelector("[role=dialog] h2").textContent === "Delete order LH-1004?"
  - do: Confirm the deletion
    by: page.click("[role=dialog] button:text('Delete')")
    then: '!document.querySelector("[role=dialog]") && document.querySelector(".MuiSnackbar-root").textContent.includes("LH-1004 deleted")'
  - check: '"LH-1004" should be gone from the table'
    twin: '"LH-1006" should be gone from the table'
    negation: '"LH-1004" should still be in the table'
    holds: '!document.querySelector("[data-id=LH-1004]")'
  - do: Select all rows using the header checkbox
    by: page.get_by_label("Select all rows").check()
    then: '[...document.querySelectorAll(".MuiDataGrid-row.Mui-selected")].length === 10'

Browse the catalog:
  setup: |
    page.goto(base + "catalog")
    page.wait_for_selector("h1")
  steps:
  - check: Six equipment cards are shown
    twin: Five equipment cards are shown
    negation: The number of equipment cards shown is not six
    holds: '[...document.querySelectorAll(".MuiCard-root")].length === 6'
  - check: The Projector is rated 5 stars
    twin: The PA Speaker is rated 5 stars
    negation: The Projector is not rated 5 stars
    holds: '[...document.querySelectorAll(".MuiCard-root")].find(e => e.textContent.includes("Projector")).querySelector("[aria-label=''5 Stars'']")'
  - check: Reserve is disabled for the Patio Heater
    twin: Reserve is disabled for the Party Tent
    negation: Reserve is enabled for the Patio Heater
    holds: '[...document.querySelectorAll(".MuiCard-root")].find(e => e.textContent.includes("Patio Heater")).querySelector("button:disabled")'
  - do: Click the heart on the Generator card
    by: page.click(".MuiCard-root:has-text('Generator') .MuiIconButton-root")
    then: '[...document.querySelectorAll(".MuiCard-root")].find(e => e.textContent.includes("Generator")).querySelector(".MuiSvgIcon-colorError")'
  - do: Turn on In stock only
    by: page.get_by_label("In stock only").check()
    then: document.querySelector("[name=stocked]").checked
  - check: Patio Heater is not listed any more
    twin: Floor Sander is not listed any more
    negation: Patio Heater is still listed
    holds: '!document.querySelector("main").textContent.includes("Patio Heater")'
  - do: Drag the Max price slider to 100
    by: page.locator(".MuiSlider-root").click()
    then: 'document.querySelector("main").textContent.includes("Max price: $100")'
  - check: The slider is at $100
    twin: The slider is at $200
    negation: The slider is not at $100
    holds: document.querySelector("[name=limit]").value === "100"
  - do: Filter by the Audio & video chip
    by: page.get_by_role("button", name="Audio & video", exact=True).click()
    then: document.querySelector(".MuiChip-colorPrimary").textContent === "Audio & video"
  - check: Only Projector and PA Speaker remain
    twin: Only Projector and Floor Sander remain
    negation: Projector and PA Speaker are not the only ones that remain
    holds: '[...document.querySelectorAll(".MuiCardHeader-title")].map(e => e.textContent).join() === "Projector,PA Speaker"'
  - check: The PA Speaker costs $45 a day
    twin: The PA Speaker costs $60 a day
    negation: The PA Speaker does not cost $45 a day
    holds: '[...document.querySelectorAll(".MuiCard-root")].find(e => e.textContent.includes("PA Speaker")).textContent.includes("$45 / day")'
  - do: Reserve the PA Speaker
    by: page.click(".MuiCard-root:has-text('PA Speaker') button:text('Reserve')")
    then: document.querySelector(".MuiSnackbar-root").textContent.includes("PA Speaker")
  - check: A snackbar confirms the PA Speaker is reserved for 24 hours
    twin: A snackbar confirms the Projector is reserved for 24 hours
    negation: No snackbar confirms the PA Speaker is reserved for 24 hours
    holds: document.querySelector(".MuiSnackbar-root").textContent.includes("PA Speaker reserved for 24 hours")
  - do: Close the snackbar
    by: page.get_by_role("button", name="Close", exact=True).click()
    then: '!document.querySelector(".MuiSnackbar-root")'
  - do: Set the max price to $20
    by: page.get_by_role("slider").fill("20")
    then: document.querySelector("[name=limit]").value === "20"
  - check: The page says no equipment matches the filters
    twin: The page says the equipment could not be loaded
    negation: The page does not say that no equipment matches the filters
    holds: document.querySelector("main").textContent.includes("No equipment matches")

Booking needs a contact:
  setup: |
    page.goto(base + "booking")
    page.wait_for_selector("h1")
  steps:
  - check: Then the stepper should be on Contact
    twin: Then the stepper should be on Review
    negation: Then the stepper should not be on Contact
    holds: document.querySelector(".MuiStepLabel-label.Mui-active").textContent === "Contact"
  - do: When I click Next without filling anything in
    by: page.get_by_role("button", name="Next", exact=True).click()
    then: document.querySelector("main").textContent.includes("Customer is required")
  - check: Then I should see "Customer is required" under the Customer field
    twin: Then I should see "Customer is required" under the Email field
    negation: Then I should not see "Customer is required" under the Customer field
    holds: document.querySelector(".MuiAutocomplete-root").textContent.includes("Customer is required")
  - do: When I type "er" into Customer
    by: page.locator(".MuiAutocomplete-input").press_sequentially("er")
    then: document.querySelector(".MuiAutocomplete-input").value === "er"
  - check: Then Fernhill School should be among the suggestions
    twin: Then Quillon Theatre should be among the suggestions
    negation: Then Fernhill School should not be among the suggestions
    holds: document.querySelector("[role=listbox]").textContent.includes("Fernhill School")
  - do: When I pick Otterbank Builders from the suggestions
    by: page.get_by_role("option", name="Otterbank Builders", exact=True).click()
    then: document.querySelector(".MuiAutocomplete-input").value === "Otterbank Builders"
  - do: And I enter "site.office" as the email
    by: page.fill("[name=email]", "site.office")
    then: document.querySelector("[name=email]").value === "site.office"
  - check: Then the Email field should be flagged as invalid
    twin: Then the Customer field should be flagged as invalid
    negation: Then the Email field should not be flagged as invalid
    holds: document.querySelector("[name=email][aria-invalid=true]")
  - do: When I correct the email to office@otterbank.test and click Next
    by: |
      page.fill("[name=email]", "office@otterbank.test")
      page.get_by_role("button", name="Next", exact=True).click()
    then: document.querySelector(".MuiStepLabel-label.Mui-active").textContent === "Hire details"
  - check: Then the Contact step should be marked as completed
    twin: Then the Review step should be marked as completed
    negation: Then the Contact step should not be marked as completed
    holds: '[...document.querySelectorAll(".MuiStepLabel-label.Mui-completed")].map(e => e.textContent).join() === "Contact"'
  - do: When I go back to the previous step with the Back button
    by: page.get_by_role("button", name="Back", exact=True).click()
    then: document.querySelector(".MuiStepLabel-label.Mui-active").textContent === "Contact"
  - check: Then Customer should still be Otterbank Builders
    twin: Then Customer should be empty
    negation: Then Customer should no longer be Otterbank Builders
    holds: document.querySelector(".MuiAutocomplete-input").value === "Otterbank Builders"

Book equipment:
  setup: |
    page.goto(base + "booking")
    page.wait_for_selector("h1")
  steps:
  - do: Select Quillon Theatre as the customer
    by: |
      page.click(".MuiAutocomplete-input")
      page.get_by_role("option", name="Quillon Theatre", exact=True).click()
    then: document.querySelector(".MuiAutocomplete-input").value === "Quillon Theatre" && !document.querySelector("[role=listbox]")
  - do: 'Email: stage@quillon.test'
    by: page.fill("[name=email]", "stage@quillon.test")
    then: document.querySelector("[name=email]").value === "stage@quillon.test"
  - do: Hit Next
    by: page.get_by_role("button", name="Next", exact=True).click()
    then: document.querySelector(".MuiStepLabel-label.Mui-active").textContent === "Hire details"
  - check: Transport defaults to Pickup
    twin: Transport defaults to Standard delivery
    negation: Transport does not default to Pickup
    holds: document.querySelector("[value=Pickup]").checked
  - do: Add Projector and Generator to Equipment
    by: |
      page.click(".MuiAutocomplete-input")
      page.get_by_role("option", name="Projector", exact=True).click()
      page.click(".MuiAutocomplete-input")
      page.get_by_role("option", name="Generator", exact=True).click()
    then: '[...document.querySelectorAll(".MuiChip-label")].map(e => e.textContent).join() === "Projector,Generator"'
  - do: Also pick PA Speaker in the Equipment field
    by: |
      page.click(".MuiAutocomplete-input")
      page.get_by_role("option", name="PA Speaker", exact=True).click()
    then: '[...document.querySelectorAll(".MuiChip-label")].map(e => e.textContent).join() === "Projector,Generator,PA Speaker"'
  - check: Equipment holds three chips
    twin: Equipment holds two chips
    negation: Equipment does not hold three chips
    holds: '[...document.querySelectorAll(".MuiChip-label")].length === 3'
  - do: Remove the Generator chip
    by: page.click(".MuiChip-root:has-text('Generator') svg")
    then: '[...document.querySelectorAll(".MuiChip-label")].map(e => e.textContent).join() === "Projector,PA Speaker"'
  - check: Projector and PA Speaker are selected under Equipment
    twin: Projector and Generator are selected under Equipment
    negation: Projector and PA Speaker are not selected under Equipment
    holds: '[...document.querySelectorAll(".MuiChip-label")].map(e => e.textContent).join() === "Projector,PA Speaker"'
  - do: Choose the Old Mill depot
    by: |
      page.click("#mui-component-select-depot")
      page.get_by_role("option", name="Old Mill", exact=True).click()
    then: document.querySelector("[name=depot]").value === "Old Mill"
  - do: Select Express delivery
    by: page.get_by_label("Express delivery").check()
    then: document.querySelector("[value='Express delivery']").checked
  - do: Continue to the Review step
    by: page.get_by_role("button", name="Next", exact=True).click()
    then: document.querySelector(".MuiStepLabel-label.Mui-active").textContent === "Review"
  - check: The summary gives Old Mill as the depot
    twin: The summary gives Riverside as the depot
    negation: The summary does not give Old Mill as the depot
    holds: document.querySelector("main").textContent.includes("DepotOld Mill")
  - check: Confirm booking can't be clicked yet
    twin: Back can't be clicked yet
    negation: Confirm booking can be clicked
    holds: '[...document.querySelectorAll("button")].find(e => e.textContent.includes("Confirm booking")).disabled'
  - do: Accept the hire terms and confirm the booking
    by: |
      page.check("[name=terms]")
      page.get_by_role("button", name="Confirm booking", exact=True).click()
    then: document.querySelector("main").textContent.includes("Booking confirmed")
  - check: A success alert with reference LH-1024 appears
    twin: An error alert with reference LH-1024 appears
    negation: No success alert with reference LH-1024 appears
    holds: document.querySelector(".MuiAlert-colorSuccess").textContent.includes("LH-1024")

Choose the hire dates:
  setup: |
    page.goto(base + "booking")
    page.wait_for_selector("h1")
    page.click(".MuiAutocomplete-input")
    page.get_by_role("option", name="Bramble Bakery", exact=True).click()
    page.fill("[name=email]", "shop@bramble.test")
    page.get_by_role("button", name="Next", exact=True).click()
  steps:
  - check: Start date is prefilled with 03/10/2031
    twin: Start date is prefilled with 03/12/2031
    negation: Start date is not prefilled with 03/10/2031
    holds: document.querySelector("[name=start]").value === "03/10/2031"
  - do: Tester clicks the calendar icon in the Return date field
    by: page.get_by_label("Choose date").last.click()
    then: document.querySelector(".MuiPickersDay-root.Mui-selected").textContent === "12"
  - check: A calendar for March 2031 is displayed
    twin: A calendar for May 2031 is displayed
    negation: No calendar for March 2031 is displayed
    holds: document.querySelector(".MuiPickersCalendarHeader-label").textContent === "March 2031"
  - check: Day 12 is selected in the calendar
    twin: Day 20 is selected in the calendar
    negation: Day 12 is not selected in the calendar
    holds: document.querySelector(".MuiPickersDay-root.Mui-selected").textContent === "12"
  - do: Tester moves the calendar to the next month
    by: |
      page.get_by_role("button", name="Next month", exact=True).click()
      page.wait_for_timeout(700)
    then: document.querySelector(".MuiPickersCalendarHeader-label").textContent === "April 2031"
  - do: Tester picks the 18th
    by: |
      page.get_by_role("gridcell", name="18", exact=True).click()
      page.wait_for_selector("[role=dialog]", state="detached")
    then: document.querySelector("[name=end]").value === "04/18/2031"
  - check: Return date contains 04/18/2031
    twin: Return date contains 03/18/2031
    negation: Return date does not contain 04/18/2031
    holds: document.querySelector("[name=end]").value === "04/18/2031"
  - do: Tester sets the Start date to 04/15/2031
    by: |
      page.get_by_role("spinbutton", name="Month").first.click()
      page.keyboard.type("04152031", delay=60)
    then: document.querySelector("[name=start]").value === "04/15/2031"
  - do: Tester opens the Depot dropdown
    by: page.click("#mui-component-select-depot")
    then: document.querySelector("[role=listbox]").textContent.includes("Northgate")
  - check: The options are Northgate, Riverside and Old Mill
    twin: The options are Northgate, Harbour and Old Mill
    negation: The options are not Northgate, Riverside and Old Mill
    holds: '[...document.querySelectorAll("[role=option]")].map(e => e.textContent).join() === "Northgate,Riverside,Old Mill"'
  - do: Tester selects Riverside, then clicks NEXT
    by: |
      page.get_by_role("option", name="Riverside", exact=True).click()
      page.get_by_role("button", name="Next", exact=True).click()
    then: document.querySelector("main").textContent.includes("DepotRiverside")
  - check: The review shows the hire running from Apr 15, 2031 until Apr 18, 2031
    twin: The review shows the hire running from Mar 10, 2031 until Apr 18, 2031
    negation: The review does not show the hire running from Apr 15, 2031 until Apr 18, 2031
    holds: document.querySelector("main").textContent.includes("FromApr 15, 2031UntilApr 18, 2031")

Find a document:
  setup: |
    page.goto(base + "documents")
    page.wait_for_selector("h1")
  steps:
  - check: the contracts folder is already expanded
    twin: the safety folder is already expanded
    negation: the contracts folder isn't expanded
    holds: document.querySelector("[role=treeitem][id$=Contracts][aria-expanded=true]")
  - do: expand Manuals
    by: page.get_by_role("tree").get_by_text("Manuals", exact=True).click()
    then: document.querySelector("[role=treeitem][id$=Manuals][aria-expanded=true]")
  - check: Power and Shelter are listed under Manuals
    twin: Power and Shelter are listed under Contracts
    negation: Power and Shelter aren't listed under Manuals
    holds: document.querySelector("[id$=Manuals]").textContent.includes("PowerShelter")
  - do: open the power folder and click Generator guide.pdf
    by: |
      page.get_by_role("tree").get_by_text("Power", exact=True).click()
      page.get_by_role("tree").get_by_text("Generator guide.pdf", exact=True).click()
    then: document.querySelector("main h6").textContent === "Generator guide.pdf"
  - check: file size is 2.4 MB
    twin: file size is 5.1 MB
    negation: file size isn't 2.4 MB
    holds: 'document.querySelector("main").textContent.includes("Size: 2.4 MB")'
  - check: the breadcrumb reads Manuals / Power / Generator guide.pdf
    twin: the breadcrumb reads Manuals / Shelter / Generator guide.pdf
    negation: the breadcrumb doesn't read Manuals / Power / Generator guide.pdf
    holds: '[...document.querySelectorAll(".MuiBreadcrumbs-li")].map(e => e.textContent).join() === "Manuals,Power,Generator guide.pdf"'
  - do: give it 4 stars
    by: page.click("label:has-text('4 Stars')")
    then: document.querySelector("[name=useful]:checked").value === "4"
  - check: the rating shows 4 out of 5 stars
    twin: the rating shows 2 out of 5 stars
    negation: the rating doesn't show 4 out of 5 stars
    holds: document.querySelector("[name=useful]:checked").value === "4"
  - do: select the damage waiver in the tree
    by: page.get_by_role("tree").get_by_text("Damage waiver.pdf", exact=True).click()
    then: document.querySelector("main h6").textContent === "Damage waiver.pdf"
  - check: the thanks for your feedback note is gone
    twin: the How useful was this document question is gone
    negation: the thanks for your feedback note is still there
    holds: '!document.querySelector("main").textContent.includes("Thanks for")'
  - do: collapse the Contracts folder
    by: page.get_by_role("tree").get_by_text("Contracts", exact=True).click()
    then: document.querySelector("[role=treeitem][id$=Contracts][aria-expanded=false]")
  - check: can't see Hire terms.pdf anymore
    twin: can't see Cable chart.pdf anymore
    negation: can still see Hire terms.pdf
    holds: '!document.querySelector("main").textContent.includes("Hire terms.pdf")'

Add a team member:
  setup: |
    page.goto(base + "team")
    page.wait_for_selector("h1")
  steps:
  - do: Click the round + button at the bottom right
    by: page.get_by_role("button", name="add", exact=True).click()
    then: document.querySelector("[role=dialog]").textContent.includes("Add member")
  - check: Verify that the Add member dialog opens with an empty Full name
    twin: Verify that the Edit member dialog opens with an empty Full name
    negation: Verify that the Add member dialog does not open with an empty Full name
    holds: document.querySelector("[role=dialog]").textContent.includes("Add member") && document.querySelector("[name=name]").value === ""
  - check: Verify Save is disabled
    twin: Verify Cancel is disabled
    negation: Verify Save is not disabled
    holds: '[...document.querySelectorAll("button")].find(e => e.textContent.includes("Save")).disabled'
  - do: Enter Marisol Thistlewood in Full name
    by: page.fill("[name=name]", "Marisol Thistlewood")
    then: document.querySelector("[name=name]").value === "Marisol Thistlewood"
  - do: Set Role to Clerk
    by: |
      page.click("#mui-component-select-role")
      page.get_by_role("option", name="Clerk", exact=True).click()
    then: document.querySelector("[name=role]").value === "Clerk"
  - do: In Depots, select Northgate and Old Mill, then close the list
    by: |
      page.click(".MuiSelect-multiple")
      page.get_by_role("option", name="Northgate", exact=True).click()
      page.get_by_role("option", name="Old Mill", exact=True).click()
      page.keyboard.press("Escape")
    then: document.querySelector("[name=depots]").value === "Northgate,Old Mill" && !document.querySelector("[role=listbox]")
  - check: Verify the Depots field shows "Northgate, Old Mill"
    twin: Verify the Depots field shows "Northgate, Riverside"
    negation: Verify the Depots field does not show "Northgate, Old Mill"
    holds: document.querySelector("[name=depots]").value === "Northgate,Old Mill"
  - do: Save the new member
    by: page.get_by_role("button", name="Save", exact=True).click()
    then: '[...document.querySelectorAll("tbody tr")].find(e => e.textContent.includes("Marisol")) && !document.querySelector("[role=dialog]")'
  - check: Make sure the dialog has closed
    twin: Make sure the Add member dialog is showing
    negation: Make sure the dialog has not closed
    holds: '!document.querySelector("[role=dialog]")'
  - check: Marisol Thistlewood is in the last row of the table
    twin: Tobin Ashgrave is in the last row of the table
    negation: Marisol Thistlewood is not in the last row of the table
    holds: document.querySelector("tbody tr:last-child").textContent.includes("Marisol")
  - check: The team table has 5 members
    twin: The team table has 4 members
    negation: The team table does not have 5 members
    holds: '[...document.querySelectorAll("tbody tr")].length === 5'

Maintain the team:
  setup: |
    page.goto(base + "team")
    page.wait_for_selector("h1")
  steps:
  - check: Wren Halloway's Active switch should be off
    twin: Idris Pemberlow's Active switch should be off
    negation: Wren Halloway's Active switch should not be off
    holds: '![...document.querySelectorAll("tbody tr")].find(e => e.textContent.includes("Wren")).querySelector("input").checked'
  - do: I switch Active on for Wren Halloway
    by: page.click("tr:has-text('Wren') input")
    then: '[...document.querySelectorAll("tbody tr")].find(e => e.textContent.includes("Wren")).querySelector("input").checked'
  - do: I hover over the pencil icon in Idris Pemberlow's row
    by: page.hover("tr:has-text('Idris') [aria-label=Edit]")
    then: document.querySelector("[role=tooltip]") && [...document.querySelectorAll("tbody tr")].find(e => e.textContent.includes("Idris")).matches(":hover")
  - check: I should see a tooltip saying "Edit"
    twin: I should see a tooltip saying "Remove"
    negation: I should not see a tooltip saying "Edit"
    holds: document.querySelector("[role=tooltip]").textContent === "Edit"
  - do: I click the pencil next to Idris Pemberlow
    by: page.click("tr:has-text('Idris') [aria-label=Edit]")
    then: document.querySelector("[name=name]").value === "Idris Pemberlow"
  - check: The Role dropdown should be set to Driver
    twin: The Role dropdown should be set to Manager
    negation: The Role dropdown should not be set to Driver
    holds: document.querySelector("[name=role]").value === "Driver"
  - do: I change the role to Technician and save
    by: |
      page.click("#mui-component-select-role")
      page.get_by_role("option", name="Technician", exact=True).click()
      page.get_by_role("button", name="Save", exact=True).click()
    then: '[...document.querySelectorAll("tbody tr")].find(e => e.textContent.includes("Idris")).textContent.includes("Technician")'
  - check: Idris Pemberlow should now be listed as a Technician
    twin: Tobin Ashgrave should now be listed as a Technician
    negation: Idris Pemberlow should not be listed as a Technician
    holds: '[...document.querySelectorAll("tbody tr")].find(e => e.textContent.includes("Idris")).textContent.includes("Technician")'
  - do: I click the three dots on the Tobin Ashgrave row
    by: page.click("tr:has-text('Tobin') button:last-child")
    then: Math.abs(document.querySelector("[role=menu]").getBoundingClientRect().top - [...document.querySelectorAll("tbody tr")].find(e => e.textContent.includes("Tobin")).getBoundingClientRect().bottom) < 30
  - check: The menu should offer Reset password and Remove
    twin: The menu should offer Duplicate and Remove
    negation: The menu should not offer Reset password and Remove
    holds: '[...document.querySelectorAll("[role=menuitem]")].map(e => e.textContent).join() === "Reset password,Remove"'
  - do: I click Remove
    by: page.get_by_role("menuitem", name="Remove", exact=True).click()
    then: document.querySelector(".MuiSnackbar-root").textContent.includes("Tobin Ashgrave was removed")
  - check: The table should no longer have a row for Tobin Ashgrave
    twin: The table should no longer have a row for Wren Halloway
    negation: The table should still have a row for Tobin Ashgrave
    holds: '![...document.querySelectorAll("tbody tr")].find(e => e.textContent.includes("Tobin"))'

Change the settings:
  setup: |
    page.goto(base + "settings")
    page.wait_for_selector("h1")
  steps:
  - check: The Staff number field is not editable
    twin: The Display name field is not editable
    negation: The Staff number field is editable
    holds: document.querySelector("input[value=S-0042]").disabled
  - check: The door code is masked
    twin: The display name is masked
    negation: The door code is not masked
    holds: document.querySelector("[name=code]").type === "password"
  - do: Click the eye icon to reveal the door code
    by: page.get_by_role("button", name="toggle visibility", exact=True).click()
    then: document.querySelector("[name=code]").type === "text"
  - check: Door code reads gate-4471
    twin: Door code reads gate-7714
    negation: Door code does not read gate-4471
    holds: document.querySelector("[name=code]").value === "gate-4471"
  - do: Write 'Kind regards, Nora' in the signature box
    by: page.fill("[name=signature]", "Kind regards, Nora")
    then: document.querySelector("[name=signature]").value === "Kind regards, Nora"
  - do: Go to the Alerts tab
    by: page.get_by_role("tab", name="Alerts", exact=True).click()
    then: document.querySelector("[role=tab][aria-selected=true]").textContent === "Alerts"
  - do: Enable SMS reminders and turn off the weekly digest
    by: |
      page.check("[name=sms]")
      page.uncheck("[name=digest]")
    then: document.querySelector("[name=sms]").checked && !document.querySelector("[name=digest]").checked
  - check: Overdue warnings is still switched on
    twin: Weekly digest is still switched on
    negation: Overdue warnings is switched off
    holds: document.querySelector("[name=overdue]").checked
  - do: Save the changes
    by: page.get_by_role("button", name="Save changes", exact=True).click()
    then: document.querySelector(".MuiSnackbar-root").textContent.includes("Settings saved")
  - check: A 'Settings saved' toast is shown
    twin: A 'Settings could not be saved' toast is shown
    negation: No 'Settings saved' toast is shown
    holds: document.querySelector(".MuiSnackbar-root").textContent.includes("Settings saved")
  - do: Open Policies
    by: page.get_by_role("tab", name="Policies", exact=True).click()
    then: document.querySelector("[role=tab][aria-selected=true]").textContent === "Policies"
  - check: The Late returns section is collapsed
    twin: The Cancellations section is collapsed
    negation: The Late returns section is not collapsed
    holds: '[...document.querySelectorAll("[aria-expanded=false]")].find(e => e.textContent.includes("Late returns"))'
  - do: Expand the Deposits accordion
    by: page.get_by_role("button", name="Deposits", exact=True).click()
    then: '[...document.querySelectorAll("[aria-expanded=true]")].find(e => e.textContent.includes("Deposits"))'
  - check: It says deposits are refunded within 5 working days
    twin: It says deposits are refunded within 10 working days
    negation: It does not say deposits are refunded within 5 working days
    holds: document.querySelector("main").innerText.includes("within 5 working days")
  - do: Collapse Cancellations
    by: page.get_by_role("button", name="Cancellations", exact=True).click()
    then: '[...document.querySelectorAll("[aria-expanded=false]")].find(e => e.textContent.includes("Cancellations"))'
  - check: The text about cancelling free of charge is hidden
    twin: The text about deposits being refunded is hidden
    negation: The text about cancelling free of charge is visible
    holds: '!document.querySelector("main").innerText.includes("free of charge")'
