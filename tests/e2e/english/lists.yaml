a shop:
  page: |
    <a href=# aria-label=Cart>2</a><h1>Kettles</h1><p>Showing 3 of 12 products</p>
    <ul><li><h3>Blue Kettle</h3><p><del>$40</del> <b>$18.50</b><p>In stock
    <li><h3>Red Kettle</h3><p>$24.00<p>Out of stock
    <li><h3>Teapot</h3><p>$31.00<p>In stock</ul>
    <p><button data-did=more aria-label="Increase quantity">+</button> <button data-did=next>Next</button>
    <label><input type=checkbox name=terms> I accept the terms</label> <a href=/help>Help</a>
  steps:
    - Verify Blue Kettle is in stock
    - Verify Red Kettle is not in stock
    - Verify Blue Kettle's price is $18.50
    - Verify Blue Kettle appears before Red Kettle
    - Verify the first product is Blue Kettle
    - Verify Teapot is the last product
    - Verify the products are sorted by price, low to high
    - Verify the cart has 2 items
    - Verify the Help link points to /help
    - Increase the quantity by 2
    - Click Next 2 times
    - Accept the terms
  did: more; more; next; next; terms=true
  untrue:
    - Verify Red Kettle is in stock
    - Verify the price of Blue Kettle is $40
    - Verify Red Kettle is the first product
    - Verify the products are sorted by price descending
    - Verify the cart has 3 items
    - Verify the Help link points to /hel

a table in order:
  page: |
    <label>Show <select name=show><option>All<option>Guests</select></label>
    <table><thead><tr><th><input type=checkbox name=all><th><button data-did=sort>Name</button>
    <th>Role<th>Joined<th>Quota<th>Seen<th>Team</thead>
    <tr><td><input type=checkbox><td>Émile<td>Admin<td>Mar 3, 2026<td>100 MB<td>2 days ago<td>Red
    <tr><td><input type=checkbox><td>Eve<td>Guest<td>Jan 9, 2027<td>10 MB<td>3 hours ago<td>Red
    <tr><td><input type=checkbox><td>Zed<td>Admin<td>Feb 1, 2027<td>9 MB<td>5 weeks ago<td>Red</table>
    <ul style="display: flex; flex-direction: column-reverse"><li>Oak<li>Ash<li>Elm</ul>
  steps:
    - Verify the table is sorted by Name
    - Verify the Joined column is sorted oldest first
    - Verify the table is sorted by Quota in descending order
    - Verify Elm, Ash and Oak appear in that order
    - Verify Eve has the role Guest and Zed is an Admin
    - Verify no row shows Suspended
    - Verify Eve is in the table with role Guest
    - Verify there is a row with "Eve" and "Guest"
    - Verify 2 rows show Admin
    - Verify Guest appears once
    - Verify Eve's quota is between 9 and 11
    - Verify Show includes Guests
    - Verify the Name button is visible and enabled
    - Verify neither Bob nor Sue is listed
    - Select all rows
    - Sort by Name
    - Change Show from All to Guests
    - Remember the number of rows as ROWS
    - Verify there are 0 more rows than {{env:ROWS}}
  did: all=true; sort; show=Guests
  untrue:
    - Verify the table is sorted by Role
    - Verify the table is sorted by Quota ascending
    - Verify Oak is above Elm
    - Verify no row shows Guest
    - Verify Eve's role is Admin
    - Verify Eve is in the table with role Admin
    - Verify there is a row with "Eve" and "Admin"
    - Verify 1 row shows Admin
    - Verify Admin appears once
    - Verify Eve's quota is between 11 and 20
    - Verify Show includes Admins
    - Verify the Name button is visible but not enabled
    - Verify neither Bob nor Eve is listed
    - Verify there is 1 more row than {{env:ROWS}}
    - Verify the table is sorted by Seen
  refused:
    - Verify the table is sorted by Team
    - Change Show from Guests to All

