Sign in and out:
  setup: |
    page.goto(base + "admin/login/")
  steps:
  - check: The Remember me box should be unticked
    twin: The Remember me box should be ticked
    negation: The Remember me box should not be unticked
    holds: '!document.querySelector("[name=remember]").checked'
  - do: Enter "admin" as the username and "high-tide" as the password
    by: |
      page.fill("#id_username", "admin")
      page.fill("#id_password", "high-tide")
    then: document.querySelector("#id_username").value === "admin" && document.querySelector("#id_password").value === "high-tide"
  - do: Click Sign in
    by: page.get_by_role("button", name="Sign in", exact=True).click()
    then: document.querySelector("body").innerText.includes("didn't match")
  - check: An error should say that the username and password didn't match
    twin: An error should say that the account is locked
    negation: No error should say that the username and password didn't match
    holds: document.querySelector("body").innerText.includes("didn't match")
  - check: Username should still hold admin
    twin: Username should have been cleared
    negation: Username should no longer hold admin
    holds: document.querySelector("#id_username").value === "admin"
  - do: Type low-tide-42 into Password and press Enter
    by: |
      page.fill("#id_password", "low-tide-42")
      page.press("#id_password", "Enter")
    then: location.pathname === "/admin/"
  - check: The dashboard should be headed Saltmarsh Museum
    twin: The dashboard should be headed Saltmarsh Library
    negation: The dashboard should not be headed Saltmarsh Museum
    holds: document.querySelector("h1").innerText.includes("Saltmarsh Museum")
  - check: The summary should show 0 images and 0 documents
    twin: The summary should show 0 images and 3 documents
    negation: The summary should not show 0 images and 0 documents
    holds: /0\s+Images[^]*0\s+Documents/.test(document.querySelector("main").innerText)
  - check: The sidebar should have Snippets, Reports and Settings
    twin: The sidebar should have Snippets, Forms and Settings
    negation: The sidebar should not have Snippets, Reports and Settings
    holds: document.querySelector("#wagtail-sidebar").innerText.includes("Snippets") && document.querySelector("#wagtail-sidebar").innerText.includes("Reports") && document.querySelector("#wagtail-sidebar").innerText.includes("Settings")
  - do: Open the Marnie menu at the bottom of the sidebar
    by: page.click(".sidebar-footer__account")
    then: '[...document.querySelectorAll(".sidebar-footer--open")].some(e => e.checkVisibility({visibilityProperty: true}))'
  - do: Log out
    by: page.get_by_role("button", name="Log out", exact=True).click()
    then: location.pathname === "/admin/login/"
  - check: The sign-in form should be back, with a message about being logged out
    twin: The sign-in form should be back, with a message about a password reset
    negation: The sign-in form should not be shown
    holds: 'document.querySelector("body").innerText.includes("logged out") && [...document.querySelectorAll("#id_username")].some(e => e.checkVisibility({visibilityProperty: true}))'

Browse and unpublish news:
  setup: |
    page.goto(base + "admin/login/?next=/admin/")
    page.fill("#id_username", "admin")
    page.fill("#id_password", "low-tide-42")
    page.click("[type=submit]")
    page.wait_for_url(base + "admin/")
  steps:
  - do: I click Pages in the sidebar
    by: page.get_by_role("button", name="Pages", exact=True).click()
    then: '[...document.querySelectorAll(".c-page-explorer__item")].some(e => e.checkVisibility({visibilityProperty: true}))'
  - do: I choose Home in the panel that slides out
    by: page.click(".c-page-explorer__item__link")
    then: location.pathname === "/admin/pages/3/"
  - check: I should see 5 pages listed
    twin: I should see 7 pages listed
    negation: I should not see 5 pages listed
    holds: '[...document.querySelectorAll("main table.listing tbody tr")].length === 5'
  - do: I click the arrow at the end of the News row
    by: page.click("tr:has-text('News') td.children a")
    then: location.pathname === "/admin/pages/4/"
  - check: I should see that "Volunteers wanted" is a draft
    twin: I should see that "Roof appeal update" is a draft
    negation: I should not see "Volunteers wanted" marked as a draft
    holds: /draft/i.test([...document.querySelectorAll("main table.listing tbody tr")].find(r => r.innerText.includes("Volunteers wanted")).innerText)
  - check: I should see Article page as the type of every row
    twin: I should see Event page as the type of every row
    negation: I should not see Article page as the type of every row
    holds: '[...document.querySelectorAll("main table.listing tbody tr")].every(r => r.innerText.includes("Article page"))'
  - do: I sort the list by title
    by: page.click("th a[href*='ordering=title']")
    then: new URLSearchParams(location.search).getAll("ordering").join() === "title"
  - check: I should see Figurehead restored at the top of the list
    twin: I should see Roof appeal update at the top of the list
    negation: I should not see Figurehead restored at the top of the list
    holds: document.querySelector("main table.listing tbody tr").innerText.includes("Figurehead")
  - do: I open the three-dot menu for "New cafe opens"
    by: |
      page.wait_for_load_state()
      page.get_by_role("button", name="More options for 'New cafe opens'", exact=True).click()
    then: '[...document.querySelectorAll("[data-tippy-root] a[href*=''/10/unpublish'']")].some(e => e.checkVisibility({visibilityProperty: true}))'
  - check: I should be offered Move, Copy and Unpublish
    twin: I should be offered Move, Export and Unpublish
    negation: I should not be offered Move, Copy or Unpublish
    holds: '[...document.querySelectorAll("[data-tippy-root] a[href*=''/10/move'']")].some(e => e.checkVisibility({visibilityProperty: true})) && [...document.querySelectorAll("[data-tippy-root] a[href*=''/10/copy'']")].some(e => e.checkVisibility({visibilityProperty: true})) && [...document.querySelectorAll("[data-tippy-root] a[href*=''/10/unpublish'']")].some(e => e.checkVisibility({visibilityProperty: true}))'
  - do: I pick Unpublish
    by: page.click("[data-tippy-root] a[href*='/10/unpublish']")
    then: location.pathname === "/admin/pages/10/unpublish/"
  - check: I am asked whether I'm sure I want to unpublish this page
    twin: I am asked whether I'm sure I want to delete this page
    negation: I am not asked whether I'm sure I want to unpublish this page
    holds: document.querySelector("main").innerText.includes("Are you sure you want to unpublish this page")
  - do: I confirm that I want to unpublish it
    by: page.get_by_role("button", name="Yes, unpublish it", exact=True).click()
    then: document.querySelector(".messages").innerText.includes("'New cafe opens' unpublished")
  - check: the status of New cafe opens should now be Draft
    twin: the status of Figurehead restored should now be Draft
    negation: the status of New cafe opens should not be Draft
    holds: /draft/i.test([...document.querySelectorAll("main table.listing tbody tr")].find(r => r.innerText.includes("New cafe opens")).innerText)

