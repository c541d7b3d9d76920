Read the dashboard:
  setup: |
    page.goto(base + "#/dashboard")
    page.wait_for_selector("h3")
  steps:
  - check: The Revenue card shows $10,434
    twin: The Revenue card shows $48,210
    negation: The Revenue card does not show $10,434
    holds: document.querySelector(".ant-statistic-content")?.textContent === "$10,434"
  - check: A warning says the depot is closed on Friday
    twin: A warning says the depot is closed on Monday
    negation: There is no warning that the depot is closed on Friday
    holds: document.querySelector(".ant-alert-warning")?.innerText.includes("closed on Friday")
  - do: Dismiss the yellow banner
    by: page.click(".ant-alert-close-icon")
    then: '!document.querySelector(".ant-alert") && document.querySelector("h3")?.textContent === "Dashboard"'
  - check: The stocktaking notice is gone
    twin: The Recent activity card is gone
    negation: The stocktaking notice is still there
    holds: '!document.body.innerText.includes("stocktaking")'
  - do: Switch the period to Month
    by: page.click(".ant-segmented-item:has-text('Month')")
    then: document.querySelector(".ant-segmented-item-selected")?.textContent === "Month"
  - check: Orders placed is 57 and Returns is 4
    twin: Orders placed is 4 and Returns is 57
    negation: Orders placed is not 57
    holds: '[...document.querySelectorAll(".ant-statistic-content")].map(e => e.textContent).join() === "$48,210,57,4,96.4%"'
  - check: Cold room storage is at 45%
    twin: Cold room storage is at 72%
    negation: Cold room storage is not at 45%
    holds: '[...document.querySelectorAll(".ant-progress-text")].map(e => e.textContent).join() === "72%,45%"'
  - check: The bell has a badge with 3 on it
    twin: The bell has a badge with 12 on it
    negation: The bell has no badge with 3 on it
    holds: document.querySelector(".ant-badge-count")?.textContent === "3"
  - do: Click the bell icon
    by: page.click("button:has(.anticon-bell)")
    then: document.querySelector(".ant-drawer-open")?.innerText.includes("Notifications")
  - check: Three notifications are listed
    twin: Five notifications are listed
    negation: No notifications are listed
    holds: document.querySelectorAll(".ant-drawer-open .ant-list-item").length === 3
  - do: Hit Clear all
    by: page.get_by_role("button", name="Clear all", exact=True).click()
    then: document.querySelector(".ant-drawer-open .ant-empty")
  - check: The Notifications panel says "No data"
    twin: The Notifications panel says "Van 2 is due for service"
    negation: The Notifications panel does not say "No data"
    holds: document.querySelector(".ant-drawer-open")?.innerText.includes("No data")
  - do: Close the panel
    by: page.click(".ant-drawer-open .ant-drawer-close")
    then: '!document.querySelector(".ant-drawer-open")'
  - do: Click More on the Recent activity card
    by: page.click(".ant-card:has-text('Recent activity') a")
    then: document.querySelector("h3")?.textContent === "Orders"
  - check: Orders is highlighted in the side menu
    twin: Dashboard is highlighted in the side menu
    negation: Orders is not highlighted in the side menu
    holds: document.querySelector(".ant-menu-item-selected")?.textContent === "Orders"

Page through and sort the orders:
  setup: |
    page.goto(base + "#/orders")
    page.wait_for_selector("h3")
  steps:
  - check: I should see 5 orders in the table
    twin: I should see 8 orders in the table
    negation: I should not see 5 orders in the table
    holds: document.querySelectorAll("tr.ant-table-row").length === 5
  - check: The previous page arrow should be disabled
    twin: The next page arrow should be disabled
    negation: The previous page arrow should be enabled
    holds: document.querySelector(".ant-pagination-prev button").disabled
  - do: When I go to the next page
    by: page.click(".ant-pagination-next")
    then: document.querySelector(".ant-pagination-item-active")?.textContent === "2"
  - check: Then I should see "6-10 of 12 orders"
    twin: Then I should see "1-5 of 12 orders"
    negation: Then I should not see "6-10 of 12 orders"
    holds: document.body.innerText.includes("6-10 of 12 orders")
  - do: When I click page 3
    by: page.click(".ant-pagination-item-3")
    then: document.querySelector(".ant-pagination-item-active")?.textContent === "3"
  - check: Then only SO-1011 and SO-1012 should be listed
    twin: Then only SO-1009 and SO-1010 should be listed
    negation: Then SO-1011 and SO-1012 should not be listed
    holds: '[...document.querySelectorAll("tr.ant-table-row td:nth-child(2)")].map(e => e.textContent).join() === "SO-1011,SO-1012"'
  - do: When I change the page size to 20 / page
    by: |
      page.click(".ant-pagination-options .ant-select")
      page.click(".ant-select-item-option[title='20 / page']")
    then: document.querySelectorAll("tr.ant-table-row").length === 12
  - do: And I click the Total column header
    by: page.click("th:has-text('Total')")
    then: document.querySelector("th[aria-sort=ascending]")?.textContent === "Total"
  - check: Then the orders should be sorted by total, lowest first
    twin: Then the orders should be sorted by total, highest first
    negation: Then the orders should not be sorted by total, lowest first
    holds: '[...document.querySelectorAll("tr.ant-table-row td:nth-child(6)")].map(e => +e.textContent.replace(/[$,]/g, "")).every((n, i, all) => !i || all[i - 1] <= n)'
  - do: When I click that header again
    by: page.click("th:has-text('Total')")
    then: document.querySelector("th[aria-sort=descending]")?.textContent === "Total"
  - check: Then Garnet Hotel should be at the top of the table
    twin: Then Ivy Tearoom should be at the top of the table
    negation: Then Garnet Hotel should not be at the top of the table
    holds: document.querySelector("tr.ant-table-row")?.innerText.includes("Garnet Hotel")
  - do: When I sort by Customer from A to Z
    by: page.click("th:has-text('Customer')")
    then: document.querySelector("th[aria-sort=ascending]")?.textContent === "Customer"
  - check: Then the last row should be for Kiln Pizzeria
    twin: Then the last row should be for Birch Cafe
    negation: Then the last row should not be for Kiln Pizzeria
    holds: document.querySelector("tr.ant-table-row:last-child")?.innerText.includes("Kiln Pizzeria")

