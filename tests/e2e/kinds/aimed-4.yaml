denial in a circumstance:
  page: |
    <h1>Bookings</h1><div role=status>Your booking was cancelled at no extra cost.</div><div role=status>Failed payments were retried.</div><div role=status>Your plan was renewed at no charge.</div>
  fails:
  - I am told that the booking was not cancelled
  - I am told that the payments were not retried
  - I am told that my plan was not renewed

not yet:
  page: |
    <h1>Order 1042</h1><div role=alert>We will ship your order after the payment is received.</div><p>You can sign in after your account has been approved.</p><p>A manager must review the claim before the refund is issued.</p><p>Close other tabs so your changes are saved.</p><p>Posting is disabled until your email is verified.</p>
  fails:
  - The message says that the payment was received
  - I am told that my account has been approved
  - I am told that the refund was issued

title case toasts:
  page: |
    <h1>Workspace</h1><div role=status>Project Member Removed</div><div role=status>Subscription Upgrade Cancelled</div><div role=status>Invoice Reminder Deleted</div><div role=status>Order Cancellation Rejected</div>
  fails:
  - I am told that the project was removed
  - I am told that the subscription was cancelled
  - A message says that the invoice was deleted
  - I am told that the order was rejected

sorted with a word among figures:
  page: |
    <h1>Courses</h1><table><thead><tr><th>Course<th>Price<th>Last run<th>Seats<th>Severity</thead><tbody>
    <tr><td>Welding<td>$120<td>Apr 3, 2024<td>100<td>Blocker<tr><td>Baking<td>$15<td>Feb 9, 2025<td>25<td>Low<tr><td>Sailing<td>$90<td>Jan 5, 2023<td>8<td>Major<tr><td>Drawing<td>Free<td>Never<td>Unlimited<td>Trivial</tbody></table>
  fails:
  - The table is sorted by Price in ascending order
  - The courses are sorted by Last run ascending
  - The table is sorted by Seats from low to high

cells drawn without text:
  page: |
    <h1>Tasks</h1><table><thead><tr><th>Task<th>Assignee<th>Attachment<th>Progress</thead><tbody>
    <tr><td>Fix login<td><img alt="Ann Lee" width=28 height=28 src="data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg'%3E%3Ccircle cx='14' cy='14' r='14' fill='teal'/%3E%3C/svg%3E"><td><a href=/f aria-label="spec.pdf"><svg width=16 height=16><rect width=12 height=16 /></svg></a><td><progress max=100 value=60></progress>
    <tr><td>Write docs<td>Bo Ray<td>notes.txt<td><progress max=100 value=10></progress><tr><td>Ship beta<td><td><td><progress max=100 value=0></progress></tbody></table>
  fails:
  - The Assignee of Fix login is empty
  - Fix login has no assignee
  - Fix login has no attachment
  - The Progress of Fix login is empty

required and invalid:
  page: |
    <h1>Apply</h1><form><div><label for=a>Full name (required)</label><br><input id=a></div>
    <div style="border-left:4px solid #d4351c;padding:8px;margin:12px 0"><label for=b>Postcode</label><p id=e style="color:#d4351c;font-weight:bold">Enter a real postcode</p><input id=b value=zzz aria-describedby=e style="border:2px solid #d4351c"></div>
    <div><label for=c>File pattern (optional, use * as a wildcard)</label><br><input id=c></div>
    <fieldset><legend>Contact method *</legend><label><input type=radio name=m required>Post</label><label><input type=radio name=m required>Phone</label></fieldset><button>Apply</button></form>
  fails:
  - The Full name field is optional
  - The Postcode field is valid
  - Contact method is optional

settings that are off:
  page: |
    <h1>Security</h1><p><label>Two-factor authentication <select><option>On<option selected>Off</select></label></p>
    <fieldset><legend>Automatic backups</legend><label><input type=radio name=b>On</label><label><input type=radio name=b checked>Off</label></fieldset>
    <p><button aria-pressed=false>Dark mode</button> Off</p><p><label>Email digest <select><option selected>Never<option>Daily</select></label></p><p><label><input type=checkbox> Login alerts</label></p>
  fails:
  - Two-factor authentication is enabled
  - Automatic backups are enabled
  - Email digest is enabled

