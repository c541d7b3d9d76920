Read the overview and move around:
  setup: |
    page.goto(base + "#/overview")
    page.wait_for_selector("h1")
  steps:
    - check: A warning says that 2 hires are overdue
      twin: A warning says that 5 hires are overdue
      negation: There is no warning that 2 hires are overdue
      holds: document.body.innerText.includes("2 hires are overdue")
    - check: The On hire card shows 4
      twin: The On hire card shows 8
      negation: The On hire card does not show 4
      holds: '[...document.querySelectorAll(".el-statistic")].filter(e => e.checkVisibility()).find(e => e.innerText.includes("On hire")).innerText.trim().endsWith("4")'
    - do: Switch the period to Month
      by: page.click('.el-segmented__item:has-text("Month")')
      then: '[...document.querySelectorAll(".el-segmented__item.is-selected")].filter(e => e.checkVisibility()).map(e => e.innerText.trim()).join("|") === "Month"'
    - check: Revenue is now £17,650
      twin: Revenue is now £4,180
      negation: Revenue is not £17,650
      holds: document.body.innerText.includes("17,650")
    - check: Under Depot utilisation, Brookend is at 45%
      twin: Under Depot utilisation, Brookend is at 88%
      negation: Under Depot utilisation, Brookend is not at 45%
      holds: '[...document.querySelectorAll(".el-text")].filter(e => e.checkVisibility()).find(e => e.innerText.includes("Brookend")).parentElement.innerText.includes("45%")'
    - do: Dismiss the overdue warning
      by: page.click('.el-alert__close-btn')
      then: '[...document.querySelectorAll(".el-alert")].filter(e => e.checkVisibility()).length === 0 && [...document.querySelectorAll("h1")].filter(e => e.checkVisibility()).map(e => e.innerText.trim()).join("|") === "Overview"'
    - do: Expand Admin in the sidebar and pick Roles
      by: |-
        page.click('.el-sub-menu__title')
        page.get_by_role("menuitem", name="Roles", exact=True).click()
      then: '[...document.querySelectorAll("h1")].filter(e => e.checkVisibility()).map(e => e.innerText.trim()).join("|") === "Roles"'
    - check: The breadcrumb ends with Roles
      twin: The breadcrumb ends with Preferences
      negation: The breadcrumb does not end with Roles
      holds: '[...document.querySelectorAll(".el-breadcrumb__inner")].filter(e => e.checkVisibility()).map(e => e.innerText.trim()).join("|") === "Home|Roles"'
    - do: Go back Home using the breadcrumb
      by: page.click('.el-breadcrumb a')
      then: '[...document.querySelectorAll("h1")].filter(e => e.checkVisibility()).map(e => e.innerText.trim()).join("|") === "Overview"'
    - do: Hover over the user name Tamsin Orrel at the top right
      by: page.hover(".el-dropdown-link")
      then: '[...document.querySelectorAll(".el-dropdown-menu__item")].filter(e => e.checkVisibility()).find(e => e.innerText.includes("Sign out"))'
    - check: Switch company is greyed out in the menu
      twin: My preferences is greyed out in the menu
      negation: Switch company is not greyed out in the menu
      holds: '[...document.querySelectorAll(".el-dropdown-menu__item.is-disabled")].filter(e => e.checkVisibility()).map(e => e.innerText.trim()).join("|") === "Switch company"'
    - do: Choose Sign out
      by: page.get_by_role("menuitem", name="Sign out", exact=True).click()
      then: document.body.innerText.includes("You have signed out")
    - check: A "Sign in again" button is offered
      twin: A "Reset password" button is offered
      negation: No "Sign in again" button is offered
      holds: '[...document.querySelectorAll("button")].filter(e => e.checkVisibility()).find(e => e.innerText.includes("Sign in again"))'

Filter the equipment list:
  setup: |
    page.goto(base + "#/equipment")
    page.wait_for_selector("h1")
  steps:
    - do: I type "generator" into the search box
      by: page.get_by_placeholder("Search by name").fill("generator")
      then: '[...document.querySelectorAll(".el-table__row td:nth-child(3)")].filter(e => e.checkVisibility()).map(e => e.innerText.trim()).join("|") === "Diesel generator|Petrol generator"'
    - check: I should see 2 rows in the table
      twin: I should see 3 rows in the table
      negation: I should not see 2 rows in the table
      holds: '[...document.querySelectorAll(".el-table__row")].filter(e => e.checkVisibility()).length === 2'
    - check: I should no longer see Mini digger
      twin: I should no longer see Petrol generator
      negation: I should still see Mini digger
      holds: '!document.body.innerText.includes("Mini digger")'
    - do: I clear the search box
      by: page.get_by_placeholder("Search by name").fill("")
      then: document.body.innerText.includes("Total 14")
    - do: I pick Access and Garden in the Category filter
      by: |-
        page.click('.bar .el-select >> nth=0')
        page.get_by_role("option", name="Access", exact=True).click()
        page.get_by_role("option", name="Garden", exact=True).click()
        page.keyboard.press("Escape")
      then: '[...document.querySelectorAll(".bar .el-tag")].filter(e => e.checkVisibility()).map(e => e.innerText.trim()).sort().join() === "Access,Garden"'
    - check: I should see a total of 7 under the table
      twin: I should see a total of 14 under the table
      negation: I should not see a total of 7 under the table
      holds: document.body.innerText.includes("Total 7")
    - do: I remove the Access tag from the filter
      by: page.click('.bar .el-tag:has-text("Access") .el-tag__close')
      then: '[...document.querySelectorAll(".bar .el-tag")].filter(e => e.checkVisibility()).map(e => e.innerText.trim()).join("|") === "Garden"'
    - check: every row should have Garden in the Category column
      twin: every row should have Ashby in the Depot column
      negation: not every row should have Garden in the Category column
      holds: '[...document.querySelectorAll(".el-table__row td:nth-child(4)")].filter(e => e.checkVisibility()).map(e => e.innerText.trim()).join("|") === "Garden|Garden|Garden|Garden"'
    - do: I filter by the status "On hire"
      by: |-
        page.click('.bar .el-select >> nth=1')
        page.get_by_role("option", name="On hire", exact=True).click()
      then: '[...document.querySelectorAll(".bar .el-select")].filter(e => e.checkVisibility()).find(e => e.innerText.includes("On hire"))'
    - check: the table should say "No Data"
      twin: the table should list Wood chipper
      negation: the table should not say "No Data"
      holds: document.body.innerText.includes("No Data")
    - do: I press Reset
      by: page.get_by_role("button", name="Reset", exact=True).click()
      then: document.body.innerText.includes("Total 14")
    - check: I should see Mini digger in the list again
      twin: I should see Boom lift on this page of the list
      negation: I should not see Mini digger in the list
      holds: '[...document.querySelectorAll(".el-table__row")].filter(e => e.checkVisibility()).find(e => e.innerText.includes("Mini digger"))'

