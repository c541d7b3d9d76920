Log in and out:
  setup: |
    page.goto(base)
  steps:
  - check: The login form has MySQL selected as the system
    twin: The login form has PostgreSQL selected as the system
    negation: The system selected on the login form is not MySQL
    holds: >-
      document.querySelector('[name="auth[driver]"]').value.trim() === "server"
  - do: Choose "SQLite 3" in the System list
    by: >-
      page.select_option('[name="auth[driver]"]', 'sqlite')
    then: >-
      document.querySelector('[name="auth[driver]"]').value.trim() === "sqlite"
  - check: The Server field is no longer shown
    twin: The Username field is no longer shown
    negation: The Server field is still shown
    holds: >-
      !document.querySelector('[name="auth[server]"]').checkVisibility()
  - do: Enter nursery.db as the database
    by: >-
      page.fill('[name="auth[db]"]', 'nursery.db')
    then: >-
      document.querySelector('[name="auth[db]"]').value.trim() === "nursery.db"
  - do: Click Login, leaving the password empty
    by: >-
      page.get_by_role('button', name='Login', exact=True).first.click()
    then: >-
      [...document.querySelectorAll('.error')].some(e => e.innerText.includes("without a password"))
  - check: An error says that Adminer does not support accessing a database without a password
    twin: An error says that Adminer does not support accessing a database without a username
    negation: No error about a missing password is displayed
    holds: >-
      [...document.querySelectorAll('.error')].some(e => e.innerText.includes("does not support accessing a database without a password"))
  - do: Type "potting-shed" into the Password field
    by: >-
      page.fill('[name="auth[password]"]', 'potting-shed')
    then: >-
      document.querySelector('[name="auth[password]"]').value.trim() === "potting-shed"
  - do: Submit the login form
    by: >-
      page.get_by_role('button', name='Login', exact=True).first.click()
    then: >-
      document.querySelector('h2').textContent === "Database: nursery.db"
  - check: 'I should see the heading "Database: nursery.db"'
    twin: 'I should see the heading "Database: SQLite 3"'
    negation: 'I should not see the heading "Database: nursery.db"'
    holds: >-
      document.querySelector('h2').textContent === "Database: nursery.db"
  - do: Log out
    by: >-
      page.get_by_role('button', name='Logout', exact=True).first.click()
    then: >-
      [...document.querySelectorAll('.message')].some(e => e.innerText.includes("Logout successful"))
  - check: A message confirms that the logout was successful
    twin: A message says that the session has expired
    negation: There is no message confirming the logout
    holds: >-
      [...document.querySelectorAll('.message')].some(e => e.innerText.includes("Logout successful"))

Look over the tables:
  setup: |
    page.goto(base)
    page.select_option('[name="auth[driver]"]', 'sqlite')
    page.fill('[name="auth[password]"]', 'potting-shed')
    page.fill('[name="auth[db]"]', 'nursery2.db')
    page.click('[value=Login]')
    page.wait_for_selector('#Table-plants')
  steps:
  - check: The overview gives 6 rows for the customers table
    twin: The overview gives 5 rows for the customers table
    negation: The overview does not give 6 rows for the customers table
    holds: >-
      [...document.querySelectorAll('#Rows-customers')].map(e => e.innerText.trim()).join() === "6"
  - check: low_stock is listed as a view
    twin: import_log is listed as a view
    negation: low_stock is not listed as a view
    holds: >-
      [...document.querySelectorAll('#content tr')].some(r => [...r.cells].map(c => c.innerText.trim()).join('|').includes("low_stock|View"))
  - do: Open the structure of the plants table
    by: page.click('#Table-plants')
    then: >-
      document.querySelector('h2').textContent === "Table: plants"
  - check: The price column is of type real
    twin: The stock column is of type real
    negation: The type of the price column is something other than real
    holds: >-
      [...document.querySelectorAll('#content tr')].some(r => [...r.cells].map(c => c.innerText.trim()).join('|').includes("price|real"))
  - check: Under Foreign keys, supplier_id points to suppliers(id)
    twin: Under Foreign keys, supplier_id points to customers(id)
    negation: No foreign key leads from supplier_id to suppliers(id)
    holds: >-
      [...document.querySelectorAll('#content tr')].some(r => [...r.cells].map(c => c.innerText.trim()).join('|').includes("supplier_id|suppliers(id)"))
  - do: Switch to "Select data"
    by: >-
      page.locator('#content').get_by_role('link', name='Select data', exact=True).first.click()
    then: >-
      document.querySelector('h2').textContent === "Select: plants"
  - check: Hydrangea has a stock of 19
    twin: Hydrangea has a stock of 37
    negation: The stock of Hydrangea is not 19
    holds: >-
      [...document.querySelectorAll('#table tbody tr')].some(r => [...r.cells].map(c => c.innerText.trim()).join('|').includes("Hydrangea|shrub|16.8|19|"))
  - do: Follow the supplier_id link in the Snowdrop row
    by: >-
      page.locator('#content tr', has_text='Snowdrop').locator('td:last-child a').first.click()
    then: >-
      document.querySelector('h2').textContent === "Select: suppliers" && [...document.querySelectorAll('#table tbody tr > :nth-child(3)')].map(e => e.innerText.trim()).join() === "Highcombe Bulbs"
  - check: The only supplier shown is Highcombe Bulbs
    twin: The only supplier shown is Old Mill Herbs
    negation: Highcombe Bulbs is not the only supplier shown
    holds: >-
      [...document.querySelectorAll('#table tbody tr > :nth-child(3)')].map(e => e.innerText.trim()).join() === "Highcombe Bulbs"
  - do: Use the breadcrumb to go back to the database overview
    by: >-
      page.locator('#breadcrumb').get_by_role('link', name='nursery2.db', exact=True).first.click()
    then: >-
      document.querySelector('h2').textContent === "Database: nursery2.db"

