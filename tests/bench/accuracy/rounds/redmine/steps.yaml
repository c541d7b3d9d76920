Sign in and out:
  setup: |
    page.goto(base)
  steps:
    - do: Click Sign in at the top right
      by: page.click("a.login")
      then: location.pathname === "/login"
    - do: Enter mira as the login and not-my-password as the password
      by: |
        page.fill("#username", "mira")
        page.fill("#password", "not-my-password")
      then: |
        document.querySelector("#username").value === "mira"
        && document.querySelector("#password").value === "not-my-password"
    - do: Press the Login button
      by: page.click("#login-submit")
      then: document.querySelector("#flash_error")
    - check: An error says the user or password is invalid
      twin: An error says the account is locked
      negation: No error says the user or password is invalid
      holds: document.querySelector("#flash_error").innerText.trim() === "Invalid user or password"
    - check: The Login field still holds mira
      twin: The Login field still holds tobin
      negation: The Login field no longer holds mira
      holds: document.querySelector("#username").value === "mira"
    - do: Type quiet-harbour-7 in Password and hit Enter
      by: |
        page.fill("#password", "quiet-harbour-7")
        page.press("#password", "Enter")
      then: document.querySelector("#loggedas").innerText.trim() === "Logged in as mira"
    - check: Top bar shows "Logged in as mira"
      twin: Top bar shows "Logged in as admin"
      negation: Top bar does not show "Logged in as mira"
      holds: document.querySelector("#loggedas").innerText.trim() === "Logged in as mira"
    - check: There is no Administration link in the top menu
      twin: There is no Projects link in the top menu
      negation: There is an Administration link in the top menu
      holds: |
        document.querySelector("#top-menu a.projects")
        && !document.querySelector("a.administration")
    - do: Go to My page
      by: page.click("a.my-page")
      then: location.pathname === "/my/page"
    - check: Export last year's orders is listed under Issues assigned to me
      twin: Payment page times out is listed under Issues assigned to me
      negation: Export last year's orders is not listed under Issues assigned to me
      holds: |
        [...document.querySelectorAll("#block-issuesassignedtome td.subject")].map(e => e.innerText.trim()).join("|").includes("Export last year's orders")
    - do: Log out
      by: page.click("a.logout")
      then: document.querySelector("a.login")
    - check: The Register link is back
      twin: The My account link is back
      negation: The Register link is missing
      holds: |
        document.querySelector("a.register")
        && !document.querySelector("a.my-account")

Look around a project:
  setup: |
    page.goto(base + "login")
    page.fill("#username", "mira")
    page.fill("#password", "quiet-harbour-7")
    page.click("#login-submit")
    page.wait_for_selector("#loggedas")
  steps:
    - do: When I click on Projects in the top menu
      by: page.click("#top-menu a.projects")
      then: location.pathname === "/projects"
    - check: Then I should see Web Shop, Depot App and Help Desk
      twin: Then I should see Web Shop, Payroll and Help Desk
      negation: Then I should not see Web Shop, Depot App or Help Desk
      holds: |
        [...document.querySelectorAll("#projects-index a.project")].map(e => e.innerText.trim()).join("|") === "Depot App|Help Desk|Web Shop"
    - do: When I open the Web Shop project
      by: page.click("#projects-index a:text-is('Web Shop')")
      then: location.pathname === "/projects/web-shop"
    - check: Then I should be on the Overview tab
      twin: Then I should be on the Activity tab
      negation: Then I should not be on the Overview tab
      holds: document.querySelector("#main-menu a.selected").innerText.trim() === "Overview"
    - check: And the Issue tracking box should show 3 open bugs
      twin: And the Issue tracking box should show 4 open bugs
      negation: And the Issue tracking box should not show 3 open bugs
      holds: |
        [...document.querySelectorAll(".issues.box tbody tr:first-child td")].map(e => e.innerText.trim()).join("|") === "Bug|3|1|4"
    - check: And Hale Winterbeck should be listed as Reporter
      twin: And Hale Winterbeck should be listed as Manager
      negation: And Hale Winterbeck should not be listed as Reporter
      holds: /Reporter:\sHale Winterbeck/.test(document.querySelector(".members.box").innerText.trim())
    - do: When I switch to the Roadmap tab
      by: page.click("#main-menu a.roadmap")
      then: location.pathname === "/projects/web-shop/roadmap"
    - check: Then Spring release should be 25% complete
      twin: Then Autumn release should be 25% complete
      negation: Then Spring release should not be 25% complete
      holds: |
        [...document.querySelectorAll("#roadmap p.percent")].map(e => e.innerText.trim()).join("|") === "25%|0%"
    - do: When I tick Bug in the sidebar and click Apply
      by: |
        page.check("#sidebar label:has-text('Bug') input")
        page.click("#sidebar [value=Apply]")
      then: |
        [...document.querySelectorAll("#roadmap td.subject")].map(e => e.innerText.trim()).join("|").includes("Payment page times out")
    - check: Then I should see "Payment page times out" among the related issues of Spring release
      twin: Then I should see "Wish list sharing" among the related issues of Spring release
      negation: Then I should not see "Payment page times out" among the related issues of Spring release
      holds: document.querySelector("#roadmap table.related-issues").innerText.trim().includes("Payment page times out")
    - do: When I open the project switcher next to the search box
      by: page.click("#project-jump .drdn-trigger")
      then: document.querySelector("#project-jump.expanded")
    - do: And I choose Help Desk
      by: page.click("#project-jump a[title='Help Desk']")
      then: location.pathname.startsWith("/projects/help-desk")
    - check: Then the page header should read Help Desk
      twin: Then the page header should read Web Shop
      negation: Then the page header should not read Help Desk
      holds: document.querySelector("#header h1").innerText.trim() === "Help Desk"

