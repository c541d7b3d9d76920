Sign in and out:
  setup: |
    page.goto(base + "#/login")
    page.wait_for_selector("[name=username]")
  steps:
  - do: Enter "marlo" as the username and "spanner" as the password
    by: |
      page.fill("[name='username']", "marlo")
      page.fill("[name='password']", "spanner")
    then: document.querySelector("[name='username']")?.value === "marlo" && document.querySelector("[name='password']")?.value === "spanner"
  - check: The password is masked
    twin: The Username field is empty
    negation: The password is not masked
    holds: document.querySelector("[name=password]").type === "password"
  - do: Click the eye icon in the Password field
    by: page.click(".ra-input-password button")
    then: document.querySelector("[name=password]").type === "text"
  - do: Press Sign in
    by: page.get_by_role("button", name="Sign in", exact=True).click()
    then: document.querySelector("body")?.textContent.includes("Unknown username")
  - check: An error says the username or password is unknown
    twin: An error says the account has been locked
    negation: No error about an unknown username or password is shown
    holds: document.querySelector("body")?.textContent.includes("Unknown username or password")
  - do: Replace the password with toolshed and sign in again
    by: |
      page.fill("[name='password']", "toolshed")
      page.get_by_role("button", name="Sign in", exact=True).click()
    then: document.querySelector("body")?.textContent.includes("Today at the depot")
  - check: Marlo Venwick is shown in the top bar
    twin: Dorran Quillby is shown in the top bar
    negation: Marlo Venwick is not shown in the top bar
    holds: document.querySelector("header")?.textContent.includes("Marlo Venwick")
  - check: The Open repairs card shows 3
    twin: The Overdue rentals card shows 3
    negation: The Open repairs card does not show 3
    holds: document.querySelector("body")?.textContent.includes("Open repairs3")
  - check: The side menu lists Dashboard, Equipment, Customers, Rentals and Repairs
    twin: The side menu lists Dashboard, Equipment, Suppliers, Rentals and Repairs
    negation: The side menu does not list Dashboard, Equipment, Customers, Rentals and Repairs
    holds: document.querySelector("body")?.textContent.includes("DashboardEquipmentCustomersRentalsRepairs")
  - do: Open the user menu at the top right
    by: page.get_by_role("button", name="Profile", exact=True).click()
    then: document.querySelector(".logout")
  - do: Choose Logout
    by: page.get_by_role("menuitem", name="Logout", exact=True).click()
    then: location.hash.split("?")[0] === "#/login"
  - check: The sign-in form is back
    twin: The dashboard is still displayed
    negation: The sign-in form is not displayed
    holds: document.querySelector("[name=username]")

Page and sort the equipment:
  setup: |
    page.add_init_script("localStorage.setItem('user', 'marlo')")
    page.goto(base + "#/")
    page.wait_for_selector("text=Today at the depot")
  steps:
  - do: Go to Equipment
    by: page.get_by_role("menuitem", name="Equipment", exact=True).click()
    then: location.hash.split("?")[0] === "#/equipment"
  - check: Table has 10 rows
    twin: Table has 16 rows
    negation: Table does not have 10 rows
    holds: '[...document.querySelectorAll("tbody tr")].length === 10'
  - check: Previous page arrow is disabled
    twin: Next page arrow is disabled
    negation: Previous page arrow is not disabled
    holds: document.querySelector("[aria-label=\"Go to previous page\"]").disabled
  - do: Go to page 2
    by: page.get_by_role("button", name="Go to page 2", exact=True).click()
    then: document.querySelector(".MuiTablePagination-displayedRows")?.textContent.includes("11-16 of 16")
  - check: First row is Mini digger
    twin: First row is Wood chipper
    negation: First row is not Mini digger
    holds: document.querySelector("tbody tr")?.textContent.includes("Mini digger")
  - do: Set rows per page to 25
    by: |
      page.click(".MuiTablePagination-select")
      page.get_by_role("option", name="25", exact=True).click()
    then: document.querySelector(".MuiTablePagination-displayedRows")?.textContent.includes("1-16 of 16") && document.querySelector(".MuiTablePagination-select")?.textContent.includes("25")
  - check: Pager reads 1-16 of 16
    twin: Pager reads 1-10 of 16
    negation: Pager does not read 1-16 of 16
    holds: document.querySelector(".MuiTablePagination-displayedRows")?.textContent.includes("1-16 of 16")
  - do: Sort by Daily rate
    by: page.click("th.column-rate [role=button]")
    then: location.hash.includes("sort=rate") && document.querySelector("tbody tr")?.textContent.includes("Wallpaper stripper")
  - check: Rows are ordered by daily rate, lowest first
    twin: Rows are ordered by name, A to Z
    negation: Rows are not ordered by daily rate, lowest first
    holds: '[...document.querySelectorAll("td.column-rate")].map(e => +e.textContent.slice(1)).every((v, i, a) => !i || a[i - 1] <= v)'
  - do: Click the same header again to reverse the order
    by: page.click("th.column-rate [role=button]")
    then: location.hash.includes("sort=rate") && document.querySelector("tbody tr")?.textContent.includes("Mini digger")
  - check: Top row costs $165.00 a day
    twin: Top row costs $95.00 a day
    negation: Top row does not cost $165.00 a day
    holds: document.querySelector("tbody tr")?.textContent.includes("$165.00")
  - do: Open Columns and switch off Code
    by: |
      page.get_by_role("button", name="Columns", exact=True).click()
      page.click(".MuiPopover-root label:has-text(\"Code\")")
      page.keyboard.press("Escape")
    then: '!document.querySelector("th.column-code") && [...document.querySelectorAll("th")].length === 7'
  - check: No Code column in the table
    twin: No Category column in the table
    negation: The table has a Code column
    holds: '!document.querySelector("th.column-code")'

