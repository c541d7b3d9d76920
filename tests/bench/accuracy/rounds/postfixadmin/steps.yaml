Log in and out:
  setup: |
    page.goto(base + 'site1/login.php')
  steps:
  - check: The language is set to English
    twin: The language is set to Deutsch
    negation: The language is not set to English
    holds: >-
      document.querySelector('[name=lang]').value.trim() === "en"
  - do: Type greta@bakery.example in the login field
    by: >-
      page.fill('[name=fUsername]', 'greta@bakery.example')
    then: >-
      document.querySelector('[name=fUsername]').value.trim() === "greta@bakery.example"
  - do: Enter "wrongpass11" as the password
    by: >-
      page.fill('[name=fPassword]', 'wrongpass11')
    then: >-
      document.querySelector('[name=fPassword]').value.trim() === "wrongpass11"
  - do: Click Login
    by: >-
      page.click('[name=submit]')
    then: >-
      document.body.innerText.includes("is not correct")
  - check: An error says the email address or password is not correct
    twin: An error says the account has been locked
    negation: No error message is shown
    holds: >-
      document.querySelector('.alert').innerText.includes("Your email address or password is not correct")
  - do: Try again with admin@harbour.example in "Login (email)"
    by: >-
      page.fill('[name=fUsername]', 'admin@harbour.example')
    then: >-
      document.querySelector('[name=fUsername]').value.trim() === "admin@harbour.example"
  - do: 'password: lantern42'
    by: >-
      page.fill('[name=fPassword]', 'lantern42')
    then: >-
      document.querySelector('[name=fPassword]').value.trim() === "lantern42"
  - do: Hit Enter in the password box
    by: >-
      page.press('[name=fPassword]', 'Enter')
    then: >-
      location.href.includes("main.php")
  - check: The footer says I am logged in as admin@harbour.example
    twin: The footer says I am logged in as greta@bakery.example
    negation: The footer does not say who is logged in
    holds: >-
      document.body.innerText.includes("Logged in as admin@harbour.example")
  - check: '"View the log files." is written next to the View Log button'
    twin: '"View the log files." is written next to the Add Alias button'
    negation: The page does not show "View the log files."
    holds: >-
      [...document.querySelectorAll('tr')].find(r => r.querySelector('td') && r.innerText.trim().startsWith("View Log")).innerText.includes("View the log files.")
  - do: Log out using the button in the top bar
    by: >-
      page.locator('nav').get_by_role('link', name='Logout', exact=True).click()
    then: >-
      location.href.includes("login.php")
  - check: Then I should be back on the login page
    twin: Then I should still see "Logged in as admin@harbour.example"
    negation: Then I should not see a login form
    holds: >-
      document.body.innerText.includes("Mail admins login here") && document.querySelector('[name=fUsername]')

Read the domain list:
  setup: |
    page.goto(base + 'site2/login.php')
    page.fill('[name=fUsername]', 'admin@harbour.example')
    page.fill('[name=fPassword]', 'lantern42')
    page.click('button[name=submit]')
    page.wait_for_url('**/main.php')
  steps:
  - do: Open the Domain List menu
    by: >-
      page.locator('.dropdown-toggle', has_text='Domain List').click()
    then: >-
      document.querySelector('.open .dropdown-menu').innerText.includes("New Domain")
  - check: The menu offers "New Domain"
    twin: The menu offers "Delete Domain"
    negation: There is no "New Domain" entry in the open menu
    holds: >-
      document.querySelector('.open .dropdown-menu').innerText.includes("New Domain")
  - do: Pick Domain List from the menu that just opened
    by: >-
      page.locator('.open .dropdown-menu').get_by_text('Domain List').click()
    then: >-
      location.href.includes("table=domain")
  - check: Four domains are listed
    twin: Five domains are listed
    negation: The table does not list four domains
    holds: >-
      [...document.querySelectorAll('#admin_table tr')].filter(r => r.querySelector('.btn-danger')).length === 4
  - check: library.example is described as "Town library"
    twin: library.example is described as "Harbour office"
    negation: The description of library.example is not "Town library"
    holds: >-
      [...document.querySelectorAll('tr')].find(r => r.querySelector('td') && r.innerText.trim().startsWith("library.example")).cells[1].innerText.trim() === "Town library"
  - check: Mailbox Quota (MB) for bakery.example is 500
    twin: Mailbox Quota (MB) for bakery.example is 200
    negation: Mailbox Quota (MB) for bakery.example is not 500
    holds: >-
      [...document.querySelectorAll('tr')].find(r => r.querySelector('td') && r.innerText.trim().startsWith("bakery.example")).cells[4].innerText.trim() === "500"
  - check: regatta.example shows NO in the Active column
    twin: regatta.example shows YES in the Active column
    negation: regatta.example does not show NO in the Active column
    holds: >-
      [...document.querySelectorAll('tr')].find(r => r.querySelector('td') && r.innerText.trim().startsWith("regatta.example")).cells[7].innerText.trim() === "NO"
  - do: Activate regatta.example by clicking its orange NO button
    by: >-
      page.locator('tr', has_text='regatta.example').last.get_by_text('NO', exact=True).click()
    then: >-
      [...document.querySelectorAll('tr')].find(r => r.querySelector('td') && r.innerText.trim().startsWith("regatta.example")).cells[7].innerText.trim() === "YES"
  - check: All four domains are now active
    twin: One of the domains is still inactive
    negation: Not all of the domains are active
    holds: >-
      [...document.querySelectorAll('#admin_table .btn-warning')].map(a => a.innerText).join() === 'YES,YES,YES,YES'
  - do: In the dropdown above the table, switch to greta@bakery.example
    by: >-
      page.select_option('[name=username]', 'greta@bakery.example')
    then: >-
      [...document.querySelectorAll('#admin_table tr')].filter(r => r.querySelector('.btn-danger')).length === 1
  - check: Only bakery.example is left in the table
    twin: Only library.example is left in the table
    negation: bakery.example is not in the table
    holds: >-
      [...document.querySelectorAll('#admin_table tr')].filter(r => r.querySelector('.btn-danger')).length === 1 && [...document.querySelectorAll('tr')].find(r => r.querySelector('td') && r.innerText.trim().startsWith("bakery.example"))
  - do: Follow the bakery.example link
    by: >-
      page.get_by_role('link', name='bakery.example', exact=True).click()
    then: >-
      location.href.includes("list-virtual")
  - check: I can see "Overview for bakery.example"
    twin: I can see "Overview for harbour.example"
    negation: I cannot see "Overview for bakery.example"
    holds: >-
      document.body.innerText.includes("Overview for bakery.example")