Publish an event:
  setup: |
    page.goto(base + "admin/login/?next=/admin/pages/5/")
    page.fill("#id_username", "admin")
    page.fill("#id_password", "low-tide-42")
    page.click("[type=submit]")
    page.wait_for_url(base + "admin/pages/5/")
  steps:
  - do: User clicks the plus icon next to the Events heading
    by: page.get_by_role("link", name="Add child page", exact=True).click()
    then: location.pathname === "/admin/pages/5/add_subpage/"
  - check: Three page types are offered
    twin: Five page types are offered
    negation: The number of page types offered is not three
    holds: '[...document.querySelectorAll("main a[href*=''/pages/add/'']")].length === 3'
  - do: User selects the Event page type
    by: page.click("a[href*='add/museum/eventpage']")
    then: location.pathname === "/admin/pages/add/museum/eventpage/5/"
  - check: Event date is blank
    twin: Event date is prefilled with 2031-03-08
    negation: Event date is not blank
    holds: document.querySelector("#id_date").value === ""
  - do: User enters "Lantern walk" as the page title
    by: |
      page.wait_for_load_state()
      page.fill("#id_title", "Lantern walk")
    then: document.querySelector("#id_title").value === "Lantern walk"
  - do: User sets the event date to 2031-11-05
    by: |
      page.fill("#id_date", "2031-11-05")
      page.click("#id_title")
    then: document.querySelector("#id_date").value === "2031-11-05"
  - do: User selects Families from the Audience drop-down and ticks Booking required
    by: |
      page.select_option("#id_audience", label="Families")
      page.check("#id_booking_required")
    then: document.querySelector("#id_audience").value === "Families" && document.querySelector("#id_booking_required").checked
  - do: User clicks Choose venue
    by: page.get_by_role("button", name="Choose venue", exact=True).click()
    then: document.querySelector(".modal").innerText.includes("Slipway")
  - check: A dialog listing venues is displayed, including Sail Loft
    twin: A dialog listing venues is displayed, including Engine Shed
    negation: A dialog listing venues is not displayed
    holds: document.querySelector(".modal").innerText.includes("Sail Loft")
  - do: User picks Slipway
    by: page.get_by_role("link", name="Slipway", exact=True).click()
    then: document.querySelector("#id_venue").value === "4"
  - check: The dialog is closed and Slipway is shown as the venue
    twin: The dialog is closed and Chart Room is shown as the venue
    negation: Slipway is not shown as the venue
    holds: '![...document.querySelectorAll(".modal")].some(e => e.checkVisibility({visibilityProperty: true})) && document.querySelector("#id_venue-chooser").innerText.includes("Slipway")'
  - do: User adds the tag "outdoors"
    by: |
      page.fill(".tagit-new input", "outdoors")
      page.press(".tagit-new input", "Enter")
    then: document.querySelector("#id_tags").value === "outdoors"
  - do: User switches to the Promote tab
    by: page.get_by_role("tab", name="Promote", exact=True).click()
    then: document.querySelector("#tab-label-promote").ariaSelected === "true"
  - check: Slug is populated with lantern-walk
    twin: Title tag is populated with lantern-walk
    negation: Slug is not populated with lantern-walk
    holds: document.querySelector("#id_slug").value === "lantern-walk"
  - do: User clicks the arrow beside Save draft
    by: page.click("footer .w-dropdown__toggle")
    then: '[...document.querySelectorAll("[name=action-publish]")].some(e => e.checkVisibility({visibilityProperty: true}))'
  - check: The option "Submit for moderation" is available
    twin: The option "Unpublish" is available
    negation: The option "Submit for moderation" is not available
    holds: document.querySelector("footer").innerText.includes("Submit for moderation")
  - do: User clicks Publish
    by: page.click("[name=action-publish]")
    then: document.querySelector(".messages").innerText.includes("'Lantern walk' created and published")
  - check: A success message states that the page was created and published
    twin: A success message states that the page was submitted for moderation
    negation: No message states that the page was created and published
    holds: document.querySelector(".messages").innerText.includes("created and published")
  - check: Lantern walk is listed with status Live
    twin: Lantern walk is listed with status Draft
    negation: Lantern walk is not listed with status Live
    holds: /live/i.test([...document.querySelectorAll("main table.listing tbody tr")].find(r => r.innerText.includes("Lantern walk")).innerText)

