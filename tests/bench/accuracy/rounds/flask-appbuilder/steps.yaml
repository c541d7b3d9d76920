Sign in after a wrong password, then sign out:
  setup: |
    page.goto(base)
  steps:
    - do: Click Login
      by: page.click("header a:has-text('Login')")
      then: document.querySelector("#username")
    - check: The Sign In form asks for a username and a password
      twin: The Sign In form asks for an email address and a PIN
      negation: The Sign In form does not ask for a password
      holds: document.querySelector("#username")?.checkVisibility() && document.querySelector("#password")?.checkVisibility()
    - do: Enter "admin" as the username
      by: page.fill("#username", "admin")
      then: document.querySelector("#username").value === "admin"
    - do: Type candle in the password box and press Enter
      by: page.fill("#password", "candle"); page.keyboard.press("Enter")
      then: document.body.innerText.includes("Invalid login")
    - check: Then I should see "Invalid login. Please try again."
      twin: Then I should see "Your account is locked."
      negation: Then I should not see "Invalid login. Please try again."
      holds: document.body.innerText.includes("Invalid login. Please try again.")
    - check: Username is empty again
      twin: Username still contains admin
      negation: Username is not empty
      holds: document.querySelector("#username").value === ""
    - do: Dismiss the yellow warning with its ×
      by: page.click(".alert .close")
      then: '!document.body.innerText.includes("Invalid login")'
    - do: Sign in with username admin and password lantern
      by: page.fill("#username", "admin"); page.fill("#password", "lantern"); page.click("[type=submit]")
      then: document.querySelector("header").innerText.includes("Ada Keeper")
    - check: The top bar shows Ada Keeper
      twin: The top bar shows Owen Price
      negation: The top bar doesn't show Ada Keeper
      holds: document.querySelector("header").innerText.includes("Ada Keeper")
    - check: The navigation bar has Security, Collection and Office menus
      twin: The navigation bar has Security, Collection and Reports menus
      negation: The navigation bar has no Office menu
      holds: document.querySelector("header").innerText.includes("Security") && document.querySelector("header").innerText.includes("Collection") && document.querySelector("header").innerText.includes("Office")
    - do: open the Ada Keeper menu
      by: page.click(".navbar-right .dropdown-toggle")
      then: document.querySelector("header").innerText.includes("Logout")
    - do: Choose Logout
      by: page.click("a:has-text('Logout')")
      then: document.querySelector("header").innerText.includes("Login")
    - check: The Security menu is gone
      twin: The Login link is gone
      negation: The Security menu is still there
      holds: '!document.querySelector("header").innerText.includes("Security") && document.querySelector("header").innerText.includes("Login")'