Sort and page:
  setup: |
    page.goto(base + "#/equipment")
    page.wait_for_selector("h1")
  steps:
    - check: previous page arrow is disabled
      twin: next page arrow is disabled
      negation: previous page arrow is enabled
      holds: document.querySelector(".btn-prev").disabled
    - do: go to page 2
      by: page.click('.el-pager li:text-is("2")')
      then: '[...document.querySelectorAll(".el-pager .is-active")].filter(e => e.checkVisibility()).map(e => e.innerText.trim()).join("|") === "2"'
    - check: table has 6 rows and starts with Boom lift
      twin: table has 6 rows and starts with Site dumper
      negation: table does not start with Boom lift
      holds: '[...document.querySelectorAll(".el-table__row")].filter(e => e.checkVisibility()).length === 6 && document.querySelector(".el-table__row").innerText.includes("Boom lift")'
    - do: hit the left arrow in the pager
      by: page.click('.btn-prev')
      then: '[...document.querySelectorAll(".el-pager .is-active")].filter(e => e.checkVisibility()).map(e => e.innerText.trim()).join("|") === "1"'
    - do: click the Name header to sort
      by: page.click('th:has-text("Name") .cell')
      then: '[...document.querySelectorAll("th.ascending")].filter(e => e.checkVisibility()).find(e => e.innerText.includes("Name"))'
    - check: names are in alphabetical order
      twin: names are in reverse alphabetical order
      negation: names are not in alphabetical order
      holds: '[...document.querySelectorAll(".el-table__row td:nth-child(3)")].filter(e => e.checkVisibility()).map(e => e.innerText.trim()).join("|") === "Boom lift|Diesel generator|Hedge trimmer|Lighting tower|Mini digger|Petrol generator|Plate compactor|Scissor lift"'
    - do: sort by daily rate, highest first
      by: page.click('th:has-text("Daily rate") .sort-caret.descending')
      then: '[...document.querySelectorAll("th.descending")].filter(e => e.checkVisibility()).find(e => e.innerText.includes("Daily rate"))'
    - check: top row costs £210 a day
      twin: top row costs £145 a day
      negation: top row doesn't cost £210 a day
      holds: document.querySelector(".el-table__row").innerText.includes("£210")
    - check: Trench roller comes before Scissor lift
      twin: Trench roller comes before Mini digger
      negation: Trench roller doesn't come before Scissor lift
      holds: '[...document.querySelectorAll(".el-table__row")].filter(e => e.checkVisibility()).find(e => e.innerText.includes("Trench roller")).nextElementSibling.innerText.includes("Scissor lift")'
    - do: change the page size to 5/page
      by: |-
        page.click('.el-pagination .el-select')
        page.get_by_role("option", name="5/page", exact=True).click()
      then: '[...document.querySelectorAll(".el-table__row")].filter(e => e.checkVisibility()).length === 5'
    - do: type 3 in the Go to box and hit enter
      by: |-
        page.fill('.el-pagination__jump input', "3")
        page.keyboard.press("Enter")
      then: '[...document.querySelectorAll(".el-pager .is-active")].filter(e => e.checkVisibility()).map(e => e.innerText.trim()).join("|") === "3"'
    - check: page 3 is the current page
      twin: page 2 is the current page
      negation: page 3 isn't the current page
      holds: '[...document.querySelectorAll(".el-pager .is-active")].filter(e => e.checkVisibility()).map(e => e.innerText.trim()).join("|") === "3"'
    - check: last row is the Hedge trimmer
      twin: last row is the Turf cutter
      negation: last row isn't the Hedge trimmer
      holds: '[...document.querySelectorAll(".el-table__row")].filter(e => e.checkVisibility()).at(-1).innerText.includes("Hedge trimmer")'