Write the body of an article:
  setup: |
    page.goto(base + "admin/login/?next=/admin/pages/14/edit/")
    page.fill("#id_username", "admin")
    page.fill("#id_password", "low-tide-42")
    page.click("[type=submit]")
    page.wait_for_url(base + "admin/pages/14/edit/")
  steps:
  - check: we're on the content tab
    twin: we're on the promote tab
    negation: we're not on the content tab
    holds: document.querySelector("#tab-label-content").ariaSelected === "true"
  - do: replace the summary with "Bus 14 stops at the quay."
    by: page.fill("#id_summary", "Bus 14 stops at the quay.")
    then: document.querySelector("#id_summary").value === "Bus 14 stops at the quay."
  - do: hit the little + under Body
    by: page.click(".c-sf-add-button")
    then: '[...document.querySelectorAll(".w-combobox")].some(e => e.checkVisibility({visibilityProperty: true}))'
  - check: the block picker has heading, paragraph and quote
    twin: the block picker has heading, image and quote
    negation: the block picker doesn't have heading, paragraph and quote
    holds: document.querySelector(".w-combobox").innerText.includes("Heading") && document.querySelector(".w-combobox").innerText.includes("Paragraph") && document.querySelector(".w-combobox").innerText.includes("Quote")
  - do: go for quote
    by: page.get_by_role("option", name="Quote", exact=True).click()
    then: document.querySelector("[name=body-0-type]").value === "quote"
  - check: the quote block has a Text and a Source field
    twin: the quote block has a Text and a Year field
    negation: the quote block has no Source field
    holds: '[...document.querySelectorAll("#body-0-value-text")].some(e => e.checkVisibility({visibilityProperty: true})) && [...document.querySelectorAll("#body-0-value-source")].some(e => e.checkVisibility({visibilityProperty: true}))'
  - do: put "Easy to find" in the quote's text and "A visitor" as its source
    by: |
      page.fill("#body-0-value-text", "Easy to find")
      page.fill("#body-0-value-source", "A visitor")
    then: document.querySelector("#body-0-value-text").value === "Easy to find" && document.querySelector("#body-0-value-source").value === "A visitor"
  - check: source says A visitor
    twin: source says A volunteer
    negation: source doesn't say A visitor
    holds: document.querySelector("#body-0-value-source").value === "A visitor"
  - do: save it as a draft
    by: page.get_by_role("button", name="Save draft", exact=True).click()
    then: document.querySelector(".messages").innerText.includes("has been updated")
  - check: banner says the page has been updated
    twin: banner says the page has been published
    negation: no banner says the page has been updated
    holds: document.querySelector(".messages").innerText.includes("has been updated")
  - check: summary still mentions bus 14
    twin: summary still mentions the ferry
    negation: summary doesn't mention bus 14 any more
    holds: document.querySelector("#id_summary").value === "Bus 14 stops at the quay."
  - do: click collapse all
    by: |
      page.wait_for_load_state()
      page.get_by_role("button", name="Collapse all", exact=True).click()
    then: document.querySelector("main").innerText.includes("Expand all")
  - check: that button now reads Expand all
    twin: the button at the top right still reads Collapse all
    negation: there's no button that reads Expand all
    holds: document.querySelector("main").innerText.includes("Expand all")

Delete archived pages in bulk:
  setup: |
    page.goto(base + "admin/login/?next=/admin/pages/7/")
    page.fill("#id_username", "admin")
    page.fill("#id_password", "low-tide-42")
    page.click("[type=submit]")
    page.wait_for_url(base + "admin/pages/7/")
  steps:
  - do: Tick the select-all box in the table header
    by: page.check("thead input[type=checkbox]")
    then: '[...document.querySelectorAll("tbody input:checked")].length === 4'
  - check: Verify all four rows are ticked
    twin: Verify only two rows are ticked
    negation: Verify not all of the rows are ticked
    holds: '[...document.querySelectorAll("tbody input:checked")].length === 4'
  - do: Untick Regatta 2019 and Winter fair 2020
    by: |
      page.locator("tbody tr", has_text="Regatta 2019").get_by_role("checkbox").uncheck()
      page.locator("tbody tr", has_text="Winter fair 2020").get_by_role("checkbox").uncheck()
    then: '[...document.querySelectorAll("tbody input:checked")].length === 2 && document.querySelector("[data-object-id=''18'']").checked && document.querySelector("[data-object-id=''19'']").checked'
  - check: Verify the bar at the bottom says "2 pages selected"
    twin: Verify the bar at the bottom says "3 pages selected"
    negation: Verify the bar at the bottom does not say "2 pages selected"
    holds: document.querySelector("body").innerText.includes("2 pages selected")
  - check: Verify Flood closure is still selected
    twin: Verify Regatta 2019 is still selected
    negation: Verify Flood closure is no longer selected
    holds: document.querySelector("[data-object-id='19']").checked
  - do: Click Delete in the bottom bar
    by: page.click("a.bulk-action-btn:has-text('Delete')")
    then: location.pathname.endsWith("/page/delete/")
  - check: Verify the confirmation lists Old price list and Flood closure
    twin: Verify the confirmation lists Old price list and Regatta 2019
    negation: Verify the confirmation does not list Old price list or Flood closure
    holds: document.querySelector("main").innerText.includes("Old price list") && document.querySelector("main").innerText.includes("Flood closure")
  - do: Confirm the deletion
    by: page.get_by_role("button", name="Yes, delete").click()
    then: document.querySelector(".messages").innerText.includes("2 pages have been deleted")
  - check: Verify Old price list is gone from the table
    twin: Verify Winter fair 2020 is gone from the table
    negation: Verify Old price list is still in the table
    holds: '[...document.querySelectorAll("main table.listing tbody tr")].length === 2 && ![...document.querySelectorAll("main table.listing tbody tr")].some(r => r.innerText.includes("Old price"))'
  - do: Search for regatta using the box above the table
    by: |
      page.wait_for_load_state()
      page.fill("#id_q", "regatta")
    then: new URLSearchParams(location.search).getAll("q").join() === "regatta" && location.pathname === "/admin/pages/7/"
  - check: Verify Regatta 2019 is the only result
    twin: Verify Winter fair 2020 is the only result
    negation: Verify Regatta 2019 is not the only result
    holds: '[...document.querySelectorAll("main table.listing tbody tr")].length === 1 && document.querySelector("main table.listing tbody tr").innerText.includes("Regatta")'

