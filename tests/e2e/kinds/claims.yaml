a subject that may be another:
  page: |
    <div><div id=header><h1>Ferries</h1></div><p>logged in as owen</p></div>
    <div style="margin-top:200px"><h3><a href=#1>comment:1</a> by owen</h3><p>It is the narrow paper roll.</p></div>
  holds:
  - The header should say "logged in as owen"
  fails:
  - The header should not say "logged in as owen"
  - owen's comment does not mention the narrow paper roll

a count is a number:
  page: |
    <h1>Redirects</h1>
    <table><tr><th>From<th>Type<tr><td>/a<td><span class=badge>permanent</span><tr><td>/b<td><span class=badge>temporary</span></table>
    <nav aria-label=Pagination><a href=#1>1</a> <div>1-2 of 15 redirects</div></nav>
  holds:
  - The count under the table should say 15 redirects
  - The pagination shows a total of 15 records
  - /b is a temporary redirect
  fails:
  - The count under the table should not say 15 redirects
  - The pagination does not show a total of 15 records
  - The pagination shows a total of 2 records
  - /a is a temporary redirect

a noun that is also a kind:
  page: |
    <fieldset><legend>Find</legend><input></fieldset><h1>Groups</h1>
    <table><tr><th>Name<tr><td>Editors<tr><td>Moderators<tr><td>Guests</table>
  holds:
  - Three groups are displayed
  fails:
  - One group is displayed
  - The number of groups displayed is not three

a number before a kind is no name:
  page: |
    <h1>Search</h1><dl><dt><a href=/1>Refund total</a><dd>By ann<dt><a href=/2>Refund rules</a><dd>By bo</dl>
  holds:
  - there are 2 results
  fails:
  - there aren't 2 results
  does:
    open the second result: open

places in a list:
  page: |
    <h1>Invoices</h1>
    <table><tr><th>Invoice<th>Client<th>Owner<th>Paid
    <tr><td>INV-1<td>Alder Books<td>marta<td><svg class="lucide lucide-check" width=16 height=16></svg>
    <tr><td>INV-2<td>Gannet Marine<td>owen<td><svg class="lucide lucide-x" width=16 height=16></svg>
    <tr><td>INV-3<td>Cinder Coffee<td>owen<td></table>
  holds:
  - I should see INV-1 at the top of the table
  - The first row is INV-1 for Alder Books
  - INV-2 shows up right below INV-1
  - INV-1 comes first and INV-3 last
  - INV-1 is owned by marta
  - INV-1 has a tick under Paid
  - The table has INV-2 with owner owen
  - Table columns are Invoice, Client, Owner and Paid
  - The top row is for Alder Books, with the owner marta
  fails:
  - I should see INV-2 at the top of the table
  - The first row is INV-2 for Gannet Marine
  - INV-3 shows up right below INV-1
  - INV-2 is owned by marta
  - INV-2 has a tick under Paid
  - The table does not have INV-2 with owner owen
  - Table columns are Invoice, Client and Owner

what a message says in other words:
  page: |
    <h1>Sign in</h1><div role=alert class=error>Your username and password didn't match.</div>
    <div role=status>Page 'Getting here' has been updated.</div><p>Are you sure you want to leave?</p>
  holds:
  - An error should say that the username and password didn't match
  - banner says the page has been updated
  - I am asked whether I'm sure I want to leave
  fails:
  - An error should say that the username and password match
  - no banner says the page has been updated

a toast and a tooltip that no role marks:
  page: |
    <h1>Settings</h1><div style="position:fixed;top:90px;left:300px" data-state=delayed-open>Billable time only</div>
    <ol style="position:fixed;right:16px;bottom:16px;width:300px"><li data-state=open>Workspace updated</ol>
  holds:
  - a workspace updated toast pops up
  - A tooltip says "Billable time only"
  fails:
  - no workspace updated toast pops up
  - No tooltip says "Billable time only"

a denial that a button has too:
  page: |
    <div role=dialog><p>Delete this order?</p><button>No</button><button>Yes</button></div>
  holds:
  - A confirmation asks "Delete this order?"
  fails:
  - No confirmation asks "Delete this order?"
  - No dialog says "Delete this order?"

a state of a row:
  page: |
    <h1>Pages</h1><table><tr><th><th>Title<th>Status
    <tr><td><input type=checkbox checked><td><a href=/1>Flood closure</a><td>Inactive
    <tr><td><input type=checkbox><td><a href=/2>Old prices</a><td>Locked by tobin at noon</table>
    <div style="position:fixed;bottom:0;left:0;right:0">1 page selected <button>Delete</button></div>
  holds:
  - Flood closure is still selected
  - Flood closure should be inactive
  - Old prices is locked by tobin
  - The bar at the bottom says "1 page selected"
  fails:
  - Old prices is still selected
  - Old prices should be inactive
  - Flood closure is locked by tobin
  - The bar at the bottom says "Old prices"

a list of messages:
  page: |
    <ul role=tree><li role=treeitem><a href=/i>Inbox <span class=badge>4</span></a><li role=treeitem><a href=/s>Sent</a></ul>
    <table class=messagelist><tr class="message unread"><td>Ines Tarrow <a href=/1>Kickoff notes</a><td>09:15
    <tr class="message flagged"><td>Devan Orlick <a href=/2>Contract renewal</a><td>10:15
    <tr class=message><td>Marta Quillon <a href=/3>Budget review</a><td>11:15</table>
  holds:
  - Exactly three messages are listed
  - '"Contract renewal" is flagged'
  fails:
  - '"Kickoff notes" from Ines Tarrow is not listed'
  - '"Budget review" is flagged'
  - '"Budget review" is not starred'
  - The number of flagged messages is not one
  - Inbox does not have 4 unread messages
  does:
    Go to Sent: open the "Sent" link