Filter the plants:
  setup: |
    page.goto(base)
    page.select_option('[name="auth[driver]"]', 'sqlite')
    page.fill('[name="auth[password]"]', 'potting-shed')
    page.fill('[name="auth[db]"]', 'nursery3.db')
    page.click('[value=Login]')
    page.wait_for_selector('#Table-plants')
    page.goto(page.url + '&select=plants')
  steps:
  - do: Expand the Search box above the table
    by: >-
      page.click('legend a:text-is("Search")')
    then: >-
      document.querySelector('#fieldset-search').checkVisibility()
  - do: In the search condition, pick the column "kind"
    by: >-
      page.select_option('[name="where[0][col]"]', 'kind')
    then: >-
      document.querySelector('[name="where[0][col]"]').value.trim() === "kind"
  - do: Type herb as the value to search for
    by: >-
      page.fill('[name="where[0][val]"]', 'herb')
    then: >-
      document.querySelector('[name="where[0][val]"]').value.trim() === "herb"
  - do: Press the Select button
    by: >-
      page.get_by_role('button', name='Select', exact=True).first.click()
    then: >-
      [...document.querySelectorAll('#table tbody tr > :nth-child(4)')].map(e => e.innerText.trim()).join() === "herb,herb,herb,herb"
  - check: Exactly four plants are listed
    twin: Exactly five plants are listed
    negation: The number of plants listed is not four
    holds: >-
      [...document.querySelectorAll('#table tbody tr')].length === 4
  - check: Lavender is not among the results
    twin: Peppermint is not among the results
    negation: Lavender is among the results
    holds: >-
      [...document.querySelectorAll('#table tbody tr')].length === 4 && ![...document.querySelectorAll('#table tbody tr')].some(r => [...r.cells].map(c => c.innerText.trim()).join('|').includes("Lavender"))
  - do: Fill in the second search condition as stock > 40
    by: |
      page.select_option('[name="where[1][col]"]', 'stock')
      page.select_option('[name="where[1][op]"]', '>')
      page.fill('[name="where[1][val]"]', '40')
    then: >-
      document.querySelector('[name="where[1][col]"]').value.trim() === "stock" && document.querySelector('[name="where[1][op]"]').value.trim() === ">" && document.querySelector('[name="where[1][val]"]').value.trim() === "40" && document.querySelector('[name="where[0][val]"]').value.trim() === "herb"
  - do: Run the search again
    by: >-
      page.get_by_role('button', name='Select', exact=True).first.click()
    then: >-
      [...document.querySelectorAll('#table tbody tr > :nth-child(3)')].map(e => e.innerText.trim()).join() === "Rosemary,Peppermint"
  - check: Only Rosemary and Peppermint remain
    twin: Only Rosemary and Lemon thyme remain
    negation: The results are not just Rosemary and Peppermint
    holds: >-
      [...document.querySelectorAll('#table tbody tr > :nth-child(3)')].map(e => e.innerText.trim()).join() === "Rosemary,Peppermint"
  - check: Every listed plant has more than 50 in stock
    twin: Every listed plant has more than 60 in stock
    negation: At least one listed plant has 50 or fewer in stock
    holds: >-
      [...document.querySelectorAll('#table tbody tr > :nth-child(6)')].map(e => e.innerText.trim()).join() === "65,54"
  - check: The query shown above the results includes the condition "stock" > 40
    twin: The query shown above the results includes the condition "price" > 40
    negation: The query shown above the results has no condition on stock
    holds: >-
      /"stock" > '?40/.test(document.querySelector('#content code').innerText)

Sort and limit:
  setup: |
    page.goto(base)
    page.select_option('[name="auth[driver]"]', 'sqlite')
    page.fill('[name="auth[password]"]', 'potting-shed')
    page.fill('[name="auth[db]"]', 'nursery4.db')
    page.click('[value=Login]')
    page.wait_for_selector('#Table-plants')
    page.goto(page.url + '&select=plants')
  steps:
  - do: Sort the plants by name using the column header
    by: >-
      page.locator('#table thead').get_by_role('link', name='name', exact=True).first.click()
    then: >-
      [...document.querySelectorAll('#table tbody tr > :nth-child(3)')].map(e => e.innerText.trim()).join() === "Allium,Crab apple,Hydrangea,Japanese maple,Lavender,Lemon thyme,Peppermint,Rosemary,Silver birch,Snowdrop,Sweet basil,Tulip"
  - check: Allium is the first plant in the table
    twin: Lavender is the first plant in the table
    negation: Allium is not the first plant in the table
    holds: >-
      [...document.querySelectorAll('#table tbody tr:first-child')].some(e => e.innerText.includes("Allium"))
  - check: Snowdrop comes directly after Silver birch
    twin: Sweet basil comes directly after Silver birch
    negation: Snowdrop does not come directly after Silver birch
    holds: >-
      [...document.querySelectorAll('#table tbody tr:nth-child(9)')].some(e => e.innerText.includes("Silver birch")) && [...document.querySelectorAll('#table tbody tr:nth-child(10)')].some(e => e.innerText.includes("Snowdrop"))
  - do: In the Sort box, change the column from name to price
    by: >-
      page.select_option('[name="order[0]"]', 'price')
    then: >-
      document.querySelector('[name="order[0]"]').value.trim() === "price"
  - do: Tick "descending" next to price
    by: page.check('[name="desc[0]"]')
    then: >-
      document.querySelector('[name="desc[0]"]').checked
  - do: Set Limit to 3
    by: >-
      page.fill('[name="limit"]', '3')
    then: >-
      document.querySelector('[name="limit"]').value.trim() === "3"
  - do: Click "Select" in the Action box
    by: >-
      page.get_by_role('button', name='Select', exact=True).first.click()
    then: >-
      [...document.querySelectorAll('#table tbody tr > :nth-child(3)')].map(e => e.innerText.trim()).join() === "Japanese maple,Silver birch,Crab apple"
  - check: The rows run from the highest price to the lowest
    twin: The rows run from the highest stock to the lowest
    negation: The rows are not in descending order of price
    holds: >-
      [...document.querySelectorAll('#table tbody tr > :nth-child(5)')].map(e => e.innerText.trim()).join() === "54.9,46.2,38.5"
  - check: All the plants shown are of kind tree
    twin: All the plants shown are of kind shrub
    negation: Some plant shown is not of kind tree
    holds: >-
      [...document.querySelectorAll('#table tbody tr > :nth-child(4)')].map(e => e.innerText.trim()).join() === "tree,tree,tree"
  - check: The pager offers 4 pages
    twin: The pager offers 3 pages
    negation: The number of pages in the pager is not 4
    holds: >-
      /Page\s+1 2 3 4\s*$/.test(document.querySelector('.footer fieldset').innerText)