Lock a page and restrict it:
  setup: |
    page.goto(base + "admin/login/?next=/admin/pages/20/edit/")
    page.fill("#id_username", "admin")
    page.fill("#id_password", "low-tide-42")
    page.click("[type=submit]")
    page.wait_for_url(base + "admin/pages/20/edit/")
  steps:
  - do: Click the "i" icon in the top bar to open the status panel
    by: page.click("[data-side-panel-toggle=status]")
    then: '[...document.querySelectorAll("[data-side-panel=status]")].some(e => e.checkVisibility({visibilityProperty: true}))'
  - check: The side panel shows "No publishing schedule set"
    twin: The side panel shows "In moderation"
    negation: The side panel does not show "No publishing schedule set"
    holds: document.querySelector("[data-side-panel=status]").innerText.includes("No publishing schedule set")
  - check: The "Lock" switch is off
    twin: The "Lock" switch is on
    negation: The "Lock" switch is not off
    holds: '!document.querySelector("[data-side-panel=status] [type=checkbox]").checked'
  - do: Click "Change privacy"
    by: page.get_by_role("button", name="Change privacy", exact=True).click()
    then: '[...document.querySelectorAll("[name=restriction_type]")].some(e => e.checkVisibility({visibilityProperty: true}))'
  - check: '"Public" is the selected option in the dialog'
    twin: '"Private, accessible to any logged-in users" is the selected option in the dialog'
    negation: '"Public" is not the selected option in the dialog'
    holds: document.querySelector("[name=restriction_type]:checked").value === "none"
  - do: Choose the option that makes the page private with a shared password
    by: page.check("[name=restriction_type][value=password]")
    then: document.querySelector("[name=restriction_type]:checked").value === "password"
  - check: A "Shared password" field has appeared
    twin: A list of groups to tick has appeared
    negation: No "Shared password" field has appeared
    holds: '[...document.querySelectorAll("#id_password")].some(e => e.checkVisibility({visibilityProperty: true}))'
  - do: Type "chalkboard" in the "Shared password" field, then click "Save"
    by: |
      page.fill("#id_password", "chalkboard")
      page.get_by_role("button", name="Save", exact=True).click()
    then: '![...document.querySelectorAll("[name=restriction_type]")].some(e => e.checkVisibility({visibilityProperty: true})) && document.querySelector("[data-side-panel=status]").innerText.includes("Private")'
  - check: The side panel now says the page is "Private"
    twin: The side panel still says the page is "Visible to all"
    negation: The side panel does not say the page is "Private"
    holds: document.querySelector("[data-side-panel=status]").innerText.includes("Private") && !document.querySelector("[data-side-panel=status]").innerText.includes("Visible to all")
  - do: Turn on the "Lock" switch
    by: page.click("[data-side-panel=status] label:has([type=checkbox])")
    then: document.querySelector(".messages").innerText.includes("locked")
  - check: A banner says that the page was locked by you
    twin: A banner says that the page was locked by Tobin Ashgrave
    negation: No banner says that the page was locked by you
    holds: document.querySelector(".messages").innerText.includes("locked by you")