Filter the issue list:
  setup: |
    page.goto(base + "login")
    page.fill("#username", "mira")
    page.fill("#password", "quiet-harbour-7")
    page.click("#login-submit")
    page.wait_for_selector("#loggedas")
    page.goto(base + "projects/web-shop/issues")
  steps:
    - check: The issue table has 6 rows
      twin: The issue table has 9 rows
      negation: The issue table does not have 6 rows
      holds: document.querySelectorAll("tr.issue").length === 6
    - check: Wish list sharing has no assignee
      twin: Add gift wrapping option has no assignee
      negation: Wish list sharing has an assignee
      holds: document.querySelector("#issue-5 td.assigned_to").innerText.trim() === ""
    - do: Change the Status filter from open to closed
      by: page.select_option("#operators_status_id", "c")
      then: document.querySelector("#operators_status_id").value === "c"
    - do: Apply the filter
      by: page.click("#query_form a.icon-checked")
      then: |
        [...document.querySelectorAll("tr.issue td.id")].map(e => e.innerText.trim()).join("|") === "8|6"
    - check: Only "Save card for later" and "Broken image on product page" are listed
      twin: Only "Save card for later" and "Payment page times out" are listed
      negation: '"Save card for later" and "Broken image on product page" are not the only issues listed'
      holds: |
        [...document.querySelectorAll("tr.issue td.id")].map(e => e.innerText.trim()).join("|") === "8|6"
    - check: 'Status of issue #8 is Rejected'
      twin: 'Status of issue #6 is Rejected'
      negation: 'Status of issue #8 is not Rejected'
      holds: |
        [...document.querySelectorAll("tr.issue td.status")].map(e => e.innerText.trim()).join("|") === "Rejected|Closed"
    - do: Click Clear
      by: page.click("#query_form a.icon-reload")
      then: document.querySelectorAll("tr.issue").length === 6
    - do: Add a filter on Priority
      by: page.select_option("#add_filter_select", "priority_id")
      then: document.querySelector("#tr_priority_id")
    - do: Pick Urgent as the priority value, then Apply
      by: |
        page.select_option("#values_priority_id_1", label="Urgent")
        page.click("#query_form a.icon-checked")
      then: |
        [...document.querySelectorAll("tr.issue td.id")].map(e => e.innerText.trim()).join("|") === "3"
    - check: Just one issue is left and it is assigned to Tobin Ashgrove
      twin: Just one issue is left and it is assigned to Odile Farrowby
      negation: No issue assigned to Tobin Ashgrove is left
      holds: |
        [...document.querySelectorAll("tr.issue td.assigned_to")].map(e => e.innerText.trim()).join("|") === "Tobin Ashgrove"
    - do: Set the Priority filter's value to Immediate
      by: page.select_option("#values_priority_id_1", label="Immediate")
      then: document.querySelector("#values_priority_id_1 option:checked").innerText.trim() === "Immediate"
    - do: Click Apply again
      by: page.click("#query_form a.icon-checked")
      then: document.querySelector("p.nodata")
    - check: '"No data to display" appears instead of the table'
      twin: '"Priority is invalid" appears instead of the table'
      negation: '"No data to display" does not appear'
      holds: document.querySelector("p.nodata").innerText.trim() === "No data to display"