Page through the orders:
  setup: |
    page.goto(base)
    page.select_option('[name="auth[driver]"]', 'sqlite')
    page.fill('[name="auth[password]"]', 'potting-shed')
    page.fill('[name="auth[db]"]', 'nursery5.db')
    page.click('[value=Login]')
    page.wait_for_selector('#Table-plants')
  steps:
  - do: In the left menu, click "select" next to orders
    by: >-
      page.click('#tables a[href$="select=orders"]')
    then: >-
      document.querySelector('h2').textContent === "Select: orders"
  - check: The Whole result box reports 64 rows
    twin: The Whole result box reports 50 rows
    negation: The Whole result box does not report 64 rows
    holds: >-
      [...document.querySelectorAll('.footer label')].some(e => e.innerText.includes("64 rows"))
  - check: Order 4 has a quantity of 3
    twin: Order 4 has a quantity of 7
    negation: The quantity of order 4 is not 3
    holds: >-
      [...document.querySelectorAll('#table tbody tr')].some(r => [...r.cells].map(c => c.innerText.trim()).join('|').includes("edit|4|5|7|3|"))
  - do: Go to page 2 of the results
    by: >-
      page.locator('.footer').get_by_role('link', name='2', exact=True).first.click()
    then: >-
      [...document.querySelectorAll('#table tbody tr > :nth-child(2)')].map(e => e.innerText.trim()).join() === "51,52,53,54,55,56,57,58,59,60,61,62,63,64"
  - check: The first order on this page has id 51
    twin: The first order on this page has id 50
    negation: The first order on this page does not have id 51
    holds: >-
      [...document.querySelectorAll('#table tbody tr:first-child > :nth-child(2)')].map(e => e.innerText.trim()).join() === "51"
  - check: Order 52 is cancelled
    twin: Order 53 is cancelled
    negation: Order 52 is not cancelled
    holds: >-
      [...document.querySelectorAll('#table tbody tr')].some(r => [...r.cells].map(c => c.innerText.trim()).join('|').includes("edit|52|3|2|9|cancelled"))
  - do: Return to the first page
    by: >-
      page.locator('.footer').get_by_role('link', name='1', exact=True).first.click()
    then: >-
      [...document.querySelectorAll('#table tbody tr')].length === 50 && [...document.querySelectorAll('#table tbody tr:first-child > :nth-child(2)')].map(e => e.innerText.trim()).join() === "1"
  - do: Click "Load more data"
    by: page.click('a.loadmore')
    then: >-
      [...document.querySelectorAll('#table tbody tr')].length === 64
  - check: The table now ends with order 64
    twin: The table now ends with order 50
    negation: The last row of the table is not order 64
    holds: >-
      [...document.querySelectorAll('#table tbody tr')].at(-1).cells[1].innerText === '64'
  - do: Open the customer of order 2 by clicking its customer_id
    by: >-
      page.click('#table tbody tr:nth-child(2) > :nth-child(3) a')
    then: >-
      document.querySelector('h2').textContent === "Select: customers" && [...document.querySelectorAll('#table tbody tr > :nth-child(3)')].map(e => e.innerText.trim()).join() === "Suki Marchbrook" && new URLSearchParams(location.search).get('where[0][val]') === '3'
  - check: The customer shown lives in Port Sallow
    twin: The customer shown lives in Wrenbridge
    negation: The customer shown does not live in Port Sallow
    holds: >-
      [...document.querySelectorAll('#table tbody tr > :nth-child(5)')].map(e => e.innerText.trim()).join() === "Port Sallow"

Add a customer:
  setup: |
    page.goto(base)
    page.select_option('[name="auth[driver]"]', 'sqlite')
    page.fill('[name="auth[password]"]', 'potting-shed')
    page.fill('[name="auth[db]"]', 'nursery6.db')
    page.click('[value=Login]')
    page.wait_for_selector('#Table-plants')
    page.goto(page.url + '&select=customers')
  steps:
  - do: When I click "New item"
    by: >-
      page.locator('#content').get_by_role('link', name='New item', exact=True).first.click()
    then: >-
      document.querySelector('h2').textContent === "Insert: customers"
  - check: Then the form has a "Save and insert next" button
    twin: Then the form has a "Save and continue edit" button
    negation: Then the form has no "Save and insert next" button
    holds: >-
      document.querySelector('[name="insert"]').value.trim() === "Save and insert next"
  - do: When I enter "Tamsin Hollowell" as the name
    by: >-
      page.fill('[name="fields[name]"]', 'Tamsin Hollowell')
    then: >-
      document.querySelector('[name="fields[name]"]').value.trim() === "Tamsin Hollowell"
  - do: And I fill in email with bram@post.example and town with Dunmarsh
    by: |
      page.fill('[name="fields[email]"]', 'bram@post.example')
      page.fill('[name="fields[town]"]', 'Dunmarsh')
    then: >-
      document.querySelector('[name="fields[email]"]').value.trim() === "bram@post.example" && document.querySelector('[name="fields[town]"]').value.trim() === "Dunmarsh"
  - do: And I press Save
    by: >-
      page.get_by_role('button', name='Save', exact=True).first.click()
    then: >-
      [...document.querySelectorAll('.error')].some(e => e.innerText.includes("UNIQUE constraint failed"))
  - check: Then I should see an error about a unique constraint on customers.email
    twin: Then I should see an error about a unique constraint on customers.name
    negation: Then I should not see any error about a unique constraint
    holds: >-
      [...document.querySelectorAll('.error')].some(e => e.innerText.includes("UNIQUE constraint failed: customers.email"))
  - check: And the town field should still contain Dunmarsh
    twin: And the town field should still contain Wrenbridge
    negation: And the town field should no longer contain Dunmarsh
    holds: >-
      document.querySelector('[name="fields[town]"]').value.trim() === "Dunmarsh"
  - do: When I correct the email to tamsin@post.example
    by: >-
      page.fill('[name="fields[email]"]', 'tamsin@post.example')
    then: >-
      document.querySelector('[name="fields[email]"]').value.trim() === "tamsin@post.example"
  - do: And I save the record and return to the list
    by: >-
      page.get_by_role('button', name='Save', exact=True).first.click()
    then: >-
      [...document.querySelectorAll('#table tbody tr')].some(r => [...r.cells].map(c => c.innerText.trim()).join('|').includes("Tamsin Hollowell|tamsin@post.example|Dunmarsh"))
  - check: Then I should see "Item 7 has been inserted."
    twin: Then I should see "Item 6 has been inserted."
    negation: Then I should not see "Item 7 has been inserted."
    holds: >-
      [...document.querySelectorAll('.message')].some(e => e.innerText.includes("Item 7 has been inserted."))
  - check: And two of the customers should be from Dunmarsh
    twin: And three of the customers should be from Dunmarsh
    negation: And the number of customers from Dunmarsh should not be two
    holds: >-
      [...document.querySelectorAll('#table tbody tr > :nth-child(5)')].map(e => e.innerText.trim()).join() === "Elmstow,Wrenbridge,Port Sallow,Elmstow,Wrenbridge,Dunmarsh,Dunmarsh"

