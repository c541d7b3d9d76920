Narrow down a custom query:
  setup: |
    page.goto(base + "about")
    page.evaluate("fetch('/login', {headers: {Authorization: 'Basic ' + btoa('admin:harbour')}})")
    page.goto(base + "query?status=!closed")
  steps:
    - check: The Custom Query heading shows 11 matches
      twin: The Custom Query heading shows 14 matches
      negation: The Custom Query heading does not show 11 matches
      holds: document.querySelector("#content h1").innerText.includes("11 matches")
    - check: In the Status filter, closed is unticked
      twin: In the Status filter, assigned is unticked
      negation: In the Status filter, closed is ticked
      holds: '!document.querySelector("#_0_status_closed").checked && document.querySelector("#_0_status_assigned").checked'
    - do: Add an Owner filter from the "And" dropdown
      by: page.select_option("#add_filter_0", "owner")
      then: document.querySelector("input[name='0_owner']")
    - do: Type owen in the Owner filter and hit Update
      by: page.fill("input[name='0_owner']", "owen"); page.click("[name=update]")
      then: '[...document.querySelectorAll("td.id")].map(e => e.innerText.trim()).join() === "#1,#8,#6"'
    - check: The results table has 3 tickets
      twin: The results table has 6 tickets
      negation: The results table does not have 3 tickets
      holds: document.querySelectorAll("td.id").length === 3
    - check: '"Add a bicycle fare" is no longer listed'
      twin: '"Export receipts as PDF" is no longer listed'
      negation: '"Add a bicycle fare" is still listed'
      holds: '!document.querySelector("table.tickets").innerText.includes("bicycle")'
    - do: Expand Columns
      by: page.click("#columns legend a")
      then: '!document.querySelector("#columns").classList.contains("collapsed")'
    - do: Tick Reporter in the Columns section
      by: page.check("#columns [value=reporter]")
      then: document.querySelector("#columns [value=reporter]").checked
    - do: Update the results
      by: page.click("[name=update]")
      then: document.querySelector("table.tickets th.reporter")
    - check: The table has a Reporter column
      twin: The table has a Version column
      negation: The table has no Reporter column
      holds: document.querySelector("table.tickets th.reporter") && !document.querySelector("table.tickets th.version")
    - check: 'Ticket #1 was reported by marta'
      twin: 'Ticket #8 was reported by marta'
      negation: 'Ticket #1 was not reported by marta'
      holds: '[...document.querySelectorAll("td.reporter")].map(e => e.innerText.trim()).join() === "marta,priya,priya"'
    - do: Sort by Summary
      by: page.click("th.summary a")
      then: document.querySelector("th.summary.asc")
    - check: The last row is "Refund total ignores the booking fee"
      twin: The last row is "Export receipts as PDF"
      negation: The last row is not "Refund total ignores the booking fee"
      holds: '[...document.querySelectorAll("td.id")].map(e => e.innerText.trim()).join() === "#1,#6,#8"'
    - do: Group the results by Milestone, then click Update
      by: page.select_option("#group", "milestone"); page.click("[name=update]")
      then: location.search.includes("group=milestone")
    - check: The Summer release group has 2 matches
      twin: The Spring release group has 2 matches
      negation: The Summer release group doesn't have 2 matches
      holds: /Summer release\s+\(2 matches/.test(document.querySelector("#content").innerText)

Read the reports as a visitor:
  setup: |
    page.goto(base + "wiki")
  steps:
    - check: I should see a Login link
      twin: I should see a Logout link
      negation: I should not see a Login link
      holds: document.querySelector("#metanav").innerText.includes("Login")
    - check: I should not see New Ticket in the navigation bar
      twin: I should not see Roadmap in the navigation bar
      negation: I should see New Ticket in the navigation bar
      holds: '!/new ticket/i.test(document.querySelector("#mainnav").innerText)'
    - do: When I go to View Tickets
      by: page.click("#mainnav a[href='/report']")
      then: location.pathname === "/report"
    - check: Then I should be on the Available Reports page
      twin: Then I should be on the Timeline page
      negation: Then I should not be on the Available Reports page
      holds: document.querySelector("#content h1").innerText === "Available Reports"
    - do: When I open the report "{1} Active Tickets"
      by: page.click("#content a[href='/report/1']")
      then: location.pathname === "/report/1"
    - check: Then the first ticket in the list should be "Card is charged twice on retry"
      twin: Then the first ticket in the list should be "Add a bicycle fare"
      negation: Then the first ticket in the list should not be "Card is charged twice on retry"
      holds: document.querySelector("td.summary").innerText.includes("Card is charged")
    - check: And the Status of "Add a bicycle fare" should be accepted
      twin: And the Status of "Add a bicycle fare" should be assigned
      negation: And the Status of "Add a bicycle fare" should not be accepted
      holds: document.querySelector("td a[href='/ticket/3']").closest("tr").innerText.includes("accepted")
    - do: When I change Max items per page to 5 and click Update
      by: page.fill("#prefs [name=max]", "5"); page.click("#prefs [type=submit]")
      then: document.querySelectorAll("td.summary").length === 5
    - check: Then I should see "Results (1 - 5 of 11)"
      twin: Then I should see "Results (6 - 10 of 11)"
      negation: Then I should not see "Results (1 - 5 of 11)"
      holds: document.querySelector("#content").innerText.includes("Results (1 - 5 of 11)")
    - do: When I go to page 3 of the results
      by: page.locator(".paging").first.get_by_text("3", exact=True).click()
      then: location.search.includes("page=3")
    - check: Then I should see only one ticket in the table
      twin: Then I should see five tickets in the table
      negation: Then I should see more than one ticket in the table
      holds: document.querySelectorAll("td.summary").length === 1
    - do: 'When I click on ticket #7'
      by: page.click("td.ticket a")
      then: location.pathname === "/ticket/7"
    - check: Then the ticket should be owned by priya
      twin: Then the ticket should be owned by marta
      negation: Then the ticket should not be owned by priya
      holds: document.querySelector("[headers=h_owner]").innerText.trim() === "priya"
    - do: When I follow the "Back to Query" link
      by: page.click("#ctxtnav >> text=Back to Query")
      then: location.pathname === "/report/1"

Search the project:
  setup: |
    page.goto(base + "about")
    page.evaluate("fetch('/login', {headers: {Authorization: 'Basic ' + btoa('marta:harbour')}})")
    page.goto(base + "wiki")
  steps:
    - do: search for refund using the box at the top right
      by: page.fill("#proj-search", "refund"); page.press("#proj-search", "Enter")
      then: location.pathname === "/search" && document.querySelector("#q").value === "refund"
    - check: there are 2 results
      twin: there are 4 results
      negation: there aren't 2 results
      holds: document.querySelectorAll("#results dt").length === 2
    - check: the Tickets and Wiki boxes are both ticked
      twin: the Tickets and Wiki boxes are both unticked
      negation: the Tickets and Wiki boxes are not both ticked
      holds: document.querySelector("#ticket").checked && document.querySelector("#wiki").checked
    - do: untick Tickets
      by: page.uncheck("#ticket")
      then: '!document.querySelector("#ticket").checked && document.querySelector("#wiki").checked'
    - do: hit the Search button next to the word refund
      by: page.click("#fullsearch [type=submit]")
      then: document.querySelectorAll("#results dt").length === 1
    - check: 'ticket #8 is gone from the results'
      twin: FareTable is gone from the results
      negation: 'ticket #8 is still in the results'
      holds: '!document.querySelector("#results").innerText.includes("#8")'
    - do: open the first result
      by: page.click("#results dt a")
      then: location.pathname === "/wiki/FareTable"
    - check: the child fare for Seal Point is £9.50
      twin: the child fare for Seal Point is £18.00
      negation: the child fare for Seal Point isn't £9.50
      holds: document.querySelector("table.wiki").rows[3].cells[2].innerText.trim() === "£9.50"
    - check: North Quay row says No cars
      twin: Gull Island row says No cars
      negation: North Quay row doesn't say No cars
      holds: document.querySelector("table.wiki").rows[2].innerText.includes("No cars")
    - do: go back
      by: page.go_back()
      then: location.pathname === "/search"
    - do: replace refund with zeppelin and press enter
      by: page.fill("#q", "zeppelin"); page.press("#q", "Enter")
      then: location.search.includes("q=zeppelin")
    - check: it says no matches found
      twin: it says the search query is too short
      negation: it doesn't say no matches found
      holds: document.querySelector("#content").innerText.includes("No matches found")

Follow progress on the roadmap:
  setup: |
    page.goto(base + "about")
    page.evaluate("fetch('/login', {headers: {Authorization: 'Basic ' + btoa('marta:harbour')}})")
    page.goto(base + "wiki")
  steps:
    - do: User opens the Roadmap tab
      by: page.click("#mainnav a[href='/roadmap']")
      then: location.pathname === "/roadmap"
    - check: Progress of Summer release is shown as 25%
      twin: Progress of Spring release is shown as 25%
      negation: Progress of Summer release is not shown as 25%
      holds: '[...document.querySelectorAll(".percent")].map(e => e.innerText.trim()).join().startsWith("20%,25%")'
    - check: '"No date set" is displayed under the Backlog milestone'
      twin: '"No date set" is displayed under the Spring release milestone'
      negation: '"No date set" is not displayed under the Backlog milestone'
      holds: document.querySelector("h2 a[href$=Backlog]").closest("div.milestone").innerText.includes("No date set")
    - check: Milestone Launch is not displayed
      twin: Milestone Backlog is not displayed
      negation: Milestone Launch is displayed
      holds: '!document.querySelector("#content").innerText.includes("Launch")'
    - do: User checks "Show completed milestones"
      by: page.get_by_label("Show completed milestones").check()
      then: document.querySelector("#prefs [value=completed]").checked
    - do: User presses the Update button
      by: page.click("#prefs [type=submit]")
      then: document.querySelector("#content").innerText.includes("Launch")
    - check: Launch is listed above Spring release
      twin: Backlog is listed above Spring release
      negation: Launch is not listed above Spring release
      holds: /Launch.*Spring.*Backlog/.test([...document.querySelectorAll(".milestone h2")].map(e => e.innerText.trim()).join())
    - do: User clicks the title of the Spring release milestone
      by: page.click("h2 >> text=Spring release")
      then: location.pathname === "/milestone/Spring%20release"
    - check: Total number of tickets is 5
      twin: Total number of tickets is 4
      negation: Total number of tickets is not 5
      holds: /Total number of tickets:\s*5/.test(document.querySelector("#content").innerText)
    - do: User switches "Ticket status by" to Owner
      by: page.select_option("#by", "owner")
      then: location.search.includes("by=owner")
    - check: The ticket status box lists marta, owen and priya
      twin: The ticket status box lists Accounts, Booking and Payments
      negation: The ticket status box does not list marta, owen and priya
      holds: /marta.*owen.*priya/s.test(document.querySelector("#stats").innerText)
    - do: User returns to the roadmap with the Back to Roadmap link
      by: page.click("text=Back to Roadmap")
      then: location.pathname === "/roadmap"

Report a defect:
  setup: |
    page.goto(base + "about")
    page.evaluate("fetch('/login', {headers: {Authorization: 'Basic ' + btoa('priya:harbour')}})")
    page.goto(base + "wiki")
  steps:
    - do: Click "New Ticket" in the main menu.
      by: page.click("#mainnav a[href='/newticket']")
      then: location.pathname === "/newticket"
    - check: Verify that "Priority" defaults to "major".
      twin: Verify that "Priority" defaults to "minor".
      negation: Verify that "Priority" does not default to "major".
      holds: document.querySelector("#field-priority").value === "major"
    - do: Leave the form blank and click "Create ticket".
      by: page.click("[name=submit]")
      then: document.querySelector("#warning")
    - check: Verify that a warning says tickets must contain a summary.
      twin: Verify that a warning says the owner is unknown.
      negation: Verify that no warning says tickets must contain a summary.
      holds: document.querySelector("#warning").innerText.includes("must contain a summary")
    - do: Enter "Boarding pass is blank" in the "Summary" field.
      by: page.fill("#field-summary", "Boarding pass is blank")
      then: document.querySelector("#field-summary").value === "Boarding pass is blank"
    - do: Enter "Nothing is printed after payment." as the description.
      by: page.fill("#field-description", "Nothing is printed after payment.")
      then: document.querySelector("#field-description").value === "Nothing is printed after payment."
    - do: Set "Priority" to "critical" and "Component" to "Timetable".
      by: page.select_option("#field-priority", "critical"); page.select_option("#field-component", "Timetable")
      then: document.querySelector("#field-priority").value === "critical" && document.querySelector("#field-component").value === "Timetable"
    - do: Choose "Kiosk" as the platform.
      by: page.check("[name=field_platform][value=Kiosk]")
      then: document.querySelector("[name=field_platform][value=Kiosk]").checked
    - check: Verify that the "Web" radio button is not selected.
      twin: Verify that the "Kiosk" radio button is not selected.
      negation: Verify that the "Web" radio button is selected.
      holds: '!document.querySelector("[name=field_platform][value=Web]").checked'
    - do: Mark the ticket as a regression.
      by: page.check("#field-regression")
      then: document.querySelector("#field-regression").checked
    - do: Submit the form with "Create ticket".
      by: page.click("[name=submit]")
      then: /^\/ticket\/\d+$/.test(location.pathname)
    - check: Verify that the ticket is titled "Boarding pass is blank".
      twin: Verify that the ticket is titled "Boarding pass is torn".
      negation: Verify that the ticket is not titled "Boarding pass is blank".
      holds: document.querySelector("#ticket .summary").innerText === "Boarding pass is blank"
    - check: Verify that the yellow ticket box shows "yes" next to "Regression".
      twin: Verify that the yellow ticket box shows "Mobile" next to "Platform".
      negation: Verify that the yellow ticket box does not show "yes" next to "Regression".
      holds: document.querySelector("[headers=h_regression]").innerText.trim() === "yes"
    - check: Verify that "Reported by" is "priya".
      twin: Verify that "Reported by" is "owen".
      negation: Verify that "Reported by" is not "priya".
      holds: document.querySelector("[headers=h_reporter]").innerText.trim() === "priya"

Comment on a ticket and close it:
  setup: |
    page.goto(base + "about")
    page.evaluate("fetch('/login', {headers: {Authorization: 'Basic ' + btoa('marta:harbour')}})")
    page.goto(base + "ticket/13")
  steps:
    - check: owen's comment mentions the narrow paper roll
      twin: owen's comment mentions a flat battery
      negation: owen's comment does not mention the narrow paper roll
      holds: document.querySelector("#changelog").innerText.includes("narrow paper roll")
    - check: The Modify Ticket section is collapsed
      twin: The Change History section is collapsed
      negation: The Modify Ticket section is expanded
      holds: document.querySelector("#properties").offsetParent === null
    - do: Write "Margins corrected in the driver" in the comment box
      by: page.fill("#comment", "Margins corrected in the driver")
      then: document.querySelector("#comment").value === "Margins corrected in the driver"
    - do: Open up Modify Ticket
      by: page.click("text=Modify Ticket")
      then: document.querySelector("#properties").offsetParent !== null
    - check: The dropdown beside the resolve option is disabled
      twin: The Priority dropdown is disabled
      negation: The dropdown beside the resolve option is enabled
      holds: document.querySelector("#action_resolve_resolve_resolution").disabled
    - do: Under Action, pick resolve
      by: page.check("#action_resolve")
      then: document.querySelector("#action_resolve").checked
    - do: Change the resolution from fixed to worksforme
      by: page.select_option("#action_resolve_resolve_resolution", "worksforme")
      then: document.querySelector("#action_resolve_resolve_resolution").value === "worksforme"
    - do: Add the keyword printing
      by: page.fill("#field-keywords", "printing")
      then: document.querySelector("#field-keywords").value.trim() === "printing"
    - do: Submit the changes
      by: page.click("#propertyform [name=submit]")
      then: document.querySelector("#action_reopen")
    - check: The ticket's status is now closed
      twin: The ticket's status is now assigned
      negation: The ticket's status is not closed
      holds: document.querySelector("#ticket .trac-status").innerText.trim() === "closed"
    - check: Change History has two entries
      twin: Change History has four entries
      negation: Change History does not have two entries
      holds: document.querySelectorAll("#changelog div.change").length === 2
    - check: comment:2 is by marta
      twin: comment:2 is by owen
      negation: comment:2 is not by marta
      holds: /comment:2\s+by marta/.test(document.querySelector("#changelog").innerText)
    - do: Switch the history to Newest first
      by: page.check("#trac-comments-newest")
      then: document.querySelector("#trac-comments-newest").checked
    - check: The top comment reads "Margins corrected in the driver"
      twin: The top comment reads "It only happens with the narrow paper roll."
      negation: The top comment does not read "Margins corrected in the driver"
      holds: document.querySelector("#changelog div.change").innerText.includes("Margins corrected")

Change several tickets at once:
  setup: |
    page.goto(base + "about")
    page.evaluate("fetch('/login', {headers: {Authorization: 'Basic ' + btoa('admin:harbour')}})")
    page.goto(base + "query?milestone=Backlog&component=Accounts&col=id&col=summary&col=owner&col=priority&col=type&order=id")
  steps:
    - check: Every ticket in the list has priority minor
      twin: Every ticket in the list has priority major
      negation: Not every ticket in the list has priority minor
      holds: '[...document.querySelectorAll("td.priority")].map(e => e.innerText.trim()).join() === "minor,minor"'
    - do: Tick the checkbox in the table header to select all tickets
      by: page.check("table.tickets [name=toggle_group]")
      then: document.querySelectorAll("[name=selected_ticket]:checked").length === 2
    - do: Deselect the row for Review the cookie notice
      by: page.uncheck("[name=selected_ticket][value='14']")
      then: '!document.querySelector("[name=selected_ticket][value=''14'']").checked && document.querySelector("[name=selected_ticket][value=''12'']").checked'
    - check: 'The checkbox for #12 is still ticked'
      twin: 'The checkbox for #14 is still ticked'
      negation: 'The checkbox for #12 is not ticked'
      holds: document.querySelector("[name=selected_ticket][value='12']").checked
    - do: Expand the Batch Modify panel
      by: page.click("#batchmod_fieldset legend a")
      then: '!document.querySelector("#batchmod_fieldset").classList.contains("collapsed")'
    - do: Select Priority from the Change dropdown
      by: page.select_option("#add_batchmod_field", "priority")
      then: document.querySelector("[name=batchmod_value_priority]")
    - do: In Batch Modify set Priority to critical
      by: page.select_option("[name=batchmod_value_priority]", "critical")
      then: document.querySelector("[name=batchmod_value_priority]").value === "critical"
    - do: Press Change tickets
      by: page.click("#batchmod_submit")
      then: '[...document.querySelectorAll("td.priority")].map(e => e.innerText.trim()).join() === "critical,minor"'
    - check: Translate the help pages now has critical priority
      twin: Review the cookie notice now has critical priority
      negation: Translate the help pages does not have critical priority
      holds: '[...document.querySelectorAll("td.priority")].map(e => e.innerText.trim()).join() === "critical,minor"'
    - check: None of the tickets are selected
      twin: All of the tickets are selected
      negation: At least one ticket is selected
      holds: document.querySelectorAll("[name=selected_ticket]:checked").length === 0

Edit a wiki page:
  setup: |
    page.goto(base + "about")
    page.evaluate("fetch('/login', {headers: {Authorization: 'Basic ' + btoa('owen:harbour')}})")
    page.goto(base + "wiki")
  steps:
    - do: I click the "Who is on call" link
      by: page.click("text=Who is on call")
      then: location.pathname === "/wiki/OnCall"
    - check: I see an Edit this page button
      twin: I see a Delete page button
      negation: I don't see an Edit this page button
      holds: document.querySelector("[value='Edit this page']") && !document.querySelector("[value='Delete page']")
    - do: I start editing the page
      by: page.click("[value='Edit this page']")
      then: document.querySelector("textarea#text")
    - check: The editor should contain "Owen has the phone"
      twin: The editor should contain "Marta has the phone"
      negation: The editor should not contain "Owen has the phone"
      holds: document.querySelector("#text").value.includes("Owen has the phone")
    - do: I replace all the text in the editor with "Priya covers the weekend."
      by: page.fill("#text", "Priya covers the weekend.")
      then: document.querySelector("#text").value.trim() === "Priya covers the weekend."
    - do: I type "Swapped shifts" as the comment about this change
      by: page.fill("#comment", "Swapped shifts")
      then: document.querySelector("#comment").value === "Swapped shifts"
    - do: I click Submit changes
      by: page.click("#save")
      then: '!document.querySelector("textarea#text") && document.querySelector("#wikipage").innerText.includes("Priya covers")'
    - check: I should be told that my changes have been saved
      twin: I should be told that the page has been renamed
      negation: I should not be told that my changes have been saved
      holds: document.querySelector("#notice").innerText.includes("have been saved")
    - check: I should no longer see "Owen has the phone this week."
      twin: I should no longer see "Priya covers the weekend."
      negation: I should still see "Owen has the phone this week."
      holds: '!document.querySelector("#content").innerText.includes("Owen has")'
    - do: I open the page's History
      by: page.click("#ctxtnav >> text=History")
      then: location.search.includes("action=history")
    - check: Version 2 should have the comment "Swapped shifts"
      twin: Version 1 should have the comment "Swapped shifts"
      negation: Version 2 should not have the comment "Swapped shifts"
      holds: '[...document.querySelectorAll("td.comment")].map(e => e.innerText.trim()).join() === "Swapped shifts,First draft"'
    - check: The author of version 1 should be marta
      twin: The author of version 1 should be owen
      negation: The author of version 1 should not be marta
      holds: '[...document.querySelectorAll("td.author")].map(e => e.innerText.trim()).join() === "owen,marta"'
    - do: I click View changes
      by: page.locator("[value='View changes']").first.click()
      then: location.search.includes("action=diff")

Manage components:
  setup: |
    page.goto(base + "about")
    page.evaluate("fetch('/login', {headers: {Authorization: 'Basic ' + btoa('admin:harbour')}})")
    page.goto(base + "admin")
  steps:
    - do: Go to Components in the admin sidebar
      by: page.click("#tabs >> text=Components")
      then: location.pathname === "/admin/ticket/components"
    - check: Booking is the default component
      twin: Payments is the default component
      negation: Booking is not the default component
      holds: document.querySelector("[name=default]:checked").value === "Booking"
    - check: Remove selected items is greyed out
      twin: Clear default is greyed out
      negation: Remove selected items is not greyed out
      holds: document.querySelector("[name=remove]").disabled && !document.querySelector("[name=clear]").disabled
    - do: Fill in Name with Catering and Owner with owen
      by: page.fill("#addcomponent [name=name]", "Catering"); page.fill("#addcomponent [name=owner]", "owen")
      then: document.querySelector("#addcomponent [name=name]").value === "Catering" && document.querySelector("#addcomponent [name=owner]").value === "owen"
    - do: Click Add
      by: page.click("[name=add]")
      then: document.querySelector("[name=sel][value=Catering]")
    - check: Message 'The component "Catering" has been added.' appears
      twin: Message 'The component "Catering" has been removed.' appears
      negation: Message 'The component "Catering" has been added.' does not appear
      holds: document.querySelector("#notice").innerText.includes('"Catering" has been added')
    - check: Table lists five components
      twin: Table lists four components
      negation: Table does not list five components
      holds: document.querySelectorAll("#complist tbody tr").length === 5
    - do: Dismiss the notice
      by: page.click("#notice .trac-close-msg")
      then: '!document.querySelector("#notice")?.offsetParent'
    - do: Open Catering
      by: page.click("#complist >> text=Catering")
      then: location.pathname.endsWith("/components/Catering")
    - do: Change the owner to priya and save
      by: page.fill("[name=owner]", "priya"); page.click("[name=save]")
      then: document.querySelector("[name=sel][value=Catering]").closest("tr").innerText.includes("priya")
    - check: Owner column shows priya for Catering
      twin: Owner column shows priya for Payments
      negation: Owner column does not show priya for Catering
      holds: document.querySelector("[name=sel][value=Catering]").closest("tr").innerText.includes("priya")
    - do: Tick the checkbox next to Catering
      by: page.check("[name=sel][value=Catering]")
      then: document.querySelector("[name=sel][value=Catering]").checked
    - check: Remove selected items can now be clicked
      twin: The Timetable checkbox is now ticked
      negation: Remove selected items cannot be clicked
      holds: '!document.querySelector("[name=remove]").disabled'
    - do: Remove the selected items
      by: page.click("[name=remove]")
      then: document.querySelectorAll("#complist tbody tr").length === 4 && !document.querySelector("[name=sel][value=Catering]")
    - check: No Catering row in the table
      twin: No Accounts row in the table
      negation: There is a Catering row in the table
      holds: '!document.querySelector("#complist").innerText.includes("Catering")'

Grant a permission:
  setup: |
    page.goto(base + "about")
    page.evaluate("fetch('/login', {headers: {Authorization: 'Basic ' + btoa('admin:harbour')}})")
    page.goto(base + "admin/general/perm")
  steps:
    - check: The Group Membership table says there are no group memberships
      twin: The Group Membership table lists a group called testers
      negation: The Group Membership table does not say there are no group memberships
      holds: document.querySelector("#grouplist").innerText.includes("No group memberships")
    - do: Admin selects MILESTONE_CREATE in the Action list
      by: page.select_option("#addperm [name=action]", "MILESTONE_CREATE")
      then: document.querySelector("#addperm [name=action]").value === "MILESTONE_CREATE"
    - do: Admin enters planners as the Subject under Grant Permission
      by: page.fill("#addperm [name=subject]", "planners")
      then: document.querySelector("#addperm [name=subject]").value === "planners"
    - do: Admin clicks the Add button in the Grant Permission box
      by: page.click("#addperm [name=add]")
      then: document.querySelector("#permlist").innerText.includes("planners")
    - check: The planners row of the Permissions table contains MILESTONE_CREATE
      twin: The anonymous row of the Permissions table contains MILESTONE_CREATE
      negation: The planners row of the Permissions table does not contain MILESTONE_CREATE
      holds: /planners\s+MILESTONE_CREATE/.test(document.querySelector("#permlist").innerText)
    - do: In "Add Subject to Group", admin enters subject dana and group planners
      by: page.fill("#addsubj [name=subject]", "dana"); page.fill("#addsubj [name=group]", "planners")
      then: document.querySelector("#addsubj [name=subject]").value === "dana" && document.querySelector("#addsubj [name=group]").value === "planners"
    - check: The Target field under Copy Permissions remains empty
      twin: The Group field under Add Subject to Group remains empty
      negation: The Target field under Copy Permissions is not empty
      holds: document.querySelector("[name=target]").value === ""
    - do: Admin clicks Add next to the Group field
      by: page.click("#addsubj [name=add]")
      then: document.querySelector("#grouplist").innerText.includes("dana")
    - check: A confirmation that dana has been added to the group planners is displayed
      twin: A confirmation that owen has been added to the group planners is displayed
      negation: No confirmation that dana has been added to the group planners is displayed
      holds: document.querySelector("#notice").innerText.includes("dana has been added to the group planners")
    - do: Admin navigates to Priorities
      by: page.click("#tabs >> text=Priorities")
      then: location.pathname === "/admin/ticket/priority"
    - check: The Order of minor is 4
      twin: The Order of minor is 2
      negation: The Order of minor is not 4
      holds: document.querySelector("[name=sel][value=minor]").closest("tr").querySelector("select").value === "4"
    - do: Admin selects the Default radio button in the trivial row
      by: page.check("[name=default][value=trivial]")
      then: document.querySelector("[name=default][value=trivial]").checked
    - check: The Apply changes button is enabled
      twin: The Remove selected items button is enabled
      negation: The Apply changes button is disabled
      holds: '!document.querySelector("[name=apply]").disabled && document.querySelector("[name=remove]").disabled'

Add and delete a milestone:
  setup: |
    page.goto(base + "about")
    page.evaluate("fetch('/login', {headers: {Authorization: 'Basic ' + btoa('admin:harbour')}})")
    page.goto(base + "roadmap")
  steps:
    - do: scroll down and click add new milestone
      by: page.click("[value='Add new milestone']")
      then: location.search.includes("action=new")
    - check: the Completed checkbox should be off
      twin: the Completed checkbox should be on
      negation: the Completed checkbox should not be off
      holds: '!document.querySelector("#completed").checked'
    - do: name it Autumn refit
      by: page.fill("#name", "Autumn refit")
      then: document.querySelector("#name").value === "Autumn refit"
    - do: tick the Due checkbox
      by: page.check("#due")
      then: document.querySelector("#due").checked
    - check: the date field under Due is editable now
      twin: the date field under Completed is editable now
      negation: the date field under Due is not editable
      holds: '!document.querySelector("#duedate").disabled && document.querySelector("#completeddate").disabled'
    - do: untick Due again
      by: page.uncheck("#due")
      then: '!document.querySelector("#due").checked'
    - do: put "Dry dock work" in the description, then click Add milestone
      by: page.fill("#description", "Dry dock work"); page.click("[name=add]")
      then: '!document.querySelector("#edit") && document.querySelector("#content").innerText.includes("Dry dock work") && document.querySelector("#content").innerText.includes("Autumn refit")'
    - check: heading should say Milestone Autumn refit
      twin: heading should say New Milestone
      negation: heading shouldn't say Milestone Autumn refit
      holds: document.querySelector("#content h1").innerText === "Milestone Autumn refit"
    - do: click Delete milestone
      by: page.click("[value='Delete milestone']")
      then: location.search.includes("action=delete")
    - check: it asks if I'm sure I want to delete this milestone
      twin: it asks for my password
      negation: it doesn't ask if I'm sure I want to delete this milestone
      holds: document.querySelector("#content").innerText.includes("Are you sure you want to delete this milestone")
    - do: confirm the deletion
      by: page.click("[value='Delete milestone']")
      then: location.pathname === "/roadmap" && document.querySelector("#notice").innerText.includes("deleted")
    - check: Autumn refit is not one of the milestones on the roadmap
      twin: Summer release is not one of the milestones on the roadmap
      negation: Autumn refit is one of the milestones on the roadmap
      holds: '![...document.querySelectorAll(".milestone h2")].map(e => e.innerText.trim()).join().includes("Autumn")'

Set preferences and log out:
  setup: |
    page.goto(base + "about")
    page.evaluate("fetch('/login', {headers: {Authorization: 'Basic ' + btoa('owen:harbour')}})")
    page.goto(base + "wiki")
  steps:
    - check: The header should say "logged in as owen"
      twin: The header should say "logged in as admin"
      negation: The header should not say "logged in as owen"
      holds: document.querySelector("#metanav").innerText.includes("logged in as owen")
    - do: Open Preferences
      by: page.click("#metanav >> text=Preferences")
      then: location.pathname === "/prefs"
    - check: The General tab should be active
      twin: The Localization tab should be active
      negation: The General tab should not be active
      holds: document.querySelector("#tabs .active").innerText.trim() === "General"
    - check: Email address should be blank
      twin: Email address should be owen@example.org
      negation: Email address should not be blank
      holds: document.querySelector("#email").value === ""
    - do: Enter Owen Tarnwick for the full name
      by: page.fill("#name", "Owen Tarnwick")
      then: document.querySelector("#name").value === "Owen Tarnwick"
    - do: Save changes
      by: page.click("[value='Save changes']")
      then: document.querySelector("#notice").innerText.includes("preferences have been saved")
    - check: The full name field should still hold Owen Tarnwick
      twin: The email address field should hold Owen Tarnwick
      negation: The full name field should not hold Owen Tarnwick
      holds: document.querySelector("#name").value === "Owen Tarnwick"
    - do: Switch to the Localization tab
      by: page.click("#tabs >> text=Localization")
      then: location.pathname === "/prefs/localization"
    - do: Pick GMT +2:00 as the time zone and save
      by: page.select_option("[name=tz]", "GMT +2:00"); page.click("[value='Save changes']")
      then: document.querySelector("#notice") && document.querySelector("[name=tz]").value === "GMT +2:00"
    - check: Time zone should be set to GMT +2:00
      twin: Time zone should be set to GMT -2:00
      negation: Time zone should not be set to GMT +2:00
      holds: document.querySelector("[name=tz]").value === "GMT +2:00"
    - do: Log out
      by: page.click("#logout button")
      then: document.querySelector("#metanav").innerText.includes("Login")
    - check: The Logout link should be gone
      twin: The Preferences link should be gone
      negation: The Logout link should still be there
      holds: '!document.querySelector("#metanav").innerText.includes("Logout")'