Sort, group and export:
  setup: |
    page.goto(base + "login")
    page.fill("#username", "mira")
    page.fill("#password", "quiet-harbour-7")
    page.click("#login-submit")
    page.wait_for_selector("#loggedas")
    page.goto(base + "projects/web-shop/issues")
  steps:
    - do: sort by subject
      by: page.click("th a:text-is('Subject')")
      then: document.querySelector("th a.sort").innerText.trim() === "Subject"
    - check: subjects are in alphabetical order
      twin: subjects are in reverse alphabetical order
      negation: subjects aren't in alphabetical order
      holds: |
        [...document.querySelectorAll("tr.issue td.id")].map(e => e.innerText.trim()).join("|") === "2|1|4|3|7|5"
    - do: click the priority column header
      by: page.click("th a:text-is('Priority')")
      then: document.querySelector("th a.sort").innerText.trim() === "Priority"
    - check: first row is now payment page times out
      twin: last row is now payment page times out
      negation: first row is not payment page times out
      holds: document.querySelector("tr.issue td.subject").innerText.trim() === "Payment page times out"
    - check: table doesn't have a due date column
      twin: table doesn't have an assignee column
      negation: table has a due date column
      holds: |
        [...document.querySelectorAll("table.issues th")].map(e => e.innerText.trim()).join("|").includes("Assignee")
        && ![...document.querySelectorAll("table.issues th")].map(e => e.innerText.trim()).join("|").includes("Due date")
    - do: expand options
      by: page.click("#options legend")
      then: document.querySelector("#options:not(.collapsed)")
    - do: group results by tracker
      by: page.select_option("#group_by", "tracker")
      then: document.querySelector("#group_by").value === "tracker"
    - do: tick description next to Show
      by: page.check("#options input[value=description]")
      then: document.querySelector("#options input[value=description]").checked
    - do: hit apply
      by: page.click("#query_form a.icon-checked")
      then: document.querySelector("tr.group")
    - check: issues are grouped under Bug, Feature and Support
      twin: issues are grouped under High, Normal and Low
      negation: issues are not grouped under Bug, Feature and Support
      holds: |
        [...document.querySelectorAll("tr.group .name")].map(e => e.innerText.trim()).join("|") === "Bug|Feature|Support"
    - check: the Feature group shows a count of 2
      twin: the Support group shows a count of 2
      negation: the Feature group doesn't show a count of 2
      holds: |
        [...document.querySelectorAll("tr.group .count")].map(e => e.innerText.trim()).join("|") === "3|2|1"
    - do: click the csv link below the list
      by: page.click(".other-formats a.csv")
      then: document.querySelector("#csv-export-options").offsetHeight > 0
    - check: a CSV export options popup is open with Selected Columns chosen
      twin: a CSV export options popup is open with All Columns chosen
      negation: no CSV export options popup is open
      holds: |
        document.querySelector("#csv-export-options").offsetHeight > 0
        && document.querySelector("#csv-export-options [type=radio]").checked
    - do: cancel the popup
      by: page.click("#csv-export-options :text('Cancel')")
      then: document.querySelector("#csv-export-options").offsetHeight === 0
    - check: the export popup is gone
      twin: the issue list is gone
      negation: the export popup is still there
      holds: document.querySelector("#csv-export-options").offsetHeight === 0

Report an issue:
  setup: |
    page.goto(base + "login")
    page.fill("#username", "mira")
    page.fill("#password", "quiet-harbour-7")
    page.click("#login-submit")
    page.wait_for_selector("#loggedas")
    page.goto(base + "projects/depot-app/issues")
  steps:
    - do: User clicks on New issue
      by: page.click(".contextual a.new-issue")
      then: location.pathname === "/projects/depot-app/issues/new"
    - check: Tracker defaults to Bug and Priority to Normal
      twin: Tracker defaults to Bug and Priority to High
      negation: Tracker does not default to Bug
      holds: |
        document.querySelector("#issue_tracker_id option:checked").innerText.trim() === "Bug"
        && document.querySelector("#issue_priority_id option:checked").innerText.trim() === "Normal"
    - do: User clicks Create without filling anything in
      by: page.click("#issue-form [name=commit]")
      then: document.querySelector("#errorExplanation")
    - check: Validation message "Subject cannot be blank" is displayed
      twin: Validation message "Description cannot be blank" is displayed
      negation: Validation message "Subject cannot be blank" is not displayed
      holds: document.querySelector("#errorExplanation").innerText.trim() === "Subject cannot be blank"
    - do: User enters the subject "Labels print upside down"
      by: page.fill("#issue_subject", "Labels print upside down")
      then: document.querySelector("#issue_subject").value === "Labels print upside down"
    - do: User writes "Seen on the dock 4 printer." in the Description box
      by: page.fill("#issue_description", "Seen on the dock 4 printer.")
      then: document.querySelector("#issue_description").value === "Seen on the dock 4 printer."
    - do: User selects High from the Priority dropdown
      by: page.select_option("#issue_priority_id", label="High")
      then: document.querySelector("#issue_priority_id option:checked").innerText.trim() === "High"
    - do: User assigns the issue to Odile Farrowby
      by: page.select_option("#issue_assigned_to_id", label="Odile Farrowby")
      then: document.querySelector("#issue_assigned_to_id option:checked").innerText.trim() === "Odile Farrowby"
    - do: User sets the due date to 03/20/2036
      by: page.fill("#issue_due_date", "2036-03-20")
      then: document.querySelector("#issue_due_date").value === "2036-03-20"
    - do: User ticks Tobin Ashgrove under Watchers
      by: page.check("#watchers_inputs label:has-text('Tobin') input")
      then: |
        [...document.querySelectorAll("#watchers_inputs label:has(:checked)")].map(e => e.innerText.trim()).join("|") === "Tobin Ashgrove"
    - check: Private checkbox is unticked
      twin: Tobin Ashgrove checkbox is unticked
      negation: Private checkbox is ticked
      holds: document.querySelector("#issue_is_private").checked === false
    - do: User submits the form with the Create button
      by: page.click("#issue-form [name=commit]")
      then: document.querySelector(".subject h3").innerText.trim() === "Labels print upside down"
    - check: A success message confirms that the issue was created
      twin: A success message confirms that the issue was deleted
      negation: No message confirms that the issue was created
      holds: /^Issue .\d+ created/.test(document.querySelector("#flash_notice").innerText.trim())
    - check: Due date is displayed as 03/20/2036
      twin: Start date is displayed as 03/20/2036
      negation: Due date is not displayed as 03/20/2036
      holds: document.querySelector(".due-date .value").innerText.trim().startsWith("03/20/2036")
    - check: Tobin Ashgrove appears in the Watchers section of the sidebar
      twin: Odile Farrowby appears in the Watchers section of the sidebar
      negation: Tobin Ashgrove does not appear in the Watchers section of the sidebar
      holds: |
        document.querySelector("#watchers").innerText.trim().includes("Tobin Ashgrove")
        && !document.querySelector("#watchers").innerText.trim().includes("Odile")