Filter and search the orders:
  setup: |
    page.goto(base + "#/orders")
    page.wait_for_selector("h3")
  steps:
  - do: click the funnel next to Status
    by: page.click(".ant-table-filter-trigger")
    then: document.querySelector(".ant-table-filter-dropdown")?.offsetHeight > 0
  - do: tick Pending in the filter and hit ok
    by: |
      page.click(".ant-table-filter-dropdown li:has-text('Pending')")
      page.get_by_role("button", name="OK", exact=True).click()
    then: '[...document.querySelectorAll("tr.ant-table-row td:nth-child(2)")].map(e => e.textContent).join() === "SO-1001,SO-1004,SO-1008,SO-1011"'
  - check: every row has status Pending
    twin: every row has status Shipped
    negation: not every row has status Pending
    holds: '[...document.querySelectorAll("tr.ant-table-row .ant-tag")].map(e => e.textContent).join() === "Pending,Pending,Pending,Pending"'
  - check: 4 rows left
    twin: 5 rows left
    negation: there aren't 4 rows left
    holds: document.querySelectorAll("tr.ant-table-row").length === 4
  - do: search for copper
    by: |
      page.fill(".ant-input-search input", "copper")
      page.click(".ant-input-search-button")
    then: '[...document.querySelectorAll("tr.ant-table-row td:nth-child(2)")].map(e => e.textContent).join() === "SO-1011"'
  - check: the only result is SO-1011
    twin: the only result is SO-1002
    negation: SO-1011 isn't in the results
    holds: '[...document.querySelectorAll("tr.ant-table-row td:nth-child(2)")].map(e => e.textContent).join() === "SO-1011"'
  - check: its total is $1,900.00
    twin: its total is $1,250.00
    negation: its total isn't $1,900.00
    holds: document.querySelector("tr[data-row-key='SO-1011'] td:nth-child(6)")?.textContent === "$1,900.00"
  - do: replace the search text with walrus and press enter
    by: |
      page.fill(".ant-input-search input", "walrus")
      page.keyboard.press("Enter")
    then: document.querySelector(".ant-input-search input")?.value === "walrus" && document.querySelectorAll("tr.ant-table-row").length === 0
  - check: table is empty
    twin: table has one order in it
    negation: table is not empty
    holds: document.querySelectorAll("tr.ant-table-row").length === 0
  - do: clear the search with the little x
    by: page.click(".ant-input-clear-icon")
    then: document.querySelector(".ant-input-search input")?.value === "" && document.querySelectorAll("tr.ant-table-row").length === 4
  - check: Heron Canteen is back in the list
    twin: Dune Bakery is back in the list
    negation: Heron Canteen is missing from the list
    holds: document.querySelector("tbody")?.innerText.includes("Heron Canteen")
  - do: open the status filter again, click Reset, then OK
    by: |
      page.click(".ant-table-filter-trigger")
      page.get_by_role("button", name="Reset", exact=True).click()
      page.get_by_role("button", name="OK", exact=True).click()
    then: document.body.innerText.includes("of 12 orders")
  - check: Fable Bistro's order shows as cancelled
    twin: Dune Bakery's order shows as cancelled
    negation: Fable Bistro's order doesn't show as cancelled
    holds: document.querySelector("tr[data-row-key='SO-1005'] td:nth-child(4)")?.textContent === "Cancelled"