Filter and add venues:
  setup: |
    page.goto(base + "admin/login/?next=/admin/")
    page.fill("#id_username", "admin")
    page.fill("#id_password", "low-tide-42")
    page.click("[type=submit]")
    page.wait_for_url(base + "admin/")
  steps:
  - do: Go to Snippets
    by: page.get_by_role("link", name="Snippets", exact=True).click()
    then: location.pathname === "/admin/snippets/"
  - check: Announcements has 2 instances
    twin: Announcements has 6 instances
    negation: Announcements does not have 2 instances
    holds: /\b2\b/i.test([...document.querySelectorAll("main table.listing tbody tr")].find(r => r.innerText.includes("Announcements")).innerText)
  - do: Open Venues
    by: page.get_by_role("link", name="Venues", exact=True).click()
    then: location.pathname === "/admin/snippets/museum/venue/"
  - check: Table columns are Name, Building and Capacity
    twin: Table columns are Name, Floor and Capacity
    negation: Table has no Building column
    holds: /Name\s+Building\s+Capacity/.test(document.querySelector("thead").innerText)
  - check: Capacity of Long Gallery is 120
    twin: Capacity of Sail Loft is 120
    negation: Capacity of Long Gallery is not 120
    holds: /120/i.test([...document.querySelectorAll("main table.listing tbody tr")].find(r => r.innerText.includes("Long Gallery")).innerText)
  - do: Sort by Capacity
    by: |
      page.wait_for_load_state()
      page.get_by_role("link", name="Capacity", exact=True).click()
    then: new URLSearchParams(location.search).getAll("ordering").join() === "capacity"
  - check: Lantern Room comes first and Slipway last
    twin: Slipway comes first and Lantern Room last
    negation: Lantern Room does not come first
    holds: document.querySelector("main table.listing tbody tr").innerText.includes("Lantern Room") && document.querySelector("main table.listing tbody tr:last-child").innerText.includes("Slipway")
  - do: Click the filter icon next to the search box
    by: |
      page.wait_for_load_state()
      page.get_by_role("button", name="Show filters", exact=True).click()
    then: '[...document.querySelectorAll(".w-drilldown__toggle")].some(e => e.checkVisibility({visibilityProperty: true}))'
  - do: Click Building in the filter menu, then Boatyard
    by: |
      page.get_by_role("button", name="Building", exact=True).click()
      page.get_by_label("Boatyard", exact=True).check()
    then: new URLSearchParams(location.search).getAll("building").join() === "Boatyard"
  - check: Only Boatyard venues remain in the table
    twin: Only Lighthouse venues remain in the table
    negation: The table still has venues outside the Boatyard
    holds: '[...document.querySelectorAll("main table.listing tbody tr")].length === 3 && [...document.querySelectorAll("main table.listing tbody tr")].every(r => r.innerText.includes("Boatyard"))'
  - do: Click Add venue
    by: page.get_by_role("link", name="Add venue", exact=True).click()
    then: location.pathname === "/admin/snippets/museum/venue/add/"
  - do: Fill in Name with Net Shed and Capacity with 45
    by: |
      page.wait_for_load_state()
      page.fill("#id_name", "Net Shed")
      page.fill("#id_capacity", "45")
    then: document.querySelector("#id_name").value === "Net Shed" && document.querySelector("#id_capacity").value === "45"
  - do: Save
    by: page.get_by_role("button", name="Save", exact=True).click()
    then: '[...document.querySelectorAll(".error-message")].some(e => e.checkVisibility({visibilityProperty: true}))'
  - check: Building is flagged with a required-field error
    twin: Capacity is flagged with a required-field error
    negation: Building is not flagged with a required-field error
    holds: document.querySelector("#panel-building-section").innerText.includes("This field is required")
  - do: Set Building to Lighthouse and save again
    by: |
      page.select_option("#id_building", label="Lighthouse")
      page.get_by_role("button", name="Save", exact=True).click()
    then: document.querySelector(".messages").innerText.includes("'Net Shed' created") && /Lighthouse/i.test([...document.querySelectorAll("main table.listing tbody tr")].find(r => r.innerText.includes("Net Shed")).innerText)
  - check: Net Shed row shows Lighthouse and 45
    twin: Net Shed row shows Boatyard and 45
    negation: Net Shed row does not show Lighthouse and 45
    holds: /Lighthouse\s+45/i.test([...document.querySelectorAll("main table.listing tbody tr")].find(r => r.innerText.includes("Net Shed")).innerText)

Add a user:
  setup: |
    page.goto(base + "admin/login/?next=/admin/")
    page.fill("#id_username", "admin")
    page.fill("#id_password", "low-tide-42")
    page.click("[type=submit]")
    page.wait_for_url(base + "admin/")
  steps:
  - do: When I go to Settings > Users
    by: |
      page.get_by_role("button", name="Settings", exact=True).click()
      page.get_by_role("link", name="Users", exact=True).click()
    then: location.pathname === "/admin/users/"
  - check: Then Corwin Dunmarrow should be inactive
    twin: Then Ilsa Brackwater should be inactive
    negation: Then Corwin Dunmarrow should not be inactive
    holds: /inactive/i.test([...document.querySelectorAll("main table.listing tbody tr")].find(r => r.innerText.includes("Corwin")).innerText)
  - check: And Marnie Quillfeather's access level should be Admin
    twin: And Tobin Ashgrave's access level should be Admin
    negation: And Marnie Quillfeather's access level should not be Admin
    holds: /admin\s+Admin/i.test([...document.querySelectorAll("main table.listing tbody tr")].find(r => r.innerText.includes("Marnie")).innerText)
  - do: When I follow "Add a user"
    by: page.get_by_role("link", name="Add a user", exact=True).click()
    then: location.pathname === "/admin/users/new/"
  - do: And I enter the username "odile" and the email "odile@example.test"
    by: |
      page.wait_for_load_state()
      page.fill("#id_username", "odile")
      page.fill("#id_email", "odile@example.test")
    then: document.querySelector("#id_username").value === "odile" && document.querySelector("#id_email").value === "odile@example.test"
  - do: And I give Odile as the first name and Larkspindle as the last name
    by: |
      page.fill("#id_first_name", "Odile")
      page.fill("#id_last_name", "Larkspindle")
    then: document.querySelector("#id_first_name").value === "Odile" && document.querySelector("#id_last_name").value === "Larkspindle"
  - do: And I type "spring-tide-7" in both password fields
    by: |
      page.fill("#id_password1", "spring-tide-7")
      page.fill("#id_password2", "spring-tide-7")
    then: document.querySelector("#id_password1").value === "spring-tide-7" && document.querySelector("#id_password2").value === "spring-tide-7"
  - do: And I open the Roles tab
    by: page.get_by_role("tab", name="Roles", exact=True).click()
    then: document.querySelector("#tab-label-roles").ariaSelected === "true"
  - check: Then none of the groups should be checked
    twin: Then the Editors group should be checked
    negation: Then at least one of the groups should be checked
    holds: '[...document.querySelectorAll("[name=groups]:checked")].map(e => e.labels[0].textContent.trim()).join() === ""'
  - do: When I check Moderators
    by: page.get_by_label("Moderators", exact=True).check()
    then: '[...document.querySelectorAll("[name=groups]:checked")].map(e => e.labels[0].textContent.trim()).join() === "Moderators"'
  - check: Then Administrator should remain unchecked
    twin: Then Moderators should remain unchecked
    negation: Then Administrator should be checked
    holds: '!document.querySelector("#id_is_superuser").checked'
  - do: When I press Create
    by: page.get_by_role("button", name="Create", exact=True).click()
    then: location.pathname === "/admin/users/" && document.querySelector(".messages").innerText.includes("created")
  - check: Then the list should include Odile Larkspindle with the username odile
    twin: Then the list should include Odile Larkspindle with the username petra
    negation: Then the list should not include Odile Larkspindle
    holds: /\sodile\s+active/i.test([...document.querySelectorAll("main table.listing tbody tr")].find(r => r.innerText.includes("Odile Larkspindle")).innerText)
  - do: When I search the users for "zebedee"
    by: |
      page.wait_for_load_state()
      page.fill("#id_q", "zebedee")
    then: new URLSearchParams(location.search).getAll("q").join() === "zebedee" && location.pathname === "/admin/users/"
  - check: Then I should be told that no users match
    twin: Then I should be told that 2 users match
    negation: Then I should not be told that no users match
    holds: /no users match/i.test(document.querySelector("main").innerText)