a row is what it is said to have:
  page: |
    <h1>Viewings</h1><table><tr><th>Time<th>Applicant<th>Unit<tr><td>14:00<td><a href=/i>Idris Mallowby</a><td>C3<tr><td>15:00<td><a href=/b>Bram Eddery</a><td>Q3</table>
    <nav class=pagination><button disabled><svg width=16 height=16></svg></button><button aria-current=page>1</button><button>2</button><button><svg width=16 height=16></svg></button></nav>
  holds:
  - The previous-page arrow is disabled
  fails:
  - Idris Mallowby has no viewing at 14:00
  - Idris Mallowby rents unit Q3
  - The next-page arrow is disabled

a page and the link to it:
  page: |
    <nav><a href=/d>Dashboard</a> <a href=/c>Courses</a></nav><h1>Today</h1><div><b>8</b><p>Open courses</p></div>
  fails:
  - The dashboard does not show 8 open courses

listed in a place:
  page: |
    <h1>Trees</h1><label>Shelf <select><option>Top<option>Low</select></label>
    <section><h2>Planted</h2><p role=status>Elm was removed</p><table><tr><th>Tree<th>Shelf<tr><td>Oak<td>Low<tr><td>Ash<td>Top</table></section>
  holds:
  - Oak is listed in the Planted section
  - Low is listed in the Shelf dropdown
  - Shelf is Top
  fails:
  - Elm is listed in the Planted section

what is offered for a refused step:
  page: |
    <h1>Domains</h1><div role=alert class=error>The quota that you specified is too high!</div>
    <table><thead><tr><th>Domain<th>Description</thead><tbody>
    <tr><td><a href=/1>bakery.example</a><td>Corner bakery<tr><td><a href=/2>library.example</a><td>Town library</tbody></table>
    <p><label>Password <input type=password></label><p><label><input type=checkbox> Mail server is backup MX</label>
  offers:
    "password: lantern42": Set the "Password" field to "lantern42"
    Tick the backup MX checkbox: Tick the "Mail server is backup MX" checkbox
    library.example is described as "Town library": Verify the "library.example" row shows "Town library"
    library.example is described as "Corner shop":
    The form complains that the quota is too high: Verify "The quota that you specified is too high!" is shown
    The register no longer mentions "regatta.example" among its entries: Verify the page does not show "regatta.example"

what is not the page:
  page: <h1>Depot</h1><p>Two vans are out.</p>
  fails:
  - Verify "Oak" is not in the response
  - Verify the response does not contain "Oak" or "Elm"
  - Verify the response has no "Oak" or "Elm"
  - Verify the email does not contain "Oak" or "Elm"
  - Verify "Oak" is not in the downloaded file

what holds of every row, or most of one:
  page: |
    <div class="alert alert-info"><ul><li>The plant fern.example has been removed.</ul></div>
    <h1>Plants</h1><table><thead><tr><th>First name<th>Last name<th>Kind<th>Stock</thead><tbody>
    <tr><td>Wild<td>Thyme<td>herb<td>65<tr><td>Sweet<td>Basil<td>herb<td>54<tr><td>Curly<td>Mint<td>herb<td>9</tbody></table>
  holds:
  - The stock of every plant is more than 8
  - Kind is herb in every row
  - Every plant shown has more than 8 in stock
  - All the plants listed are of kind herb
  - Thyme has the highest stock
  - Sweet Basil has a stock of 54
  - The plants Thyme and Mint are listed
  - The table includes Thyme as well as Mint
  - There is no row for "fern.example"
  - A confirmation message says the plant has been removed
  fails:
  - The stock of every plant is more than 9
  - Kind is tree in every row
  - Every plant shown has more than 60 in stock
  - Basil has the highest stock
  - Thyme does not have the highest stock
  - The overview gives 65 in stock for Basil
  - Sweet Thyme has a stock of 54
  - The trees Thyme and Mint are listed
  - The table includes Thyme as well as Sage
  - There is a row for "fern.example"
  - A confirmation message says the plant has been added
  offers:
    The rows run from the highest stock to the lowest: Verify the table is sorted by "Stock", descending
    Basil has run down to a stock level of 54: Verify the "Stock" of the "Basil" row is "54"
    Basil has a bigger stock than Thyme:

controls that are known by what they show:
  page: |
    <header><button aria-haspopup=menu><i class="fa fa-user" style="display:inline-block;width:12px;height:12px"></i> Marta Lind</button></header>
    <h1>Posts</h1><p><select aria-label="Select bulk action"><option>Bulk actions<option>Archive</select>
    <select aria-label="Filter by category"><option>All Categories<option>Herbs</select>
    <p><label>Nickname <input></label><p><label>Current password <input type=password></label>
  does:
    Open the user menu: open the "Marta Lind"
    Choose Archive from Bulk actions: set the "Select bulk action" dropdown
    Pick Herbs in the All Categories dropdown: set the "Filter by category" dropdown
    Enter the current password, lantern42: type "lantern42"
    Her nickname is Noor, so put that in: type "Noor" into the "Nickname" field
  refused:
  - Choose Archive from Batch actions
  offers:
    She goes by Noor, so type that into Nickname: Set the "Nickname" field to "Noor"