Update an issue:
  setup: |
    page.goto(base + "login")
    page.fill("#username", "mira")
    page.fill("#password", "quiet-harbour-7")
    page.click("#login-submit")
    page.wait_for_selector("#loggedas")
    page.goto(base + "projects/depot-app/issues")
  steps:
    - do: Open the issue "Scanner freezes on long barcodes".
      by: page.click("#issue-9 td.subject a")
      then: location.pathname === "/issues/9"
    - check: Verify that the issue was added by "Hale Winterbeck".
      twin: Verify that the issue was added by "Tobin Ashgrove".
      negation: Verify that the issue was not added by "Hale Winterbeck".
      holds: document.querySelector("p.author a.user").innerText.trim() === "Hale Winterbeck"
    - do: Click "Watch" above the issue.
      by: page.click("#content > .contextual a.icon-fav-off")
      then: document.querySelector("#content a.icon-fav")
    - check: Verify that the link now reads "Unwatch".
      twin: Verify that the sidebar now reads "Watchers (3)".
      negation: Verify that there is no "Unwatch" link.
      holds: document.querySelector("#content a.icon-fav").innerText.trim() === "Unwatch"
    - do: Click the "Edit" link.
      by: page.click("#content > .contextual a.icon-edit")
      then: document.querySelector("#update").offsetHeight > 0
    - do: Change "Status" to "In Progress".
      by: |
        with page.expect_response("**/edit.js"):
            page.select_option("#issue_status_id", label="In Progress")
        page.wait_for_timeout(500)
      then: document.querySelector("#issue_status_id option:checked").innerText.trim() === "In Progress"
    - do: Set "% Done" to "40 %".
      by: page.select_option("#issue_done_ratio", "40")
      then: document.querySelector("#issue_done_ratio").value === "40"
    - do: Type "Reproduced with a 48-digit code" in the "Notes" area.
      by: page.fill("#issue_notes", "Reproduced with a 48-digit code")
      then: document.querySelector("#issue_notes").value === "Reproduced with a 48-digit code"
    - do: Click "Submit".
      by: page.click("#issue-form [name=commit]")
      then: document.querySelector("#flash_notice")
    - check: Verify that the history records the status change from "New" to "In Progress".
      twin: Verify that the history records the status change from "New" to "Resolved".
      negation: Verify that the history does not record a status change from "New" to "In Progress".
      holds: document.querySelector("#history").innerText.trim().includes("Status changed from New to In Progress")
    - check: Verify that the progress bar shows 40%.
      twin: Verify that the progress bar shows 70%.
      negation: Verify that the progress bar does not show 40%.
      holds: document.querySelector(".attributes p.percent").innerText.trim() === "40%"
    - check: Make sure the assignee is still "Tobin Ashgrove".
      twin: Make sure the assignee is now "Mira Quenby".
      negation: Make sure the assignee is no longer "Tobin Ashgrove".
      holds: document.querySelector(".assigned-to .value").innerText.trim() === "Tobin Ashgrove"
    - do: Click "Add" next to "Related issues".
      by: page.click("#relations .contextual a")
      then: document.querySelector("#new-relation-form").offsetHeight > 0
    - check: Confirm that the relation type is preset to "Related to".
      twin: Confirm that the relation type is preset to "Blocked by".
      negation: Confirm that the relation type is not preset to "Related to".
      holds: document.querySelector("#relation_relation_type").value === "relates"