Move several items and view one:
  setup: |
    page.goto(base + "#/equipment")
    page.wait_for_selector("h1")
  steps:
    - check: The "Move to" button is disabled
      twin: The "Add item" button is disabled
      negation: The "Move to" button is enabled
      holds: '[...document.querySelectorAll("button")].filter(e => e.checkVisibility()).find(e => e.innerText.includes("Move to")).disabled'
    - do: User ticks the checkbox in the Mini digger row
      by: page.click('.el-table__row:has-text("Mini digger") .el-checkbox')
      then: '[...document.querySelectorAll(".el-table__row")].filter(e => e.checkVisibility()).find(e => e.innerText.includes("Mini digger")).querySelector("input").checked && [...document.querySelectorAll(".el-table__row .el-checkbox.is-checked")].filter(e => e.checkVisibility()).length === 1'
    - do: User also selects row EQ-105
      by: page.click('.el-table__row:has-text("EQ-105") .el-checkbox')
      then: '[...document.querySelectorAll(".el-table__row")].filter(e => e.checkVisibility()).find(e => e.innerText.includes("EQ-105")).querySelector("input").checked && [...document.querySelectorAll(".el-table__row .el-checkbox.is-checked")].filter(e => e.checkVisibility()).length === 2'
    - check: Two rows are selected
      twin: Three rows are selected
      negation: The number of selected rows is not two
      holds: '[...document.querySelectorAll(".el-table__row .el-checkbox.is-checked")].filter(e => e.checkVisibility()).length === 2'
    - do: User opens the "Move to" dropdown and chooses Carrow
      by: |-
        page.get_by_role("button", name="Move to", exact=True).click()
        page.get_by_role("menuitem", name="Carrow", exact=True).click()
      then: document.body.innerText.includes("2 items moved to Carrow")
    - check: Success message "2 items moved to Carrow" is displayed
      twin: Success message "2 items moved to Ashby" is displayed
      negation: Success message "2 items moved to Carrow" is not displayed
      holds: document.body.innerText.includes("2 items moved to Carrow")
    - check: Depot of Plate compactor is Carrow
      twin: Depot of Plate compactor is Brookend
      negation: Depot of Plate compactor is not Carrow
      holds: '[...document.querySelectorAll(".el-table__row")].filter(e => e.checkVisibility()).find(e => e.innerText.includes("Plate compactor")).cells[4].innerText.trim() === "Carrow"'
    - do: User clicks Details for the Scissor lift
      by: page.click('.el-table__row:has-text("Scissor lift") button:has-text("Details")')
      then: '[...document.querySelectorAll(".el-drawer__title")].filter(e => e.checkVisibility()).map(e => e.innerText.trim()).join("|") === "Scissor lift"'
    - check: A side panel titled Scissor lift is displayed
      twin: A side panel titled Tower scaffold is displayed
      negation: No side panel titled Scissor lift is displayed
      holds: '[...document.querySelectorAll(".el-drawer__title")].filter(e => e.checkVisibility()).map(e => e.innerText.trim()).join("|") === "Scissor lift"'
    - check: Weekly rate is shown as £600
      twin: Weekly rate is shown as £240
      negation: Weekly rate is not shown as £600
      holds: '[...document.querySelectorAll(".el-descriptions__label")].filter(e => e.checkVisibility()).find(e => e.innerText.includes("Weekly rate")).nextElementSibling.innerText.trim() === "£600"'
    - do: User closes the drawer
      by: page.click('.el-drawer__close-btn')
      then: '[...document.querySelectorAll(".el-drawer")].filter(e => e.checkVisibility()).length === 0'
    - do: User selects all rows with the checkbox in the table header
      by: page.click('th .el-checkbox')
      then: '[...document.querySelectorAll(".el-table__row .el-checkbox.is-checked")].filter(e => e.checkVisibility()).length === 8'
    - check: The Turf cutter row is ticked
      twin: The Wood chipper row is unticked
      negation: The Turf cutter row is not ticked
      holds: '[...document.querySelectorAll(".el-table__row")].filter(e => e.checkVisibility()).find(e => e.innerText.includes("Turf cutter")).querySelector("input").checked'

Add an item:
  setup: |
    page.goto(base + "#/equipment")
    page.wait_for_selector("h1")
  steps:
    - do: Click "Add item".
      by: page.get_by_role("button", name="Add item", exact=True).click()
      then: '[...document.querySelectorAll(".el-dialog__title")].filter(e => e.checkVisibility()).map(e => e.innerText.trim()).join("|") === "New item"'
    - check: Verify that the "Ashby" radio button is preselected.
      twin: Verify that the "Carrow" radio button is preselected.
      negation: Verify that the "Ashby" radio button is not preselected.
      holds: '[...document.querySelectorAll(".el-radio.is-checked")].filter(e => e.checkVisibility()).map(e => e.innerText.trim()).join("|") === "Ashby"'
    - do: Click "Save" without filling anything in.
      by: page.get_by_role("button", name="Save", exact=True).click()
      then: document.body.innerText.includes("Name is required")
    - check: Verify that "Name is required" appears under the "Name" field.
      twin: Verify that "Name is too short" appears under the "Name" field.
      negation: Verify that "Name is required" does not appear under the "Name" field.
      holds: '[...document.querySelectorAll(".el-form-item")].filter(e => e.checkVisibility()).find(e => e.innerText.includes("Name")).innerText.includes("Name is required")'
    - do: Enter "Cement mixer" as the name.
      by: page.fill('.el-form-item:has-text("Name") input', "Cement mixer")
      then: '[...document.querySelectorAll(".el-form-item")].filter(e => e.checkVisibility()).find(e => e.innerText.includes("Name")).querySelector("input, textarea").value === "Cement mixer"'
    - do: In the dialog, select "Power" from the "Category" dropdown.
      by: |-
        page.click('.el-dialog .el-select')
        page.get_by_role("option", name="Power", exact=True).click()
      then: '[...document.querySelectorAll(".el-dialog .el-select__placeholder")].filter(e => e.checkVisibility()).find(e => e.innerText.includes("Power"))'
    - check: Verify that the "Please choose a category" error is gone.
      twin: Verify that the "Daily rate" field in the dialog is gone.
      negation: Verify that the "Please choose a category" error is still there.
      holds: '!document.body.innerText.includes("Please choose a category")'
    - do: Choose "Brookend" as the depot.
      by: page.click('.el-radio:has-text("Brookend")')
      then: '[...document.querySelectorAll(".el-radio.is-checked")].filter(e => e.checkVisibility()).map(e => e.innerText.trim()).join("|") === "Brookend"'
    - do: Set "Daily rate" to 32.
      by: |-
        page.fill('.el-input-number input', "32")
        page.keyboard.press("Tab")
      then: '[...document.querySelectorAll(".el-form-item")].filter(e => e.checkVisibility()).find(e => e.innerText.includes("Daily rate")).querySelector("input, textarea").value === "32"'
    - do: Save the item.
      by: page.get_by_role("button", name="Save", exact=True).click()
      then: document.body.innerText.includes("Cement mixer was saved")
    - check: Verify that the "New item" dialog has closed.
      twin: Verify that the "Cement mixer was saved" message has disappeared.
      negation: Verify that the "New item" dialog is still open.
      holds: '[...document.querySelectorAll(".el-dialog")].filter(e => e.checkVisibility()).length === 0'
    - check: Verify that the "Cement mixer" row shows "Power", "Brookend" and "£32".
      twin: Verify that the "Cement mixer" row shows "Power", "Ashby" and "£32".
      negation: Verify that no "Cement mixer" row shows "Power", "Brookend" and "£32".
      holds: '[...document.querySelectorAll(".el-table__row")].filter(e => e.checkVisibility()).find(e => e.innerText.includes("Cement mixer")).cells[3].innerText.trim() === "Power" && [...document.querySelectorAll(".el-table__row")].filter(e => e.checkVisibility()).find(e => e.innerText.includes("Cement mixer")).cells[4].innerText.trim() === "Brookend" && [...document.querySelectorAll(".el-table__row")].filter(e => e.checkVisibility()).find(e => e.innerText.includes("Cement mixer")).cells[5].innerText.trim() === "£32"'