Add a domain:
  setup: |
    page.goto(base + 'site3/login.php')
    page.fill('[name=fUsername]', 'admin@harbour.example')
    page.fill('[name=fPassword]', 'lantern42')
    page.click('button[name=submit]')
    page.wait_for_url('**/main.php')
    page.goto(base + 'site3/list.php?table=domain')
  steps:
  - do: When I click "Add Domain"
    by: >-
      page.get_by_role('button', name='Add Domain').click()
    then: >-
      document.body.innerText.includes("Add a new domain")
  - check: Then the Domain Quota field is prefilled with 2048
    twin: Then the Mailbox Quota (MB) field is prefilled with 2048
    negation: Then the Domain Quota field does not contain 2048
    holds: >-
      document.querySelector('[name="value[quota]"]').value.trim() === "2048"
  - check: And "Mail server is backup MX" is unticked
    twin: And "Add default mail aliases" is unticked
    negation: And "Mail server is backup MX" is ticked
    holds: >-
      !document.querySelector('[name="value[backupmx]"]').checked
  - do: When I fill in "Domain" with "orchard.example"
    by: >-
      page.fill('[name="value[domain]"]', 'orchard.example')
    then: >-
      document.querySelector('[name="value[domain]"]').value.trim() === "orchard.example"
  - do: And I fill in "Description" with "Apple growers"
    by: >-
      page.fill('[name="value[description]"]', 'Apple growers')
    then: >-
      document.querySelector('[name="value[description]"]').value.trim() === "Apple growers"
  - do: And I change Mailboxes to 40
    by: >-
      page.fill('[name="value[mailboxes]"]', '40')
    then: >-
      document.querySelector('[name="value[mailboxes]"]').value.trim() === "40"
  - do: And I tick the backup MX checkbox
    by: >-
      page.check('[name="value[backupmx]"]')
    then: >-
      document.querySelector('[name="value[backupmx]"]').checked
  - do: And I untick "Add default mail aliases"
    by: >-
      page.uncheck('[name="value[default_aliases]"]')
    then: >-
      !document.querySelector('[name="value[default_aliases]"]').checked
  - check: Then Active is still checked
    twin: Then "Add default mail aliases" is still checked
    negation: Then Active is unchecked
    holds: >-
      document.querySelector('[name="value[active]"]').checked
  - do: When I submit the form
    by: >-
      page.click('[name=submit]')
    then: >-
      document.querySelector('.alert').innerText.includes("has been added")
  - check: Then I am told that the domain orchard.example has been added
    twin: Then I am told that the domain orchard.example already exists
    negation: Then I do not see "The domain orchard.example has been added."
    holds: >-
      document.querySelector('.alert').innerText.includes("The domain orchard.example has been added.")
  - check: And the Description field is empty again
    twin: And the Description field still holds "Apple growers"
    negation: And the Description field is not empty
    holds: >-
      document.querySelector('[name="value[description]"]').value.trim() === ""