Edit plants:
  setup: |
    page.goto(base)
    page.select_option('[name="auth[driver]"]', 'sqlite')
    page.fill('[name="auth[password]"]', 'potting-shed')
    page.fill('[name="auth[db]"]', 'nursery7.db')
    page.click('[value=Login]')
    page.wait_for_selector('#Table-plants')
    page.goto(page.url + '&select=plants')
  steps:
  - do: Edit the Sweet basil row
    by: >-
      page.locator('#content tr', has_text='Sweet basil').locator('a.edit').first.click()
    then: >-
      document.querySelector('h2').textContent === "Edit: plants" && document.querySelector('[name="fields[name]"]').value.trim() === "Sweet basil"
  - check: The price field is prefilled with 3.1
    twin: The price field is prefilled with 3.6
    negation: The price field does not hold 3.1
    holds: >-
      document.querySelector('[name="fields[price]"]').value.trim() === "3.1"
  - do: Change stock to 28
    by: >-
      page.fill('[name="fields[stock]"]', '28')
    then: >-
      document.querySelector('[name="fields[stock]"]').value.trim() === "28"
  - do: In the dropdown beside supplier_id, choose NULL
    by: >-
      page.select_option('[name="function[supplier_id]"]', 'NULL')
    then: >-
      document.querySelector('[name="function[supplier_id]"]').value.trim() === "NULL"
  - do: Click the Save button
    by: >-
      page.get_by_role('button', name='Save', exact=True).first.click()
    then: >-
      [...document.querySelectorAll('#table tbody tr')].some(r => [...r.cells].map(c => c.innerText.trim()).join('|').includes("Sweet basil|herb|3.1|28|NULL"))
  - check: The message "Item has been updated." appears
    twin: The message "Item has been inserted." appears
    negation: The message "Item has been updated." does not appear
    holds: >-
      [...document.querySelectorAll('.message')].some(e => e.innerText.includes("Item has been updated."))
  - check: Sweet basil is the only plant whose supplier_id is NULL
    twin: Crab apple is the only plant whose supplier_id is NULL
    negation: Sweet basil is not the only plant whose supplier_id is NULL
    holds: >-
      [...document.querySelectorAll('#table tbody tr > :nth-child(7)')].map(e => e.innerText.trim()).join() === "1,4,1,3,NULL,1,3,2,4,2,3,2"
  - do: Click "Modify" in the table header to edit the rows in place
    by: >-
      page.locator('#table thead').get_by_role('link', name='Modify', exact=True).first.click()
    then: >-
      [...document.querySelectorAll('#table :is(input, textarea)[name^=val]')].length > 12
  - do: Set Tulip's price to 1.95
    by: >-
      page.fill('#table tbody tr:nth-child(7) > :nth-child(5) :is(input, textarea)', '1.95')
    then: >-
      document.querySelector('#table tbody tr:nth-child(7) > :nth-child(5) :is(input, textarea)').value === '1.95'
  - do: Save the modified table
    by: >-
      page.get_by_role('button', name='Save', exact=True).first.click()
    then: >-
      [...document.querySelectorAll('.message')].some(e => e.innerText.includes("affected")) && [document.querySelector('#table tbody tr:nth-child(7) > :nth-child(5)')].some(c => (c.querySelector('input, textarea')?.value ?? c.innerText) === '1.95')
  - check: The price of Tulip is 1.95
    twin: The price of Tulip is 2.95
    negation: The price of Tulip is not 1.95
    holds: >-
      [document.querySelector('#table tbody tr:nth-child(7) > :nth-child(5)')].some(c => (c.querySelector('input, textarea')?.value ?? c.innerText) === '1.95')

Delete expired coupons:
  setup: |
    page.goto(base)
    page.select_option('[name="auth[driver]"]', 'sqlite')
    page.fill('[name="auth[password]"]', 'potting-shed')
    page.fill('[name="auth[db]"]', 'nursery8.db')
    page.click('[value=Login]')
    page.wait_for_selector('#Table-plants')
    page.goto(page.url + '&select=coupons')
  steps:
  - check: With no row ticked, the Delete button is disabled
    twin: With no row ticked, the Select button is disabled
    negation: The Delete button is enabled
    holds: >-
      document.querySelector('[name="delete"]').disabled
  - do: Tick the checkboxes of both expired coupons
    by: |
      page.locator('#content tr', has_text='FROST').locator('input').first.check()
      page.locator('#content tr', has_text='HARVEST').locator('input').first.check()
    then: >-
      [...document.querySelectorAll('[name="check[]"]:checked')].map(e => e.closest('tr').cells[2].innerText.trim()).join() === "FROST,HARVEST"
  - check: The box under the table reads "Selected (2)"
    twin: The box under the table reads "Selected (5)"
    negation: The box under the table does not read "Selected (2)"
    holds: >-
      [...document.querySelectorAll('legend')].some(e => e.innerText.includes("Selected (2)"))
  - check: The WELCOME row is not ticked
    twin: The HARVEST row is not ticked
    negation: The WELCOME row is ticked
    holds: >-
      [...document.querySelectorAll('[name="check[]"]:checked')].map(e => e.closest('tr').cells[2].innerText.trim()).join() === "FROST,HARVEST"
  - do: Delete the selected rows and confirm when asked
    by: |
      page.once('dialog', lambda dialog: dialog.accept())
      page.get_by_role('button', name='Delete', exact=True).first.click()
    then: >-
      [...document.querySelectorAll('#table tbody tr > :nth-child(3)')].map(e => e.innerText.trim()).join() === "SPRING,WELCOME,MEMBER"
  - check: A message reports that 2 items have been affected
    twin: A message reports that 3 items have been affected
    negation: No message reports that 2 items have been affected
    holds: >-
      [...document.querySelectorAll('.message')].some(e => e.innerText.includes("2 items have been affected"))
  - check: No expired coupon is left in the table
    twin: No active coupon is left in the table
    negation: An expired coupon is still in the table
    holds: >-
      [...document.querySelectorAll('#table tbody tr > :nth-child(5)')].map(e => e.innerText.trim()).join() === "active,active,active"
  - do: Select the MEMBER coupon
    by: >-
      page.locator('#content tr', has_text='MEMBER').locator('input').first.check()
    then: >-
      [...document.querySelectorAll('[name="check[]"]:checked')].map(e => e.closest('tr').cells[2].innerText.trim()).join() === "MEMBER"
  - do: Click Clone
    by: >-
      page.get_by_role('button', name='Clone', exact=True).first.click()
    then: >-
      document.querySelector('[name="fields[code]"]').value.trim() === "MEMBER" && !!document.querySelector('[name="clone"]')
  - do: Replace the code with STAFF, then save
    by: |
      page.fill('[name="fields[code]"]', 'STAFF')
      page.get_by_role('button', name='Save', exact=True).first.click()
    then: >-
      [...document.querySelectorAll('#table tbody tr > :nth-child(3)')].map(e => e.innerText.trim()).join() === "SPRING,WELCOME,MEMBER,STAFF"
  - check: STAFF has the same percent as MEMBER
    twin: STAFF has the same percent as SPRING
    negation: STAFF and MEMBER differ in percent
    holds: >-
      [...document.querySelectorAll('#table tbody tr')].some(r => [...r.cells].map(c => c.innerText.trim()).join('|').includes("STAFF|20|")) && [...document.querySelectorAll('#table tbody tr')].some(r => [...r.cells].map(c => c.innerText.trim()).join('|').includes("MEMBER|20|"))