Edit and delete from a row:
  setup: |
    page.goto(base + "#/equipment")
    page.wait_for_selector("h1")
  steps:
    - do: Click the edit icon on the Diesel generator row
      by: page.click('.el-table__row:has-text("Diesel generator") .is-circle >> nth=0')
      then: '[...document.querySelectorAll(".el-dialog__title")].filter(e => e.checkVisibility()).map(e => e.innerText.trim()).join("|") === "Edit item" && [...document.querySelectorAll(".el-form-item")].filter(e => e.checkVisibility()).find(e => e.innerText.includes("Name")).querySelector("input, textarea").value === "Diesel generator"'
    - check: Name is prefilled with Diesel generator
      twin: Name is prefilled with Petrol generator
      negation: Name is not prefilled with Diesel generator
      holds: '[...document.querySelectorAll(".el-form-item")].filter(e => e.checkVisibility()).find(e => e.innerText.includes("Name")).querySelector("input, textarea").value === "Diesel generator"'
    - do: Click the plus next to Daily rate once
      by: page.click('.el-input-number__increase')
      then: '[...document.querySelectorAll(".el-form-item")].filter(e => e.checkVisibility()).find(e => e.innerText.includes("Daily rate")).querySelector("input, textarea").value === "86"'
    - do: Save
      by: page.get_by_role("button", name="Save", exact=True).click()
      then: document.body.innerText.includes("Diesel generator was saved")
    - check: Diesel generator now has a daily rate of £86
      twin: Diesel generator now has a daily rate of £85
      negation: Diesel generator does not have a daily rate of £86
      holds: '[...document.querySelectorAll(".el-table__row")].filter(e => e.checkVisibility()).find(e => e.innerText.includes("Diesel generator")).cells[5].innerText.trim() === "£86"'
    - do: Open the three-dots menu for Lighting tower and click Send to workshop
      by: |-
        page.click('.el-table__row:has-text("Lighting tower") .el-dropdown button')
        page.get_by_role("menuitem", name="Send to workshop", exact=True).click()
      then: '[...document.querySelectorAll(".el-table__row")].filter(e => e.checkVisibility()).find(e => e.innerText.includes("Lighting tower")).cells[6].innerText.trim() === "In repair"'
    - check: Lighting tower is tagged In repair
      twin: Tower scaffold is tagged In repair
      negation: Lighting tower is not tagged In repair
      holds: '[...document.querySelectorAll(".el-table__row")].filter(e => e.checkVisibility()).find(e => e.innerText.includes("Lighting tower")).cells[6].innerText.trim() === "In repair"'
    - do: Pick Delete from the "..." menu of Wood chipper
      by: |-
        page.click('.el-table__row:has-text("Wood chipper") .el-dropdown button')
        page.click('.el-popper[aria-hidden=false] li:text-is("Delete")')
      then: document.body.innerText.includes("Delete Wood chipper?")
    - check: The popup warns that this cannot be undone
      twin: The popup warns that the item is on hire
      negation: The popup does not warn that this cannot be undone
      holds: '[...document.querySelectorAll(".el-message-box")].filter(e => e.checkVisibility()).find(e => e.innerText.includes("This cannot be undone"))'
    - do: Confirm with OK
      by: page.get_by_role("button", name="OK", exact=True).click()
      then: document.body.innerText.includes("Wood chipper was deleted")
    - check: Wood chipper is gone from the table
      twin: Turf cutter is gone from the table
      negation: Wood chipper is still in the table
      holds: '![...document.querySelectorAll(".el-table__row")].filter(e => e.checkVisibility()).find(e => e.innerText.includes("Wood chipper"))'
    - check: The pager says Total 13
      twin: The pager says Total 14
      negation: The pager does not say Total 13
      holds: document.body.innerText.includes("Total 13")