Page through and sort the exhibits:
  setup: |
    page.goto(base + "login/")
    page.fill("#username", "admin")
    page.fill("#password", "lantern")
    page.click("[type=submit]")
    page.wait_for_url(base)
  steps:
    - do: Go to Collection > Exhibits
      by: page.click("header a.dropdown-toggle:has-text('Collection')"); page.click("header .dropdown-menu a:has-text('Exhibits')")
      then: document.querySelector(".panel-title").innerText.includes("List Exhibit")
    - check: Record Count is 19
      twin: Record Count is 7
      negation: Record Count is not 19
      holds: '/Record Count: 19\b/.test(document.body.innerText)'
    - check: the table shows 7 rows
      twin: the table shows 19 rows
      negation: the table does not show 7 rows
      holds: '[...document.querySelectorAll(".table-bordered tbody tr")].length === 7'
    - do: Go to page 2
      by: page.click(".pagination a:text-is('2')")
      then: '[...document.querySelectorAll(".table-bordered tbody tr")].map(r => r.cells[1].innerText.trim())[0] === "Harvest jug"'
    - check: Page 2 is highlighted in the pager
      twin: Page 1 is highlighted in the pager
      negation: Page 2 is not highlighted in the pager
      holds: document.querySelector(".pagination .active").innerText.includes("2")
    - check: Delft tile is from 1690
      twin: Hand loom is from 1690
      negation: Delft tile is not from 1690
      holds: '[...document.querySelectorAll(".table-bordered tbody tr")].find(r => r.innerText.includes("Delft tile")).cells[3].innerText.trim() === "1690"'
    - do: Click the ">" arrow in the pager
      by: page.click(".pagination a:text-is('>')")
      then: '[...document.querySelectorAll(".table-bordered tbody tr")].map(r => r.cells[1].innerText.trim())[0] === "Sundial"'
    - check: The last row is Cuckoo clock
      twin: The last row is Wool shawl
      negation: The last row is not Cuckoo clock
      holds: '[...document.querySelectorAll(".table-bordered tbody tr")].map(r => r.cells[1].innerText.trim()).at(-1) === "Cuckoo clock"'
    - do: Jump back to the first page
      by: page.click(".pagination a:text-is('1')")
      then: '[...document.querySelectorAll(".table-bordered tbody tr")].map(r => r.cells[1].innerText.trim())[0] === "Brass sextant"'
    - do: Set the page size to 25
      by: page.click("button:has-text('Page size')"); page.click(".dropdown-menu a:text-is('25')")
      then: '[...document.querySelectorAll(".table-bordered tbody tr")].length === 19'
    - do: When I click the Year column header
      by: page.click("th a:has-text('Year')")
      then: '[...document.querySelectorAll(".table-bordered tbody tr")].map(r => r.cells[1].innerText.trim())[0] === "Delft tile"'
    - check: Then the exhibits are sorted by Year, oldest first
      twin: Then the exhibits are sorted by Name from A to Z
      negation: Then the exhibits are not sorted by Year
      holds: '[...document.querySelectorAll(".table-bordered tbody tr")].length === 19 && [...document.querySelectorAll(".table-bordered tbody tr")].map(r => r.cells[3].innerText.trim()).every((y, i, all) => !i || +all[i - 1] <= +y)'
    - do: Click Year once more to reverse the order
      by: page.click("th a:has-text('Year')")
      then: '[...document.querySelectorAll(".table-bordered tbody tr")].map(r => r.cells[1].innerText.trim())[0] === "Cuckoo clock"'
    - check: Signal lamp comes before Diving helmet
      twin: Sundial comes before Diving helmet
      negation: Signal lamp does not come before Diving helmet
      holds: '[...document.querySelectorAll(".table-bordered tbody tr")].map(r => r.cells[1].innerText.trim()).slice(1, 3).join() === "Signal lamp,Diving helmet"'

Filter the exhibits by name:
  setup: |
    page.goto(base + "login/")
    page.fill("#username", "admin")
    page.fill("#password", "lantern")
    page.click("[type=submit]")
    page.wait_for_url(base)
    page.goto(base + "exhibitview/list/")
  steps:
    - check: The Add Filter button is hidden
      twin: The Page size button is hidden
      negation: The Add Filter button is visible
      holds: '!document.querySelector("#filter_form button")?.checkVisibility()'
    - do: Expand the Search panel
      by: page.click("a.accordion-toggle")
      then: document.querySelector("#filter_form button")?.checkVisibility()
    - do: Press "Add Filter"
      by: page.click("button:has-text('Add Filter')")
      then: document.querySelector("a.filter")?.checkVisibility()
    - check: The open menu offers Gallery, Year, On Display and Name
      twin: The open menu offers Gallery, Year, Price and Name
      negation: The open menu does not offer On Display
      holds: document.querySelector("a.filter[name=gallery]")?.checkVisibility() && document.querySelector("a.filter[name=year]")?.checkVisibility() && document.querySelector("a.filter[name=on_display]")?.checkVisibility() && document.querySelector("a.filter[name=name]")?.checkVisibility()
    - do: Pick Name from that menu
      by: page.click("a.filter[name=name]")
      then: 'document.querySelector(".filters #name")'
    - check: The Name filter is set to "Starts with"
      twin: The Name filter is set to "Equal to"
      negation: The Name filter is not set to "Starts with"
      holds: '[...document.querySelector(".filter-op").selectedOptions].map(o => o.text).sort().join() === "Starts with"'
    - do: Change "Starts with" to "Contains"
      by: page.click(".filter-op + .select2"); page.click(".select2-results__option:text-is('Contains')")
      then: '[...document.querySelector(".filter-op").selectedOptions].map(o => o.text).sort().join() === "Contains"'
    - do: type clock into the Name filter's text box
      by: 'page.fill(".filters #name", "clock")'
      then: 'document.querySelector(".filters #name").value === "clock"'
    - do: Hit the blue Search button
      by: page.click("#filter_form [type=submit]")
      then: '/Record Count: 3\b/.test(document.body.innerText)'
    - check: Three exhibits are listed
      twin: Five exhibits are listed
      negation: The number of exhibits listed is not three
      holds: '[...document.querySelectorAll(".table-bordered tbody tr")].length === 3'
    - check: Every name in the table contains "clock"
      twin: Every name in the table contains "Station"
      negation: Not every name in the table contains "clock"
      holds: '[...document.querySelectorAll(".table-bordered tbody tr")].map(r => r.cells[1].innerText.trim()).every(n => n.includes("clock"))'
    - check: Pocket watch isn't in the results
      twin: Carriage clock isn't in the results
      negation: Pocket watch is in the results
      holds: '!document.body.innerText.includes("Pocket watch") && document.body.innerText.includes("Carriage clock")'