orders that only look right:
  page: |
    <table><tr><th>Name<th>Seen<th>Due<th>Priority
    <tr><td>Ann<td>2 days ago<td>02/03/2024<td>High<tr><td>Bob<td>5 days ago<td>14/02/2024<td>Low
    <tr><td>Cy<td>9 days ago<td>01/02/2024<td>Medium</table>
    <ul><li><h3>Apple</h3><p>$9.00<li><h3>Bean</h3><p>$2.00</ul>
    <p><label>Start date <input value=2024-05-09></label><p><label>End date <input value=2024-01-01></label>
    <dl><dt>Spent<dd>$5<dt>Budget<dd>$50<dt>Upload<dd>3 GB</dl><p>Order 7<p>Order 2
    <p><label>Promo code <input></label><p><label>Gift card <input></label><button data-did=gift>Apply</button>
  steps:
    - Verify the Seen column is sorted newest first
    - Verify the Due column is sorted newest first
    - Verify Spent appears above Budget
    - Verify Apple is above Bean
    - Verify "Order 7" is above "Order 2"
    - Verify Upload is between 1GB and 5GB
    - Verify Spent is between $1 and $9
    - Verify Spent is less than $9
    - Verify Upload is less than 5 GB
  untrue:
    - Verify the Seen column is sorted oldest first
    - Verify Spent is not between 9 and 1
  refused:
    - Verify the table is sorted by Priority, low to high
    - Verify the products are sorted cheapest first
    - Verify the Start date is before the End date
    - Verify Spent is above Budget
    - Verify Upload is between 1MB and 5MB
    - Verify Upload is less than 5MB
    - Apply the promo code SAVE10

a to-do list:
  page: |
    <h1>todos</h1><input placeholder="What needs doing?" onkeydown="if (event.key === 'Enter'
      && value !== 'Lost') entries.append(Object.assign(document.createElement('li'), { textContent: value }))">
    <ul id=entries></ul><a href=# class=selected>All</a> <a href=# data-did=active>Active</a>
  steps:
    - Add a todo "Pay rent"
    - Verify the All filter is selected
    - Filter by Active
  did: active
  untrue: [Add a todo called Lost]
  refused: [Add an invoice called March]

messages under fields:
  page: |
    <form id=in><p><label>Email <input name=email></label><p class=error>Email is required
    <p><label>Password <input name=password type=password></label><p><button>Log in</button></form>
  steps:
    - Verify the Email field shows the error "Email is required"
    - Verify "Email is required" is shown under the Email field
    - Try to log in as noor@example.com with password sesame
  did: email=noor@example.com; password=sesame; submit in
  untrue:
    - Verify the Password field shows the error "Email is required"
    - Verify "Email is required" is shown under the Password field

labels of two words:
  page: |
    <form><label>First name <input name=first></label> <label>Last name <input name=last></label>
    <label>Promo code <input name=code></label> <button type=button data-did=applied>Apply</button></form>
  steps: ["Fill in the form with First name: Noor, Last name: Khan", Apply the promo code SAVE10]
  did: first=Noor; last=Khan; code=SAVE10; applied

a button's name in prose:
  page: |
    <h1>Notes</h1><p>Write, and hit <code>Save</code>.</p><input aria-label=Note><button>Publish</button>
  steps: [Type Hello into Note and click the heading]
  refused: [Type Hello into Note and click Save]

an app that crashes:
  page: |
    <div id=app><p>Milk <button onclick="app.remove()">Delete</button><nav id=menu aria-label=Menu>Home</nav></div>
    <script>menu.className = "active " + "wide ".repeat(80)</script>
  steps: [Verify Menu has class active]
  untrue: [Verify Menu does not have class active]
  refused: [Click Delete and verify Milk is not listed]

a condition waits for the page:
  page: |
    <button onclick="fetch('/settings?delay=0.6').then(() => offer.hidden = false)">Load</button>
    <button id=offer data-did=declined hidden>No thanks</button>
  steps: [Click Load, Click No thanks if it is shown]
  did: declined