Filter the equipment:
  setup: |
    page.add_init_script("localStorage.setItem('user', 'marlo')")
    page.goto(base + "#/equipment")
    page.wait_for_selector("text=Angle grinder")
  steps:
  - do: When I search for "saw"
    by: page.fill("[name='q']", "saw")
    then: document.querySelector("[name='q']")?.value === "saw" && [...document.querySelectorAll("tbody tr")].length === 3
  - check: Then I should see Chainsaw, Circular saw and Tile saw in the results
    twin: Then I should see Chainsaw, Hammer drill and Tile saw in the results
    negation: Then I should not see Chainsaw, Circular saw and Tile saw in the results
    holds: '[...document.querySelectorAll("td.column-name")].map(e => e.textContent).join("|") === "Chainsaw|Circular saw|Tile saw"'
  - do: When I clear the search box
    by: page.fill("[name='q']", "")
    then: document.querySelector("[name='q']")?.value === "" && [...document.querySelectorAll("tbody tr")].length === 10
  - do: And I click "Add filter"
    by: page.get_by_role("button", name="Add filter", exact=True).click()
    then: document.querySelector(".new-filter-item")
  - check: Then the menu should offer "Max daily rate"
    twin: Then the menu should offer "Power source"
    negation: Then the menu should not offer "Max daily rate"
    holds: document.querySelector(".MuiMenu-list")?.textContent.includes("Max daily rate")
  - do: When I pick Category from the menu
    by: page.click(".new-filter-item[data-key=category]")
    then: document.querySelector("[name=category]")
  - do: And I select "Garden" in the Category filter
    by: |
      page.click(".ra-input-category [role=combobox]")
      page.get_by_role("option", name="Garden", exact=True).click()
    then: document.querySelector("[name='category']")?.value === "Garden" && [...document.querySelectorAll("tbody tr")].length === 4
  - check: Then every row should be in the Garden category
    twin: Then every row should have 0 in stock
    negation: Then not every row should be in the Garden category
    holds: '[...document.querySelectorAll("td.column-category")].map(e => e.textContent).join("|") === "Garden|Garden|Garden|Garden"'
  - do: When I add the "Max daily rate" filter
    by: |
      page.get_by_role("button", name="Add filter", exact=True).click()
      page.locator(".new-filter-item", has_text="Max daily rate").click()
    then: document.querySelector("[name=rate_lte]")
  - do: And I type 40 into it
    by: page.fill("[name='rate_lte']", "40")
    then: document.querySelector("[name='rate_lte']")?.value === "40" && [...document.querySelectorAll("tbody tr")].length === 2
  - check: Then I should see only Hedge trimmer and Lawn aerator
    twin: Then I should see only Hedge trimmer and Wood chipper
    negation: Then I should see equipment other than Hedge trimmer and Lawn aerator
    holds: '[...document.querySelectorAll("td.column-name")].map(e => e.textContent).join("|") === "Hedge trimmer|Lawn aerator"'
  - do: When I remove the Category filter
    by: page.click("[data-source=category] .hide-filter")
    then: '!document.querySelector("[name=category]") && document.querySelector("[name=''rate_lte'']")?.value === "40"'
  - check: Then the Max daily rate filter should still hold 40
    twin: Then the Max daily rate filter should be empty
    negation: Then the Max daily rate filter should no longer hold 40
    holds: document.querySelector("[name='rate_lte']")?.value === "40"
  - do: When I search for "trampoline"
    by: page.fill("[name='q']", "trampoline")
    then: document.querySelector("[name='q']")?.value === "trampoline" && [...document.querySelectorAll("tbody tr")].length === 0
  - check: Then I should be told that no equipment was found
    twin: Then I should be told that the search failed with a server error
    negation: Then I should not be told that no equipment was found
    holds: /No equipment found/i.test(document.body.innerText)