Edit and delete domains:
  setup: |
    page.goto(base + 'site4/login.php')
    page.fill('[name=fUsername]', 'admin@harbour.example')
    page.fill('[name=fPassword]', 'lantern42')
    page.click('button[name=submit]')
    page.wait_for_url('**/main.php')
    page.goto(base + 'site4/list.php?table=domain')
  steps:
  - check: harbour.example comes before library.example in the list
    twin: regatta.example comes before library.example in the list
    negation: harbour.example is not above library.example in the list
    holds: >-
      [...document.querySelectorAll('tr')].find(r => r.querySelector('td') && r.innerText.trim().startsWith("harbour.example")).rowIndex < [...document.querySelectorAll('tr')].find(r => r.querySelector('td') && r.innerText.trim().startsWith("library.example")).rowIndex
  - do: edit library.example
    by: >-
      page.locator('tr', has_text='library.example').last.get_by_text('edit', exact=True).click()
    then: >-
      location.href.includes("edit=library.example")
  - check: Aliases = 8
    twin: Aliases = 2
    negation: Aliases is not 8
    holds: >-
      document.querySelector('[name="value[aliases]"]').value.trim() === "8"
  - check: The domain name is shown as plain text and cannot be edited
    twin: The description is shown as plain text and cannot be edited
    negation: The domain name is in an editable field
    holds: >-
      document.body.innerText.includes("library.example") && !document.querySelector('[name="value[domain]"]')
  - do: Replace the description with County archive
    by: >-
      page.fill('[name="value[description]"]', 'County archive')
    then: >-
      document.querySelector('[name="value[description]"]').value.trim() === "County archive"
  - do: mailbox quota -> 350
    by: >-
      page.fill('[name="value[maxquota]"]', '350')
    then: >-
      document.querySelector('[name="value[maxquota]"]').value.trim() === "350"
  - do: Save
    by: >-
      page.click('[name=submit]')
    then: >-
      location.href.includes("list.php")
  - check: The library.example row now reads "County archive"
    twin: The bakery.example row now reads "County archive"
    negation: The library.example row does not contain "County archive"
    holds: >-
      [...document.querySelectorAll('tr')].find(r => r.querySelector('td') && r.innerText.trim().startsWith("library.example")).cells[1].innerText.trim() === "County archive"
  - check: '"Town library" is gone'
    twin: '"Corner bakery" is gone'
    negation: '"Town library" is still displayed'
    holds: >-
      document.querySelector('footer') && !document.body.innerText.includes("Town library")
  - check: library.example's mailbox quota is 350 MB
    twin: library.example's mailbox quota is 1000 MB
    negation: library.example's mailbox quota is not 350 MB
    holds: >-
      [...document.querySelectorAll('tr')].find(r => r.querySelector('td') && r.innerText.trim().startsWith("library.example")).cells[4].innerText.trim() === "350"
  - do: Delete the Summer regatta domain and accept the confirmation
    by: >-
      page.once('dialog', lambda dialog: dialog.accept()); page.locator('tr', has_text='Summer regatta').last.get_by_text('del', exact=True).click()
    then: >-
      [...document.querySelectorAll('#admin_table tr')].filter(r => r.querySelector('.btn-danger')).length === 3
  - check: The table has no row for regatta.example
    twin: The table has no row for harbour.example
    negation: The table still has a row for regatta.example
    holds: >-
      [...document.querySelectorAll('#admin_table tr')].filter(r => r.querySelector('.btn-danger')).length === 3 && ![...document.querySelectorAll('tr')].find(r => r.querySelector('td') && r.innerText.trim().startsWith("regatta.example"))
  - check: 3 domains remain
    twin: 2 domains remain
    negation: The number of domains in the table is not 3
    holds: >-
      [...document.querySelectorAll('#admin_table tr')].filter(r => r.querySelector('.btn-danger')).length === 3

Add a mailbox:
  setup: |
    page.goto(base + 'site5/login.php')
    page.fill('[name=fUsername]', 'admin@harbour.example')
    page.fill('[name=fPassword]', 'lantern42')
    page.click('button[name=submit]')
    page.wait_for_url('**/main.php')
    page.goto(base + 'site5/list-virtual.php?domain=bakery.example')
  steps:
  - check: The overview reports 3 / 5 mailboxes
    twin: The overview reports 3 / 10 mailboxes
    negation: 'The overview does not say "Mailboxes: 3 / 5"'
    holds: >-
      document.body.innerText.includes("Mailboxes: 3 / 5")
  - do: Scroll down and press Add Mailbox under the list of mailboxes
    by: >-
      page.get_by_role('button', name='Add Mailbox').click()
    then: >-
      document.body.innerText.includes("Create a new mailbox")
  - check: bakery.example is already chosen in the dropdown
    twin: harbour.example is already chosen in the dropdown
    negation: The dropdown is not set to bakery.example
    holds: >-
      document.querySelector('[name="value[domain]"]').value.trim() === "bakery.example"
  - check: The hint under Quota gives a maximum of 500
    twin: The hint under Quota gives a maximum of 1000
    negation: The hint under Quota does not mention a maximum
    holds: >-
      document.querySelector('[name="value[quota]"]').closest('.form-group').innerText.includes("max: 500")
  - do: Let's use noor for the username
    by: >-
      page.fill('[name="value[local_part]"]', 'noor')
    then: >-
      document.querySelector('[name="value[local_part]"]').value.trim() === "noor"
  - do: Put sourdough77 in the first password box
    by: >-
      page.fill('[name="value[password]"]', 'sourdough77')
    then: >-
      document.querySelector('[name="value[password]"]').value.trim() === "sourdough77"
  - do: Repeat sourdough77 in "Password (again)"
    by: >-
      page.fill('[name="value[password2]"]', 'sourdough77')
    then: >-
      document.querySelector('[name="value[password2]"]').value.trim() === "sourdough77"
  - do: Her full name is Noor Malik, so type that into Name
    by: >-
      page.fill('[name="value[name]"]', 'Noor Malik')
    then: >-
      document.querySelector('[name="value[name]"]').value.trim() === "Noor Malik"
  - do: Give her a quota of 900
    by: >-
      page.fill('[name="value[quota]"]', '900')
    then: >-
      document.querySelector('[name="value[quota]"]').value.trim() === "900"
  - do: Click the blue Add Mailbox button
    by: >-
      page.click('[name=submit]')
    then: >-
      document.body.innerText.includes("too high")
  - check: The form complains that the quota is too high
    twin: The form complains that the passwords do not match
    negation: The form shows no complaint about the quota
    holds: >-
      document.querySelector('[name="value[quota]"]').closest('.form-group').innerText.includes("too high")
  - check: Name has kept the value Noor Malik
    twin: Username has kept the value Noor Malik
    negation: The Name field has been cleared
    holds: >-
      document.querySelector('[name="value[name]"]').value.trim() === "Noor Malik"
  - check: Both password fields are blank
    twin: The Quota field is blank
    negation: At least one of the password fields is filled in
    holds: >-
      document.querySelector('[name="value[password]"]').value.trim() === "" && document.querySelector('[name="value[password2]"]').value.trim() === ""