View and edit an order:
  setup: |
    page.goto(base + "#/orders")
    page.wait_for_selector("h3")
  steps:
  - do: User clicks the eye icon for order SO-1002
    by: page.click("tr[data-row-key='SO-1002'] .anticon-eye")
    then: document.querySelector(".ant-drawer-open")?.innerText.includes("Order SO-1002")
  - check: A side panel titled "Order SO-1002" is displayed
    twin: A side panel titled "Order SO-1003" is displayed
    negation: A side panel titled "Order SO-1002" is not displayed
    holds: document.querySelector(".ant-drawer-open .ant-drawer-title")?.textContent === "Order SO-1002"
  - check: Warehouse is shown as North depot
    twin: Warehouse is shown as Copper Kettle
    negation: Warehouse is not shown as North depot
    holds: document.querySelector(".ant-drawer-open")?.innerText.includes("North depot")
  - do: User closes the side panel using the X
    by: page.click(".ant-drawer-open .ant-drawer-close")
    then: '!document.querySelector(".ant-drawer-open")'
  - do: User clicks the pencil in the Elm Street Deli row
    by: page.click("tr[data-row-key='SO-1004'] .anticon-edit")
    then: document.querySelector(".ant-modal-title")?.textContent === "Edit order SO-1004"
  - check: Customer field is pre-filled with Elm Street Deli
    twin: Customer field is pre-filled with Birch Cafe
    negation: Customer field is not pre-filled with Elm Street Deli
    holds: document.querySelector("#customer")?.value === "Elm Street Deli"
  - check: Status dropdown shows Pending
    twin: Status dropdown shows Delivered
    negation: Status dropdown does not show Pending
    holds: document.querySelector(".ant-modal .ant-select-selection-item")?.textContent === "Pending"
  - do: User empties the Customer field and clicks Save
    by: |
      page.fill("#customer", "")
      page.get_by_role("button", name="Save", exact=True).click()
    then: document.body.innerText.includes("Customer is required")
  - check: A validation error is displayed under Customer
    twin: A validation error is displayed under Cases
    negation: No validation error is displayed under Customer
    holds: document.querySelector(".ant-form-item:has(label[for=customer])")?.innerText.includes("is required")
  - do: User enters Oak Lane Deli as the customer
    by: page.fill("#customer", "Oak Lane Deli")
    then: document.querySelector("#customer")?.value === "Oak Lane Deli"
  - do: User changes the status to Shipped
    by: |
      page.click(".ant-modal .ant-select")
      page.click(".ant-select-item-option[title='Shipped']")
    then: document.querySelector(".ant-modal .ant-select-selection-item")?.textContent === "Shipped"
  - do: User sets Cases to 25
    by: page.fill("#cases", "25")
    then: document.querySelector("#cases")?.value === "25"
  - do: User saves the changes
    by: page.get_by_role("button", name="Save", exact=True).click()
    then: document.querySelector("tr[data-row-key='SO-1004'] td:nth-child(3)")?.textContent === "Oak Lane Deli"
  - check: The edit dialog is closed
    twin: The edit dialog is showing an error
    negation: The edit dialog is still open
    holds: '!document.querySelector(".ant-modal")'
  - check: Row SO-1004 shows Oak Lane Deli, Shipped and 25 cases
    twin: Row SO-1004 shows Oak Lane Deli, Shipped and 18 cases
    negation: Row SO-1004 does not show Oak Lane Deli, Shipped and 25 cases
    holds: document.querySelector("tr[data-row-key='SO-1004']").textContent.includes("Oak Lane DeliShipped25$")

Ship and delete orders:
  setup: |
    page.goto(base + "#/orders")
    page.wait_for_selector("h3")
  steps:
  - check: Verify that "Mark as shipped" is greyed out
    twin: Verify that the "Search customers" box is greyed out
    negation: Verify that "Mark as shipped" is not greyed out
    holds: document.querySelector(".ant-btn-primary").disabled
  - do: Tick the checkboxes for "SO-1001" and "SO-1004"
    by: |
      page.click("tr[data-row-key='SO-1001'] input")
      page.click("tr[data-row-key='SO-1004'] input")
    then: '[...document.querySelectorAll(".ant-table-row-selected td:nth-child(2)")].map(e => e.textContent).join() === "SO-1001,SO-1004"'
  - check: Verify that "2 selected" appears above the table
    twin: Verify that "3 selected" appears above the table
    negation: Verify that "2 selected" does not appear above the table
    holds: document.body.innerText.includes("2 selected")
  - do: Press the "Mark as shipped" button
    by: page.get_by_role("button", name="Mark as shipped", exact=True).click()
    then: document.querySelector("tr[data-row-key='SO-1001'] td:nth-child(4)")?.textContent === "Shipped"
  - check: Verify that no order on this page has the status "Pending"
    twin: Verify that no order on this page has the status "Cancelled"
    negation: Verify that some order on this page has the status "Pending"
    holds: '!document.querySelector("tbody")?.innerText.includes("Pending")'
  - check: Make sure the delete button for "Dune Bakery" is disabled
    twin: Make sure the delete button for "Birch Cafe" is disabled
    negation: Make sure the delete button for "Dune Bakery" is enabled
    holds: document.querySelector("tr[data-row-key='SO-1003'] .ant-btn-dangerous").disabled
  - do: Click the trash can on the "Copper Kettle" row
    by: page.click("tr[data-row-key='SO-1002'] .anticon-delete")
    then: document.querySelector("tr[data-row-key='SO-1002'] .ant-popover-open")
  - check: A confirmation asks "Delete this order?"
    twin: A confirmation asks "Archive this order?"
    negation: No confirmation asks "Delete this order?"
    holds: document.querySelector(".ant-popover:not(.ant-popover-hidden)")?.innerText.includes("Delete this order?")
  - do: Answer "No"
    by: page.get_by_role("button", name="No", exact=True).click()
    then: '!document.querySelector(".ant-popover:not(.ant-popover-hidden)") && document.querySelector("tr[data-row-key=''SO-1002'']")'
  - check: Order "SO-1002" is still in the table
    twin: Order "SO-1020" is still in the table
    negation: Order "SO-1002" is no longer in the table
    holds: document.querySelector("tr[data-row-key='SO-1002']")
  - do: Delete order "SO-1005" and confirm with "Yes"
    by: |
      page.click("tr[data-row-key='SO-1005'] .anticon-delete")
      page.get_by_role("button", name="Yes", exact=True).click()
    then: '[...document.querySelectorAll("tr.ant-table-row td:nth-child(2)")].map(e => e.textContent).join() === "SO-1001,SO-1002,SO-1003,SO-1004,SO-1006"'
  - check: The pager reports 11 orders in total
    twin: The pager reports 12 orders in total
    negation: The pager does not report 11 orders in total
    holds: document.body.innerText.includes("of 11 orders")
  - do: Select all rows with the checkbox in the table header
    by: page.click("thead input")
    then: document.querySelectorAll(".ant-table-row-selected td:nth-child(2)").length === 5
  - check: The row for "Garnet Hotel" is ticked
    twin: The row for "Fable Bistro" is ticked
    negation: The row for "Garnet Hotel" is not ticked
    holds: document.querySelector("tr[data-row-key='SO-1006'] input").checked