Bulk actions:
  setup: |
    page.add_init_script("localStorage.setItem('user', 'marlo')")
    page.goto(base + "#/equipment")
    page.wait_for_selector("text=Angle grinder")
  steps:
  - do: User ticks the rows for Carpet cleaner and Floor sander
    by: |
      page.locator("tbody tr", has_text="Carpet cleaner").locator("input").click()
      page.locator("tbody tr", has_text="Floor sander").locator("input").click()
    then: '[...document.querySelectorAll("tr:has(td input:checked) td.column-name")].map(e => e.textContent).join("|") === "Carpet cleaner|Floor sander"'
  - check: '"2 items selected" is displayed above the table'
    twin: '"3 items selected" is displayed above the table'
    negation: '"2 items selected" is not displayed above the table'
    holds: document.querySelector("body")?.textContent.includes("2 items selected")
  - do: User clicks Withdraw
    by: page.get_by_role("button", name="Withdraw", exact=True).click()
    then: document.querySelector("[role=dialog]")?.textContent.includes("Update")
  - check: A dialog asks whether to update these 2 items
    twin: A dialog asks whether to delete these 2 items
    negation: No dialog asks whether to update these 2 items
    holds: document.querySelector("[role=dialog]")?.textContent.includes("update these 2 items")
  - do: User confirms
    by: page.get_by_role("dialog").get_by_role("button", name="Confirm").click()
    then: '!document.querySelector("[role=dialog]") && [...document.querySelectorAll("tbody tr")].find(r => r.textContent.includes("Floor sander")).querySelector("[data-testid=false]")'
  - check: Floor sander has a cross in the Available column
    twin: Hammer drill has a cross in the Available column
    negation: Floor sander does not have a cross in the Available column
    holds: '[...document.querySelectorAll("tbody tr")].find(r => r.textContent.includes("Floor sander")).querySelector("[data-testid=false]")'
  - do: User selects all rows on the page with the header checkbox
    by: page.click("thead input")
    then: '[...document.querySelectorAll("tbody input:checked")].length === 10'
  - do: User unticks Chainsaw
    by: page.locator("tbody tr", has_text="Chainsaw").locator("input").click()
    then: '[...document.querySelectorAll("tbody input:checked")].length === 9 && ![...document.querySelectorAll("tbody tr")].find(r => r.textContent.includes("Chainsaw")).querySelector("input").checked'
  - check: The Cement mixer row is still selected
    twin: The Chainsaw row is still selected
    negation: The Cement mixer row is no longer selected
    holds: '[...document.querySelectorAll("tbody tr")].find(r => r.textContent.includes("Cement mixer")).querySelector("input").checked'
  - do: User clears the selection with the X in the blue selection bar
    by: page.get_by_role("button", name="Unselect", exact=True).click()
    then: '[...document.querySelectorAll("tr:has(td input:checked) td.column-name")].map(e => e.textContent).join("|") === "" && document.querySelector(".MuiTablePagination-displayedRows")?.textContent.includes("of 16")'
  - check: None of the rows is ticked
    twin: All of the rows are ticked
    negation: At least one row is ticked
    holds: '[...document.querySelectorAll("tr:has(td input:checked) td.column-name")].map(e => e.textContent).join("|") === ""'
  - do: User ticks Dehumidifier and clicks Delete
    by: |
      page.locator("tbody tr", has_text="Dehumidifier").locator("input").click()
      page.get_by_role("button", name="Delete", exact=True).click()
    then: document.querySelector("[role=dialog]")?.textContent.includes("Delete") && [...document.querySelectorAll("tr:has(td input:checked) td.column-name")].map(e => e.textContent).join("|") === "Dehumidifier"
  - do: User clicks Confirm in the dialog
    by: page.get_by_role("dialog").get_by_role("button", name="Confirm").click()
    then: '!document.querySelector("[role=dialog]") && document.querySelector(".MuiTablePagination-displayedRows")?.textContent.includes("of 15")'
  - check: Dehumidifier is no longer listed
    twin: Circular saw is no longer listed
    negation: Dehumidifier is still listed
    holds: '!(document.querySelector("tbody")?.textContent.includes("Dehumidifier"))'
  - check: The pagination shows a total of 15 records
    twin: The pagination shows a total of 16 records
    negation: The pagination does not show a total of 15 records
    holds: document.querySelector(".MuiTablePagination-displayedRows")?.textContent.includes("of 15")

Add equipment:
  setup: |
    page.add_init_script("localStorage.setItem('user', 'marlo')")
    page.goto(base + "#/equipment")
    page.wait_for_selector("text=Angle grinder")
  steps:
  - do: Click the "Create" button.
    by: page.get_by_role("link", name="Create", exact=True).click()
    then: location.hash.split("?")[0] === "#/equipment/create"
  - check: Verify that the "Save" button is disabled.
    twin: Verify that the "Name" field is disabled.
    negation: Verify that the "Save" button is enabled.
    holds: document.querySelector("[type=submit]").disabled
  - do: Type "Leaf blower" in the "Name" field and "GD-405" in the "Code" field.
    by: |
      page.fill("[name='name']", "Leaf blower")
      page.fill("[name='code']", "GD-405")
    then: document.querySelector("[name='name']")?.value === "Leaf blower" && document.querySelector("[name='code']")?.value === "GD-405"
  - do: Select "Garden" from the "Category" dropdown.
    by: |
      page.click(".ra-input-category [role=combobox]")
      page.get_by_role("option", name="Garden", exact=True).click()
    then: document.querySelector("[name='category']")?.value === "Garden"
  - do: Open the "Pricing and stock" tab.
    by: page.get_by_role("tab", name="Pricing and stock", exact=True).click()
    then: document.querySelector("[role=tab][aria-selected=true]")?.textContent.includes("Pricing")
  - check: Verify that "In stock" defaults to 1.
    twin: Verify that "Daily rate" defaults to 1.
    negation: Verify that "In stock" does not default to 1.
    holds: document.querySelector("[name='stock']")?.value === "1"
  - check: Verify that the "Available for hire" switch is on.
    twin: Verify that the "Available for hire" switch is greyed out.
    negation: Verify that the "Available for hire" switch is off.
    holds: document.querySelector("input[name='available']").checked
  - do: Set "Daily rate" to 17.5.
    by: page.fill("[name='rate']", "17.5")
    then: document.querySelector("[name='rate']")?.value === "17.5"
  - do: Go to the "Specification" tab and choose "Battery" as the power source.
    by: |
      page.get_by_role("tab", name="Specification", exact=True).click()
      page.get_by_role("radio", name="Battery", exact=True).click()
    then: document.querySelector("[value=Battery]").checked
  - do: Add the tags "Outdoor" and "Noisy".
    by: |
      for tag in ("Outdoor", "Noisy"):
          page.fill(".ra-input-tags input", tag)
          page.get_by_role("option", name=tag).click()
    then: '[...document.querySelectorAll(".MuiChip-label")].map(e => e.textContent).join("|") === "Outdoor|Noisy"'
  - do: Click "Save".
    by: page.get_by_role("button", name="Save", exact=True).click()
    then: location.hash.split("?")[0] === "#/equipment/17/show"
  - check: Verify that the message "Element created" appears.
    twin: Verify that the message "Element deleted" appears.
    negation: Verify that the message "Element created" does not appear.
    holds: document.querySelector("body")?.textContent.includes("Element created")
  - check: Verify that the page title is "Equipment Leaf blower".
    twin: Verify that the page title is "Create Equipment".
    negation: Verify that the page title is not "Equipment Leaf blower".
    holds: document.querySelector("#react-admin-title")?.textContent.includes("Equipment Leaf blower")
  - check: Verify that the daily rate is shown as "$17.50".
    twin: Verify that the daily rate is shown as "$175.00".
    negation: Verify that the daily rate is not shown as "$17.50".
    holds: document.querySelector(".ra-field-rate")?.textContent.includes("$17.50")