Change a mailbox:
  setup: |
    page.goto(base + 'site6/login.php')
    page.fill('[name=fUsername]', 'admin@harbour.example')
    page.fill('[name=fPassword]', 'lantern42')
    page.click('button[name=submit]')
    page.wait_for_url('**/main.php')
    page.goto(base + 'site6/list-virtual.php?domain=bakery.example')
  steps:
  - check: Pavel Novak's quota is 250
    twin: Pavel Novak's quota is 400
    negation: Pavel Novak's quota is not 250
    holds: >-
      [...document.querySelectorAll('tr')].find(r => r.querySelector('td') && r.innerText.trim().startsWith("pavel@")).cells[4].innerText.trim() === "250"
  - check: Yuki Mori's mailbox is not active
    twin: Greta Lind's mailbox is not active
    negation: Yuki Mori's mailbox is active
    holds: >-
      [...document.querySelectorAll('tr')].find(r => r.querySelector('td') && r.innerText.trim().startsWith("yuki@")).cells[6].innerText.trim() === "NO"
  - do: Click edit on the row of Yuki Mori
    by: >-
      page.locator('tr', has_text='Yuki Mori').last.get_by_text('edit', exact=True).click()
    then: >-
      location.href.includes("edit=yuki")
  - check: The Active box is clear
    twin: The Name box is empty
    negation: The Active box is ticked
    holds: >-
      !document.querySelector('[name="value[active]"]').checked
  - do: Check Active
    by: >-
      page.check('[name="value[active]"]')
    then: >-
      document.querySelector('[name="value[active]"]').checked
  - do: Change the name to 'Yuki Tanaka'
    by: >-
      page.fill('[name="value[name]"]', 'Yuki Tanaka')
    then: >-
      document.querySelector('[name="value[name]"]').value.trim() === "Yuki Tanaka"
  - do: Set Quota to 320
    by: >-
      page.fill('[name="value[quota]"]', '320')
    then: >-
      document.querySelector('[name="value[quota]"]').value.trim() === "320"
  - do: Press "Save changes"
    by: >-
      page.click('[name=submit]')
    then: >-
      location.href.includes("list-virtual")
  - check: yuki@bakery.example is listed with the name Yuki Tanaka and a quota of 320
    twin: yuki@bakery.example is listed with the name Yuki Tanaka and a quota of 100
    negation: yuki@bakery.example is not listed under the name Yuki Tanaka
    holds: >-
      [...document.querySelectorAll('tr')].find(r => r.querySelector('td') && r.innerText.trim().startsWith("yuki@")).cells[3].innerText.trim() === "Yuki Tanaka" && [...document.querySelectorAll('tr')].find(r => r.querySelector('td') && r.innerText.trim().startsWith("yuki@")).cells[4].innerText.trim() === "320"
  - do: Click the YES in Greta Lind's row to switch her mailbox off
    by: >-
      page.locator('tr', has_text='Greta Lind').last.get_by_text('YES', exact=True).click()
    then: >-
      [...document.querySelectorAll('tr')].find(r => r.querySelector('td') && r.innerText.trim().startsWith("greta@")).cells[6].innerText.trim() === "NO"
  - check: In the Mailboxes table, Active is NO for greta@bakery.example
    twin: In the Mailboxes table, Active is NO for yuki@bakery.example
    negation: In the Mailboxes table, Active is not NO for greta@bakery.example
    holds: >-
      [...document.querySelectorAll('tr')].find(r => r.querySelector('td') && r.innerText.trim().startsWith("greta@")).cells[6].innerText.trim() === "NO"
  - do: Remove the mailbox of Yuki Tanaka, answering OK when asked
    by: >-
      page.once('dialog', lambda dialog: dialog.accept()); page.locator('tr', has_text='Yuki Tanaka').last.get_by_text('del', exact=True).click()
    then: >-
      [...document.querySelectorAll('#mailbox_table tr')].filter(r => r.querySelector('.btn-danger')).length === 2
  - check: Verify that the Mailboxes table has two entries
    twin: Verify that the Aliases table has two entries
    negation: Verify that the Mailboxes table does not have two entries
    holds: >-
      [...document.querySelectorAll('#mailbox_table tr')].filter(r => r.querySelector('.btn-danger')).length === 2