Create a table:
  setup: |
    page.goto(base)
    page.select_option('[name="auth[driver]"]', 'sqlite')
    page.fill('[name="auth[password]"]', 'potting-shed')
    page.fill('[name="auth[db]"]', 'nursery9.db')
    page.click('[value=Login]')
    page.wait_for_selector('#Table-plants')
  steps:
  - do: Start creating a new table
    by: >-
      page.locator('#content').get_by_role('link', name='Create table', exact=True).first.click()
    then: >-
      document.querySelector('h2').textContent === "Create table"
  - do: Name the table "greenhouses"
    by: >-
      page.fill('[name="name"]', 'greenhouses')
    then: >-
      document.querySelector('[name="name"]').value.trim() === "greenhouses"
  - do: Enter label as the name of the first column
    by: >-
      page.locator('#edit-fields tbody tr:nth-of-type(1) [name$="[field]"]').press_sequentially('label')
    then: >-
      document.querySelector('#edit-fields tbody tr:nth-of-type(1) [name$="[field]"]').value === 'label'
  - do: Set the type of the label column to text
    by: >-
      page.select_option('#edit-fields tbody tr:nth-of-type(1) [name$="[type]"]', 'text')
    then: >-
      document.querySelector('#edit-fields tbody tr:nth-of-type(1) [name$="[type]"]').value === 'text'
  - check: The NULL checkbox of the label column is unchecked
    twin: The "Default values" checkbox is checked
    negation: The NULL checkbox of the label column is checked
    holds: >-
      !document.querySelector('#edit-fields tbody tr:nth-of-type(1) [name$="[null]"]').checked
  - do: In the second row, type "area" as the column name and choose the type real
    by: |
      page.locator('#edit-fields tbody tr:nth-of-type(2) [name$="[field]"]').press_sequentially('area')
      page.select_option('#edit-fields tbody tr:nth-of-type(2) [name$="[type]"]', 'real')
    then: >-
      document.querySelector('#edit-fields tbody tr:nth-of-type(2) [name$="[field]"]').value === 'area' && document.querySelector('#edit-fields tbody tr:nth-of-type(2) [name$="[type]"]').value === 'real'
  - do: Check NULL for the area column
    by: >-
      page.check('#edit-fields tbody tr:nth-of-type(2) [name$="[null]"]')
    then: >-
      document.querySelector('#edit-fields tbody tr:nth-of-type(2) [name$="[null]"]').checked && !document.querySelector('#edit-fields tbody tr:nth-of-type(1) [name$="[null]"]').checked
  - do: Save the table
    by: >-
      page.get_by_role('button', name='Save', exact=True).first.click()
    then: >-
      document.querySelector('h2').textContent === "Table: greenhouses"
  - check: Verify that the page says the table has been created
    twin: Verify that the page says the table has been altered
    negation: Verify that the page does not say the table has been created
    holds: >-
      [...document.querySelectorAll('.message')].some(e => e.innerText.includes("Table has been created"))
  - check: The table has just two columns, label and area
    twin: 'The table has three columns: id, label and area'
    negation: The columns of the table are not just label and area
    holds: >-
      [...document.querySelectorAll('#content tbody th')].map(e => e.innerText.trim()).join() === "label,area"
  - check: greenhouses appears in the table list on the left
    twin: greenhouse_staff appears in the table list on the left
    negation: greenhouses is missing from the table list on the left
    holds: >-
      [...document.querySelectorAll('#tables')].some(e => e.innerText.includes("greenhouses"))