Equipment validation:
  setup: |
    page.add_init_script("localStorage.setItem('user', 'marlo')")
    page.goto(base + "#/equipment/create")
    page.wait_for_selector("[name=code]")
  steps:
  - do: put gd12 in code
    by: page.fill("[name='code']", "gd12")
    then: document.querySelector("[name='code']")?.value === "gd12"
  - do: hit save
    by: page.get_by_role("button", name="Save", exact=True).click()
    then: document.querySelector("body")?.textContent.includes("The form is not valid")
  - check: name shows a required error
    twin: description shows a required error
    negation: name doesn't show a required error
    holds: document.querySelector(".ra-input-name")?.textContent.includes("Required")
  - check: under code it says Use the format AB-123
    twin: under category it says Use the format AB-123
    negation: under code it doesn't say Use the format AB-123
    holds: document.querySelector(".ra-input-code")?.textContent.includes("Use the format AB-123")
  - check: there's a red message saying the form is not valid
    twin: there's a message saying the element was created
    negation: there's no message saying the form is not valid
    holds: document.querySelector("body")?.textContent.includes("The form is not valid")
  - do: name it Post driver
    by: page.fill("[name='name']", "Post driver")
    then: document.querySelector("[name='name']")?.value === "Post driver"
  - do: fix the code to BD-304
    by: page.fill("[name='code']", "BD-304")
    then: document.querySelector("[name='code']")?.value === "BD-304"
  - check: the format error is gone
    twin: the required error under category is gone
    negation: the format error is still there
    holds: '!(document.querySelector("body")?.textContent.includes("Use the format"))'
  - do: switch to the pricing and stock tab
    by: page.get_by_role("tab", name="Pricing and stock", exact=True).click()
    then: document.querySelector("[role=tab][aria-selected=true]")?.textContent.includes("Pricing")
  - do: enter 0 for the daily rate
    by: page.fill("[name='rate']", "0")
    then: document.querySelector("[name='rate']")?.value === "0"
  - check: daily rate complains it must be at least 1
    twin: daily rate complains it must be at least 5
    negation: daily rate doesn't complain that it must be at least 1
    holds: document.querySelector(".ra-input-rate")?.textContent.includes("Must be at least 1")
  - do: turn off available for hire
    by: page.click("[name=available]")
    then: '!document.querySelector("input[name=''available'']").checked'
  - do: go back to general
    by: page.get_by_role("tab", name="General", exact=True).click()
    then: document.querySelector("[role=tab][aria-selected=true]")?.textContent.includes("General")
  - check: name still says Post driver
    twin: code still says gd12
    negation: name no longer says Post driver
    holds: document.querySelector("[name='name']")?.value === "Post driver"