Combine two filters and find nothing:
  setup: |
    page.goto(base + "login/")
    page.fill("#username", "admin")
    page.fill("#password", "lantern")
    page.click("[type=submit]")
    page.wait_for_url(base)
    page.goto(base + "exhibitview/list/?_flt_0_gallery=2")
  steps:
    - check: Given the list holds only exhibits from the Textiles gallery
      twin: Given the list holds only exhibits from the Maritime gallery
      negation: Given the list holds exhibits from galleries other than Textiles
      holds: '[...document.querySelectorAll(".table-bordered tbody tr")].length === 5 && [...document.querySelectorAll(".table-bordered tbody tr")].map(r => r.cells[2].innerText.trim()).every(g => g === "Textiles")'
    - do: Open the Search section
      by: page.click("a.accordion-toggle")
      then: document.querySelector("#filter_form button")?.checkVisibility()
    - do: In the Gallery filter, switch Textiles to Maritime
      by: 'page.click(".filters #gallery + .select2"); page.click(".select2-results__option:text-is(''Maritime'')")'
      then: '[...document.querySelector(".filters #gallery").selectedOptions].map(o => o.text).sort().join() === "Maritime"'
    - do: Add a filter on Year
      by: page.click("button:has-text('Add Filter')"); page.click("a.filter[name=year]")
      then: 'document.querySelector(".filters #year")'
    - do: Select "Greater than" as the condition of the Year filter
      by: page.click(".filters tr:has(#year) .filter-op + .select2"); page.click(".select2-results__option:text-is('Greater than')")
      then: '[...document.querySelector(".filters tr:has(#year) .filter-op").selectedOptions].map(o => o.text).sort().join() === "Greater than"'
    - do: Enter 1900 as the Year value
      by: 'page.fill(".filters #year", "1900")'
      then: 'document.querySelector(".filters #year").value === "1900"'
    - do: Run the search
      by: page.click("#filter_form [type=submit]")
      then: '/Record Count: 2\b/.test(document.body.innerText)'
    - check: Only Diving helmet and Signal lamp are left
      twin: Only Diving helmet and Brass compass are left
      negation: Signal lamp is not listed
      holds: '[...document.querySelectorAll(".table-bordered tbody tr")].map(r => r.cells[1].innerText.trim()).join() === "Diving helmet,Signal lamp"'
    - check: On Display is False for Diving helmet
      twin: On Display is False for Signal lamp
      negation: On Display is not False for Diving helmet
      holds: '[...document.querySelectorAll(".table-bordered tbody tr")].find(r => r.innerText.includes("Diving helmet")).cells[4].innerText.trim() === "False" && [...document.querySelectorAll(".table-bordered tbody tr")].find(r => r.innerText.includes("Signal lamp")).cells[4].innerText.trim() === "True"'
    - do: Expand Search again
      by: page.click("a.accordion-toggle")
      then: document.querySelector("#filter_form button")?.checkVisibility()
    - check: The Year filter still holds 1900
      twin: The Year filter holds 1932
      negation: The Year filter no longer holds 1900
      holds: 'document.querySelector(".filters #year").value === "1900"'
    - do: Remove the Gallery filter
      by: page.click(".remove-filter:has-text('Gallery')")
      then: '!document.querySelector(".filters #gallery") && document.querySelector(".filters #year")'
    - do: Replace 1900 with 2000 and press Enter
      by: 'page.fill(".filters #year", "2000"); page.keyboard.press("Enter")'
      then: '/Record Count: 0\b/.test(document.body.innerText)'
    - check: It says No records found
      twin: 'It says Record Count: 2'
      negation: It does not say No records found
      holds: document.body.innerText.includes("No records found")