Give a group permissions:
  setup: |
    page.goto(base + "admin/login/?next=/admin/groups/")
    page.fill("#id_username", "admin")
    page.fill("#id_password", "low-tide-42")
    page.click("[type=submit]")
    page.wait_for_url(base + "admin/groups/")
  steps:
  - check: Four groups are displayed
    twin: Six groups are displayed
    negation: The number of groups displayed is not four
    holds: '[...document.querySelectorAll("main table.listing tbody tr")].length === 4'
  - do: Tester opens the Summer interns group
    by: page.get_by_role("link", name="Summer interns", exact=True).click()
    then: location.pathname === "/admin/groups/edit/4/"
  - check: An Object permissions section is present
    twin: A Billing permissions section is present
    negation: An Object permissions section is not present
    holds: document.querySelector("main").innerText.includes("Object permissions")
  - do: Tester ticks the Change box in the Venue row
    by: |
      page.wait_for_load_state()
      page.locator("tbody tr", has_text="Venue").locator("input").nth(1).check()
    then: '[...document.querySelectorAll("tbody tr")].find(r => r.cells[0].innerText.trim() === "Venue").cells[2].querySelector("input").checked && [...document.querySelectorAll("[name=permissions]:checked")].length === 1'
  - do: Tester ticks Add and Delete for Announcement
    by: |
      page.locator("tbody tr", has_text="Announcement").locator("input").nth(0).check()
      page.locator("tbody tr", has_text="Announcement").locator("input").nth(2).check()
    then: '[...document.querySelectorAll("tbody tr")].find(r => r.cells[0].innerText.trim() === "Announcement").cells[1].querySelector("input").checked && [...document.querySelectorAll("tbody tr")].find(r => r.cells[0].innerText.trim() === "Announcement").cells[3].querySelector("input").checked && [...document.querySelectorAll("[name=permissions]:checked")].length === 3'
  - check: For Venue, Change is ticked but Delete is not
    twin: For Venue, Add is ticked but Delete is not
    negation: For Venue, Change is not ticked
    holds: '[...document.querySelectorAll("tbody tr")].find(r => r.cells[0].innerText.trim() === "Venue").cells[2].querySelector("input").checked && ![...document.querySelectorAll("tbody tr")].find(r => r.cells[0].innerText.trim() === "Venue").cells[3].querySelector("input").checked'
  - do: Tester renames the group to Seasonal staff
    by: page.fill("#id_name", "Seasonal staff")
    then: document.querySelector("#id_name").value === "Seasonal staff"
  - do: Tester saves the form
    by: page.get_by_role("button", name="Save", exact=True).click()
    then: document.querySelector(".messages").innerText.includes("'Seasonal staff' updated")
  - check: Message "Group 'Seasonal staff' updated." is displayed
    twin: Message "Group 'Seasonal staff' created." is displayed
    negation: Message "Group 'Seasonal staff' updated." is not displayed
    holds: document.querySelector(".messages").innerText.includes("Group 'Seasonal staff' updated.")
  - check: Summer interns no longer appears in the list
    twin: Volunteers no longer appears in the list
    negation: Summer interns still appears in the list
    holds: '[...document.querySelectorAll("main table.listing tbody tr")].length === 4 && ![...document.querySelectorAll("main table.listing tbody tr")].some(r => r.innerText.includes("Summer interns"))'
  - do: Tester clicks the Edit button in the green message
    by: page.click(".messages a")
    then: location.pathname === "/admin/groups/edit/4/"
  - check: The Add permission for Announcement is still ticked
    twin: The Add permission for Site is still ticked
    negation: The Add permission for Announcement is no longer ticked
    holds: '[...document.querySelectorAll("tbody tr")].find(r => r.cells[0].innerText.trim() === "Announcement").cells[1].querySelector("input").checked'