Fill in an order:
  setup: |
    page.goto(base + "#/booking")
    page.wait_for_selector("h1")
  steps:
    - check: Then the Back button is disabled
      twin: Then the Next button is disabled
      negation: Then the Back button is not disabled
      holds: '[...document.querySelectorAll("button")].filter(e => e.checkVisibility()).find(e => e.innerText.includes("Back")).disabled'
    - do: When I click Next
      by: page.get_by_role("button", name="Next", exact=True).click()
      then: document.body.innerText.includes("Please select a customer")
    - check: Then the Customer field shows a validation error
      twin: Then the Days field shows a validation error
      negation: Then the Customer field shows no validation error
      holds: '[...document.querySelectorAll(".el-form-item.is-error")].filter(e => e.checkVisibility()).find(e => e.innerText.includes("Customer"))'
    - do: When I choose Copperleaf Events as the customer
      by: |-
        page.click('.el-form-item:has-text("Customer") .el-select')
        page.get_by_role("option", name="Copperleaf Events", exact=True).click()
      then: '[...document.querySelectorAll(".el-select__placeholder")].filter(e => e.checkVisibility()).find(e => e.innerText.includes("Copperleaf Events"))'
    - do: And I add Turf cutter to the Items
      by: |-
        page.click('.el-form-item:has-text("Items") .el-select')
        page.get_by_role("option", name="Turf cutter", exact=True).click()
        page.keyboard.press("Escape")
      then: '[...document.querySelectorAll(".el-select .el-tag")].filter(e => e.checkVisibility()).map(e => e.innerText.trim()).join("|") === "Mini digger|Turf cutter"'
    - check: Then Items holds both Mini digger and Turf cutter
      twin: Then Items holds both Mini digger and Boom lift
      negation: Then Items does not hold both Mini digger and Turf cutter
      holds: '[...document.querySelectorAll(".el-select .el-tag")].filter(e => e.checkVisibility()).map(e => e.innerText.trim()).join("|") === "Mini digger|Turf cutter"'
    - do: When I increase Days to 3
      by: |-
        page.click('.el-input-number__increase')
        page.click('.el-input-number__increase')
      then: '[...document.querySelectorAll(".el-form-item")].filter(e => e.checkVisibility()).find(e => e.innerText.includes("Days")).querySelector("input, textarea").value === "3"'
    - do: And I check Operator and uncheck Damage waiver
      by: |-
        page.click('.el-checkbox:has-text("Operator")')
        page.click('.el-checkbox:has-text("Damage waiver")')
      then: '[...document.querySelectorAll(".el-checkbox.is-checked")].filter(e => e.checkVisibility()).map(e => e.innerText.trim()).join("|") === "Operator"'
    - check: Then Full tank is unchecked
      twin: Then Operator is unchecked
      negation: Then Full tank is checked
      holds: '[...document.querySelectorAll(".el-checkbox")].filter(e => e.checkVisibility()).find(e => e.innerText.includes("Full tank")).querySelector("input").checked === false'
    - do: When I continue to the next step
      by: page.get_by_role("button", name="Next", exact=True).click()
      then: '[...document.querySelectorAll(".el-step__title.is-process")].filter(e => e.checkVisibility()).map(e => e.innerText.trim()).join("|") === "Logistics"'
    - check: Then the wizard is on the Logistics step
      twin: Then the wizard is on the Review step
      negation: Then the wizard is not on the Logistics step
      holds: '[...document.querySelectorAll(".el-step__title.is-process")].filter(e => e.checkVisibility()).map(e => e.innerText.trim()).join("|") === "Logistics"'
    - do: When I choose Collection as the method
      by: page.click('.el-radio-button:has-text("Collection")')
      then: '[...document.querySelectorAll(".el-radio-button.is-active")].filter(e => e.checkVisibility()).map(e => e.innerText.trim()).join("|") === "Collection"'
    - check: Then the Delivery area field is hidden
      twin: Then the Start date field is hidden
      negation: Then the Delivery area field is visible
      holds: '!document.body.innerText.includes("Delivery area")'
    - do: When I go back one step in the wizard
      by: page.get_by_role("button", name="Back", exact=True).click()
      then: '[...document.querySelectorAll(".el-step__title.is-process")].filter(e => e.checkVisibility()).map(e => e.innerText.trim()).join("|") === "Order"'
    - check: Then Days is still 3
      twin: Then Days is back to 1
      negation: Then Days is no longer 3
      holds: '[...document.querySelectorAll(".el-form-item")].filter(e => e.checkVisibility()).find(e => e.innerText.includes("Days")).querySelector("input, textarea").value === "3"'