Look at a gallery and its exhibits:
  setup: |
    page.goto(base + "login/")
    page.fill("#username", "admin")
    page.fill("#password", "lantern")
    page.click("[type=submit]")
    page.wait_for_url(base)
    page.goto(base + "galleryview/list/")
  steps:
    - check: There are four galleries in the list
      twin: There are six galleries in the list
      negation: There aren't four galleries in the list
      holds: '[...document.querySelectorAll(".table-bordered tbody tr")].length === 4'
    - check: Ceramics is on floor 1
      twin: Maritime is on floor 1
      negation: Ceramics is not on floor 1
      holds: '[...document.querySelectorAll(".table-bordered tbody tr")].find(r => r.innerText.includes("Ceramics")).cells[2].innerText.trim() === "1"'
    - do: Click the magnifying glass next to Clocks
      by: page.click("tr:has-text('Clocks') a:has(.fa-search)")
      then: location.pathname === "/galleryview/show/3"
    - check: The panel is titled "Show Gallery"
      twin: The panel is titled "Edit Gallery"
      negation: The panel is not titled "Show Gallery"
      holds: document.querySelector(".panel-title").innerText.includes("Show Gallery")
    - check: 'Floor: 2'
      twin: 'Floor: 3'
      negation: Floor is not 2
      holds: '[...document.querySelectorAll("th")].find(h => h.innerText.trim() === "Floor").nextElementSibling.innerText.trim() === "2"'
    - check: The Detail tab is selected
      twin: The List Exhibit tab is selected
      negation: The Detail tab is not selected
      holds: document.querySelector(".nav-tabs .active").innerText.includes("Detail")
    - do: Switch to the List Exhibit tab
      by: page.click(".nav-tabs a:has-text('List Exhibit')")
      then: document.body.innerText.includes("Pocket watch")
    - check: I can see both Sundial and Pocket watch
      twin: I can see both Sundial and Blue teapot
      negation: I cannot see Sundial
      holds: document.body.innerText.includes("Sundial") && document.body.innerText.includes("Pocket watch") && !document.body.innerText.includes("Blue teapot")
    - do: View the details of Station clock
      by: page.click("tr:has-text('Station clock') a:has(.fa-search)")
      then: location.pathname === "/exhibitview/show/11"
    - check: The exhibit's year should be 1901
      twin: The exhibit's year should be 1890
      negation: The exhibit's year should not be 1901
      holds: '[...document.querySelectorAll("th")].find(h => h.innerText.trim() === "Year").nextElementSibling.innerText.trim() === "1901"'
    - check: The Gallery row reads Clocks
      twin: The Name row reads Sundial
      negation: The Gallery row does not read Clocks
      holds: '[...document.querySelectorAll("th")].find(h => h.innerText.trim() === "Gallery").nextElementSibling.innerText.trim() === "Clocks"'
    - do: Use the back arrow under the details
      by: page.click("a:has(.fa-arrow-left)")
      then: location.pathname === "/galleryview/show/3"

Add a tour:
  setup: |
    page.goto(base + "login/")
    page.fill("#username", "admin")
    page.fill("#password", "lantern")
    page.click("[type=submit]")
    page.wait_for_url(base)
  steps:
    - do: From the Office menu, open Tours
      by: page.click("header a.dropdown-toggle:has-text('Office')"); page.click("header .dropdown-menu a:has-text('Tours')")
      then: document.querySelector(".panel-title").innerText.includes("List Tour")
    - do: Click the + button
      by: page.click("a:has(.fa-plus)")
      then: document.querySelector(".panel-title").innerText.includes("Add Tour")
    - check: Places is marked as required
      twin: Day is marked as required
      negation: Places is not marked as required
      holds: document.querySelector("#places").closest("tr").innerText.includes("*") && !document.querySelector("#day").closest("tr").innerText.includes("*")
    - check: Step Free is unchecked
      twin: Step Free is ticked already
      negation: Step Free is checked
      holds: '!document.querySelector("#step_free").checked'
    - do: Name the tour "Ticking away"
      by: page.fill("#name", "Ticking away")
      then: document.querySelector("#name").value === "Ticking away"
    - do: 'Gallery: Clocks'
      by: page.click("#gallery + .select2"); page.click(".select2-results__option:text-is('Clocks')")
      then: '[...document.querySelector("#gallery").selectedOptions].map(o => o.text).sort().join() === "Clocks"'
    - do: Set Day to 2031-05-17
      by: page.click("#day"); page.keyboard.type("2031-05-17"); page.keyboard.press("Tab")
      then: document.querySelector("#day").value === "2031-05-17"
    - do: And I fill in "Places" with "twelve"
      by: page.fill("#places", "twelve")
      then: document.querySelector("#places").value === "twelve"
    - do: Tick Step Free
      by: page.check("#step_free")
      then: document.querySelector("#step_free").checked
    - do: Save
      by: page.click("button[type=submit]")
      then: document.body.innerText.includes("Not a valid integer")
    - check: The Places field shows the error "Not a valid integer value."
      twin: The Name field shows the error "Not a valid integer value."
      negation: The Places field shows no error
      holds: document.querySelector("#places").closest("tr").innerText.includes("Not a valid integer value.")
    - check: Clocks is still selected as the gallery
      twin: Maritime is selected as the gallery
      negation: Clocks is no longer selected as the gallery
      holds: '[...document.querySelector("#gallery").selectedOptions].map(o => o.text).sort().join() === "Clocks"'
    - do: Correct Places to 12 and save again
      by: page.fill("#places", "12"); page.click("button[type=submit]")
      then: document.querySelector(".panel-title").innerText.includes("List Tour")
    - check: An "Added Row" message appears
      twin: A "Changed Row" message appears
      negation: No "Added Row" message appears
      holds: document.querySelector(".alert").innerText.includes("Added Row")
    - check: Ticking away is listed with 12 places on 2031-05-17
      twin: Ticking away is listed with 15 places on 2031-03-08
      negation: Ticking away is not listed with 12 places
      holds: '[...document.querySelectorAll(".table-bordered tbody tr")].find(r => r.innerText.includes("Ticking away")).cells[4].innerText.trim() === "12" && [...document.querySelectorAll(".table-bordered tbody tr")].find(r => r.innerText.includes("Ticking away")).cells[3].innerText.trim() === "2031-05-17"'