Triage from the context menu:
  setup: |
    page.goto(base + "login")
    page.fill("#username", "mira")
    page.fill("#password", "quiet-harbour-7")
    page.click("#login-submit")
    page.wait_for_selector("#loggedas")
    page.goto(base + "projects/help-desk/issues")
  steps:
    - do: Right-click the Reset voicemail PIN row on its status cell
      by: page.click("#issue-12 td.status", button="right")
      then: |
        document.querySelector("#context-menu").offsetHeight > 0
        && document.querySelector("#issue-12 input").checked
    - check: A context menu with Edit, Status and Priority entries should appear
      twin: A context menu with Edit, Archive and Print entries should appear
      negation: No context menu should appear
      holds: /Edit.*Status.*Priority/s.test(document.querySelector("#context-menu").innerText.trim())
    - do: Hover over Priority in the menu
      by: page.hover("#context-menu a.submenu:text-is('Priority')")
      then: document.querySelector("#context-menu").innerText.trim().includes("Urgent")
    - do: Choose Urgent
      by: page.click("#context-menu a:text-is('Urgent')")
      then: document.querySelector("#issue-12 td.priority").innerText.trim() === "Urgent"
    - check: Reset voicemail PIN should now have Urgent priority
      twin: Order a standing desk should now have Urgent priority
      negation: Reset voicemail PIN should not have Urgent priority
      holds: |
        [...document.querySelectorAll("td.priority")].map(e => e.innerText.trim()).join("|") === "Normal|Normal|Urgent|Normal"
    - do: Open the three dots menu on the Duplicate laptop request row
      by: page.click("#issue-14 a.js-contextmenu")
      then: |
        document.querySelector("#context-menu").offsetHeight > 0
        && document.querySelector("#issue-14 input").checked
    - do: Click Delete issue and accept the confirmation
      by: |
        page.once("dialog", lambda d: d.accept())
        page.click("#context-menu a.icon-del")
      then: |
        [...document.querySelectorAll("tr.issue td.id")].map(e => e.innerText.trim()).join("|") === "13|12|11"
    - check: Duplicate laptop request should be gone from the list
      twin: Replace meeting room projector should be gone from the list
      negation: Duplicate laptop request should still be in the list
      holds: |
        [...document.querySelectorAll("tr.issue td.id")].map(e => e.innerText.trim()).join("|") === "13|12|11"
    - check: Every issue in the list should have the status New
      twin: Every issue in the list should have the priority Normal
      negation: Not every issue in the list should have the status New
      holds: |
        [...document.querySelectorAll("td.status")].map(e => e.innerText.trim()).join("|") === "New|New|New"
    - do: Select all issues with the checkbox in the table header
      by: page.check("#check_all")
      then: document.querySelectorAll("tr.issue input:checked").length === 3
    - check: All three rows should be ticked
      twin: Exactly one row should be ticked
      negation: None of the rows should be ticked
      holds: document.querySelectorAll("tr.issue input:checked").length === 3
    - do: Untick issue 13
      by: page.uncheck("#issue-13 input")
      then: |
        document.querySelectorAll("tr.issue input:checked").length === 2
        && !document.querySelector("#issue-13 input").checked
    - check: The Order a standing desk row should not be selected
      twin: The Reset voicemail PIN row should not be selected
      negation: The Order a standing desk row should be selected
      holds: document.querySelector("#issue-13 input").checked === false

Log time:
  setup: |
    page.goto(base + "login")
    page.fill("#username", "admin")
    page.fill("#password", "quiet-harbour-7")
    page.click("#login-submit")
    page.wait_for_selector("#loggedas")
    page.goto(base + "projects/web-shop/time_entries")
  steps:
    - check: I see a total of 6:30 hours
      twin: I see a total of 9:30 hours
      negation: I don't see a total of 6:30 hours
      holds: document.querySelector(".total-for-hours .value").innerText.trim() === "6:30"
    - do: I click Log time
      by: page.click(".contextual a.icon-time-add")
      then: location.pathname.endsWith("/time_entries/new")
    - do: I type "payment" into the Issue field
      by: page.locator("#time_entry_issue_id").press_sequentially("payment")
      then: document.querySelector("#time_entry_issue_id").value === "payment"
    - check: I am offered the suggestion Payment page times out
      twin: I am offered the suggestion Wish list sharing
      negation: I am not offered the suggestion Payment page times out
      holds: |
        [...document.querySelectorAll(".ui-autocomplete li")].map(e => e.innerText.trim()).join("|").includes("Payment page times out")
    - do: I pick the Payment page times out suggestion
      by: |
        page.click(".ui-autocomplete li:has-text('Payment page')")
        page.wait_for_timeout(1000)
      then: document.querySelector("#time_entry_issue_id").value === "3"
    - do: I put 1.5 in Hours and "Raised the gateway limit" in Comment
      by: |
        page.fill("#time_entry_hours", "1.5")
        page.fill("#time_entry_comments", "Raised the gateway limit")
      then: |
        document.querySelector("#time_entry_hours").value === "1.5"
        && document.querySelector("#time_entry_comments").value === "Raised the gateway limit"
    - do: I choose Development as the activity
      by: page.select_option("#time_entry_activity_id", label="Development")
      then: document.querySelector("#time_entry_activity_id option:checked").innerText.trim() === "Development"
    - do: I click Create
      by: page.click("#new_time_entry [name=commit]")
      then: document.querySelectorAll("tr.time-entry").length === 3
    - check: I see 1:30 in the Hours column for "Raised the gateway limit"
      twin: I see 4:00 in the Hours column for "Raised the gateway limit"
      negation: I don't see 1:30 in the Hours column for "Raised the gateway limit"
      holds: /Raised the gateway limit\s+1:30/.test(document.querySelector("table.time-entries").innerText.trim())
    - check: The total has gone up to 8:00
      twin: The total has gone up to 10:00
      negation: The total is not 8:00
      holds: document.querySelector(".total-for-hours .value").innerText.trim() === "8:00"
    - do: I click the trash icon on Odile Farrowby's entry and confirm
      by: |
        page.once("dialog", lambda d: d.accept())
        page.click("#time-entry-2 a.icon-del")
      then: |
        document.querySelectorAll("tr.time-entry").length === 2
        && !document.querySelector("#time-entry-2")
    - check: I should be left with two time entries
      twin: I should be left with three time entries
      negation: I should not be left with two time entries
      holds: document.querySelectorAll("tr.time-entry").length === 2
    - do: I click the pencil in the "Traced the rounding" row
      by: page.click("#time-entry-1 a.icon-edit")
      then: location.pathname === "/time_entries/1/edit"
    - check: The Date field is prefilled with March 3, 2025
      twin: The Date field is prefilled with March 14, 2025
      negation: The Date field is not prefilled with March 3, 2025
      holds: document.querySelector("#time_entry_spent_on").value === "2025-03-03"