Alter a table:
  setup: |
    page.goto(base)
    page.select_option('[name="auth[driver]"]', 'sqlite')
    page.fill('[name="auth[password]"]', 'potting-shed')
    page.fill('[name="auth[db]"]', 'nursery10.db')
    page.click('[value=Login]')
    page.wait_for_selector('#Table-plants')
    page.goto(page.url + '&table=coupons')
  steps:
  - do: Go to Alter table
    by: >-
      page.locator('#content').get_by_role('link', name='Alter table', exact=True).first.click()
    then: >-
      document.querySelector('h2').textContent === "Alter table: coupons"
  - check: The AI radio button is selected for the id column
    twin: The AI radio button is selected for the percent column
    negation: The AI radio button of the id column is not selected
    holds: >-
      document.querySelector('[name=auto_increment_col]:checked').value === '1'
  - do: Rename the column "percent" to "discount"
    by: >-
      page.fill('[name="fields[3][field]"]', 'discount')
    then: >-
      document.querySelector('[name="fields[3][field]"]').value.trim() === "discount"
  - do: Remove the state column with its X button
    by: >-
      page.click('[name="drop_col[4]"]')
    then: >-
      [...document.querySelectorAll('#edit-fields tbody tr > th > input:first-child')].filter(e => e.checkVisibility()).map(e => e.value).join() === 'id,code,discount'
  - do: Turn on "Default values"
    by: page.check('[name=defaults]')
    then: >-
      document.querySelector('[name="defaults"]').checked
  - check: The column grid now has a "Default value" heading
    twin: The column grid now has a "Comment" heading
    negation: The column grid has no "Default value" heading
    holds: >-
      [...document.querySelectorAll('#edit-fields thead')].some(e => e.innerText.includes("Default value"))
  - do: Save the changes
    by: >-
      page.get_by_role('button', name='Save', exact=True).first.click()
    then: >-
      [...document.querySelectorAll('.message')].some(e => e.innerText.includes("Table has been altered"))
  - check: The structure lists discount as an integer
    twin: The structure lists code as an integer
    negation: The structure does not list discount as an integer
    holds: >-
      [...document.querySelectorAll('#content tr')].some(r => [...r.cells].map(c => c.innerText.trim()).join('|').includes("discount|integer"))
  - check: There is no column called state any more
    twin: There is no column called code any more
    negation: There is still a column called state
    holds: >-
      [...document.querySelectorAll('#content tr')].some(r => [...r.cells].map(c => c.innerText.trim()).join('|').includes("discount|integer")) && ![...document.querySelectorAll('#content tr')].some(r => [...r.cells].map(c => c.innerText.trim()).join('|').includes("state|"))
  - do: View the data of this table
    by: >-
      page.locator('#content').get_by_role('link', name='Select data', exact=True).first.click()
    then: >-
      document.querySelector('h2').textContent === "Select: coupons"
  - check: FROST kept its value of 25, now under discount
    twin: FROST kept its value of 15, now under discount
    negation: The discount of FROST is not 25
    holds: >-
      [...document.querySelectorAll('#table tbody tr')].some(r => [...r.cells].map(c => c.innerText.trim()).join('|').includes("FROST|25")) && [...document.querySelectorAll('#table thead')].some(e => e.innerText.includes("discount"))

Add an index:
  setup: |
    page.goto(base)
    page.select_option('[name="auth[driver]"]', 'sqlite')
    page.fill('[name="auth[password]"]', 'potting-shed')
    page.fill('[name="auth[db]"]', 'nursery11.db')
    page.click('[value=Login]')
    page.wait_for_selector('#Table-plants')
    page.goto(page.url + '&table=plants')
  steps:
  - check: The table has an index on kind
    twin: The table has an index on price
    negation: The table has no index on kind
    holds: >-
      [...document.querySelectorAll('#content tr')].some(r => [...r.cells].map(c => c.innerText.trim()).join('|').includes("INDEX|kind"))
  - do: Click the "Alter indexes" link
    by: >-
      page.locator('#content').get_by_role('link', name='Alter indexes', exact=True).first.click()
    then: >-
      document.querySelector('h2').textContent === "Indexes: plants"
  - check: The index on kind is named plants_kind
    twin: The primary index is named plants_kind
    negation: The index on kind is not named plants_kind
    holds: >-
      document.querySelector('[name="indexes[2][name]"]').value.trim() === "plants_kind"
  - do: In the empty last row, set Index Type to UNIQUE
    by: >-
      page.select_option('[name="indexes[3][type]"]', 'UNIQUE')
    then: >-
      document.querySelector('[name="indexes[3][type]"]').value.trim() === "UNIQUE"
  - do: Pick "name" as the column of the UNIQUE index
    by: >-
      page.select_option('[name="indexes[3][columns][1]"]', 'name')
    then: >-
      document.querySelector('[name="indexes[3][columns][1]"]').value.trim() === "name"
  - do: Save the indexes
    by: >-
      page.get_by_role('button', name='Save', exact=True).first.click()
    then: >-
      [...document.querySelectorAll('.message')].some(e => e.innerText.includes("Indexes have been altered")) && [...document.querySelectorAll('#content tr')].some(r => [...r.cells].map(c => c.innerText.trim()).join('|').includes("UNIQUE|name"))
  - check: The Indexes section shows a UNIQUE index on name
    twin: The Indexes section shows a UNIQUE index on kind
    negation: The Indexes section shows no UNIQUE index on name
    holds: >-
      [...document.querySelectorAll('#content tr')].some(r => [...r.cells].map(c => c.innerText.trim()).join('|').includes("UNIQUE|name"))
  - check: Three indexes are listed in all, counting the primary one
    twin: Four indexes are listed in all, counting the primary one
    negation: The number of indexes listed, counting the primary one, is not three
    holds: >-
      [...document.querySelectorAll('#indexes + table tr')].length === 3
  - do: Click "SQL command" inside the green message to reveal the statement
    by: >-
      page.locator('.message').get_by_role('link', name='SQL command', exact=True).first.click()
    then: >-
      document.querySelector('.message pre').checkVisibility()
  - check: The statement shown starts with CREATE UNIQUE INDEX
    twin: The statement shown starts with ALTER TABLE
    negation: The statement shown does not start with CREATE UNIQUE INDEX
    holds: >-
      document.querySelector('.message pre').innerText.startsWith('CREATE UNIQUE INDEX')