Aliases:
  setup: |
    page.goto(base + 'site7/login.php')
    page.fill('[name=fUsername]', 'admin@harbour.example')
    page.fill('[name=fPassword]', 'lantern42')
    page.click('button[name=submit]')
    page.wait_for_url('**/main.php')
    page.goto(base + 'site7/list-virtual.php?domain=bakery.example')
  steps:
  - check: orders@bakery.example forwards to both greta@bakery.example and pavel@bakery.example
    twin: cakes@bakery.example forwards to both greta@bakery.example and pavel@bakery.example
    negation: orders@bakery.example does not forward to pavel@bakery.example
    holds: >-
      [...document.querySelectorAll('tr')].find(r => r.querySelector('td') && r.innerText.trim().startsWith("orders@")).innerText.includes("greta@bakery.example") && [...document.querySelectorAll('tr')].find(r => r.querySelector('td') && r.innerText.trim().startsWith("orders@")).innerText.includes("pavel@bakery.example")
  - do: Open the cakes@bakery.example alias for editing
    by: >-
      page.locator('tr', has_text='cakes@').last.get_by_text('edit', exact=True).click()
    then: >-
      location.href.includes("edit=cakes")
  - check: The form is titled "Edit forwarding settings"
    twin: The form is titled "Add a new domain"
    negation: The form is not titled "Edit forwarding settings"
    holds: >-
      document.body.innerText.includes("Edit forwarding settings")
  - do: Empty the To box
    by: >-
      page.fill('[name="value[goto]"]', '')
    then: >-
      document.querySelector('[name="value[goto]"]').value.trim() === ""
  - do: Click on Save changes
    by: >-
      page.click('[name=submit]')
    then: >-
      document.querySelector('.has-error')
  - check: An error is shown under the To box
    twin: A message confirms that the alias was saved
    negation: No error is shown on the form
    holds: >-
      document.querySelector('[name="value[goto]"]').closest('.form-group').innerText.includes("You didn't enter anything at To")
  - do: Enter greta@bakery.example in the To field
    by: >-
      page.fill('[name="value[goto]"]', 'greta@bakery.example')
    then: >-
      document.querySelector('[name="value[goto]"]').value.trim() === "greta@bakery.example"
  - do: Save again
    by: >-
      page.click('[name=submit]')
    then: >-
      location.href.includes("list-virtual")
  - check: The cakes alias now goes to greta@bakery.example
    twin: The cakes alias still goes to pavel@bakery.example
    negation: The cakes alias does not go to greta@bakery.example
    holds: >-
      [...document.querySelectorAll('tr')].find(r => r.querySelector('td') && r.innerText.trim().startsWith("cakes@")).innerText.includes("greta@bakery.example") && ![...document.querySelectorAll('tr')].find(r => r.querySelector('td') && r.innerText.trim().startsWith("cakes@")).innerText.includes("pavel@")
  - do: Click "del" for the second alias in the Aliases table and confirm
    by: >-
      page.once('dialog', lambda dialog: dialog.accept()); page.locator('tr', has_text='jobs@').last.get_by_text('del', exact=True).click()
    then: >-
      [...document.querySelectorAll('#admin_table tr')].filter(r => r.querySelector('.btn-danger')).length === 2
  - check: jobs@bakery.example is no longer in the Aliases table
    twin: orders@bakery.example is no longer in the Aliases table
    negation: jobs@bakery.example is still in the Aliases table
    holds: >-
      [...document.querySelectorAll('#admin_table tr')].filter(r => r.querySelector('.btn-danger')).length === 2 && ![...document.querySelectorAll('tr')].find(r => r.querySelector('td') && r.innerText.trim().startsWith("jobs@"))
  - do: Go to View Log
    by: >-
      page.locator('nav').get_by_role('link', name='View Log', exact=True).click()
    then: >-
      location.href.includes("viewlog")
  - check: The log has a "delete alias" entry for jobs@bakery.example
    twin: The log has a "delete alias" entry for orders@bakery.example
    negation: The log has no "delete alias" entry
    holds: >-
      [...document.querySelectorAll('tr')].some(r => /delete alias.*jobs@bakery/s.test(r.innerText))