View and edit equipment:
  setup: |
    page.add_init_script("localStorage.setItem('user', 'marlo')")
    page.goto(base + "#/equipment")
    page.wait_for_selector("text=Angle grinder")
  steps:
  - do: Click on the Chainsaw row
    by: page.locator("tbody tr", has_text="Chainsaw").locator(".column-name").click()
    then: location.hash.split("?")[0] === "#/equipment/4/show"
  - check: The Summary tab should be active
    twin: The Repair history tab should be active
    negation: The Summary tab should not be active
    holds: document.querySelector("[role=tab][aria-selected=true]")?.textContent.includes("Summary")
  - check: Power source should be Petrol and Code should be GD-401
    twin: Power source should be Petrol and Code should be GD-403
    negation: Power source should not be Petrol, or Code should not be GD-401
    holds: document.querySelector(".ra-field-power")?.textContent.includes("Petrol") && document.querySelector(".ra-field-code")?.textContent.includes("GD-401")
  - do: Open its repair history
    by: page.get_by_role("tab", name="Repair history", exact=True).click()
    then: document.querySelector("[role=tab][aria-selected=true]")?.textContent.includes("Repair history")
  - check: Two repairs should be listed
    twin: Five repairs should be listed
    negation: The number of repairs listed should not be two
    holds: '[...document.querySelectorAll("tbody tr")].length === 2'
  - do: Click Edit
    by: page.get_by_role("link", name="Edit", exact=True).click()
    then: location.hash.split("?")[0] === "#/equipment/4"
  - do: Write "Supplied with helmet and gloves" in the description
    by: page.fill("[name='description']", "Supplied with helmet and gloves")
    then: document.querySelector("[name='description']")?.value === "Supplied with helmet and gloves"
  - check: Save should now be enabled
    twin: Delete should now be disabled
    negation: Save should still be disabled
    holds: '!document.querySelector("[type=submit]").disabled'
  - do: Move to the Specification tab
    by: page.get_by_role("tab", name="Specification", exact=True).click()
    then: document.querySelector("[role=tab][aria-selected=true]")?.textContent.includes("Specification")
  - do: Remove the Noisy tag
    by: page.click(".MuiChip-root:has-text(\"Noisy\") svg")
    then: '[...document.querySelectorAll(".MuiChip-label")].map(e => e.textContent).join("|") === "Outdoor"'
  - check: Outdoor should be the only tag left
    twin: Heavy should be the only tag left
    negation: Outdoor should not be the only tag left
    holds: '[...document.querySelectorAll(".MuiChip-label")].map(e => e.textContent).join("|") === "Outdoor"'
  - do: On the Pricing and stock tab, change In stock to 3
    by: |
      page.get_by_role("tab", name="Pricing and stock", exact=True).click()
      page.fill("[name='stock']", "3")
    then: document.querySelector("[name='stock']")?.value === "3"
  - do: Save the changes
    by: page.get_by_role("button", name="Save", exact=True).click()
    then: location.hash.split("?")[0] === "#/equipment" && document.querySelector("body")?.textContent.includes("Element updated")
  - check: The list should show 3 in stock for Chainsaw
    twin: The list should show 3 in stock for Lawn aerator
    negation: The list should not show 3 in stock for Chainsaw
    holds: '[...document.querySelectorAll("tbody tr")].find(r => r.textContent.includes("Chainsaw")).querySelector(".column-stock").textContent === "3"'

Browse the customers:
  setup: |
    page.add_init_script("localStorage.setItem('user', 'marlo')")
    page.goto(base + "#/customers")
    page.wait_for_selector("text=Brina Tollmark")
  steps:
  - check: I see the columns Name, Email, Type, City and Credit limit
    twin: I see the columns Name, Phone, Type, City and Credit limit
    negation: I do not see the columns Name, Email, Type, City and Credit limit
    holds: document.querySelector("thead")?.textContent.includes("NameEmailTypeCityCredit limit")
  - check: Elmshaw Trust's city is Eastmere
    twin: Elmshaw Trust's city is Westfold
    negation: Elmshaw Trust's city is not Eastmere
    holds: '[...document.querySelectorAll("tbody tr")].find(r => r.textContent.includes("Elmshaw")).querySelector(".column-city").textContent === "Eastmere"'
  - do: I click Trade under Account type
    by: page.get_by_role("button", name="Trade", exact=True).click()
    then: '[...document.querySelectorAll("td.column-type")].map(e => e.textContent).join("|") === "Trade|Trade|Trade"'
  - check: I see three customers
    twin: I see eight customers
    negation: I do not see three customers
    holds: '[...document.querySelectorAll("tbody tr")].length === 3'
  - do: I narrow it down to those who are subscribed
    by: page.get_by_role("button", name="Yes", exact=True).click()
    then: '[...document.querySelectorAll("td.column-name")].map(e => e.textContent).join("|") === "Alderwick Builders|Copperfen Gardens"'
  - check: Greymoor Roofing has dropped out of the list
    twin: Copperfen Gardens has dropped out of the list
    negation: Greymoor Roofing is still in the list
    holds: '!(document.querySelector("tbody")?.textContent.includes("Greymoor"))'
  - do: I type alder in the search box on the left
    by: page.fill("[name='q']", "alder")
    then: document.querySelector("[name='q']")?.value === "alder" && [...document.querySelectorAll("tbody tr")].length === 1
  - do: I open the one remaining customer
    by: page.click("td.column-name")
    then: location.hash.split("?")[0] === "#/customers/1/show"
  - check: I see office@alderwick.example as the email
    twin: I see yard@greymoor.example as the email
    negation: I do not see office@alderwick.example as the email
    holds: document.querySelector(".ra-field-email")?.textContent.includes("office@alderwick.example")
  - check: The rental history has R-1004 with status On hire
    twin: The rental history has R-1008 with status On hire
    negation: The rental history does not have R-1004 with status On hire
    holds: '[...document.querySelectorAll("tbody tr")].find(r => r.textContent.includes("R-1004")).querySelector(".column-status").textContent === "On hire"'
  - do: I click R-1001 in the rental history
    by: page.locator("tbody tr", has_text="R-1001").locator(".column-reference").click()
    then: location.hash.split("?")[0] === "#/rentals/1/show"
  - check: I am on the page for rental R-1001
    twin: I am on the page for rental R-1004
    negation: I am not on the page for rental R-1001
    holds: document.querySelector("#react-admin-title")?.textContent.includes("R-1001")