Edit a volunteer:
  setup: |
    page.goto(base + "login/")
    page.fill("#username", "admin")
    page.fill("#password", "lantern")
    page.click("[type=submit]")
    page.wait_for_url(base)
    page.goto(base + "volunteerview/list/")
  steps:
    - check: Ines Duarte has 20 hours
      twin: Ravi Menon has 20 hours
      negation: Ines Duarte doesn't have 20 hours
      holds: '[...document.querySelectorAll(".table-bordered tbody tr")].find(r => r.innerText.includes("Ines")).cells[2].innerText.trim() === "20"'
    - do: Edit Nadia Okafor
      by: page.click("tr:has-text('Nadia Okafor') a:has(.fa-edit)")
      then: location.pathname === "/volunteerview/edit/1"
    - check: The Hours field contains "12"
      twin: The Hours field contains "20"
      negation: The Hours field does not contain "12"
      holds: document.querySelector("#hours").value === "12"
    - check: Guiding and First aid are chosen under Skills
      twin: Guiding and Carpentry are chosen under Skills
      negation: First aid is not chosen under Skills
      holds: '[...document.querySelector("#skills").selectedOptions].map(o => o.text).sort().join() === "First aid,Guiding"'
    - do: Bump her hours up to 16
      by: page.fill("#hours", "16")
      then: document.querySelector("#hours").value === "16"
    - do: Add Carpentry to Skills
      by: page.click("#skills + .select2"); page.click(".select2-results__option:text-is('Carpentry')")
      then: '[...document.querySelector("#skills").selectedOptions].map(o => o.text).sort().join() === "Carpentry,First aid,Guiding"'
    - do: Remove the "Guiding" tag from Skills
      by: page.click(".select2-selection__choice[title=Guiding] .select2-selection__choice__remove"); page.keyboard.press("Escape")
      then: '[...document.querySelector("#skills").selectedOptions].map(o => o.text).sort().join() === "Carpentry,First aid"'
    - do: Write "Weekends only, please" in Notes
      by: page.fill("#notes", "Weekends only, please")
      then: document.querySelector("#notes").value === "Weekends only, please"
    - do: Save the changes
      by: page.click("button[type=submit]")
      then: document.querySelector(".panel-title").innerText.includes("List Volunteer")
    - check: The banner says Changed Row
      twin: The banner says Deleted Row
      negation: The banner does not say Changed Row
      holds: document.querySelector(".alert").innerText.includes("Changed Row")
    - check: Nadia Okafor's row no longer mentions Guiding
      twin: Nadia Okafor's row no longer mentions First aid
      negation: Nadia Okafor's row still mentions Guiding
      holds: '![...document.querySelectorAll(".table-bordered tbody tr")].find(r => r.innerText.includes("Nadia")).cells[3].innerText.trim().includes("Guiding") && [...document.querySelectorAll(".table-bordered tbody tr")].find(r => r.innerText.includes("Nadia")).cells[3].innerText.trim().includes("First aid")'
    - do: Show the record for Nadia Okafor
      by: page.click("tr:has-text('Nadia Okafor') a:has(.fa-search)")
      then: location.pathname === "/volunteerview/show/1"
    - check: Notes reads "Weekends only, please"
      twin: Notes reads "Weekdays only, please"
      negation: Notes does not read "Weekends only, please"
      holds: '[...document.querySelectorAll("th")].find(h => h.innerText.trim() === "Notes").nextElementSibling.innerText.trim() === "Weekends only, please"'
    - check: Hours is more than 15
      twin: Hours is less than 13
      negation: Hours is not more than 15
      holds: '[...document.querySelectorAll("th")].find(h => h.innerText.trim() === "Hours").nextElementSibling.innerText.trim() === "16"'