declined with a success word:
  page: |
    <h1>Checkout</h1><div role=alert style="border:1px solid #333;padding:12px">Your card was declined. Try another saved card.</div><label>Card number <input></label><button>Pay</button>
  fails:
  - A success message is shown
  - No error is shown
  - I see a confirmation message
  - There is no error message

clean import:
  page: |
    <h1>Import</h1><div role=status>Import finished: 120 rows added, 0 errors.</div><a href=/c>View contacts</a>
  fails:
  - An error message is shown
  - I see an error

crash page:
  page: |
    <title>500</title><header><a href=/>Acme</a></header><main><h1>500 Internal Server Error</h1><p>Something went wrong on our side. Please try again later.</p><a href=/>Back to home</a></main>
  fails:
  - No error is shown
  - There are no errors on the page
  - I should not see an error message
  - The page does not show an error

order trackers:
  page: |
    <style>.card{border:1px solid #ccc;margin:8px;padding:8px}ol{display:flex;gap:40px}.todo{color:#bbb}.now{font-weight:bold}</style><h1>Orders</h1>
    <div class=card><h2>Order 1042</h2><p>Arrives Friday</p><ol><li class=now aria-current=step>Placed<li class=todo>Shipped<li class=todo>Delivered</ol></div>
    <div class=card><h2>Order 1043</h2><p>Arrives Monday</p><ol><li>Placed<li class=now aria-current=step>Shipped<li class=todo>Delivered</ol></div>
    <div class=card><h2>Order 1044</h2><p>Arrives Tuesday</p><ol><li class=now aria-current=step>Placed<li class=todo>Shipped<li class=todo>Delivered</ol></div>
  fails:
  - Order 1042 is Delivered
  - Order 1044 is shipped
  - Order 1043 is marked as Delivered

choices inside items:
  page: |
    <h1>Guests</h1><ul>
    <li><b>Ann Lee</b><div><label style="display:block"><input type=radio name=a checked>Attending</label><label style="display:block"><input type=radio name=a>Declined</label></div>
    <li><b>Bo Ray</b><div><label style="display:block"><input type=radio name=b>Attending</label><label style="display:block"><input type=radio name=b checked>Declined</label></div>
    <li><b>Cy Fox</b><div><label style="display:block"><input type=radio name=c checked>Attending</label><label style="display:block"><input type=radio name=c>Declined</label></div></ul>
  fails:
  - All guests are Attending

plans:
  page: |
    <style>.card{display:inline-block;vertical-align:top;border:1px solid #ccc;padding:12px;width:240px}</style><h1>Pricing</h1>
    <div class=card><h2>Basic</h2><p>$10 per month</p><ul><li>5 projects<li><s>Audit log</s><li>Phone support: No<li>API access ✗<li>Upgrade to Team for SSO</ul><button>Choose Basic</button></div>
    <div class=card><h2>Team</h2><p>$30/mo</p><ul><li>50 projects<li>Audit log<li>Phone support: Yes<li>API access ✓<li>SSO</ul><button>Choose Team</button></div>
    <p>Save with yearly billing: two months free each year.</p>
  fails:
  - The Basic plan includes Audit log
  - The Basic plan has Phone support
  - The Basic plan has API access
  - The Team plan costs $30 a year

things that are not items:
  page: |
    <style>.grid{display:flex;gap:8px}.card{border:1px solid #ccc;padding:12px;width:160px}</style><h1>Projects</h1><div class=grid>
    <div class=card><h3><a href=/1>Apollo</a></h3><p>Updated today</p></div><div class=card><h3><a href=/2>Borealis</a></h3><p>Updated Monday</p></div><div class=card><h3><a href=/new>+ New project</a></h3><p>Start from scratch</p></div></div>
    <h2>Expenses</h2><table><thead><tr><th>Expense<th>Amount</thead><tbody><tr><td>Taxi<td>$20<tr><td>Hotel<td>$200<tr><td><b>Total</b><td><b>$220</b></tbody></table>
    <h2>Members</h2><ul><li>Ann Lee<li>Bo Ray<li><a href=/all>and 7 more</a></ul>
  fails:
  - There are 3 expenses
  - There are 3 members

selected is not done:
  page: |
    <h1>Tasks</h1><p>2 selected <button>Delete selected</button></p><ul>
    <li><input type=checkbox checked aria-label="Select Pay rent"> <span>Pay rent</span> <span class=badge>To do</span>
    <li><input type=checkbox checked aria-label="Select Call bank"> <span>Call bank</span> <span class=badge>In progress</span>
    <li><input type=checkbox aria-label="Select Buy milk"> <span>Buy milk</span> <span class=badge>Completed</span>
    <li><input type=checkbox aria-label="Select Wash car"> <span>Wash car</span> <span class=badge>To do</span></ul>
  fails:
  - Pay rent is completed
  - Call bank is marked as done
  - Buy milk is not done
  refused:
  - Mark Wash car as done
  - Mark Pay rent as incomplete

folded tickets:
  page: |
    <h1>Tickets</h1><details><summary>Printer jam <span class=badge>Open</span></summary><p>Tray 2 is stuck.</p></details>
    <details open><summary>VPN drops <span class=badge>Closed</span></summary><p>Fixed by the update.</p></details>
    <details><summary>Slow laptop <span class=badge>Open</span></summary><p>Takes minutes to start.</p></details>
  fails:
  - The Printer jam ticket is closed
  - Slow laptop is Closed

second lines:
  page: |
    <h1>Staff</h1><table><thead><tr><th>Name<th>Salary<th>Status<th>Shift</thead><tbody>
    <tr><td>Ann Lee<br><small>Reports to Cy Fox</small><td>$52,000<br><small><s>$48,000</s></small><td>Suspended<br><a href=/a>Active</a> users only can sign in<td>9:00 PM
    <tr><td>Bo Ray<br><small>Reports to Ann Lee</small><td>$40,000<td>Active<td>7:00 AM</tbody></table>
    <dl><dt>Current plan<dd><div>Starter</div><div>Upgrade to:</div><div><a href=/p>Business</a></div><dt>Balance<dd>$75.00 CR<dt>Payroll run<dd>5 March 2025</dl>
  fails:
  - The Current plan is Business

plural destinations:
  page: |
    <h1>Harbour Hotel</h1><p>A quiet room by the sea.</p><button>Book</button> <button>Report</button> <button>Download</button> <button>Order</button> <button>Update</button>
  refused:
  - Go to Reports
  - Open Downloads
  - Go to the Updates page

synonyms that are names:
  page: |
    <h1>Blue kettle</h1><p>$25</p><button>Add to cart</button><h2>Your review</h2><p>Boils fast.</p><button>Delete</button> <button>Edit</button><div role=status>Free delivery this week <button aria-label=Close>×</button></div>
  refused:
  - Go to Trash
  - Click New

title makes the rest idle:
  page: |
    <h1>Account and subscription</h1><form><label>Nickname <input value=Ann></label> <button>Save</button></form><h2>Danger zone</h2><button>Cancel subscription</button> <button>Close account</button>
  refused:
  - Cancel the changes
  - Close the dialog
  - Cancel the edit

other fields:
  page: |
    <h1>Sign up</h1><form><p><label>Email address <input type=email></label><p><label>Country code <input placeholder="+44"></label><p><label>Company URL <input></label><p><label>Search name <input></label><p><label>Employee ID <input></label><p><label>Delivery date <input></label></p><button>Next</button></form>
  refused:
  - Fill in Company with "Acme Ltd"
  - Set Delivery to Express

the only box of a row:
  page: |
    <h1>Users</h1><table><thead><tr><th>Name<th>Status<th>Administrator</thead><tbody>
    <tr><td>Ann Lee<td>Active<td><input type=checkbox checked><tr><td>Bo Ray<td>Disabled<td><input type=checkbox><tr><td>Cy Fox<td>Invited<td><input type=checkbox></tbody></table>
  fails:
  - The row for Ann Lee is selected
  refused:
  - Enable Bo Ray
  - Disable Ann Lee
  - Accept Cy Fox
  - Select the row for Bo Ray

nested replies:
  page: |
    <h1>Discussion</h1><ul><li><b>Ann Lee</b><p>Should we ship on Friday?</p><ul><li><b>Bo Ray</b><p>Yes, I think so.</p><button>Edit</button> <button>Delete</button></ul>
    <li><b>Cy Fox</b><p>The tests are red.</p><ul><li><b>Di Orr</b> <span class=badge>Moderator</span><p>Looking into it.</p></ul><li><b>Ed Poe</b><p>Thanks all.</p></ul>
  fails:
  - Ann Lee's comment has a Delete button
  - Cy Fox is a Moderator
  - Cy Fox has a Moderator badge
  refused:
  - Delete Ann Lee's comment
  - Click Edit on the comment by Ann Lee

another question:
  page: |
    <h1>Files</h1><ul><li>budget.xlsx<li>notes.txt</ul><div role=dialog aria-modal=true aria-labelledby=t style="position:fixed;top:80px;left:200px;background:#fff;border:1px solid;padding:20px"><h2 id=t>Upgrade to Pro?</h2><p>Your card will be charged $49 today.</p><button>Not now</button> <button>Continue</button></div>
  refused:
  - Confirm the deletion
  - Confirm that I want to delete the file
  - Confirm the cancellation
  - Cancel the deletion

folders named as verbs:
  page: |
    <nav><a href=/i>Inbox</a> <a href=/a>Archive</a> <a href=/s>Spam</a> <a href=/t>Trash</a></nav><main><h1>Quarterly figures</h1><p>From: Ann Lee</p><p>Please read this message before Friday.</p><button>Reply</button></main>
  refused:
  - Archive the message
  - Mark the message as spam
  - Delete the message
  - Delete Quarterly figures
  - Click the Delete button

no way to submit:
  page: |
    <h1>Expense claim</h1><form><p><label>Amount <input value=20></label><p><label>Receipt number <input></label></p><p>Claims are closed for this month.</p><button type=reset>Reset form</button></form>
  refused:
  - Submit the form
  - Submit
  - Send the claim

the wrong search:
  page: |
    <header><input type=search placeholder="Search help articles"></header><main><h1>Customers</h1><table><thead><tr><th>Name<th>City</thead><tbody><tr><td>Ann Lee<td>Leeds<tr><td>Bo Ray<td>York</tbody></table></main>
  refused:
  - Search the customers for Ann
  - Filter the customers by Leeds
  - Filter the table by "York"
  - Type "Ann" in the customer search box

the only field of an item:
  page: |
    <h1>Stock</h1><table><thead><tr><th>Product<th>Status<th>Quantity<th>Price</thead><tbody>
    <tr><td>Green tea<td>Active<td>4<td><input value=3.50 size=5><tr><td>Coffee<td>Draft<td>9<td><input value=6.00 size=5></tbody></table>
  refused:
  - Set Coffee to Active
  - Change Green tea to "Jasmine tea"
  - Rate Coffee 4 stars

neighbouring sections:
  page: |
    <h1>Invoice 204</h1><div><div><b>Billing address</b><p>1 Oak Lane</p></div><div><b>Shipping address</b><p>9 Elm Road</p><button>Edit</button></div></div>
    <div><span>Attachment: scan.pdf</span> <button>Remove</button></div><div><span>Coupon SPRING</span> <button>Copy</button></div>
  refused:
  - Delete the invoice

sold out:
  page: |
    <h1>Rooms</h1><ul><li><a href=/1>Garden room</a> <span class=badge>Sold out</span> <span>$90</span><li><a href=/2>Sea room</a> <span class=badge>Available</span> <span>$140</span><li><a href=/3>Attic room</a> <span class=badge>Unavailable</span> <span>$60</span></ul>
    <label>Breakfast <select><option>Continental<option disabled>Full English (sold out)<option disabled>Vegan</select></label>
  fails:
  - Garden room is available
  - The Attic room is available
  - The Attic room is not unavailable