Arrange a delivery:
  setup: |
    page.goto(base + "#/booking")
    page.wait_for_selector("h1")
    page.click('.el-form-item:has-text("Customer") .el-select')
    page.get_by_role("option", name="Dunlin Builders", exact=True).click()
    page.get_by_role("button", name="Next", exact=True).click()
    page.wait_for_selector(".el-cascader")
  steps:
    - do: Tester selects North > Brookend > Riverside in Delivery area
      by: |-
        page.click('.el-cascader')
        page.click('.el-cascader-node:has-text("North")')
        page.click('.el-cascader-node:has-text("Brookend")')
        page.click('.el-cascader-node:has-text("Riverside")')
      then: '[...document.querySelectorAll(".el-form-item")].filter(e => e.checkVisibility()).find(e => e.innerText.includes("Delivery area")).querySelector("input, textarea").value === "North / Brookend / Riverside"'
    - check: Delivery area reads "North / Brookend / Riverside"
      twin: Delivery area reads "North / Ashby / Old Town"
      negation: Delivery area does not read "North / Brookend / Riverside"
      holds: '[...document.querySelectorAll(".el-form-item")].filter(e => e.checkVisibility()).find(e => e.innerText.includes("Delivery area")).querySelector("input, textarea").value === "North / Brookend / Riverside"'
    - do: Tester opens the Start date calendar
      by: page.get_by_placeholder("Pick a day").click()
      then: '[...document.querySelectorAll(".el-date-picker")].filter(e => e.checkVisibility()).length === 1'
    - check: The calendar is showing May 2031
      twin: The calendar is showing June 2031
      negation: The calendar is not showing May 2031
      holds: '[...document.querySelectorAll(".el-date-picker__header-label")].filter(e => e.checkVisibility()).map(e => e.innerText.trim()).join("|") === "2031|May"'
    - do: Tester picks the 14th
      by: page.click('.el-date-table td.available:has-text("14")')
      then: '[...document.querySelectorAll(".el-form-item")].filter(e => e.checkVisibility()).find(e => e.innerText.includes("Start date")).querySelector("input, textarea").value === "2031-05-14"'
    - do: Tester sets the time slot to 09:30
      by: |-
        page.click('.el-form-item:has-text("Time slot") .el-select')
        page.get_by_role("option", name="09:30", exact=True).click()
      then: '[...document.querySelectorAll(".el-select__placeholder")].filter(e => e.checkVisibility()).find(e => e.innerText.includes("09:30"))'
    - do: Tester writes "Use the side gate" in Notes
      by: page.fill('textarea', "Use the side gate")
      then: '[...document.querySelectorAll(".el-form-item")].filter(e => e.checkVisibility()).find(e => e.innerText.includes("Notes")).querySelector("input, textarea").value === "Use the side gate"'
    - check: The character counter on Notes shows 17 / 80
      twin: The character counter on Notes shows 0 / 80
      negation: The character counter on Notes does not show 17 / 80
      holds: document.body.innerText.includes("17 / 80")
    - do: Tester clicks Next
      by: page.get_by_role("button", name="Next", exact=True).click()
      then: '[...document.querySelectorAll(".el-step__title.is-process")].filter(e => e.checkVisibility()).map(e => e.innerText.trim()).join("|") === "Review"'
    - check: In the summary, Customer is Dunlin Builders and Area is Riverside
      twin: In the summary, Customer is Dunlin Builders and Area is Harbour
      negation: In the summary, Area is not Riverside
      holds: '[...document.querySelectorAll(".el-descriptions__label")].filter(e => e.checkVisibility()).find(e => e.innerText.includes("Customer")).nextElementSibling.innerText.trim() === "Dunlin Builders" && [...document.querySelectorAll(".el-descriptions__label")].filter(e => e.checkVisibility()).find(e => e.innerText.includes("Area")).nextElementSibling.innerText.trim() === "Riverside"'
    - check: Confirm booking cannot be clicked yet
      twin: Back cannot be clicked yet
      negation: Confirm booking can be clicked
      holds: '[...document.querySelectorAll("button")].filter(e => e.checkVisibility()).find(e => e.innerText.includes("Confirm booking")).disabled'
    - do: Tester ticks the hire terms checkbox
      by: page.click('.el-checkbox')
      then: '[...document.querySelectorAll(".el-checkbox.is-checked")].filter(e => e.checkVisibility()).length === 1'
    - do: Tester confirms the booking
      by: page.get_by_role("button", name="Confirm booking", exact=True).click()
      then: document.body.innerText.includes("Booking confirmed")
    - check: A confirmation with reference BK-2047 is displayed
      twin: A confirmation with reference BK-2074 is displayed
      negation: No confirmation with reference BK-2047 is displayed
      holds: document.body.innerText.includes("BK-2047")

Work through repair jobs:
  setup: |
    page.goto(base + "#/overview")
    page.wait_for_selector("h1")
  steps:
    - do: open Workshop from the left menu
      by: page.get_by_role("menuitem", name="Workshop", exact=True).click()
      then: '[...document.querySelectorAll("h1")].filter(e => e.checkVisibility()).map(e => e.innerText.trim()).join("|") === "Workshop"'
    - check: the Open jobs tab is active
      twin: the Finished tab is active
      negation: the Open jobs tab isn't active
      holds: '[...document.querySelectorAll(".el-tabs__item.is-active")].filter(e => e.checkVisibility()).map(e => e.innerText.trim()).join("|") === "Open jobs (3)"'
    - do: flip the Urgent switch on for Site dumper
      by: page.click('.el-table__row:has-text("Site dumper") .el-switch')
      then: '[...document.querySelectorAll(".el-table__row")].filter(e => e.checkVisibility()).find(e => e.innerText.includes("Site dumper")).querySelector("input").checked && [...document.querySelectorAll(".el-table__row")].filter(e => e.checkVisibility()).find(e => e.innerText.includes("Boom lift")).querySelector("input").checked === false'
    - check: Urgent is off for WJ-33
      twin: Urgent is off for WJ-31
      negation: Urgent is on for WJ-33
      holds: '[...document.querySelectorAll(".el-table__row")].filter(e => e.checkVisibility()).find(e => e.innerText.includes("WJ-33")).querySelector("input").checked === false'
    - do: click the red bin on the Boom lift job
      by: page.click('.el-table__row:has-text("Boom lift") .el-button--danger')
      then: '[...document.querySelectorAll(".el-popconfirm")].filter(e => e.checkVisibility()).length === 1 && [...document.querySelectorAll(".el-table__row")].filter(e => e.checkVisibility()).find(e => e.innerText.includes("Boom lift")).querySelector(".el-button--danger[aria-describedby]")'
    - do: answer Yes
      by: page.get_by_role("button", name="Yes", exact=True).click()
      then: '[...document.querySelectorAll(".el-table__row td:nth-child(1)")].filter(e => e.checkVisibility()).map(e => e.innerText.trim()).join("|") === "WJ-31|WJ-32"'
    - check: only 2 open jobs are left
      twin: only 1 open job is left
      negation: there aren't 2 open jobs left
      holds: '[...document.querySelectorAll(".el-table__row")].filter(e => e.checkVisibility()).length === 2'
    - do: hit Complete on the job with the blunt blades
      by: page.click('.el-table__row:has-text("Blunt blades") button:has-text("Complete")')
      then: '[...document.querySelectorAll(".el-dialog__title")].filter(e => e.checkVisibility()).map(e => e.innerText.trim()).join("|") === "Complete job WJ-31"'
    - do: give the condition 4 stars
      by: page.click('.el-dialog .el-rate__item >> nth=3')
      then: document.querySelector(".el-dialog .el-rate").getAttribute("aria-valuenow") === "4"
    - check: it says Good next to the stars
      twin: it says Poor next to the stars
      negation: it doesn't say Good next to the stars
      holds: '[...document.querySelectorAll(".el-rate__text")].filter(e => e.checkVisibility()).map(e => e.innerText.trim()).join("|") === "Good"'
    - do: sign off the job
      by: page.get_by_role("button", name="Sign off", exact=True).click()
      then: document.body.innerText.includes("Open jobs (1)")
    - do: switch to the Finished tab
      by: page.click('#tab-done')
      then: '[...document.querySelectorAll(".el-tabs__item.is-active")].filter(e => e.checkVisibility()).map(e => e.innerText.trim()).join("|") === "Finished"'
    - check: Wood chipper is listed with 4 stars
      twin: Wood chipper is listed with 2 stars
      negation: Wood chipper isn't listed with 4 stars
      holds: '[...document.querySelectorAll(".el-table__row")].filter(e => e.checkVisibility()).find(e => e.innerText.includes("Wood chipper")).querySelector(".el-rate").getAttribute("aria-valuenow") === "4"'
    - do: now look at Parts on order
      by: page.click('#tab-parts')
      then: '[...document.querySelectorAll(".el-tabs__item.is-active")].filter(e => e.checkVisibility()).map(e => e.innerText.trim()).join("|") === "Parts on order"'
    - check: there's a "No parts on order" message
      twin: there's a "No open jobs" message
      negation: there's no "No parts on order" message
      holds: document.body.innerText.includes("No parts on order")