Edit a customer:
  setup: |
    page.add_init_script("localStorage.setItem('user', 'marlo')")
    page.goto(base + "#/customers/2")
    page.wait_for_selector("[name=email]")
  steps:
  - check: The Name field is pre-filled with Brina Tollmark
    twin: The City field is pre-filled with Northam
    negation: The Name field is not pre-filled with Brina Tollmark
    holds: document.querySelector("[name='name']")?.value === "Brina Tollmark"
  - do: Tester changes the email to 'brina.tollmark' and clicks Save
    by: |
      page.fill("[name='email']", "brina.tollmark")
      page.get_by_role("button", name="Save", exact=True).click()
    then: document.querySelector("[name='email']")?.value === "brina.tollmark" && document.querySelector("body")?.textContent.includes("Must be a valid email")
  - check: The Email field is flagged as invalid
    twin: The Name field is flagged as invalid
    negation: The Email field is not flagged as invalid
    holds: document.querySelector("[name=email]").ariaInvalid === "true"
  - do: Tester corrects the email to studio@tollmark.example
    by: page.fill("[name='email']", "studio@tollmark.example")
    then: document.querySelector("[name='email']")?.value === "studio@tollmark.example"
  - do: Tester empties the City field
    by: page.fill("[name='city']", "")
    then: document.querySelector("[name='city']")?.value === ""
  - do: Tester changes the account type from Private to Trade
    by: page.get_by_role("radio", name="Trade", exact=True).click()
    then: document.querySelector("[value=Trade]").checked
  - check: The Private radio button is not selected
    twin: The Trade radio button is not selected
    negation: The Private radio button is selected
    holds: '!document.querySelector("[value=Private]").checked'
  - do: Tester opens Preferences
    by: page.get_by_role("tab", name="Preferences", exact=True).click()
    then: document.querySelector("[role=tab][aria-selected=true]")?.textContent.includes("Preferences")
  - check: The hint 'Reviewed once a year' is displayed below Credit limit
    twin: The hint 'Reviewed every month' is displayed below Credit limit
    negation: The hint 'Reviewed once a year' is not displayed below Credit limit
    holds: document.querySelector(".ra-input-limit")?.textContent.includes("Reviewed once a year")
  - do: Under 'Contact by', tester checks Phone and unchecks SMS
    by: |
      page.get_by_role("checkbox", name="Phone", exact=True).click()
      page.get_by_role("checkbox", name="SMS", exact=True).click()
    then: '[...document.querySelectorAll(".ra-input-channels label:has(:checked)")].map(e => e.textContent).join("|") === "Phone"'
  - check: Phone is checked while Email and Post are not
    twin: Post is checked while Email and Phone are not
    negation: Phone is unchecked, or Email or Post is checked
    holds: '[...document.querySelectorAll(".ra-input-channels label:has(:checked)")].map(e => e.textContent).join("|") === "Phone"'
  - do: Tester enables the Newsletter toggle
    by: page.click("[name=newsletter]")
    then: document.querySelector("input[name='newsletter']").checked
  - do: Tester raises the credit limit to 1200 and saves
    by: |
      page.fill("[name='limit']", "1200")
      page.get_by_role("button", name="Save", exact=True).click()
    then: location.hash.split("?")[0] === "#/customers" && [...document.querySelectorAll("tbody tr")].find(r => r.textContent.includes("Brina")).querySelector(".column-limit").textContent === "$1,200.00"
  - check: Brina Tollmark's row shows Trade and $1,200.00
    twin: Brina Tollmark's row shows Private and $300.00
    negation: Brina Tollmark's row does not show Trade and $1,200.00
    holds: '[...document.querySelectorAll("tbody tr")].find(r => r.textContent.includes("Brina")).querySelector(".column-type").textContent === "Trade" && [...document.querySelectorAll("tbody tr")].find(r => r.textContent.includes("Brina")).querySelector(".column-limit").textContent === "$1,200.00"'
  - check: The City cell for Brina Tollmark is blank
    twin: The Email cell for Brina Tollmark is blank
    negation: The City cell for Brina Tollmark is not blank
    holds: '[...document.querySelectorAll("tbody tr")].find(r => r.textContent.includes("Brina")).querySelector(".column-city").textContent === ""'