Page through and search the mailboxes:
  setup: |
    page.goto(base + 'site8/login.php')
    page.fill('[name=fUsername]', 'admin@harbour.example')
    page.fill('[name=fPassword]', 'lantern42')
    page.click('button[name=submit]')
    page.wait_for_url('**/main.php')
    page.goto(base + 'site8/list-virtual.php?domain=bakery.example')
  steps:
  - do: Switch the domain dropdown to harbour.example
    by: >-
      page.select_option('select[name=domain]', 'harbour.example')
    then: >-
      document.body.innerText.includes("Overview for harbour.example")
  - check: Ten mailboxes are shown on this page
    twin: Twelve mailbox rows are shown on this page
    negation: The Mailboxes table does not have ten mailboxes on this page
    holds: >-
      [...document.querySelectorAll('#mailbox_table tr')].filter(r => r.querySelector('.btn-danger')).length === 10
  - check: The first mailbox belongs to Anna Berg
    twin: The first mailbox belongs to Bruno Costa
    negation: The first mailbox does not belong to Anna Berg
    holds: >-
      document.querySelector('#mailbox_table td').parentNode.innerText.includes('Anna Berg')
  - check: Dev Rao has a bigger quota than Iris Quinn
    twin: Hugo Lind has a bigger quota than Iris Quinn
    negation: Dev Rao does not have a bigger quota than Iris Quinn
    holds: >-
      [...document.querySelectorAll('tr')].find(r => r.querySelector('td') && r.innerText.trim().startsWith("dev@")).cells[4].innerText.trim() === "800" && [...document.querySelectorAll('tr')].find(r => r.querySelector('td') && r.innerText.trim().startsWith("iris@")).cells[4].innerText.trim() === "600"
  - do: Go to the "pa-te" page of the mailboxes
    by: >-
      page.get_by_role('link', name='pa-te').first.click()
    then: >-
      document.body.innerText.includes("Tess Young")
  - check: Pavel Sokol and Tess Young are listed
    twin: Pavel Sokol and Anna Berg are listed
    negation: Tess Young is not listed
    holds: >-
      document.body.innerText.includes("Tess Young") && document.body.innerText.includes("Pavel Sokol")
  - do: Type Lind into the text box to the right of the domain dropdown
    by: >-
      page.fill('[name="search[_]"]', 'Lind')
    then: >-
      document.querySelector('[name="search[_]"]').value.trim() === "Lind"
  - do: Press Enter to search
    by: >-
      page.keyboard.press('Enter')
    then: >-
      document.body.innerText.includes("Hugo Lind")
  - check: The results include Greta Lind as well as Hugo Lind
    twin: The results include Tess Young as well as Hugo Lind
    negation: The results do not include Greta Lind
    holds: >-
      document.body.innerText.includes("Hugo Lind") && document.body.innerText.includes("Greta Lind")
  - check: Exactly 2 mailboxes are found
    twin: Exactly 3 mailboxes are found
    negation: No mailboxes are found
    holds: >-
      [...document.querySelectorAll('#mailbox_table tr')].filter(r => r.querySelector('.btn-danger')).length === 2
  - do: Click Set Vacation for Hugo
    by: >-
      page.locator('tr', has_text='Hugo Lind').last.get_by_text('Set Vacation', exact=True).click()
    then: >-
      location.href.includes("vacation.php?username=hugo")
  - check: The auto response form is for hugo@harbour.example
    twin: The auto response form is for greta@bakery.example
    negation: The page does not mention hugo@harbour.example
    holds: >-
      document.body.innerText.includes("hugo@harbour.example") && document.querySelector('[name=fSubject]')

Add an administrator:
  setup: |
    page.goto(base + 'site9/login.php')
    page.fill('[name=fUsername]', 'admin@harbour.example')
    page.fill('[name=fPassword]', 'lantern42')
    page.click('button[name=submit]')
    page.wait_for_url('**/main.php')
    page.goto(base + 'site9/list.php?table=admin')
  steps:
  - check: admin@harbour.example is marked as Super admin
    twin: greta@bakery.example is marked as Super admin
    negation: Nobody is marked as Super admin
    holds: >-
      [...document.querySelectorAll('tr')].find(r => r.querySelector('td') && r.innerText.trim().startsWith("admin@")).innerText.includes("Super admin")
  - do: Click the Add Admin button below the table
    by: >-
      page.get_by_role('button', name='Add Admin').click()
    then: >-
      document.body.innerText.includes("Add a new domain admin")
  - check: The Domain list has four options
    twin: The Domain list has six options
    negation: The Domain list does not have four options
    holds: >-
      document.querySelector('select[multiple]').options.length === 4
  - do: 'Admin: ines@library.example'
    by: >-
      page.fill('[name="value[username]"]', 'ines@library.example')
    then: >-
      document.querySelector('[name="value[username]"]').value.trim() === "ines@library.example"
  - do: 'Password: bookworm19'
    by: >-
      page.fill('[name="value[password]"]', 'bookworm19')
    then: >-
      document.querySelector('[name="value[password]"]').value.trim() === "bookworm19"
  - do: 'Password (again): bookworm19'
    by: >-
      page.fill('[name="value[password2]"]', 'bookworm19')
    then: >-
      document.querySelector('[name="value[password2]"]').value.trim() === "bookworm19"
  - do: Select library.example and regatta.example in the Domain list
    by: >-
      page.select_option('select[multiple]', ['library.example', 'regatta.example'])
    then: >-
      [...document.querySelector('select[multiple]').selectedOptions].map(o => o.value).join() === 'library.example,regatta.example'
  - check: Super admin is off
    twin: Active is off
    negation: Super admin is on
    holds: >-
      !document.querySelector('[name="value[superadmin]"]').checked
  - do: Submit with "Add Admin"
    by: >-
      page.click('[name=submit]')
    then: >-
      document.querySelector('.alert').innerText.includes("has been added")
  - check: A confirmation message mentions ines@library.example
    twin: A confirmation message mentions omar@library.example
    negation: There is no confirmation message
    holds: >-
      document.querySelector('.alert').innerText.includes("ines@library.example")
  - do: Expand Admin List in the navigation bar
    by: >-
      page.locator('.dropdown-toggle', has_text='Admin List').click()
    then: >-
      document.querySelector('.open .dropdown-menu').innerText.includes("New Admin")
  - do: Choose the first item of the open menu
    by: >-
      page.locator('.open .dropdown-menu a').first.click()
    then: >-
      location.href.includes("list.php")
  - check: The Domains column shows 2 for ines@library.example
    twin: The Domains column shows 2 for omar@library.example
    negation: The Domains column does not show 2 for ines@library.example
    holds: >-
      [...document.querySelectorAll('tr')].find(r => r.querySelector('td') && r.innerText.trim().startsWith("ines@")).cells[1].innerText.trim() === "2"

