a page that is laid out by a table:
  page: |
    <table width=100%><tr><td class=sidebar width=150 valign=top><b>Issues</b><br><a href=/n>Create New</a><br><a href=/s>Search</a><br><input id=number size=4>
    <p><b>Login</b><br><input name=login><br><input type=password name=secret>
    <td><h2>List of issues</h2><p class=ok-message><b>issue 11 created</b>
    <table width=100%><tr><th>ID<th>Title<th>Status<th>Owner
    <tr><th colspan=4>bug<tr><td>3<td><a href=/3>Map shows closed stations</a><td>unread<td>nadia
    <tr><td>4<td><a href=/4>Receipt lacks the VAT number</a><td>testing<td>ines
    <tr><th colspan=4>feature<tr><td>5<td><a href=/5>Offer a family pass</a><td>deferred<td>tomas</table></table>
  holds:
  - The list holds 3 issues
  - Just three issues are on this page
  - The table has an Owner column
  - The banner reports that issue 11 was created
  - The family pass request is deferred
  - '"Offer a family pass" is here'
  - '"Bell missing" has gone from the list'
  - The issue about stations is unread
  - The VAT receipt issue is under the bug heading
  - '"Offer a family pass" is in the feature group'
  fails:
  - The list holds 2 issues
  - There is an Add User link
  - The greeting for nadia is shown
  - The family pass request is unread
  - '"Offer a family pass" has gone from the list'
  - The family pass request is under the bug heading
  - '"Offer a family pass" is in the bug group'
  - The banner does not report that issue 11 was created
  does:
    Open the issue about closed stations: open the "Map shows closed stations"
    Type saddle42 as the password: type "saddle42" into the "password" field
    Enter nadia as the username: type "nadia" into the "Login" field
  refused:
  - Open the issue about stolen bikes
  - Type unicycle into Search

a basket whose lines are rows of a grid:
  page: |
    <style>.row{display:flex}.col-md-6{width:50%}.col-md-3{width:25%}</style>
    <h1>Basket</h1><div>
    <div class=line><div class=row><div class=col-md-6><h3><a href=/1>Linen Apron</a></h3><p>In stock</div><div class=col-md-3><input type=number name=form-0-quantity value=1><button>Update</button><p><a href=/r>Remove</a></div></div></div>
    <div class=line><div class=row><div class=col-md-6><h3><a href=/2>Trowel Holder</a></h3><p>In stock</div><div class=col-md-3><input type=number name=form-1-quantity value=1><button>Update</button><p><a href=/r>Remove</a></div></div></div>
    <div class=line><div class=row><div class=col-md-6><h3><a href=/3>Copper Plant Tags</a></h3><p>In stock</div><div class=col-md-3><input type=number name=form-2-quantity value=1><button>Update</button><p><a href=/r>Remove</a></div></div></div></div>
    <table><tr><th colspan=2>Basket<tr><th>Order total<td>£22.00</table>
    <p><a href=/w>Add to wish list</a>
  holds:
  - The apron is listed
  - The order total is unchanged at £22.00
  fails:
  - The apron is not in the basket
  - The basket does not hold the apron
  - The plant tags are no longer listed
  - The trowel is listed
  does:
    Remove the apron: click the "Remove" link in the "Linen Apron"
  refused:
  - Remove the trowel
  - Follow the link to that wish list

a form of an older kind:
  page: |
    <h1>Issue 11</h1><form><table><tr><th>Priority<td><select name=priority><option value=-1>- no selection -<option>bug</select>
    <tr><th>Nosy List<td><input name=nosy value="callum,tomas"><tr><th>Password<td><input type=password><tr><th>Confirm Password<td><input type=password></table></form>
    <table><tr><th colspan=2>Messages<tr><td>Author: tomas<td>Noticed at the morning check</table>
    <div style="display:flex"><div class=card><p>Overdue rentals<h4>4</h4></div><div class=card><p>Open repairs<h4>2</h4></div><div class=card><p>Ready to hire<h4>13</h4></div></div>
  holds:
  - No priority is selected yet
  - Its priority is empty
  - The number of open repairs is 2
  fails:
  - callum is missing from the nosy list
  - My note about the morning check is not shown under Messages
  - The number of open repairs is 3
  does:
    Confirm the password by typing spokes77 again: type "spokes77" into the "Confirm Password" field

a wiki page:
  page: |
    <ul class=breadcrumb><li><b>Page Trail</b><li><a href=/c>Calendar</a></ul>
    <h1>Tool shed</h1><p>Return tools by Friday.<p>2 items found.
    <table><tr><td><label><input type=radio name=s> Latest</label><td><label><input type=radio name=s> Oldest</label><td><label><input type=checkbox> Images</label></table>
    <h2>Growing</h2><p><a href=/1>Compost</a><p><a href=/2>Slugs</a><p><a href=/3>Leeks</a>
    <h2>Crops</h2><table><tr><td><b>Crop</b><td><b>Sow</b><td><b>Harvest</b><tr><td>Beans<td>March<td>July<tr><td>Leeks<td>March<td>November</table>
    <footer><ul><li>page: 107 ms<li>total: 120 ms</ul></footer>
  fails:
  - The page does not mention Friday
  - The table does not list 2 crops
  - Compost is not the first result
  - There are not three links under the Growing heading
  - 2 items are not found
  refused:
  - Use the Page Trail to get back to Compost heap