Book a rental:
  setup: |
    page.add_init_script("localStorage.setItem('user', 'marlo')")
    page.goto(base + "#/rentals/create")
    page.wait_for_selector("[name=start]")
  steps:
  - check: Reference is R-1010
    twin: Reference is R-1009
    negation: Reference is not R-1010
    holds: document.querySelector("[name='reference']")?.value === "R-1010"
  - check: The Reference field cannot be edited
    twin: The Customer field cannot be edited
    negation: The Reference field can be edited
    holds: (document.querySelector("[name=reference]").readOnly || document.querySelector("[name=reference]").disabled)
  - do: Start typing "Grey" in Customer and pick Greymoor Roofing from the suggestions
    by: |
      page.fill("[name='customer_id']", "Grey")
      page.get_by_role("option", name="Greymoor Roofing", exact=True).click()
    then: document.querySelector("[name='customer_id']")?.value === "Greymoor Roofing" && !document.querySelector("[role=listbox]")
  - do: Set the start date to June 16, 2025
    by: page.fill("[name='start']", "2025-06-16")
    then: document.querySelector("[name='start']")?.value === "2025-06-16"
  - do: Enter 06/13/2025 as the return date
    by: page.fill("[name='end']", "2025-06-13")
    then: document.querySelector("[name='end']")?.value === "2025-06-13"
  - do: Try to save
    by: page.get_by_role("button", name="Save", exact=True).click()
    then: document.querySelector("body")?.textContent.includes("Cannot be before")
  - check: Return date is rejected with "Cannot be before the start date"
    twin: Return date is rejected with "Required"
    negation: Return date is not rejected with "Cannot be before the start date"
    holds: document.querySelector(".ra-input-end")?.textContent.includes("Cannot be before the start date")
  - do: Change the return date to 2025-06-20
    by: page.fill("[name='end']", "2025-06-20")
    then: document.querySelector("[name='end']")?.value === "2025-06-20"
  - check: Status is set to Reserved
    twin: Status is set to On hire
    negation: Status is not set to Reserved
    holds: document.querySelector("[name='status']")?.value === "Reserved"
  - do: Switch to Items
    by: page.get_by_role("tab", name="Items", exact=True).click()
    then: document.querySelector("[role=tab][aria-selected=true]")?.textContent.includes("Items")
  - do: Click the plus icon under Hired items
    by: page.get_by_role("button", name="Add", exact=True).click()
    then: '[...document.querySelectorAll(".RaSimpleFormIterator-line")].length === 1'
  - do: Choose Pressure washer as the item, with a quantity of 2
    by: |
      page.fill("[name='lines.0.item']", "Press")
      page.get_by_role("option", name="Pressure washer", exact=True).click()
      page.fill("[name='lines.0.quantity']", "2")
    then: document.querySelector("[name='lines.0.item']")?.value === "Pressure washer" && document.querySelector("[name='lines.0.quantity']")?.value === "2"
  - do: Fill in a deposit of 75, then save the rental
    by: |
      page.fill("[name='deposit']", "75")
      page.get_by_role("button", name="Save", exact=True).click()
    then: location.hash.split("?")[0] === "#/rentals/10/show" && document.querySelector("body")?.textContent.includes("$75.00")
  - check: The customer on the new rental is Greymoor Roofing
    twin: The customer on the new rental is Elmshaw Trust
    negation: The customer on the new rental is not Greymoor Roofing
    holds: document.querySelector(".ra-field-customer_id")?.textContent.includes("Greymoor Roofing")
  - check: The Items table lists Pressure washer with quantity 2
    twin: The Items table lists Pressure washer with quantity 1
    negation: The Items table does not list Pressure washer with quantity 2
    holds: '[...document.querySelectorAll("tbody tr")].find(r => r.textContent.includes("Pressure washer")).querySelector(".column-quantity").textContent === "2"'

Work through the rentals:
  setup: |
    page.add_init_script("localStorage.setItem('user', 'marlo')")
    page.goto(base + "#/rentals")
    page.wait_for_selector("text=Brina Tollmark")
  steps:
  - check: R-1005 is marked overdue
    twin: R-1006 is marked overdue
    negation: R-1005 isn't marked overdue
    holds: '[...document.querySelectorAll("tbody tr")].find(r => r.textContent.includes("R-1005")).querySelector(".column-status").textContent === "Overdue"'
  - do: expand the R-1003 row
    by: page.locator("tbody tr", has_text="R-1003").locator("[aria-label=Expand]").click()
    then: document.querySelector("tr[id=\"3-expand\"]")
  - check: the expanded row lists Hedge trimmer and Wood chipper
    twin: the expanded row lists Hedge trimmer and Mini digger
    negation: the expanded row doesn't list Hedge trimmer and Wood chipper
    holds: document.querySelector("tr[id=\"3-expand\"]")?.textContent.includes("Hedge trimmer") && document.querySelector("tr[id=\"3-expand\"]")?.textContent.includes("Wood chipper")
  - do: filter by status On hire
    by: |
      page.click(".ra-input-status [role=combobox]")
      page.get_by_role("option", name="On hire", exact=True).click()
    then: '[...document.querySelectorAll("td.column-reference")].map(e => e.textContent).join("|") === "R-1004|R-1006|R-1007"'
  - check: no overdue rentals in the table now
    twin: no rentals for Elmshaw Trust in the table now
    negation: there are still overdue rentals in the table
    holds: '!(document.querySelector("tbody")?.textContent.includes("Overdue"))'
  - do: click edit on the Alderwick Builders one
    by: page.locator("tbody tr", has_text="Alderwick").locator("[aria-label=Edit]").click()
    then: location.hash.split("?")[0] === "#/rentals/4"
  - do: open the status dropdown
    by: page.click(".ra-input-status [role=combobox]")
    then: document.querySelector("[role=listbox]")?.textContent.includes("Returned")
  - check: the options include Overdue and Returned
    twin: the options include Cancelled and Returned
    negation: the options don't include Overdue and Returned
    holds: document.querySelector("[role=listbox]")?.textContent.includes("OverdueReturned")
  - do: pick Returned
    by: page.get_by_role("option", name="Returned", exact=True).click()
    then: document.querySelector("[name='status']")?.value === "Returned"
  - do: open the items tab
    by: page.get_by_role("tab", name="Items", exact=True).click()
    then: document.querySelector("[role=tab][aria-selected=true]")?.textContent.includes("Items")
  - check: the second item is Plate compactor
    twin: the first item is Plate compactor
    negation: the second item isn't Plate compactor
    holds: document.querySelector("[name='lines.1.item']")?.value === "Plate compactor"
  - do: change the quantity on the second line to 5
    by: page.fill("[name='lines.1.quantity']", "5")
    then: document.querySelector("[name='lines.1.quantity']")?.value === "5" && document.querySelector("[name='lines.0.quantity']")?.value === "1"
  - do: hover over the Mini digger line and click its remove icon
    by: |
      page.hover(".RaSimpleFormIterator-line >> nth=0")
      page.click(".button-remove >> nth=0")
    then: '[...document.querySelectorAll(".RaSimpleFormIterator-line")].length === 1 && document.querySelector("[name=''lines.0.item'']")?.value === "Plate compactor"'
  - do: save
    by: page.get_by_role("button", name="Save", exact=True).click()
    then: location.hash.split("?")[0] === "#/rentals/4/show"
  - check: status now reads Returned
    twin: status now reads On hire
    negation: status doesn't read Returned
    holds: document.querySelector(".ra-field-status")?.textContent.includes("Returned")
  - check: just one item is left on the rental
    twin: two items are left on the rental
    negation: more than one item is left on the rental
    holds: '[...document.querySelectorAll("tbody tr")].length === 1'