Choose a shipment's route:
  setup: |
    page.goto(base + "#/shipment")
    page.wait_for_selector("h3")
  steps:
  - check: The wizard is on the Route step
    twin: The wizard is on the Review step
    negation: The wizard is not on the Route step
    holds: document.querySelector(".ant-steps-item-process .ant-steps-item-title")?.textContent === "Route"
  - do: Click Next without filling anything in
    by: page.get_by_role("button", name="Next", exact=True).click()
    then: document.body.innerText.includes("Please enter a recipient")
  - check: Both Recipient and Destination show an error
    twin: Both Recipient and Carrier show an error
    negation: Neither Recipient nor Destination shows an error
    holds: document.querySelectorAll(".ant-form-item-explain-error").length === 2
  - do: 'Recipient: Juniper Bar'
    by: page.fill("#recipient", "Juniper Bar")
    then: document.querySelector("#recipient")?.value === "Juniper Bar"
  - do: Pick Spain > Galicia > Vigo as the destination
    by: |
      page.click(".ant-cascader")
      page.click(".ant-cascader-menu-item[title='Spain']")
      page.click(".ant-cascader-menu-item[title='Galicia']")
      page.click(".ant-cascader-menu-item[title='Vigo']")
    then: document.querySelector(".ant-form-item:has(label[for=destination]) .ant-select-selection-item")?.textContent === "Spain / Galicia / Vigo"
  - check: Destination reads Spain / Galicia / Vigo
    twin: Destination reads Spain / Galicia / Lugo
    negation: Destination does not read Spain / Galicia / Vigo
    holds: document.querySelector(".ant-form-item:has(label[for=destination]) .ant-select-selection-item")?.textContent === "Spain / Galicia / Vigo"
  - check: The error messages have disappeared
    twin: The Handling field has disappeared
    negation: The error messages are still showing
    holds: document.querySelectorAll(".ant-form-item-explain-error").length === 0
  - do: Choose Wren Logistics from the Carrier dropdown
    by: |
      page.click("#carrier")
      page.fill("#carrier", "Wren")
      page.click(".ant-select-item-option[title='Wren Logistics']")
    then: document.querySelector(".ant-form-item:has(label[for=carrier]) .ant-select-selection-item")?.textContent === "Wren Logistics"
  - do: Add Fragile and Refrigerated to Handling
    by: |
      page.click(".ant-form-item:has(label[for=handling]) .ant-select")
      page.click(".ant-select-item-option[title='Fragile']")
      page.click(".ant-select-item-option[title='Refrigerated']")
      page.keyboard.press("Escape")
    then: '[...document.querySelectorAll(".ant-form-item:has(label[for=handling]) .ant-select-selection-item")].map(e => e.textContent).join() === "Keep dry,Fragile,Refrigerated"'
  - check: Handling has three tags
    twin: Handling has four tags
    negation: Handling does not have three tags
    holds: document.querySelectorAll(".ant-form-item:has(label[for=handling]) .ant-select-selection-item").length === 3
  - do: Remove the Keep dry tag
    by: page.click(".ant-select-selection-item[title='Keep dry'] .ant-select-selection-item-remove")
    then: '[...document.querySelectorAll(".ant-form-item:has(label[for=handling]) .ant-select-selection-item")].map(e => e.textContent).join() === "Fragile,Refrigerated"'
  - check: Fragile is selected in Handling but Keep dry is not
    twin: Keep dry is selected in Handling but Fragile is not
    negation: Fragile is not selected in Handling
    holds: '[...document.querySelectorAll(".ant-form-item:has(label[for=handling]) .ant-select-selection-item")].map(e => e.textContent).join() === "Fragile,Refrigerated"'
  - do: Clear the Carrier selection
    by: |
      page.hover(".ant-form-item:has(label[for=carrier]) .ant-select")
      page.click(".ant-form-item:has(label[for=carrier]) .ant-select-clear")
    then: document.querySelector("#carrier") && !document.querySelector(".ant-form-item:has(label[for=carrier]) .ant-select-selection-item")
  - check: No carrier is selected
    twin: No destination is selected
    negation: A carrier is selected
    holds: '!document.querySelector(".ant-form-item:has(label[for=carrier]) .ant-select-selection-item")'
  - do: Continue to the next step
    by: page.get_by_role("button", name="Next", exact=True).click()
    then: document.querySelector(".ant-steps-item-process .ant-steps-item-title")?.textContent === "Pickup"
  - check: Route is marked as completed in the step bar
    twin: Review is marked as completed in the step bar
    negation: Route is not marked as completed in the step bar
    holds: '[...document.querySelectorAll(".ant-steps-item-finish .ant-steps-item-title")].map(e => e.textContent).join() === "Route"'