Create a project:
  setup: |
    page.goto(base + "login")
    page.fill("#username", "admin")
    page.fill("#password", "quiet-harbour-7")
    page.click("#login-submit")
    page.wait_for_selector("#loggedas")
    page.goto(base + "projects")
  steps:
    - do: Start a new project
      by: page.click(".contextual a.icon-add")
      then: location.pathname === "/projects/new"
    - check: Name and Identifier are both blank
      twin: Public and Inherit members are both ticked
      negation: Name and Identifier are not blank
      holds: |
        document.querySelector("#project_name").value === ""
        && document.querySelector("#project_identifier").value === ""
    - check: Name is marked as required
      twin: Homepage is marked as required
      negation: Name is not marked as required
      holds: document.querySelector("label[for=project_name] .required")
    - do: Name it Fleet Planner
      by: page.locator("#project_name").press_sequentially("Fleet Planner")
      then: document.querySelector("#project_name").value === "Fleet Planner"
    - do: Put fleet in Identifier, replacing anything already there
      by: page.fill("#project_identifier", "fleet")
      then: document.querySelector("#project_identifier").value === "fleet"
    - do: Uncheck Public
      by: page.uncheck("#project_is_public")
      then: document.querySelector("#project_is_public").checked === false
    - do: Under Modules, turn off Gantt and Calendar
      by: |
        page.uncheck("#project_enabled_module_names_gantt")
        page.uncheck("#project_enabled_module_names_calendar")
      then: |
        [...document.querySelectorAll("#project_modules label:has(input:not(:checked))")].map(e => e.innerText.trim()).join("|") === "Calendar|Gantt"
    - check: Wiki module remains checked
      twin: Gantt module remains checked
      negation: Wiki module is unchecked
      holds: document.querySelector("#project_enabled_module_names_wiki").checked
    - do: Click Create
      by: page.click("#new_project [name=commit]")
      then: location.pathname === "/projects/fleet/settings"
    - check: Green banner "Successful creation." shows up
      twin: Green banner "Successful deletion." shows up
      negation: Banner "Successful creation." does not show up
      holds: document.querySelector("#flash_notice").innerText.trim() === "Successful creation."
    - check: URL ends with /projects/fleet/settings
      twin: URL ends with /projects/new
      negation: URL does not end with /projects/fleet/settings
      holds: location.href.endsWith("/projects/fleet/settings")
    - check: Identifier can no longer be edited
      twin: Name can no longer be edited
      negation: Identifier can still be edited
      holds: document.querySelector("#project_identifier").disabled
    - check: The project's tab bar has no Gantt tab
      twin: The project's tab bar has no Wiki tab
      negation: The project's tab bar has a Gantt tab
      holds: |
        document.querySelector("#main-menu a.wiki")
        && !document.querySelector("#main-menu a.gantt")