Organise collections:
  setup: |
    page.goto(base + "admin/login/?next=/admin/collections/")
    page.fill("#id_username", "admin")
    page.fill("#id_password", "low-tide-42")
    page.click("[type=submit]")
    page.wait_for_url(base + "admin/collections/")
  steps:
  - check: there are three collections, one of them Press kit
    twin: there are three collections, one of them Logos
    negation: there's no Press kit collection
    holds: '[...document.querySelectorAll("main table.listing tbody tr")].length === 3 && document.querySelector("main").innerText.includes("Press kit")'
  - do: add a collection
    by: page.get_by_role("link", name="Add a collection", exact=True).click()
    then: location.pathname === "/admin/collections/add/"
  - check: no parent is picked yet
    twin: Floor plans is already picked as the parent
    negation: a parent is already picked
    holds: document.querySelector("#id_parent").value === ""
  - do: call it Model ships
    by: page.fill("#id_name", "Model ships")
    then: document.querySelector("#id_name").value === "Model ships"
  - do: make Exhibition photos the parent
    by: page.select_option("#id_parent", "2")
    then: document.querySelector("#id_parent").value === "2"
  - do: hit create
    by: page.get_by_role("button", name="Create", exact=True).click()
    then: document.querySelector(".messages").innerText.includes("'Model ships' created")
  - check: Model ships shows up right below Exhibition photos
    twin: Model ships shows up right below Press kit
    negation: Model ships doesn't show up right below Exhibition photos
    holds: document.querySelector("main table.listing tbody tr").innerText.includes("Exhibition photos") && document.querySelector("main table.listing tbody tr:nth-child(2)").innerText.includes("Model ships")
  - do: open floor plans
    by: page.get_by_role("link", name="Floor plans", exact=True).click()
    then: location.pathname === "/admin/collections/3/"
  - check: its privacy is public
    twin: its privacy is private
    negation: its privacy isn't public
    holds: document.querySelector("main").innerText.includes("Public")
  - do: click the ... in the header and choose delete
    by: |
      page.wait_for_load_state()
      page.get_by_role("button", name="Actions", exact=True).click()
      page.click("[data-tippy-root] a[href*=delete]")
    then: location.pathname === "/admin/collections/3/delete/"
  - do: say yes to deleting it
    by: page.get_by_role("button", name="Yes, delete").click()
    then: document.querySelector(".messages").innerText.includes("'Floor plans' deleted")
  - check: Floor plans isn't in the table any more
    twin: Press kit isn't in the table any more
    negation: Floor plans is still in the table
    holds: '[...document.querySelectorAll("main table.listing tbody tr")].length === 3 && ![...document.querySelectorAll("main table.listing tbody tr")].some(r => r.innerText.includes("Floor plans"))'

Add a redirect:
  setup: |
    page.goto(base + "admin/login/?next=/admin/redirects/")
    page.fill("#id_username", "admin")
    page.fill("#id_password", "low-tide-42")
    page.click("[type=submit]")
    page.wait_for_url(base + "admin/redirects/")
  steps:
  - check: /whats-on should be a temporary redirect
    twin: /hours should be a temporary redirect
    negation: /whats-on should not be a temporary redirect
    holds: /temporary/i.test([...document.querySelectorAll("main table.listing tbody tr")].find(r => r.innerText.includes("/whats-on")).innerText)
  - check: The To column for /blog should read News
    twin: The To column for /blog should read Events
    negation: The To column for /blog should not read News
    holds: /News/i.test([...document.querySelectorAll("main table.listing tbody tr")].find(r => r.innerText.includes("/blog")).innerText)
  - do: Start a new redirect
    by: page.get_by_role("link", name="Add redirect", exact=True).click()
    then: location.pathname === "/admin/redirects/add/"
  - check: Permanent should be checked by default
    twin: Permanent should be unchecked by default
    negation: Permanent should not be checked by default
    holds: document.querySelector("#id_is_permanent").checked
  - do: Put /schools in "Redirect from" and uncheck Permanent
    by: |
      page.wait_for_load_state()
      page.fill("#id_old_path", "/schools")
      page.uncheck("#id_is_permanent")
    then: document.querySelector("#id_old_path").value === "/schools" && !document.querySelector("#id_is_permanent").checked
  - do: Click Choose a page
    by: page.get_by_role("button", name="Choose a page", exact=True).click()
    then: document.querySelector(".modal").innerText.includes("Home")
  - do: In the dialog, search for "learning"
    by: |
      page.click(".modal #id_q")
      page.keyboard.type("learning")
    then: 'document.querySelector(".modal #id_q").value === "learning" && document.querySelector(".modal").innerText.includes("Learning")'
  - check: The dialog should report 1 match
    twin: The dialog should report 4 matches
    negation: The dialog should not report 1 match
    holds: document.querySelector(".modal").innerText.includes("1 match")
  - do: Select Learning from the results
    by: page.click(".modal a.choose-page:has-text('Learning')")
    then: document.querySelector("#id_redirect_page").value === "8"
  - check: '"Redirect to any URL" should be empty'
    twin: '"Redirect from" should be empty'
    negation: '"Redirect to any URL" should not be empty'
    holds: document.querySelector("#id_redirect_link").value === ""
  - do: Submit the form with Create
    by: page.get_by_role("button", name="Create", exact=True).click()
    then: document.querySelector(".messages").innerText.includes("/schools")
  - check: There should be a row from /schools to Learning, marked Temporary
    twin: There should be a row from /schools to Learning, marked Permanent
    negation: There should be no row from /schools to Learning
    holds: /Learning\s+temporary/i.test([...document.querySelectorAll("main table.listing tbody tr")].find(r => r.innerText.includes("/schools")).innerText)
  - check: The count under the table should say 5 redirects
    twin: The count under the table should say 4 redirects
    negation: The count under the table should not say 5 redirects
    holds: document.querySelector("main").innerText.includes("5 redirects")