Mirror a domain:
  setup: |
    page.goto(base + 'site10/login.php')
    page.fill('[name=fUsername]', 'admin@harbour.example')
    page.fill('[name=fPassword]', 'lantern42')
    page.click('button[name=submit]')
    page.wait_for_url('**/main.php')
    page.goto(base + 'site10/list-virtual.php?domain=library.example')
  steps:
  - check: The Alias Domain table has no entries
    twin: The Aliases table has no entries
    negation: The Alias Domain table has at least one entry
    holds: >-
      document.querySelector('#admin_table').innerText.includes('Target Domain') && !document.querySelector('#admin_table').querySelector('td')
  - do: Next to "Show:", click Aliases
    by: >-
      page.get_by_role('link', name=':: Aliases', exact=True).click()
    then: >-
      document.querySelector('footer') && !document.body.innerText.includes("Omar Haddad")
  - check: The mailbox of Omar Haddad is not displayed any more
    twin: The alias loans@library.example is not displayed any more
    negation: The mailbox of Omar Haddad is still displayed
    holds: >-
      document.querySelector('footer') && !document.body.innerText.includes("Omar Haddad") && document.body.innerText.includes("loans@library.example")
  - do: Now show the Domain Aliases
    by: >-
      page.get_by_role('link', name=':: Domain Aliases', exact=True).click()
    then: >-
      document.body.innerText.includes("Target Domain")
  - do: I want a new alias domain, so I click Add Alias Domain
    by: >-
      page.get_by_role('button', name='Add Alias Domain').click()
    then: >-
      document.body.innerText.includes("Mirror addresses")
  - check: The heading talks about mirroring addresses of one domain to another
    twin: The heading talks about creating a new mailbox
    negation: The page does not say "Mirror addresses of one of your domains to another."
    holds: >-
      document.body.innerText.includes("Mirror addresses of one of your domains to another.")
  - do: Choose regatta.example as the Alias Domain
    by: >-
      page.select_option('[name="value[alias_domain]"]', label='regatta.example')
    then: >-
      document.querySelector('[name="value[alias_domain]"]').selectedOptions[0].text === "regatta.example"
  - do: Set the target domain to "bakery.example"
    by: >-
      page.select_option('[name="value[target_domain]"]', label='bakery.example')
    then: >-
      document.querySelector('[name="value[target_domain]"]').selectedOptions[0].text === "bakery.example"
  - check: Alias Domain is regatta.example and Target Domain is bakery.example
    twin: Alias Domain is bakery.example and Target Domain is regatta.example
    negation: Target Domain is not bakery.example
    holds: >-
      document.querySelector('[name="value[alias_domain]"]').value.trim() === "regatta.example" && document.querySelector('[name="value[target_domain]"]').value.trim() === "bakery.example"
  - do: Send off the form
    by: >-
      page.click('[name=submit]')
    then: >-
      document.querySelector('.alert').innerText.includes("regatta.example")
  - check: A notice says the alias domain has been created
    twin: A notice says the alias domain has been deleted
    negation: There is no notice about the alias domain
    holds: >-
      document.querySelector('.alert').innerText.includes("has been created")
  - do: Click the mailbox logo in the top left corner
    by: >-
      page.click('.navbar-brand')
    then: >-
      location.href.includes("main.php")
  - check: There is an Overview button
    twin: There is a Send Email button
    negation: There is no Overview button
    holds: >-
      [...document.querySelectorAll('tr')].find(r => r.querySelector('td') && r.innerText.trim().startsWith("Overview"))