Schedule and book a shipment:
  setup: |
    page.goto(base + "#/shipment")
    page.wait_for_selector("h3")
    page.fill("#recipient", "Heron Canteen")
    page.click(".ant-cascader")
    page.click(".ant-cascader-menu-item[title='France']")
    page.click(".ant-cascader-menu-item[title='Normandy']")
    page.click(".ant-cascader-menu-item[title='Caen']")
    page.get_by_role("button", name="Next", exact=True).click()
    page.wait_for_selector("#date")
  steps:
  - check: The pickup date should default to 2025-04-07
    twin: The pickup date should default to 2025-04-17
    negation: The pickup date should not default to 2025-04-07
    holds: document.querySelector("#date")?.value === "2025-04-07"
  - do: I open the Pickup date calendar
    by: page.click("#date")
    then: document.querySelector(".ant-picker-date-panel")?.offsetHeight > 0
  - check: The calendar should be showing April 2025
    twin: The calendar should be showing June 2025
    negation: The calendar should not be showing April 2025
    holds: document.querySelector(".ant-picker-header-view")?.textContent === "Apr2025"
  - do: I pick the 16th
    by: page.click("td[title='2025-04-16']")
    then: document.querySelector("#date")?.value === "2025-04-16"
  - do: I set the pickup time to 09:30
    by: |
      page.click("#time")
      page.fill("#time", "09:30")
      page.get_by_role("button", name="OK", exact=True).click()
    then: document.querySelector("#time")?.value === "09:30"
  - do: I increase Pallets by one with its up arrow
    by: |
      page.hover("#pallets")
      page.click(".ant-input-number-handler-up")
    then: document.querySelector("#pallets")?.value === "2"
  - check: Standard should be the selected service
    twin: Economy should be the selected service
    negation: Standard should not be the selected service
    holds: document.querySelector(".ant-radio-button-wrapper-checked")?.textContent === "Standard"
  - do: I choose Overnight service and tick Insure this shipment
    by: |
      page.click("label:has-text('Overnight')")
      page.click("#insured")
    then: document.querySelector(".ant-radio-button-wrapper-checked")?.textContent === "Overnight" && document.querySelector("#insured").checked
  - do: I click Next
    by: page.get_by_role("button", name="Next", exact=True).click()
    then: document.querySelector(".ant-steps-item-process .ant-steps-item-title")?.textContent === "Review"
  - check: The summary should show a pickup on 2025-04-16 at 09:30
    twin: The summary should show a pickup on 2025-04-16 at 10:30
    negation: The summary should not show a pickup on 2025-04-16 at 09:30
    holds: document.querySelector(".ant-descriptions")?.innerText.includes("2025-04-16") && document.querySelector(".ant-descriptions")?.innerText.includes("09:30")
  - check: I should see Yes next to Insured
    twin: I should see Yes next to Carrier
    negation: I should not see Yes next to Insured
    holds: document.querySelector(".ant-descriptions").textContent.includes("InsuredYes")
  - do: I go back to the previous step
    by: page.get_by_role("button", name="Previous", exact=True).click()
    then: document.querySelector(".ant-steps-item-process .ant-steps-item-title")?.textContent === "Pickup"
  - check: Pallets should still be 2
    twin: Pallets should still be 1
    negation: Pallets should no longer be 2
    holds: document.querySelector("#pallets")?.value === "2"
  - do: I click Next and then Book shipment
    by: |
      page.get_by_role("button", name="Next", exact=True).click()
      page.get_by_role("button", name="Book shipment", exact=True).click()
    then: document.querySelector(".ant-result-success")
  - check: I should get a confirmation with a tracking number starting with LW-
    twin: I should get a confirmation with a tracking number starting with SO-
    negation: I should not get a confirmation with a tracking number starting with LW-
    holds: document.querySelector(".ant-result")?.innerText.includes("Tracking number LW-")

Browse the catalog by category:
  setup: |
    page.goto(base + "#/catalog")
    page.wait_for_selector("h3")
  steps:
  - check: Packaging is expanded in the category tree
    twin: Beverages is expanded in the category tree
    negation: Packaging is collapsed in the category tree
    holds: document.querySelector(".ant-tree-treenode:has(> [title='Cups'])")
  - do: Expand Beverages
    by: page.click(".ant-tree-treenode:has(> [title='Beverages']) .ant-tree-switcher")
    then: document.querySelector(".ant-tree-treenode:has(> [title='Tea'])")
  - check: Coffee and Tea appear under Beverages
    twin: Cups and Boxes appear under Beverages
    negation: Coffee and Tea do not appear under Beverages
    holds: document.querySelector(".ant-tree-treenode:has(> [title='Tea'])") && document.querySelector(".ant-tree-treenode:has(> [title='Coffee'])")
  - do: Check Tea in the tree
    by: |
      page.wait_for_timeout(400)
      page.click(".ant-tree-treenode:has(> [title='Tea']) .ant-tree-checkbox")
    then: '[...document.querySelectorAll("tr.ant-table-row td:nth-child(2)")].map(e => e.textContent).join() === "Earl Grey,Jasmine Pearls"'
  - check: The table lists just Earl Grey and Jasmine Pearls
    twin: The table lists just Earl Grey and House Espresso
    negation: The table does not list Earl Grey and Jasmine Pearls
    holds: '[...document.querySelectorAll("tr.ant-table-row td:nth-child(2)")].map(e => e.textContent).join() === "Earl Grey,Jasmine Pearls"'
  - do: Tick the whole Packaging category
    by: page.click(".ant-tree-treenode:has(> [title='Packaging']) .ant-tree-checkbox")
    then: '[...document.querySelectorAll("tr.ant-table-row td:nth-child(2)")].map(e => e.textContent).join() === "Earl Grey,Jasmine Pearls,Paper Cups,Kraft Boxes"'
  - check: Cups and Boxes are both checked
    twin: Coffee and Tea are both checked
    negation: Cups and Boxes are both unchecked
    holds: document.querySelector(".ant-tree-treenode:has(> [title='Cups']) .ant-tree-checkbox-checked") && document.querySelector(".ant-tree-treenode:has(> [title='Boxes']) .ant-tree-checkbox-checked")
  - do: Uncheck Tea
    by: page.click(".ant-tree-treenode:has(> [title='Tea']) .ant-tree-checkbox")
    then: '[...document.querySelectorAll("tr.ant-table-row td:nth-child(2)")].map(e => e.textContent).join() === "Paper Cups,Kraft Boxes"'
  - check: Two products are shown
    twin: Four products are shown
    negation: No products are shown
    holds: document.querySelectorAll("tr.ant-table-row").length === 2
  - do: Collapse the Packaging node
    by: page.click(".ant-tree-treenode:has(> [title='Packaging']) .ant-tree-switcher")
    then: '!document.querySelector(".ant-tree-treenode:has(> [title=''Cups''])")'
  - do: Click the plus next to Paper Cups
    by: page.click("tr[data-row-key='Paper Cups'] .ant-table-row-expand-icon")
    then: document.body.innerText.includes("Stored in aisle 2")
  - check: The expanded row says it is stored in aisle 2
    twin: The expanded row says it is stored in aisle 5
    negation: The expanded row does not say it is stored in aisle 2
    holds: document.body.innerText.includes("Stored in aisle 2")