Unlock a page from the reports:
  setup: |
    page.goto(base + "admin/login/?next=/admin/")
    page.fill("#id_username", "admin")
    page.fill("#id_password", "low-tide-42")
    page.click("[type=submit]")
    page.wait_for_url(base + "admin/")
  steps:
  - do: Expand Reports in the left menu
    by: page.get_by_role("button", name="Reports", exact=True).click()
    then: '[...document.querySelectorAll("a[href=''/admin/reports/locked/'']")].some(e => e.checkVisibility({visibilityProperty: true}))'
  - check: The submenu lists Site history and Aging pages
    twin: The submenu lists Site history and Broken links
    negation: The submenu does not list Site history or Aging pages
    holds: document.querySelector("#wagtail-sidebar").innerText.includes("Site history") && document.querySelector("#wagtail-sidebar").innerText.includes("Aging pages")
  - do: Open the Locked pages report
    by: page.get_by_role("link", name="Locked pages", exact=True).click()
    then: location.pathname === "/admin/reports/locked/"
  - check: Annual accounts is locked by tobin
    twin: Annual accounts is locked by ilsa
    negation: Annual accounts is not locked by tobin
    holds: /Locked by tobin/i.test([...document.querySelectorAll("main table.listing tbody tr")].find(r => r.innerText.includes("Annual accounts")).innerText)
  - check: Each row has an Unlock button
    twin: Each row has a Publish button
    negation: Some rows have no Unlock button
    holds: '[...document.querySelectorAll("main table.listing tbody tr")].every(r => r.innerText.includes("Unlock"))'
  - do: Unlock Trustee minutes
    by: |
      page.wait_for_load_state()
      page.click("tr:has-text('Trustee minutes') button:has-text('Unlock')")
    then: document.querySelector(".messages").innerText.includes("'Trustee minutes' is now unlocked")
  - check: A message confirms Trustee minutes is now unlocked
    twin: A message confirms Annual accounts is now unlocked
    negation: No message confirms Trustee minutes is now unlocked
    holds: document.querySelector(".messages").innerText.includes("'Trustee minutes' is now unlocked")
  - do: Switch to the Site history report via the Reports menu
    by: |
      page.wait_for_load_state()
      page.get_by_role("button", name="Reports", exact=True).click()
      page.get_by_role("link", name="Site history", exact=True).click()
    then: location.pathname === "/admin/reports/site-history/"
  - check: The top entry is for Trustee minutes, with the action Unlocked
    twin: The top entry is for Trustee minutes, with the action Deleted
    negation: The top entry does not have the action Unlocked
    holds: document.querySelector("main table.listing tbody tr").innerText.includes("Trustee minutes") && document.querySelector("main table.listing tbody tr").innerText.includes("Unlocked")
  - check: The user in the first row is Marnie Quillfeather
    twin: The user in the first row is Tobin Ashgrave
    negation: The user in the first row is not Marnie Quillfeather
    holds: document.querySelector("main table.listing tbody tr").innerText.includes("Marnie Quillfeather")
  - do: Open the three-dot menu beside the report title
    by: |
      page.wait_for_load_state()
      page.get_by_role("button", name="Actions", exact=True).click()
    then: '[...document.querySelectorAll("[data-tippy-root] a[href*=''export=csv'']")].some(e => e.checkVisibility({visibilityProperty: true}))'
  - check: Both XLSX and CSV downloads are offered
    twin: Both PDF and CSV downloads are offered
    negation: Neither an XLSX nor a CSV download is offered
    holds: document.querySelector("[data-tippy-root]").innerText.includes("Download XLSX") && document.querySelector("[data-tippy-root]").innerText.includes("Download CSV")

Move an event and comment on it:
  setup: |
    page.goto(base + "admin/login/?next=/admin/pages/21/edit/")
    page.fill("#id_username", "admin")
    page.fill("#id_password", "low-tide-42")
    page.click("[type=submit]")
    page.wait_for_url(base + "admin/pages/21/edit/")
  steps:
  - do: I click into the Event date field
    by: page.click("#id_date")
    then: '[...document.querySelectorAll(".xdsoft_datetimepicker")].some(e => e.checkVisibility({visibilityProperty: true}))'
  - check: A calendar opens on March 2031
    twin: A calendar opens on May 2031
    negation: No calendar opens on March 2031
    holds: '[...document.querySelectorAll(".xdsoft_datetimepicker")].some(e => e.checkVisibility() && /March\s*2031/.test(e.innerText))'
  - do: I pick the 22nd in the calendar
    by: page.click(".xdsoft_date[data-date='22'][data-month='2']:visible")
    then: document.querySelector("#id_date").value === "2031-03-22"
  - check: The event date reads 2031-03-22 and the audience is still Families
    twin: The event date reads 2031-03-22 and the audience is still Adults
    negation: The event date does not read 2031-03-22
    holds: document.querySelector("#id_date").value === "2031-03-22" && document.querySelector("#id_audience").value === "Families"
  - do: I hover over the page title and click the add comment icon that appears
    by: |
      page.hover("#id_title")
      page.click("[data-contentpath=title] [data-comment-add]")
    then: '[...document.querySelectorAll(".comment textarea")].some(e => e.checkVisibility({visibilityProperty: true}))'
  - do: I write "Moved for the tides" in the comment box and click Comment
    by: |
      page.fill(".comment textarea", "Moved for the tides")
      page.get_by_role("button", name="Comment", exact=True).click()
    then: document.querySelector(".comment__text").innerText.includes("Moved for the tides")
  - check: My comment is shown under the name Marnie Quillfeather
    twin: My comment is shown under the name Petra Fenwhistle
    negation: My comment is not shown under the name Marnie Quillfeather
    holds: document.querySelector(".comment").innerText.includes("Marnie Quillfeather")
  - do: I save the draft
    by: page.get_by_role("button", name="Save draft", exact=True).click()
    then: document.querySelector(".messages").innerText.includes("has been updated")
  - do: I open the page's history with the clock icon in the top bar
    by: |
      page.wait_for_load_state()
      page.get_by_role("link", name="History", exact=True).click()
    then: location.pathname === "/admin/pages/21/history/"
  - check: The history has an entry that mentions "Moved for the tides"
    twin: The history has an entry that mentions "Cancelled for the storm"
    negation: The history has no entry that mentions "Moved for the tides"
    holds: document.querySelector("main").innerText.includes("Moved for the tides")