Delete a supplier on the second try:
  setup: |
    page.goto(base + "login/")
    page.fill("#username", "admin")
    page.fill("#password", "lantern")
    page.click("[type=submit]")
    page.wait_for_url(base)
    page.goto(base + "supplierview/list/")
  steps:
    - check: Two suppliers are in Leeds
      twin: Two suppliers are in York
      negation: No supplier is in Leeds
      holds: '[...document.querySelectorAll(".table-bordered tbody tr")].map(r => r.cells[2].innerText.trim()).filter(t => t === "Leeds").length === 2'
    - do: Click the trash icon on the Bright Cases row
      by: page.click("tr:has-text('Bright Cases') a:has(.fa-trash)")
      then: document.querySelector("#modal-confirm.in") && document.querySelector("#modal-confirm-ok")
    - check: A dialog asks "Are you sure you want to delete this item?"
      twin: A dialog asks "Are you sure you want to leave this page?"
      negation: No dialog is open
      holds: document.querySelector("#modal-confirm.in") && document.body.innerText.includes("Are you sure you want to delete this item?")
    - check: The dialog has Cancel and OK buttons
      twin: The dialog has Yes and No buttons
      negation: The dialog has no Cancel button
      holds: document.querySelector("#modal-confirm").innerText.includes("Cancel") && document.querySelector("#modal-confirm").innerText.includes("OK")
    - do: Actually, cancel that
      by: page.click("#modal-confirm button:text-is('Cancel')")
      then: '!document.querySelector("#modal-confirm")?.checkVisibility()'
    - check: Bright Cases is still in the list
      twin: Bright Cases has disappeared from the list
      negation: Bright Cases is not in the list
      holds: document.body.innerText.includes("Bright Cases")
    - do: Click Delete for the supplier in Hull
      by: page.click("tr:has-text('Hull') a:has(.fa-trash)")
      then: document.querySelector("#modal-confirm.in")
    - do: Confirm with OK
      by: page.click("#modal-confirm-ok")
      then: document.body.innerText.includes("Deleted Row") && !document.body.innerText.includes("Cole Printing")
    - check: I see the message "Deleted Row"
      twin: I see the message "Added Row"
      negation: I do not see the message "Deleted Row"
      holds: document.querySelector(".alert").innerText.includes("Deleted Row")
    - check: Cole Printing is gone
      twin: Arden Frames is gone
      negation: Cole Printing is still listed
      holds: '!document.body.innerText.includes("Cole Printing") && document.body.innerText.includes("Arden Frames")'
    - check: The record count has dropped to 3
      twin: The record count has dropped to 2
      negation: The record count is not 3
      holds: '/Record Count: 3\b/.test(document.body.innerText)'
    - do: Sort by Town
      by: page.click("th a:has-text('Town')")
      then: '[...document.querySelectorAll(".table-bordered tbody tr")].map(r => r.cells[2].innerText.trim()).join() === "Leeds,Leeds,York"'
    - check: Bright Cases is at the bottom of the table
      twin: Bright Cases is at the top of the table
      negation: Bright Cases is not at the bottom of the table
      holds: '[...document.querySelectorAll(".table-bordered tbody tr")].map(r => r.cells[1].innerText.trim()).at(-1) === "Bright Cases"'