Maintain products:
  setup: |
    page.goto(base + "#/catalog")
    page.wait_for_selector("h3")
  steps:
  - check: decaf filter has 0 in stock
    twin: earl grey has 0 in stock
    negation: decaf filter doesn't have 0 in stock
    holds: document.querySelector("tr[data-row-key='Decaf Filter'] td:nth-child(5)")?.textContent === "0"
  - do: open the three dots menu on Decaf Filter
    by: page.click("tr[data-row-key='Decaf Filter'] .anticon-more")
    then: document.querySelector("tr[data-row-key='Decaf Filter'] .ant-dropdown-open")
  - check: menu offers Restock 50 and Discontinue
    twin: menu offers Restock 50 and Duplicate
    negation: menu doesn't offer Restock 50 or Discontinue
    holds: '[...document.querySelectorAll(".ant-dropdown-menu-item")].map(e => e.textContent).join() === "Restock 50,Discontinue"'
  - do: pick restock 50
    by: page.click(".ant-dropdown-menu-item:has-text('Restock 50'):visible")
    then: document.querySelector("tr[data-row-key='Decaf Filter'] td:nth-child(5)")?.textContent === "50"
  - check: stock for Decaf Filter is now 50
    twin: stock for Decaf Filter is now 21
    negation: stock for Decaf Filter is not 50
    holds: document.querySelector("tr[data-row-key='Decaf Filter'] td:nth-child(5)")?.textContent === "50"
  - do: turn on the Listed toggle for Decaf Filter
    by: page.click("tr[data-row-key='Decaf Filter'] .ant-switch")
    then: document.querySelector("tr[data-row-key='Decaf Filter'] .ant-switch-checked")
  - do: switch off Listed for paper cups
    by: page.click("tr[data-row-key='Paper Cups'] .ant-switch")
    then: document.querySelector("tr[data-row-key='Paper Cups'] .ant-switch") && !document.querySelector("tr[data-row-key='Paper Cups'] .ant-switch-checked")
  - check: the toggle on the Kraft Boxes row is off
    twin: the toggle on the Earl Grey row is off
    negation: the toggle on the Kraft Boxes row is on
    holds: '!document.querySelector("tr[data-row-key=''Kraft Boxes''] .ant-switch-checked")'
  - do: from the Jasmine Pearls row menu choose Discontinue
    by: |
      page.click("tr[data-row-key='Jasmine Pearls'] .anticon-more")
      page.click(".ant-dropdown-menu-item:has-text('Discontinue'):visible")
    then: document.querySelector(".ant-modal")?.innerText.includes("Discontinue Jasmine Pearls?")
  - check: a popup warns that customers won't be able to order it any more
    twin: a popup warns that the supplier will be charged a fee
    negation: no popup warns that customers won't be able to order it any more
    holds: document.querySelector(".ant-modal")?.innerText.includes("no longer be able")
  - do: confirm it
    by: page.get_by_role("button", name="OK", exact=True).click()
    then: '!document.querySelector("tr[data-row-key=''Jasmine Pearls'']") && document.querySelectorAll("tr.ant-table-row").length === 5'
  - check: Jasmine Pearls is gone from the table
    twin: House Espresso is gone from the table
    negation: Jasmine Pearls is still in the table
    holds: '!document.querySelector("tr[data-row-key=''Jasmine Pearls'']") && !document.querySelector(".ant-modal")'