Manage members:
  setup: |
    page.goto(base + "login")
    page.fill("#username", "admin")
    page.fill("#password", "quiet-harbour-7")
    page.click("#login-submit")
    page.wait_for_selector("#loggedas")
    page.goto(base + "projects/help-desk/settings")
  steps:
    - do: Navigate to the Members tab
      by: page.click("#tab-members")
      then: document.querySelector("#tab-members.selected")
    - check: 4 members are listed
      twin: 6 members are listed
      negation: The number of members listed is not 4
      holds: document.querySelectorAll("tr.member").length === 4
    - do: Click on the New member link
      by: page.click("#tab-content-members a.icon-add")
      then: document.querySelector("#principal_search")
    - check: The New member dialog is displayed
      twin: The New version dialog is displayed
      negation: The New member dialog is not displayed
      holds: document.querySelector(".ui-dialog-title").innerText.trim() === "New member"
    - do: Select Suri Pellworth in the dialog
      by: page.check("#principals label:has-text('Suri') input")
      then: |
        [...document.querySelectorAll("#principals label:has(:checked)")].map(e => e.innerText.trim()).join("|") === "Suri Pellworth"
    - do: Check the Reporter role and click Add
      by: |
        page.check("#ajax-modal .roles-selection label:has-text('Reporter') input")
        page.click("#member-add-submit")
      then: /Suri Pellworth\s+Reporter/.test(document.querySelector("table.members").innerText.trim())
    - check: Suri Pellworth is in the table with the role Reporter
      twin: Suri Pellworth is in the table with the role Developer
      negation: Suri Pellworth is not in the table with the role Reporter
      holds: /Suri Pellworth\s+Reporter/.test(document.querySelector("table.members").innerText.trim())
    - do: Click Edit for Tobin Ashgrove
      by: page.click("tr.member:has-text('Tobin') a.icon-edit")
      then: document.querySelector("tr.member:has(form) td.name").innerText.trim() === "Tobin Ashgrove"
    - check: Developer is checked while Manager is not
      twin: Manager is checked while Developer is not
      negation: Developer is not checked
      holds: |
        [...document.querySelectorAll("tr.member label:has(:checked)")].map(e => e.innerText.trim()).join("|") === "Developer"
    - do: Tick Manager as well and save
      by: |
        page.check("tr.member form label:has-text('Manager') input")
        page.click("tr.member form [type=submit]")
      then: /Tobin Ashgrove\s+Manager, Developer/.test(document.querySelector("table.members").innerText.trim())
    - check: Tobin Ashgrove's roles are "Manager, Developer"
      twin: Odile Farrowby's roles are "Manager, Developer"
      negation: Tobin Ashgrove's roles are not "Manager, Developer"
      holds: /Tobin Ashgrove\s+Manager, Developer/.test(document.querySelector("table.members").innerText.trim())
    - do: Remove Hale Winterbeck from the project, confirming the prompt
      by: |
        page.once("dialog", lambda d: d.accept())
        page.click("tr.member:has-text('Hale') a.icon-del")
      then: |
        document.querySelectorAll("tr.member").length === 4
        && !document.querySelector("table.members").innerText.trim().includes("Hale")
    - check: Hale Winterbeck is no longer shown
      twin: Mira Quenby is no longer shown
      negation: Hale Winterbeck is still shown
      holds: |
        document.querySelectorAll("tr.member").length === 4
        && !document.querySelector("table.members").innerText.trim().includes("Hale")

Administer users:
  setup: |
    page.goto(base + "login")
    page.fill("#username", "admin")
    page.fill("#password", "quiet-harbour-7")
    page.click("#login-submit")
    page.wait_for_selector("#loggedas")
  steps:
    - do: Admin opens Administration
      by: page.click("a.administration")
      then: location.pathname === "/admin"
    - do: Admin goes to Users
      by: page.click("#admin-menu a.users")
      then: location.pathname === "/users"
    - check: The table has Login, First name, Last name and Email columns
      twin: The table has Login, First name, Phone and Email columns
      negation: The table lacks the Login, First name, Last name and Email columns
      holds: |
        [...document.querySelectorAll("table.users th")].map(e => e.innerText.trim()).join("|").startsWith("Login|First name|Last name|Email")
    - check: The admin row offers no Lock link
      twin: The mira row offers no Lock link
      negation: The admin row offers a Lock link
      holds: |
        document.querySelector("td.username").innerText.trim() === "admin"
        && !document.querySelector("tr.user:first-child .icon-lock")
    - do: Admin locks the user bram
      by: page.click("tr.user:has-text('Oakhollow') a.icon-lock")
      then: |
        [...document.querySelectorAll("td.username")].map(e => e.innerText.trim()).join("|") === "admin|hale|mira|odile|suri|tobin"
    - do: Admin switches the Status dropdown to locked
      by: page.select_option("#status", "3")
      then: |
        [...document.querySelectorAll("td.username")].map(e => e.innerText.trim()).join("|") === "bram|corin"
    - check: Both bram and corin are displayed
      twin: Both bram and suri are displayed
      negation: Neither bram nor corin is displayed
      holds: |
        [...document.querySelectorAll("td.username")].map(e => e.innerText.trim()).join("|") === "bram|corin"
    - check: Each row has an Unlock link
      twin: Each row has a Reset password link
      negation: None of the rows has an Unlock link
      holds: document.querySelectorAll("tr.user a.icon-unlock").length === 2
    - do: Admin types dravell in the User filter and applies it
      by: |
        page.fill("#name", "dravell")
        page.click("#users_form [value=Apply]")
      then: |
        [...document.querySelectorAll("td.username")].map(e => e.innerText.trim()).join("|") === "corin"
    - check: The only result has the email corin@example.com
      twin: The only result has the email bram@example.com
      negation: No result has the email corin@example.com
      holds: |
        [...document.querySelectorAll("td.email")].map(e => e.innerText.trim()).join("|") === "corin@example.com"
    - do: Admin selects Issue statuses from the menu on the right
      by: page.click("#admin-menu a.issue-statuses")
      then: location.pathname === "/issue_statuses"
    - check: Resolved is listed above Feedback
      twin: Rejected is listed above Feedback
      negation: Resolved is not listed above Feedback
      holds: |
        [...document.querySelectorAll("td.name")].map(e => e.innerText.trim()).join("|") === "New|In Progress|Resolved|Feedback|Closed|Rejected"