Grant permissions to a role:
  setup: |
    page.goto(base + "#/roles")
    page.wait_for_selector("h1")
  steps:
    - do: Expand the Hires node in the permissions tree
      by: page.click('.el-tree-node__content:has-text("Hires") .el-tree-node__expand-icon')
      then: '[...document.querySelectorAll(".el-tree-node__content")].filter(e => e.checkVisibility()).find(e => e.innerText.includes("Extend hires"))'
    - check: View hires should be ticked
      twin: Cancel hires should be ticked
      negation: View hires should not be ticked
      holds: '[...document.querySelectorAll(".el-tree-node__content")].filter(e => e.checkVisibility()).find(e => e.innerText.includes("View hires")).querySelector("input").checked'
    - do: Tick Extend hires
      by: page.click('.el-tree-node__content:has-text("Extend hires") .el-checkbox')
      then: '[...document.querySelectorAll(".el-tree-node__content")].filter(e => e.checkVisibility()).find(e => e.innerText.includes("Extend hires")).querySelector("input").checked && [...document.querySelectorAll(".el-tree-node__content")].filter(e => e.checkVisibility()).find(e => e.innerText.includes("Cancel hires")).querySelector("input").checked === false'
    - do: Check the box next to Stock
      by: page.click('.el-tree-node__content:has-text("Stock") .el-checkbox')
      then: '[...document.querySelectorAll(".el-tree-node__content")].filter(e => e.checkVisibility()).find(e => e.innerText.includes("Stock")).querySelector("input").checked'
    - do: Save the permissions
      by: page.get_by_role("button", name="Save permissions", exact=True).click()
      then: document.body.innerText.includes("Counter staff now has")
    - check: The banner should say Counter staff now has 4 permissions
      twin: The banner should say Counter staff now has 3 permissions
      negation: The banner should not say Counter staff now has 4 permissions
      holds: document.body.innerText.includes("Counter staff now has 4 permissions")
    - do: Change Role to Accountant
      by: |-
        page.click('.el-select')
        page.get_by_role("option", name="Accountant", exact=True).click()
      then: '[...document.querySelectorAll(".el-select__placeholder")].filter(e => e.checkVisibility()).map(e => e.innerText.trim()).join("|") === "Accountant"'
    - check: Billing should be checked but not Stock
      twin: Stock should be checked but not Billing
      negation: Billing should not be checked
      holds: '[...document.querySelectorAll(".el-tree-node__content")].filter(e => e.checkVisibility()).find(e => e.innerText.includes("Billing")).querySelector("input").checked && [...document.querySelectorAll(".el-tree-node__content")].filter(e => e.checkVisibility()).find(e => e.innerText.includes("Stock")).querySelector("input").checked === false'
    - do: Filter the tree by "refund"
      by: page.get_by_placeholder("Filter keyword").fill("refund")
      then: '[...document.querySelectorAll(".el-tree-node__content")].filter(e => e.checkVisibility()).map(e => e.innerText.trim()).join("|") === "Billing|Issue refunds"'
    - check: The tree should show Issue refunds
      twin: The tree should show View invoices
      negation: The tree should not show Issue refunds
      holds: '[...document.querySelectorAll(".el-tree-node__content")].filter(e => e.checkVisibility()).find(e => e.innerText.includes("Issue refunds"))'
    - do: Click New role
      by: page.get_by_role("button", name="New role", exact=True).click()
      then: '[...document.querySelectorAll(".el-message-box")].filter(e => e.checkVisibility()).length === 1'
    - do: Type "Dr" in the prompt and click Create
      by: |-
        page.fill('.el-message-box input', "Dr")
        page.get_by_role("button", name="Create", exact=True).click()
      then: document.querySelector(".el-message-box input").value === "Dr" && document.body.innerText.includes("Use at least 3 characters")
    - check: An error should ask for at least 3 characters
      twin: An error should say the role already exists
      negation: No error should ask for at least 3 characters
      holds: document.body.innerText.includes("Use at least 3 characters")
    - do: Change the role name to Driver, then click Create
      by: |-
        page.fill('.el-message-box input', "Driver")
        page.get_by_role("button", name="Create", exact=True).click()
      then: '[...document.querySelectorAll(".el-select__placeholder")].filter(e => e.checkVisibility()).map(e => e.innerText.trim()).join("|") === "Driver"'
    - check: Driver should be selected in the Role dropdown
      twin: Accountant should be selected in the Role dropdown
      negation: Driver should not be selected in the Role dropdown
      holds: '[...document.querySelectorAll(".el-select__placeholder")].filter(e => e.checkVisibility()).map(e => e.innerText.trim()).join("|") === "Driver"'