Run SQL:
  setup: |
    page.goto(base)
    page.select_option('[name="auth[driver]"]', 'sqlite')
    page.fill('[name="auth[password]"]', 'potting-shed')
    page.fill('[name="auth[db]"]', 'nursery12.db')
    page.click('[value=Login]')
    page.wait_for_selector('#Table-plants')
  steps:
  - do: Open the SQL command page
    by: >-
      page.locator('#menu').get_by_role('link', name='SQL command', exact=True).first.click()
    then: >-
      document.querySelector('h2').textContent === "SQL command"
  - check: '"Stop on error" is not ticked'
    twin: '"Show only errors" is ticked'
    negation: '"Stop on error" is ticked'
    holds: >-
      !document.querySelector('[name="error_stops"]').checked
  - do: Type "SELECT * FROM invoices" in the query editor
    by: |
      page.click('pre.sqlarea')
      page.keyboard.press('Control+A')
      page.keyboard.type('SELECT * FROM invoices')
    then: >-
      document.querySelector('pre.sqlarea').innerText.replace(/\s+/g, ' ').trim() === "SELECT * FROM invoices"
  - do: Execute the query
    by: >-
      page.get_by_role('button', name='Execute', exact=True).first.click()
    then: >-
      [...document.querySelectorAll('.error')].some(e => e.innerText.includes("no such table: invoices"))
  - check: The error says there is no such table as invoices
    twin: The error says there is no such column as invoices
    negation: No error mentions a missing table
    holds: >-
      [...document.querySelectorAll('.error')].some(e => e.innerText.includes("no such table: invoices"))
  - do: Replace the query with "SELECT status, count(*) AS total FROM orders GROUP BY status"
    by: |
      page.click('pre.sqlarea')
      page.keyboard.press('Control+A')
      page.keyboard.type('SELECT status, count(*) AS total FROM orders GROUP BY status')
    then: >-
      document.querySelector('pre.sqlarea').innerText.replace(/\s+/g, ' ').trim() === "SELECT status, count(*) AS total FROM orders GROUP BY status"
  - do: Hit Execute
    by: >-
      page.get_by_role('button', name='Execute', exact=True).first.click()
    then: >-
      [...document.querySelectorAll('#content tr')].some(r => [...r.cells].map(c => c.innerText.trim()).join('|').includes("shipped|51"))
  - check: The total for open orders is 9
    twin: The total for open orders is 4
    negation: The total for open orders is not 9
    holds: >-
      [...document.querySelectorAll('#content tr')].some(r => [...r.cells].map(c => c.innerText.trim()).join('|').includes("open|9"))
  - check: The result has 3 data rows
    twin: The result has 4 data rows
    negation: The result does not have 3 data rows
    holds: >-
      document.querySelector('#content table').querySelectorAll('tbody tr').length === 3
  - check: shipped has the largest total
    twin: cancelled has the largest total
    negation: shipped does not have the largest total
    holds: >-
      [...document.querySelectorAll('#content tr')].some(r => [...r.cells].map(c => c.innerText.trim()).join('|').includes("shipped|51")) && [...document.querySelectorAll('#content tr')].some(r => [...r.cells].map(c => c.innerText.trim()).join('|').includes("open|9")) && [...document.querySelectorAll('#content tr')].some(r => [...r.cells].map(c => c.innerText.trim()).join('|').includes("cancelled|4"))
  - do: Expand the History section
    by: >-
      page.click('legend a:text-is("History")')
    then: >-
      document.querySelector('#fieldset-history').checkVisibility()
  - check: The history includes the query on invoices
    twin: The history includes a query on suppliers
    negation: The history does not include the query on invoices
    holds: >-
      [...document.querySelectorAll('#fieldset-history')].some(e => e.innerText.includes("FROM invoices"))

Search, truncate and drop tables:
  setup: |
    page.goto(base)
    page.select_option('[name="auth[driver]"]', 'sqlite')
    page.fill('[name="auth[password]"]', 'potting-shed')
    page.fill('[name="auth[db]"]', 'nursery13.db')
    page.click('[value=Login]')
    page.wait_for_selector('#Table-plants')
  steps:
  - do: Search the data in all tables for "Elmstow"
    by: |
      page.fill('[name="query"]', 'Elmstow')
      page.get_by_role('button', name='Search', exact=True).first.click()
    then: >-
      [...document.querySelectorAll('#content ul li')].map(e => e.innerText.trim()).join() === "customers,suppliers"
  - check: The search finds matches in customers and suppliers only
    twin: The search finds matches in customers and orders only
    negation: The tables with matches are not just customers and suppliers
    holds: >-
      [...document.querySelectorAll('#content ul li')].map(e => e.innerText.trim()).join() === "customers,suppliers"
  - do: Check the box next to import_log
    by: >-
      page.check('[value=import_log]')
    then: >-
      [...document.querySelectorAll('[name="tables[]"]:checked')].map(e => e.closest('tr').cells[1].innerText.trim()).join() === "import_log"
  - check: The Truncate button is enabled
    twin: The Drop button is disabled
    negation: The Truncate button is disabled
    holds: >-
      !document.querySelector('[name="truncate"]').disabled
  - do: Click Truncate and accept the confirmation
    by: |
      page.once('dialog', lambda dialog: dialog.accept())
      page.get_by_role('button', name='Truncate', exact=True).first.click()
    then: >-
      [...document.querySelectorAll('.message')].some(e => e.innerText.includes("truncated")) && [...document.querySelectorAll('#Rows-import_log')].map(e => e.innerText.trim()).join() === "0"
  - check: import_log is down to 0 rows
    twin: coupons is down to 0 rows
    negation: import_log does not have 0 rows
    holds: >-
      [...document.querySelectorAll('#Rows-import_log')].map(e => e.innerText.trim()).join() === "0"
  - do: Mark the coupons table in the list
    by: page.check('[value=coupons]')
    then: >-
      [...document.querySelectorAll('[name="tables[]"]:checked')].map(e => e.closest('tr').cells[1].innerText.trim()).join() === "coupons"
  - do: Drop the selected table, answering OK to the prompt
    by: |
      page.once('dialog', lambda dialog: dialog.accept())
      page.get_by_role('button', name='Drop', exact=True).first.click()
    then: >-
      [...document.querySelectorAll('.message')].some(e => e.innerText.includes("dropped")) && !document.querySelector('#Table-coupons') && !!document.querySelector('#Table-import_log')
  - check: I should see "Tables have been dropped."
    twin: I should see "Tables have been truncated."
    negation: I should not see "Tables have been dropped."
    holds: >-
      [...document.querySelectorAll('.message')].some(e => e.innerText.includes("Tables have been dropped."))
  - check: coupons is gone from the list of tables
    twin: import_log is gone from the list of tables
    negation: coupons is still in the list of tables
    holds: >-
      !document.querySelector('#Table-coupons') && !!document.querySelector('#Table-import_log')
  - check: The last row of the overview reads "7 in total"
    twin: The last row of the overview reads "8 in total"
    negation: The last row of the overview does not read "7 in total"
    holds: >-
      [...document.querySelectorAll('#content tr')].some(r => [...r.cells].map(c => c.innerText.trim()).join('|').includes("|7 in total"))