Edit the wiki and search:
  setup: |
    page.goto(base + "login")
    page.fill("#username", "mira")
    page.fill("#password", "quiet-harbour-7")
    page.click("#login-submit")
    page.wait_for_selector("#loggedas")
    page.goto(base + "projects/depot-app")
  steps:
    - do: go to the wiki
      by: page.click("#main-menu a.wiki")
      then: location.pathname === "/projects/depot-app/wiki"
    - check: there's a Depot handbook heading
      twin: there's a Release checklist heading
      negation: there's no Depot handbook heading
      holds: document.querySelector(".wiki-page h1").innerText.trim().startsWith("Depot handbook")
    - do: click the edit link next to watch
      by: page.click("#content > .contextual a.icon-edit")
      then: location.pathname.endsWith("/wiki/Wiki/edit")
    - check: editor text mentions charging every scanner overnight
      twin: editor text mentions locking the gate at night
      negation: editor text doesn't mention charging every scanner overnight
      holds: document.querySelector("#content_text").value.includes("Charge every scanner overnight.")
    - do: replace everything in the editor with "Forklifts park in bay nine."
      by: page.fill("#content_text", "Forklifts park in bay nine.")
      then: document.querySelector("#content_text").value === "Forklifts park in bay nine."
    - do: flip to the preview tab
      by: page.click("a.tab-preview")
      then: document.querySelector("a.tab-preview.selected")
    - check: preview says Forklifts park in bay nine
      twin: preview says Forklifts park in bay two
      negation: preview doesn't say Forklifts park in bay nine
      holds: document.querySelector(".wiki-preview").innerText.trim() === "Forklifts park in bay nine."
    - do: put "parking rule" as the comment then save
      by: |
        page.fill("#content_comments", "parking rule")
        page.click("#wiki_form [name=commit]")
      then: document.querySelector(".wiki-page").innerText.trim() === "Forklifts park in bay nine."
    - check: the old Depot handbook heading isn't there anymore
      twin: the text about forklifts isn't there anymore
      negation: the old Depot handbook heading is still there
      holds: document.querySelector(".wiki-page").innerText.trim() === "Forklifts park in bay nine."
    - do: search for forklifts using the box in the header
      by: |
        page.fill("#q", "forklifts")
        page.press("#q", "Enter")
      then: |
        location.pathname.endsWith("/search")
        && document.querySelector("#search-input").value === "forklifts"
    - check: exactly 1 result comes back
      twin: exactly 3 results come back
      negation: no results come back
      holds: document.querySelectorAll("#search-results dt").length === 1
    - do: check "search titles only" and click the Search button
      by: |
        page.check("#titles_only")
        page.click("#search-form [type=submit]")
      then: location.search.includes("titles_only=1")
    - check: it now says Results (0)
      twin: it now says Results (1)
      negation: it doesn't say Results (0)
      holds: |
        [...document.querySelectorAll("#content h3")].map(e => e.innerText.trim()).join("|").includes("Results (0)")

Change account preferences:
  setup: |
    page.goto(base + "login")
    page.fill("#username", "odile")
    page.fill("#password", "quiet-harbour-7")
    page.click("#login-submit")
    page.wait_for_selector("#loggedas")
  steps:
    - do: Open "My account"
      by: page.click("a.my-account")
      then: location.pathname === "/my/account"
    - check: 'Expected: First name is "Odile"'
      twin: 'Expected: Last name is "Odile"'
      negation: 'Expected: First name is not "Odile"'
      holds: document.querySelector("#user_firstname").value === "Odile"
    - do: Clear the Email field
      by: page.fill("#user_mail", "")
      then: document.querySelector("#user_mail").value === ""
    - do: Save the form
      by: page.click("#my_account_form [type=submit]:visible")
      then: document.querySelector("#errorExplanation")
    - check: The form complains that Email cannot be blank
      twin: The form complains that Last name cannot be blank
      negation: The form does not complain about a blank Email
      holds: document.querySelector("#errorExplanation").innerText.trim() === "Email cannot be blank"
    - do: Fill in Email with odile.f@example.com
      by: page.fill("#user_mail", "odile.f@example.com")
      then: document.querySelector("#user_mail").value === "odile.f@example.com"
    - do: In Email notifications, choose "No events"
      by: page.select_option("#user_mail_notification", "none")
      then: document.querySelector("#user_mail_notification").value === "none"
    - do: Switch off "Hide my email address"
      by: page.uncheck("#pref_hide_mail")
      then: document.querySelector("#pref_hide_mail").checked === false
    - do: Click Save
      by: page.click("#my_account_form [type=submit]:visible")
      then: document.querySelector("#flash_notice")
    - check: '"Account was successfully updated." should be visible'
      twin: '"Password was successfully updated." should be visible'
      negation: '"Account was successfully updated." should not be visible'
      holds: document.querySelector("#flash_notice").innerText.trim() === "Account was successfully updated."
    - check: No validation errors remain on the page
      twin: No success message is on the page
      negation: A validation error remains on the page
      holds: |
        document.querySelector("#flash_notice")
        && !document.querySelector("#errorExplanation")
    - check: Display comments is set to In chronological order
      twin: Display comments is set to In reverse chronological order
      negation: Display comments is not set to In chronological order
      holds: document.querySelector("#pref_comments_sorting").value === "asc"