Change pricing and reminders:
  setup: |
    page.goto(base + "#/preferences")
    page.wait_for_selector("h1")
  steps:
    - check: Make sure the Currency field cannot be edited
      twin: Make sure the Currency field is blank
      negation: Make sure the Currency field can be edited
      holds: '[...document.querySelectorAll(".el-form-item")].filter(e => e.checkVisibility()).find(e => e.innerText.includes("Currency")).querySelector("input").disabled'
    - do: Drag the Deposit slider to 50
      by: page.click('.el-slider__runway')
      then: document.querySelector("[role=slider]").getAttribute("aria-valuenow") === "50"
    - check: The hint reads "Customers pay 50% up front."
      twin: The hint reads "Customers pay 20% up front."
      negation: The hint does not read "Customers pay 50% up front."
      holds: document.body.innerText.includes("Customers pay 50% up front.")
    - do: Turn on Weekend surcharge
      by: page.click('.el-form-item:has-text("Weekend surcharge") .el-switch')
      then: '[...document.querySelectorAll(".el-form-item")].filter(e => e.checkVisibility()).find(e => e.innerText.includes("Weekend surcharge")).querySelector("input").checked'
    - check: Prices include VAT is still switched on
      twin: Weekend surcharge is still switched off
      negation: Prices include VAT is switched off
      holds: '[...document.querySelectorAll(".el-form-item")].filter(e => e.checkVisibility()).find(e => e.innerText.includes("Prices include VAT")).querySelector("input").checked'
    - do: Collapse the Pricing section
      by: page.click('.el-collapse-item__header:has-text("Pricing")')
      then: '[...document.querySelectorAll(".el-collapse-item__header.is-active")].filter(e => e.checkVisibility()).length === 0'
    - check: The deposit slider is no longer visible
      twin: The Save changes button is no longer visible
      negation: The deposit slider is still visible
      holds: '[...document.querySelectorAll(".el-slider")].filter(e => e.checkVisibility()).length === 0'
    - do: Open the Reminders section
      by: page.click('.el-collapse-item__header:has-text("Reminders")')
      then: '[...document.querySelectorAll(".el-collapse-item__header.is-active")].filter(e => e.checkVisibility()).map(e => e.innerText.trim()).join("|") === "Reminders"'
    - check: Sender address contains desk@larkfield.example
      twin: Sender address contains office@larkfield.example
      negation: Sender address does not contain desk@larkfield.example
      holds: '[...document.querySelectorAll(".el-form-item")].filter(e => e.checkVisibility()).find(e => e.innerText.includes("Sender address")).querySelector("input, textarea").value === "desk@larkfield.example"'
    - do: Disable email reminders
      by: page.click('.el-form-item:has-text("Email reminders") .el-switch')
      then: '[...document.querySelectorAll(".el-form-item")].filter(e => e.checkVisibility()).find(e => e.innerText.includes("Email reminders")).querySelector("input").checked === false'
    - check: Sender address becomes disabled
      twin: Sender address becomes empty
      negation: Sender address stays enabled
      holds: '[...document.querySelectorAll(".el-form-item")].filter(e => e.checkVisibility()).find(e => e.innerText.includes("Sender address")).querySelector("input").disabled'

Change opening hours:
  setup: |
    page.goto(base + "#/overview")
    page.wait_for_selector("h1")
  steps:
    - do: I choose "My preferences" from the Tamsin Orrel menu
      by: |-
        page.hover(".el-dropdown-link")
        page.get_by_role("menuitem", name="My preferences", exact=True).click()
      then: '[...document.querySelectorAll("h1")].filter(e => e.checkVisibility()).map(e => e.innerText.trim()).join("|") === "Preferences"'
    - check: The "Opening hours" section should be collapsed
      twin: The "Pricing" section should be collapsed
      negation: The "Opening hours" section should be expanded
      holds: '[...document.querySelectorAll(".el-collapse-item__header.is-active")].filter(e => e.checkVisibility()).map(e => e.innerText.trim()).join("|") === "Pricing"'
    - do: I expand "Opening hours"
      by: page.click('.el-collapse-item__header:has-text("Opening hours")')
      then: '[...document.querySelectorAll(".el-collapse-item__header.is-active")].filter(e => e.checkVisibility()).find(e => e.innerText.includes("Opening hours"))'
    - check: '"Opens at" should be 07:30'
      twin: '"Opens at" should be 09:00'
      negation: '"Opens at" should not be 07:30'
      holds: '[...document.querySelectorAll(".el-form-item")].filter(e => e.checkVisibility()).find(e => e.innerText.includes("Opens at")).querySelector("input, textarea").value === "07:30"'
    - do: I change the opening time to 08:15
      by: |-
        page.click('.el-form-item:has-text("Opens at") input')
        page.wait_for_timeout(600)
        page.fill('.el-form-item:has-text("Opens at") input', "08:15")
        page.keyboard.press("Enter")
      then: '[...document.querySelectorAll(".el-form-item")].filter(e => e.checkVisibility()).find(e => e.innerText.includes("Opens at")).querySelector("input, textarea").value === "08:15"'
    - do: I set the winter closure to run from 2031-12-20 to 2031-12-29
      by: |-
        page.click('.el-range-input >> nth=0')
        page.wait_for_timeout(600)
        page.fill('.el-range-input >> nth=0', "2031-12-20")
        page.fill('.el-range-input >> nth=1', "2031-12-29")
        page.keyboard.press("Enter")
        page.click('h1')
      then: '[...document.querySelectorAll(".el-range-input")].map(e => e.value).join() === "2031-12-20,2031-12-29"'
    - do: I save my changes
      by: page.get_by_role("button", name="Save changes", exact=True).click()
      then: document.body.innerText.includes("Preferences saved")
    - check: I should get a "Preferences saved" alert
      twin: I should get a "Could not save" alert
      negation: I should not get a "Preferences saved" alert
      holds: document.body.innerText.includes("Preferences saved")
    - check: The winter closure should end on 2031-12-29
      twin: The winter closure should end on 2031-12-26
      negation: The winter closure should not end on 2031-12-29
      holds: '[...document.querySelectorAll(".el-range-input")].map(e => e.value).join() === "2031-12-20,2031-12-29"'