A user sets an away message:
  setup: |
    page.goto(base + 'site11/users/login.php')
    page.fill('[name=fUsername]', 'pavel@bakery.example')
    page.fill('[name=fPassword]', 'lantern42')
    page.click('button[name=submit]')
    page.wait_for_url('**/main.php')
  steps:
  - check: The top bar has a "Change your forward" link
    twin: The top bar has an "Admin List" link
    negation: The top bar has no "Change your forward" link
    holds: >-
      document.querySelector('nav').innerText.includes('Change your forward')
  - do: Click the blue Auto Response button
    by: >-
      page.locator('table').get_by_text('Auto Response', exact=True).click()
    then: >-
      location.href.includes("vacation")
  - check: The subject defaults to Out of Office
    twin: The subject defaults to On holiday
    negation: The subject is not Out of Office
    holds: >-
      document.querySelector('[name=fSubject]').value.trim() === "Out of Office"
  - check: '"Reply once" is the current choice of reply'
    twin: '"Reply once a week" is the current choice of reply'
    negation: The choice of reply is something other than "Reply once"
    holds: >-
      document.querySelector('[name=fInterval_Time]').selectedOptions[0].text === 'Reply once'
  - do: Set "Active until" to 2037/08/20 17:00 and press Tab
    by: >-
      page.fill('[name=fActiveUntilForm]', '2037/08/20 17:00'); page.keyboard.press('Tab')
    then: >-
      document.querySelector('[name=fActiveUntilForm]').value.trim() === "2037/08/20 17:00" && document.activeElement !== document.querySelector('[name=fActiveUntilForm]')
  - do: Change the choice of reply to "Reply once a week"
    by: >-
      page.select_option('[name=fInterval_Time]', label='Reply once a week')
    then: >-
      document.querySelector('[name=fInterval_Time]').selectedOptions[0].text === "Reply once a week"
  - do: Overwrite the subject with "Ovens off"
    by: >-
      page.fill('[name=fSubject]', 'Ovens off')
    then: >-
      document.querySelector('[name=fSubject]').value.trim() === "Ovens off"
  - do: Make the message "Back on Monday, ask Greta."
    by: >-
      page.fill('[name=fBody]', 'Back on Monday, ask Greta.')
    then: >-
      document.querySelector('[name=fBody]').value.trim() === "Back on Monday, ask Greta."
  - do: Click "Change / Set away message"
    by: >-
      page.get_by_role('button', name='Change / Set away message').click()
    then: >-
      location.href.includes("main.php")
  - check: The page says auto response for pavel@bakery.example has been enabled
    twin: The page says auto response for pavel@bakery.example has been disabled
    negation: The page does not say that auto response has been enabled
    holds: >-
      document.querySelector('.alert').innerText.includes("pavel@bakery.example") && document.querySelector('.alert').innerText.includes("enabled")
  - do: Reopen Auto Response from the top bar
    by: >-
      page.locator('nav').get_by_role('link', name='Auto Response', exact=True).click()
    then: >-
      location.href.includes("vacation")
  - check: The Message box contains "ask Greta"
    twin: The Subject box contains "ask Greta"
    negation: The Message box does not contain "ask Greta"
    holds: >-
      document.querySelector('[name=fBody]').value.trim() === "Back on Monday, ask Greta."
  - do: Remove the away message
    by: >-
      page.get_by_role('button', name='Remove away message').click()
    then: >-
      location.href.includes("main.php")
  - check: I should see a message that the auto response has been disabled
    twin: I should see a message that my password has been changed
    negation: I should not see any message about the auto response being disabled
    holds: >-
      document.querySelector('.alert').innerText.includes("disabled")

A user changes forwarding and password:
  setup: |
    page.goto(base + 'site12/users/login.php')
    page.fill('[name=fUsername]', 'greta@bakery.example')
    page.fill('[name=fPassword]', 'lantern42')
    page.click('button[name=submit]')
    page.wait_for_url('**/main.php')
    page.goto(base + 'site12/users/edit-alias.php')
  steps:
  - check: '"Deliver to the local mailbox." is selected'
    twin: '"Forward to given email addresses only." is selected'
    negation: '"Deliver to the local mailbox." is not selected'
    holds: >-
      document.querySelectorAll('[name=fForward_and_store]')[0].checked
  - do: Write anna@harbour.example in To
    by: >-
      page.fill('[name=fGoto]', 'anna@harbour.example')
    then: >-
      document.querySelector('[name=fGoto]').value.trim() === "anna@harbour.example"
  - do: Choose to forward to the given addresses only
    by: >-
      page.locator('[name=fForward_and_store]').last.check()
    then: >-
      document.querySelectorAll('[name=fForward_and_store]')[1].checked
  - check: The local mailbox option is no longer selected
    twin: Neither radio button is selected
    negation: The local mailbox option is still selected
    holds: >-
      !document.querySelectorAll('[name=fForward_and_store]')[0].checked
  - do: Save the changes
    by: >-
      page.click('[name=submit]')
    then: >-
      location.href.includes("main.php")
  - do: Select Change Password in the menu at the top
    by: >-
      page.locator('nav').get_by_role('link', name='Change Password', exact=True).click()
    then: >-
      location.href.includes("password.php")
  - check: Login (email) shows greta@bakery.example
    twin: Login (email) shows anna@harbour.example
    negation: Login (email) does not show greta@bakery.example
    holds: >-
      document.querySelector('form').innerText.includes('greta@bakery.example')
  - do: Enter the current password, lantern42
    by: >-
      page.fill('[name=fPassword_current]', 'lantern42')
    then: >-
      document.querySelector('[name=fPassword_current]').value.trim() === "lantern42"
  - do: Enter "ryebread58" in New Password
    by: >-
      page.fill('[name=fPassword]', 'ryebread58')
    then: >-
      document.querySelector('[name=fPassword]').value.trim() === "ryebread58"
  - do: Confirm the new password by typing ryebread58 again
    by: >-
      page.fill('[name=fPassword2]', 'ryebread58')
    then: >-
      document.querySelector('[name=fPassword2]').value.trim() === "ryebread58"
  - do: Press the Change Password button at the bottom of the form
    by: >-
      page.click('[name=submit]')
    then: >-
      document.querySelector('.alert').innerText.includes("has been changed")
  - check: Expect "The password for greta@bakery.example has been changed."
    twin: Expect "Changing the password for greta@bakery.example failed!"
    negation: Expect no message that the password has been changed
    holds: >-
      document.querySelector('.alert').innerText.includes("The password for greta@bakery.example has been changed.")
  - check: The Current Password field is not on screen any more
    twin: The Auto Response button is not on screen any more
    negation: The Current Password field is still on screen
    holds: >-
      location.href.includes("main.php") && !document.querySelector('[name=fPassword_current]')