Create a user:
  setup: |
    page.goto(base + "login/")
    page.fill("#username", "admin")
    page.fill("#password", "lantern")
    page.click("[type=submit]")
    page.wait_for_url(base)
  steps:
    - do: Open List Users under Security
      by: page.click("header a.dropdown-toggle:has-text('Security')"); page.click("header .dropdown-menu a:has-text('List Users')")
      then: document.querySelector(".panel-title").innerText.includes("List Users")
    - check: Owen's email is owen@example.org
      twin: Owen's email is priya@example.org
      negation: Owen's email is not owen@example.org
      holds: '[...document.querySelectorAll(".table-bordered tbody tr")].find(r => r.innerText.includes("Owen")).cells[4].innerText.trim() === "owen@example.org"'
    - do: Start adding a new user
      by: page.click("a:has(.fa-plus)")
      then: document.querySelector(".panel-title").innerText.includes("Add User")
    - check: '"Is Active?" is checked by default'
      twin: '"Is Active?" is switched off'
      negation: '"Is Active?" is not checked'
      holds: document.querySelector("#active").checked
    - do: Enter first name Lena and last name Voss
      by: page.fill("#first_name", "Lena"); page.fill("#last_name", "Voss")
      then: document.querySelector("#first_name").value === "Lena" && document.querySelector("#last_name").value === "Voss"
    - do: User Name = lvoss
      by: page.fill("#username", "lvoss")
      then: document.querySelector("#username").value === "lvoss"
    - do: Untick Is Active?
      by: page.uncheck("#active")
      then: '!document.querySelector("#active").checked'
    - do: Her email address is lena@example.org, so put that in
      by: page.fill("#email", "lena@example.org")
      then: document.querySelector("#email").value === "lena@example.org"
    - do: Give her the Public role
      by: page.click("#roles + .select2"); page.click(".select2-results__option:text-is('Public')")
      then: '[...document.querySelector("#roles").selectedOptions].map(o => o.text).sort().join() === "Public"'
    - do: Type "Quay-2031" into Password and "Quay-2030" into Confirm Password
      by: page.fill("#password", "Quay-2031"); page.fill("#conf_password", "Quay-2030")
      then: document.querySelector("#password").value === "Quay-2031" && document.querySelector("#conf_password").value === "Quay-2030"
    - do: Submit the form
      by: page.click("button[type=submit]")
      then: document.body.innerText.includes("Passwords must match")
    - check: The form complains that the passwords must match
      twin: The form complains that the email is invalid
      negation: The form does not complain about the passwords
      holds: document.body.innerText.includes("Passwords must match")
    - check: Last Name kept the value Voss
      twin: First Name has the value Voss
      negation: Last Name does not have the value Voss
      holds: document.querySelector("#last_name").value === "Voss"
    - do: Enter Quay-2031 in both password fields
      by: page.fill("#password", "Quay-2031"); page.fill("#conf_password", "Quay-2031")
      then: document.querySelector("#password").value === "Quay-2031" && document.querySelector("#conf_password").value === "Quay-2031"
    - do: click Save
      by: page.click("button[type=submit]")
      then: document.querySelector(".panel-title").innerText.includes("List Users")
    - check: The "Is Active?" column shows False for lvoss
      twin: The "Is Active?" column shows False for owen
      negation: The "Is Active?" column does not show False for lvoss
      holds: '[...document.querySelectorAll(".table-bordered tbody tr")].find(r => r.innerText.includes("lvoss")).cells[5].innerText.trim() === "False" && [...document.querySelectorAll(".table-bordered tbody tr")].find(r => r.innerText.includes("owen")).cells[5].innerText.trim() === "True"'
    - check: Lena Voss has the Public role
      twin: Lena Voss has the Admin role
      negation: Lena Voss does not have the Public role
      holds: '[...document.querySelectorAll(".table-bordered tbody tr")].find(r => r.innerText.includes("lvoss")).cells[6].innerText.trim() === "[Public]"'

Add a role and copy it:
  setup: |
    page.goto(base + "login/")
    page.fill("#username", "admin")
    page.fill("#password", "lantern")
    page.click("[type=submit]")
    page.wait_for_url(base)
    page.goto(base + "roles/list/")
  steps:
    - check: The roles Admin and Public are listed
      twin: The roles Admin and Curator are listed
      negation: The Public role is not listed
      holds: '[...document.querySelectorAll(".table-bordered tbody tr")].map(r => r.cells[2].innerText.trim()).join() === "Admin,Public"'
    - do: Press the blue plus to add a role
      by: page.click("a:has(.fa-plus)")
      then: document.querySelector(".panel-title").innerText.includes("Add Role")
    - check: The Name box is blank
      twin: The Name box says Admin
      negation: The Name box is not blank
      holds: document.querySelector("#name").value === ""
    - do: Call it Steward
      by: page.fill("#name", "Steward")
      then: document.querySelector("#name").value === "Steward"
    - do: Under Permissions choose "can list on TourView"
      by: page.click("#permissions + .select2"); page.click(".select2-results__option:text-is('can list on TourView')")
      then: '[...document.querySelector("#permissions").selectedOptions].map(o => o.text).sort().join() === "can list on TourView"'
    - do: When I press "Save"
      by: page.click("button[type=submit]")
      then: document.querySelector(".panel-title").innerText.includes("List Roles")
    - check: Then the Steward row shows "can list on TourView"
      twin: Then the Steward row shows "can delete on TourView"
      negation: Then the Steward row does not show "can list on TourView"
      holds: '[...document.querySelectorAll(".table-bordered tbody tr")].find(r => r.innerText.includes("Steward")).cells[3].innerText.trim() === "[can list on TourView]"'
    - do: Select the checkbox beside Steward
      by: page.check("tr:has-text('Steward') .action_check")
      then: '[...document.querySelectorAll(".action_check:checked")].length === 1 && document.querySelector(".action_check:checked").closest("tr").innerText.includes("Steward")'
    - check: The checkbox in the Public row is not ticked
      twin: The checkbox in the Steward row is not ticked
      negation: The checkbox in the Public row is ticked
      holds: '!document.querySelector(".action_check[value=''2'']").checked'
    - do: Actions > Copy Role
      by: page.click("button:has-text('Actions')"); page.click(".copyrole_menu_item")
      then: document.querySelector("#modal-confirm.in")
    - check: A popup wants to know whether to copy the selected roles
      twin: A popup wants to know whether to delete the selected roles
      negation: There is no popup
      holds: document.querySelector("#modal-confirm.in") && document.body.innerText.includes("Copy the selected roles?")
    - do: Click OK in the popup
      by: page.click("#modal-confirm-ok")
      then: document.body.innerText.includes("Steward copy")
    - check: There is now a role named "Steward copy"
      twin: There is now a role named "Public copy"
      negation: There is no role named "Steward copy"
      holds: '[...document.querySelectorAll(".table-bordered tbody tr")].map(r => r.cells[2].innerText.trim()).includes("Steward copy")'
    - check: 'Record Count: 4'
      twin: 'Record Count: 3'
      negation: The Record Count isn't 4
      holds: '/Record Count: 4\b/.test(document.body.innerText)'