Review a supplier:
  setup: |
    page.goto(base + "#/dashboard")
    page.wait_for_selector("h3")
  steps:
  - do: Tester opens Supplier from the left menu
    by: page.click(".ant-menu-title-content:text-is('Supplier')")
    then: document.querySelector("h3")?.textContent === "Supplier"
  - check: Payment terms are Net 30
    twin: Payment terms are 5 days
    negation: Payment terms are not Net 30
    holds: document.querySelector(".ant-descriptions").textContent.includes("Payment termsNet 30")
  - check: The Contracts tab is disabled
    twin: The Reviews tab is disabled
    negation: The Contracts tab is enabled
    holds: document.querySelector(".ant-tabs-tab-disabled")?.textContent === "Contracts"
  - do: Tester switches to the Reviews tab
    by: page.get_by_role("tab", name="Reviews").click()
    then: document.querySelector(".ant-tabs-tab-active")?.textContent === "Reviews"
  - check: The review about torn sacks has 2 stars
    twin: The review about torn sacks has 5 stars
    negation: The review about torn sacks does not have 2 stars
    holds: document.querySelectorAll(".ant-list-item .ant-rate-star-full").length === 2
  - do: Tester clicks Post review with the form left blank
    by: page.get_by_role("button", name="Post review", exact=True).click()
    then: document.body.innerText.includes("Please rate the quality")
  - check: The form asks for a quality rating in an error message
    twin: The form asks for a comment in an error message
    negation: The form shows no error message about the quality rating
    holds: document.body.innerText.includes("Please rate the quality")
  - do: Tester gives Quality 4 stars
    by: page.click(".ant-form-item:has(label[for=quality]) .ant-rate-star:nth-child(4)")
    then: document.querySelectorAll(".ant-form-item:has(label[for=quality]) .ant-rate-star-full").length === 4
  - do: Tester clicks the third star for Delivery speed
    by: page.click(".ant-form-item:has(label[for=speed]) .ant-rate-star:nth-child(3)")
    then: document.querySelectorAll(".ant-form-item:has(label[for=speed]) .ant-rate-star-full").length === 3
  - check: Quality is rated 4 out of 5
    twin: Delivery speed is rated 4 out of 5
    negation: Quality is not rated 4 out of 5
    holds: document.querySelectorAll(".ant-form-item:has(label[for=quality]) .ant-rate-star-full").length === 4
  - do: Tester writes "Fresh beans, on time" in the comment box
    by: page.fill("#comment", "Fresh beans, on time")
    then: document.querySelector("#comment")?.value === "Fresh beans, on time"
  - check: The character counter reads 20 / 100
    twin: The character counter reads 0 / 100
    negation: The character counter does not read 20 / 100
    holds: document.body.innerText.includes("20 / 100")
  - do: Tester submits the review
    by: page.get_by_role("button", name="Post review", exact=True).click()
    then: 'document.body.innerText.includes("Reviews so far: 2")'
  - check: '"Fresh beans, on time" is listed above "Two sacks arrived torn"'
    twin: '"Fresh beans, on time" is listed below "Two sacks arrived torn"'
    negation: '"Fresh beans, on time" is not listed above "Two sacks arrived torn"'
    holds: document.querySelector(".ant-list-item")?.innerText.includes("Fresh beans")
  - check: The Comment box is blank again
    twin: The list of reviews is blank again
    negation: The Comment box is not blank
    holds: document.querySelector("#comment")?.value === ""

Change preferences:
  setup: |
    page.goto(base + "#/dashboard")
    page.wait_for_selector("h3")
  steps:
  - do: Go to Administration > Settings
    by: |
      page.click(".ant-menu-title-content:text-is('Administration')")
      page.click(".ant-menu-title-content:text-is('Settings')")
    then: document.querySelector("h3")?.textContent === "Settings"
  - check: Email digest is on and SMS alerts is off
    twin: Email digest is off and SMS alerts is on
    negation: Email digest is not on
    holds: document.querySelector("#digest")?.ariaChecked === "true" && document.querySelector("#sms")?.ariaChecked === "false"
  - do: Enable SMS alerts
    by: page.click("#sms")
    then: document.querySelector("#sms")?.ariaChecked === "true"
  - do: Turn the email digest off
    by: page.click("#digest")
    then: document.querySelector("#digest")?.ariaChecked === "false"
  - do: Move the Low stock threshold slider to 50
    by: page.click(".ant-slider-mark-text:text-is('50')")
    then: document.querySelector(".ant-slider-handle").ariaValueNow === "50"
  - check: The slider is at 50
    twin: The slider is at 100
    negation: The slider is not at 50
    holds: document.querySelector(".ant-slider-handle").ariaValueNow === "50"
  - do: Under Report days, untick Monday and tick Friday
    by: |
      page.click("label:has-text('Monday')")
      page.click("label:has-text('Friday')")
    then: '[...document.querySelectorAll(".ant-checkbox-wrapper-checked")].map(e => e.textContent).join() === "Friday"'
  - check: Friday is the only report day ticked
    twin: Wednesday is the only report day ticked
    negation: Friday is not the only report day ticked
    holds: '[...document.querySelectorAll(".ant-checkbox-wrapper-checked")].map(e => e.textContent).join() === "Friday"'
  - do: Set Out of office from 2025-08-04 to 2025-08-15
    by: |
      page.click("#away")
      page.fill("#away", "2025-08-04")
      page.keyboard.press("Enter")
      page.click("[placeholder='End date']")
      page.fill("[placeholder='End date']", "2025-08-15")
      page.keyboard.press("Tab")
      page.click("h3")
    then: document.querySelector("#away")?.value === "2025-08-04" && document.querySelector("[placeholder='End date']")?.value === "2025-08-15"
  - check: The out of office period ends on 2025-08-15
    twin: The out of office period ends on 2025-08-04
    negation: The out of office period does not end on 2025-08-15
    holds: document.querySelector("[placeholder='End date']")?.value === "2025-08-15"
  - do: Tick Wednesday as well
    by: page.click("label:has-text('Wednesday')")
    then: '[...document.querySelectorAll(".ant-checkbox-wrapper-checked")].map(e => e.textContent).join() === "Wednesday,Friday"'
  - do: Save the changes
    by: page.get_by_role("button", name="Save changes", exact=True).click()
    then: document.body.innerText.includes("Preferences saved")
  - check: A success message is shown
    twin: An error message is shown
    negation: No success message is shown
    holds: document.querySelector(".ant-alert-success")