Export settings and language:
  setup: |
    page.goto(base)
    page.select_option('[name="auth[driver]"]', 'sqlite')
    page.fill('[name="auth[password]"]', 'potting-shed')
    page.fill('[name="auth[db]"]', 'nursery14.db')
    page.click('[value=Login]')
    page.wait_for_selector('#Table-plants')
  steps:
  - do: Open Export from the side menu
    by: >-
      page.locator('#menu').get_by_role('link', name='Export', exact=True).first.click()
    then: >-
      document.querySelector('h2').textContent === "Export: nursery14.db"
  - check: SQL is the selected format
    twin: TSV is the selected format
    negation: SQL is not the selected format
    holds: >-
      document.querySelector('[name=format]:checked').value === "sql"
  - check: The Triggers option is checked
    twin: The Auto Increment option is checked
    negation: The Triggers option is unchecked
    holds: >-
      document.querySelector('[name="triggers"]').checked
  - do: Switch the format to TSV
    by: >-
      page.check('[name=format][value=tsv]')
    then: >-
      document.querySelector('[name=format]:checked').value === "tsv"
  - do: Select TRUNCATE+INSERT in the Data dropdown
    by: >-
      page.select_option('[name="data_style"]', 'TRUNCATE+INSERT')
    then: >-
      document.querySelector('[name="data_style"]').value.trim() === "TRUNCATE+INSERT"
  - do: Untick the Data checkbox in the orders row
    by: >-
      page.uncheck('[name="data[]"][value=orders]')
    then: >-
      !document.querySelector('[name="data[]"][value=orders]').checked && [...document.querySelectorAll('[name="data[]"]:checked')].length === 6 && [...document.querySelectorAll('[name="tables[]"]:checked')].length === 8
  - check: orders is still ticked in the Tables column
    twin: orders is still ticked in the Data column
    negation: orders is not ticked in the Tables column
    holds: >-
      document.querySelector('[name="tables[]"][value=orders]').checked
  - do: Show the data of the low_stock view
    by: >-
      page.click('#tables a[href$="select=low_stock"]')
    then: >-
      document.querySelector('h2').textContent === "Select: low_stock"
  - check: Silver birch is listed with a stock of 8
    twin: Silver birch is listed with a stock of 6
    negation: Silver birch is not listed with a stock of 8
    holds: >-
      [...document.querySelectorAll('#table tbody tr')].some(r => [...r.cells].map(c => c.innerText.trim()).join('|').includes("Silver birch|8"))
  - do: Change the language to Deutsch
    by: >-
      page.select_option('[name="lang"]', 'de')
    then: >-
      document.documentElement.lang === 'de'
  - check: The button at the top right now says "Abmelden"
    twin: The button at the top right now says "Logout"
    negation: The button at the top right does not say "Abmelden"
    holds: >-
      document.querySelector('[name="logout"]').value.trim() === "Abmelden"

Create and drop a view:
  setup: |
    page.goto(base)
    page.select_option('[name="auth[driver]"]', 'sqlite')
    page.fill('[name="auth[password]"]', 'potting-shed')
    page.fill('[name="auth[db]"]', 'nursery15.db')
    page.click('[value=Login]')
    page.wait_for_selector('#Table-plants')
  steps:
  - do: Click on Create view
    by: >-
      page.locator('#content').get_by_role('link', name='Create view', exact=True).first.click()
    then: >-
      document.querySelector('h2').textContent === "Create view"
  - do: Put loyal_customers in the Name field
    by: >-
      page.fill('[name="name"]', 'loyal_customers')
    then: >-
      document.querySelector('[name="name"]').value.trim() === "loyal_customers"
  - do: 'In the large text area, enter: SELECT name, points FROM customers WHERE points > 100'
    by: |
      page.click('pre.sqlarea')
      page.keyboard.press('Control+A')
      page.keyboard.type('SELECT name, points FROM customers WHERE points > 100')
    then: >-
      document.querySelector('pre.sqlarea').innerText.replace(/\s+/g, ' ').trim() === "SELECT name, points FROM customers WHERE points > 100"
  - do: Save the view
    by: >-
      page.get_by_role('button', name='Save', exact=True).first.click()
    then: >-
      document.querySelector('h2').textContent === "View: loyal_customers"
  - check: 'Expected result: the message "View has been created." is displayed'
    twin: 'Expected result: the message "Table has been created." is displayed'
    negation: 'Expected result: the message "View has been created." is not displayed'
    holds: >-
      [...document.querySelectorAll('.message')].some(e => e.innerText.includes("View has been created."))
  - do: Browse the new view's rows
    by: >-
      page.locator('#content').get_by_role('link', name='Select data', exact=True).first.click()
    then: >-
      document.querySelector('h2').textContent === "Select: loyal_customers"
  - check: The view returns three customers
    twin: The view returns six customers
    negation: The view does not return exactly three customers
    holds: >-
      [...document.querySelectorAll('#table tbody tr')].length === 3
  - check: Suki Marchbrook has the most points
    twin: Idris Quillfeather has the most points
    negation: Suki Marchbrook does not have the most points
    holds: >-
      [...document.querySelectorAll('#table tbody tr')].some(r => [...r.cells].map(c => c.innerText.trim()).join('|').includes("Suki Marchbrook|310")) && [...document.querySelectorAll('#table tbody tr > :last-child')].map(e => e.innerText.trim()).join() === "120,310,205"
  - do: Open "Alter view"
    by: >-
      page.locator('#content').get_by_role('link', name='Alter view', exact=True).first.click()
    then: >-
      [...document.querySelectorAll('h2')].some(e => e.innerText.includes("Alter view")) && document.querySelector('[name="name"]').value.trim() === "loyal_customers"
  - do: Drop the view and confirm
    by: |
      page.once('dialog', lambda dialog: dialog.accept())
      page.get_by_role('button', name='Drop', exact=True).first.click()
    then: >-
      [...document.querySelectorAll('.message')].some(e => e.innerText.includes("View has been dropped")) && ![...document.querySelectorAll('#tables')].some(e => e.innerText.includes("loyal_customers"))
  - check: The side menu no longer lists loyal_customers
    twin: The side menu no longer lists low_stock
    negation: The side menu still lists loyal_customers
    holds: >-
      [...document.querySelectorAll('#tables')].some(e => e.innerText.includes("low_stock")) && ![...document.querySelectorAll('#tables')].some(e => e.innerText.includes("loyal_customers"))