Close and delete repairs:
  setup: |
    page.add_init_script("localStorage.setItem('user', 'marlo')")
    page.goto(base + "#/customers")
    page.wait_for_selector("text=Brina Tollmark")
  steps:
  - do: Given I open "Repairs" from the left menu
    by: page.get_by_role("menuitem", name="Repairs", exact=True).click()
    then: location.hash.split("?")[0] === "#/repairs"
  - check: Then the "Frayed cable" repair has a tick under Fixed
    twin: Then the "Bent tines" repair has a tick under Fixed
    negation: Then the "Frayed cable" repair has no tick under Fixed
    holds: '[...document.querySelectorAll("tbody tr")].find(r => r.textContent.includes("Frayed cable")).querySelector("[data-testid=true]")'
  - do: When I click Delete next to "Bent tines"
    by: page.locator("tbody tr", has_text="Bent tines").locator("button").click()
    then: document.querySelector("[role=dialog]")?.textContent.includes("Bent tines")
  - check: Then a confirmation dialog mentioning "Bent tines" is open
    twin: Then a confirmation dialog mentioning "Frayed cable" is open
    negation: Then no confirmation dialog mentioning "Bent tines" is open
    holds: document.querySelector("[role=dialog]")?.textContent.includes("Bent tines")
  - check: And it has Cancel and Confirm buttons
    twin: And it has Cancel and Archive buttons
    negation: And it does not have Cancel and Confirm buttons
    holds: document.querySelector("[role=dialog]")?.textContent.includes("CancelConfirm")
  - do: When I cancel
    by: page.get_by_role("dialog").get_by_role("button", name="Cancel").click()
    then: '!document.querySelector("[role=dialog]") && [...document.querySelectorAll("tbody tr")].length === 5'
  - check: Then the dialog is closed and there are still 5 repairs
    twin: Then the dialog is closed and there are only 4 repairs
    negation: Then the dialog is still open or there are not 5 repairs
    holds: '!document.querySelector("[role=dialog]") && [...document.querySelectorAll("tbody tr")].length === 5'
  - do: When I delete the repair in the last row and confirm
    by: |
      page.locator("tbody tr", has_text="Starter cord").locator("button").click()
      page.get_by_role("dialog").get_by_role("button", name="Confirm").click()
    then: '!document.querySelector("[role=dialog]") && [...document.querySelectorAll("tbody tr")].length === 4 && !(document.querySelector("tbody")?.textContent.includes("Starter cord"))'
  - check: Then I get an "Element deleted" notification
    twin: Then I get an "Element updated" notification
    negation: Then I do not get an "Element deleted" notification
    holds: document.querySelector("body")?.textContent.includes("Element deleted")
  - do: When I open the "Water pump leaks" repair
    by: page.locator("tbody tr", has_text="Water pump").locator(".column-fault").click()
    then: location.hash.split("?")[0] === "#/repairs/3"
  - check: Then the notes mention the supplier
    twin: Then the notes mention a brake band
    negation: Then the notes do not mention the supplier
    holds: document.querySelector("[name='notes']")?.value === "Seal ordered from the supplier."
  - do: When I lower the priority to Low and switch Fixed on
    by: |
      page.click(".ra-input-priority [role=combobox]")
      page.get_by_role("option", name="Low", exact=True).click()
      page.click("[name=done]")
    then: document.querySelector("[name='priority']")?.value === "Low" && document.querySelector("input[name='done']").checked
  - do: And I submit the form
    by: page.get_by_role("button", name="Save", exact=True).click()
    then: location.hash.split("?")[0] === "#/repairs" && [...document.querySelectorAll("tbody tr")].find(r => r.textContent.includes("Water pump")).querySelector(".column-priority").textContent === "Low"
  - check: Then the repair for the Tile saw has Low priority
    twin: Then the repair for the Lawn aerator has Low priority
    negation: Then the repair for the Tile saw does not have Low priority
    holds: '[...document.querySelectorAll("tbody tr")].find(r => r.textContent.includes("Tile saw")).querySelector(".column-priority").textContent === "Low"'
  - do: When I return to the dashboard
    by: page.get_by_role("menuitem", name="Dashboard", exact=True).click()
    then: document.querySelector("body")?.textContent.includes("Today at the depot")
  - check: Then the number of open repairs is 2
    twin: Then the number of open repairs is 3
    negation: Then the number of open repairs is not 2
    holds: document.querySelector("body")?.textContent.includes("Open repairs2")