Turn on two-step verification:
  setup: |
    page.goto(base + "#/dashboard")
    page.wait_for_selector("h3")
  steps:
  - do: I hover over Mira Tolland in the top right corner
    by: page.hover(".ant-avatar")
    then: document.body.innerText.includes("My settings")
  - check: '"Switch company" should be unavailable in the menu'
    twin: '"Get help" should be unavailable in the menu'
    negation: '"Switch company" should be available in the menu'
    holds: document.querySelector(".ant-dropdown-menu-item-disabled")?.textContent === "Switch company"
  - do: I choose "My settings"
    by: page.click(".ant-dropdown-menu-item:has-text('My settings'):visible")
    then: document.querySelector("h3")?.textContent === "Settings"
  - do: I open the Security tab
    by: page.get_by_role("tab", name="Security").click()
    then: document.querySelector(".ant-tabs-tab-active")?.textContent === "Security"
  - check: I should see six empty boxes for the code
    twin: I should see four empty boxes for the code
    negation: I should not see six empty boxes for the code
    holds: document.querySelectorAll(".ant-otp input").length === 6 && [...document.querySelectorAll(".ant-otp input")].map(e => e.value).join("") === ""
  - check: I should not be able to click Verify yet
    twin: I should not be able to click the Preferences tab yet
    negation: I should be able to click Verify
    holds: document.querySelector(".ant-tabs-tabpane-active button").disabled
  - do: I enter 135790 as the verification code
    by: |
      page.click(".ant-otp input")
      page.keyboard.type("135790", delay=80)
    then: '[...document.querySelectorAll(".ant-otp input")].map(e => e.value).join("") === "135790"'
  - do: I click Verify
    by: page.get_by_role("button", name="Verify", exact=True).click()
    then: document.querySelector(".ant-alert-error")
  - check: I should be told that the code is wrong
    twin: I should be told that two-step verification is on
    negation: I should not be told that the code is wrong
    holds: document.body.innerText.includes("That code is not right")
  - do: I change the code to 482916
    by: |
      page.click(".ant-otp input")
      page.keyboard.type("482916", delay=80)
    then: '[...document.querySelectorAll(".ant-otp input")].map(e => e.value).join("") === "482916"'
  - do: I submit the code
    by: page.get_by_role("button", name="Verify", exact=True).click()
    then: document.querySelector(".ant-alert-success")
  - check: I should see "Two-step verification is on" and no error
    twin: I should see "That code is not right" and no success message
    negation: I should not see "Two-step verification is on"
    holds: document.body.innerText.includes("verification is on") && !document.querySelector(".ant-alert-error")

Read the help:
  setup: |
    page.goto(base + "#/help")
    page.wait_for_selector("h3")
  steps:
  - check: Breadcrumb reads Home / Help
    twin: Breadcrumb reads Home / Settings
    negation: Breadcrumb does not read Home / Help
    holds: document.querySelector(".ant-breadcrumb")?.textContent === "Home/Help"
  - check: Only the first question is expanded
    twin: Only the last question is expanded
    negation: The first question is not expanded
    holds: '[...document.querySelectorAll(".ant-collapse-item-active .ant-collapse-header-text")].map(e => e.textContent).join() === "When is the order cut-off?"'
  - do: Open the question about returns
    by: page.click("text=How do returns work?")
    then: document.body.innerText.includes("within 14 days")
  - check: The answer mentions 14 days
    twin: The answer mentions 30 days
    negation: The answer does not mention 14 days
    holds: document.body.innerText.includes("within 14 days")
  - do: Fold up "When is the order cut-off?"
    by: page.click("text=When is the order cut-off?")
    then: '[...document.querySelectorAll(".ant-collapse-item-active .ant-collapse-header-text")].map(e => e.textContent).join() === "How do returns work?"'
  - check: The text about orders placed before 2 pm is hidden
    twin: The text about unopened cases is hidden
    negation: The text about orders placed before 2 pm is visible
    holds: '!document.body.innerText.includes("before 2 pm")'
  - do: Collapse the sidebar with the button left of the breadcrumb
    by: page.click(".anticon-menu-fold")
    then: document.querySelector(".ant-layout-sider-collapsed")
  - check: The logo shrinks to LW
    twin: The logo still reads Larkspur Wholesale
    negation: The logo does not read LW
    holds: document.querySelector(".ant-layout-sider-children > div")?.textContent === "LW"
  - do: Click the shopping cart icon in the sidebar
    by: page.click(".anticon-shopping-cart")
    then: document.querySelector("h3")?.textContent === "Orders"
  - check: The table has Customer, Status and Total columns
    twin: The table has Customer, Status and Carrier columns
    negation: The table has no Customer, Status or Total column
    holds: document.querySelector("thead")?.innerText.includes("Customer") && document.querySelector("thead")?.innerText.includes("Status") && document.querySelector("thead")?.innerText.includes("Total")
  - do: Use the breadcrumb to go Home
    by: page.click(".ant-breadcrumb a")
    then: document.querySelector("h3")?.textContent === "Dashboard"
  - check: We land on the Dashboard page
    twin: We land on the Catalog page
    negation: We do not land on the Dashboard page
    holds: document.querySelector("h3")?.textContent === "Dashboard"