Change my own name:
  setup: |
    page.goto(base + "login/")
    page.fill("#username", "marta")
    page.fill("#password", "lantern")
    page.click("[type=submit]")
    page.wait_for_url(base)
  steps:
    - check: The page says Welcome
      twin: The page says Access is Denied
      negation: The page does not say Welcome
      holds: document.body.innerText.includes("Welcome")
    - do: Open Profile from the user menu at the top right
      by: page.click("header a.dropdown-toggle:has-text('Marta Lind')"); page.click("header .dropdown-menu a:has-text('Profile')")
      then: document.querySelector(".panel-title").innerText.includes("Your user information")
    - check: Under User info, the User Name is marta
      twin: Under User info, the User Name is admin
      negation: Under User info, the User Name is not marta
      holds: '[...document.querySelectorAll("th")].find(h => h.innerText.trim() === "User Name").nextElementSibling.innerText.trim() === "marta"'
    - check: Personal Info lists marta@example.org as the email
      twin: Personal Info lists admin@example.org as the email
      negation: Personal Info does not list marta@example.org
      holds: '[...document.querySelectorAll("th")].find(h => h.innerText.trim() === "Email").nextElementSibling.innerText.trim() === "marta@example.org"'
    - do: Collapse the Personal Info section
      by: page.click("a:has-text('Personal Info')")
      then: '!document.body.innerText.includes("marta@example.org")'
    - check: The email address is no longer visible
      twin: The Login count is no longer visible
      negation: The email address is still visible
      holds: '!document.body.innerText.includes("marta@example.org") && document.body.innerText.includes("Login count")'
    - check: There should be a "Reset my password" button
      twin: There should be a "Delete my account" button
      negation: There should be no "Reset my password" button
      holds: document.body.innerText.includes("Reset my password")
    - do: Now click on Edit User
      by: page.click("a:has-text('Edit User')")
      then: document.querySelector("#last_name")
    - check: First Name is prefilled with Marta
      twin: First Name is prefilled with Lind
      negation: First Name is not prefilled with Marta
      holds: document.querySelector("#first_name").value === "Marta"
    - do: Clear the Last Name field
      by: page.fill("#last_name", "")
      then: document.querySelector("#last_name").value === ""
    - do: I type Lind-Hale as my last name
      by: page.fill("#last_name", "Lind-Hale")
      then: document.querySelector("#last_name").value === "Lind-Hale"
    - do: Go ahead and save
      by: page.click("button[type=submit]")
      then: document.querySelector("header").innerText.includes("Lind-Hale")
    - check: '"User information changed" is displayed'
      twin: '"Password Changed" is displayed'
      negation: '"User information changed" is not displayed'
      holds: document.body.innerText.includes("User information changed")
    - check: The name in the top right corner is now Marta Lind-Hale
      twin: The name in the top right corner is now Ada Keeper
      negation: The name in the top right corner is not Marta Lind-Hale
      holds: document.querySelector(".navbar-right").innerText.includes("Marta Lind-Hale")
