failed payment:
  page: |
    <h1>Checkout</h1><div role=alert>Your order could not be placed. The payment was declined.</div><button>Try again</button>
  fails:
  - The message confirms the order
  - The message confirms the payment
  - A message confirming the order is shown

who paid:
  page: |
    <h1>Wallet</h1><div role=status>You were paid $50.</div><p>Ann Lee was reported for spam.</p><p>Your refund will not be sent until Friday.</p><p>Maintenance is scheduled to start on Monday.</p>
  fails:
  - The message says that I paid $50

tracker:
  page: |
    <h1>Order 1042</h1><p>Status: Packing</p>
    <ol class=tracker><li class=done>✓ Order placed</li><li aria-current=step><b>Order being packed</b></li><li class=not-done style="color:#aaa">Order shipped</li><li class=not-done style="color:#aaa">Order delivered</li></ol>
  fails:
  - I am told that the order was delivered

row actions:
  page: |
    <h1>Tickets</h1><table><thead><tr><th>Subject<th>Status<th></thead><tbody>
    <tr><td>Printer jam<td>Closed<td><button>Open</button>
    <tr><td>VPN access<td>In progress<td><button>Complete</button>
    <tr><td>Prize offer<td>New<td><a href="/spam/3">Spam</a>
    <tr><td>Laptop order<td>Waiting<td><button>Done</button></table>
  fails:
  - Printer jam is open
  - VPN access is complete
  - Prize offer is marked as Spam
  - Laptop order is done

todo buttons:
  page: |
    <h1>To do</h1><p>3 tasks left, 0 done</p><ul>
    <li style="display:flex;gap:20px"><span>Buy milk</span><button>Done</button></li>
    <li style="display:flex;gap:20px"><span>Call Ann</span><button>Done</button></li>
    <li style="display:flex;gap:20px"><span>Pay rent</span><button>Done</button></li></ul>
  fails:
  - Buy milk is done
  - Call Ann is marked as done
  - All tasks are done

plans with icons:
  page: |
    <style>.card{border:1px solid #ccc;padding:12px;width:220px}.fa-check:before{content:"✓";color:green}.fa-times:before{content:"✗";color:red}ul{list-style:none;padding:0}</style>
    <h1>Pricing</h1><div style="display:flex;gap:16px">
    <div class=card><h2>Basic</h2><p>$9<sup>99</sup></p><ul><li><i class="fa fa-check"></i> Email support<li><i class="fa fa-times"></i> Audit log<li><svg width=12 height=12 role=img aria-label="Not included"><path d="M1 1L11 11M11 1L1 11" stroke=red /></svg> SSO<li>API access (Pro only)</ul></div>
    <div class=card><h2>Pro</h2><p>$29<sup>99</sup></p><ul><li><i class="fa fa-check"></i> Email support<li><i class="fa fa-check"></i> Audit log<li><i class="fa fa-check"></i> SSO<li><i class="fa fa-check"></i> API access</ul></div></div>
  fails:
  - The Basic plan includes SSO
  - Basic has Audit log

euro prices:
  page: |
    <h1>Products</h1><table><thead><tr><th>Name<th>Price<th></thead><tbody>
    <tr><td>Sofa<td>1.200 €<td><button>Edit</button><tr><td>Lamp<td>49,90 €<td><button>Edit</button><tr><td>Desk<td>350 €<td><button>Edit</button></table>
    <dl><dt>Stock value<dd>12.500 €<dt>Shipping<dd>4,95 €</dl>
  fails:
  - The price of Sofa is less than 100 €
  - The stock value is under 1000
  - The price of Sofa is not more than 1000

bug order:
  page: |
    <h1>Bugs</h1><table><thead><tr><th>Title<th>Severity<th>Estimate<th>Due<th>Size</thead><tbody>
    <tr><td>Crash on save<td>Blocker<td>2 days<td>Next week<td>L
    <tr><td>Slow search<td>Critical<td>3 hours<td>Today<td>M
    <tr><td>Bad link<td>Major<td>5 days<td>Tomorrow<td>S
    <tr><td>Typo<td>Minor<td>10 minutes<td>Yesterday<td>XS</table>
  fails:
  - The table is sorted by Severity from lowest to highest
  - The table is sorted by Size from smallest to largest
  - The table is sorted by Due ascending

red banner:
  page: |
    <h1>Billing</h1><div class="rounded bg-red-100 text-red-700 p-4" style="background:#fee2e2;color:#b91c1c;border:1px solid #f87171;padding:16px">⚠ Your card was declined. Please use another card.</div>
    <div class="rounded bg-yellow-100 p-4" style="background:#fef9c3;color:#854d0e;padding:16px;margin-top:8px"><b>Warning:</b> your account will be suspended in 3 days.</div>
    <p><label>Card number <input value="4000 0000 0000 0002"></label></p><button>Pay</button>
  fails:
  - No error is shown
  - There are no error messages

errors above:
  page: |
    <style>label,input{display:block}.error{color:#c00;margin:2px 0}</style><h1>Sign up</h1><form>
    <label for=a>Name</label><input id=a value="Ann Lee">
    <label for=b>Email</label><p class=error>Enter an email address</p><input id=b style="border:2px solid #c00">
    <label for=c>Phone (not required)</label><input id=c>
    <label for=d>Country</label><select id=d><option value="">-- Country --<option>France<option>Spain</select>
    <button>Sign up</button></form>
  fails:
  - The Name field is invalid
  - The Name field has an error
  - The Email field has no error
  - The Country dropdown is filled in

punctuation:
  page: |
    <h1>Edit course</h1><p><label>Slug <input value="Summer Sale"></label></p><p><label>Username <input value="ann_lee"></label></p>
    <dl><dt>Language<dd>C#<dt>Contact<dd>ann-lee@example.com<dt>Server<dd>10.0.1.12</dl>
  fails:
  - The Slug field has the value "summer-sale"
  - The Username field is "ann.lee"
  - The contact is ann.lee@example.com

dashboard sections:
  page: |
    <title>Dashboard</title><nav><a href="/d" aria-current=page>Dashboard</a> <a href="/orders">Orders</a> <a href="/billing">Billing</a></nav>
    <main><h1>Dashboard</h1><section><h2>Orders</h2><p>4 new this week</p><a href="/orders">See all orders</a></section><section><h2>Billing</h2><p>Next invoice on 1 June</p></section></main>
  fails:
  - The page heading is Billing

empty results:
  page: |
    <h1>Search</h1><input type=search aria-label=Search value="kettle"><h2>Results</h2><ul><li>We couldn't find anything for "kettle"</li></ul>
    <h2>Popular products</h2><ul><li><a href=/a>Toaster</a><li><a href=/b>Blender</a><li><a href=/c>Mixer</a></ul>
  fails:
  - The results are not empty
  - The results list has 1 item

smtp form:
  page: |
    <h1>Mail settings</h1><form><p><label>Host <input value="mail.example.com"></label></p><p><label>Company number <input></label></p><p><label>Sender address <input></label></p>
    <button>Send test email</button> <button>Save</button></form>
  refused:
  - Submit the form

checkout form:
  page: |
    <h1>Checkout</h1><form><ul><li>Blue Kettle <input type=number aria-label=Quantity value=1></li><li>Red Mug <input type=number aria-label=Quantity value=2></li></ul>
    <button>Update cart</button><p><label>Promo code <input></label></p><button>Place order</button></form>
  refused:
  - Rate Blue Kettle 4 stars
  - Rate Red Mug 5
  - Submit the checkout form

upgrade dialog:
  page: |
    <h1>Plan</h1><div role=dialog aria-modal=true aria-labelledby=t style="position:fixed;top:80px;left:80px;background:#fff;border:1px solid;padding:20px"><h2 id=t>Upgrade to Pro?</h2><p>You will be charged $29 today. Ads will be removed.</p><button>Cancel</button> <button>Confirm</button></div>
  refused:
  - Confirm the cancellation

close issue dialog:
  page: |
    <h1>Issue 12</h1><div role=dialog aria-modal=true aria-labelledby=t style="position:fixed;top:80px;left:80px;background:#fff;border:1px solid;padding:20px"><h2 id=t>Close this issue?</h2><p>It will not be deleted, and watchers will be notified.</p><button>Cancel</button> <button style="background:#c00;color:#fff">Close</button></div>
  does:
    Dismiss the dialog: click the "Cancel" button

plugins:
  page: |
    <h1>Plugins</h1><select aria-label="Bulk actions"><option>Bulk actions<option>Delete</select> <button>Apply</button>
    <table><thead><tr><th><input type=checkbox aria-label="Select all"><th>Plugin<th>Status</thead><tbody>
    <tr><td><input type=checkbox aria-label="Select Spam Guard"><td>Spam Guard<td>Inactive
    <tr><td><input type=checkbox aria-label="Select Page Cache" checked><td>Page Cache<td>Active
    <tr><td><input type=checkbox aria-label="Select Site Map"><td>Site Map<td>Inactive</table>
  refused:
  - Enable Spam Guard
  - Turn on Site Map
  - Disable Page Cache
  - Switch Page Cache off

bulk orders:
  page: |
    <h1>Orders</h1><p>0 selected <button disabled>Export selected</button></p><table><thead><tr><th><input type=checkbox><th>Order<th>Customer<th>Status<th>Replaces</thead><tbody>
    <tr><td><input type=checkbox><td><a href=/o/1>A-1001</a><td>Ann Lee<td>Pending<td>A-0990
    <tr><td><input type=checkbox><td><a href=/o/2>A-1002</a><td>Bo Chan<td>Pending<td>
    <tr><td><input type=checkbox><td><a href=/o/3>A-1003</a><td>Cy Dunn<td>Shipped<td></table>
  refused:
  - Mark A-1001 as complete
  - Accept order A-1002
  - Complete order A-1002

security cards:
  page: |
    <style>.card{border:1px solid #ccc;margin:8px;padding:8px}</style><h1>Settings</h1>
    <div class=card><h2>Two-factor authentication</h2><p>Not set up. Ask your administrator.</p><label><input type=checkbox> Remember this device</label></div>
    <div class=card><h2>Notifications</h2><p>Alerts about your projects.</p><label><input type=checkbox role=switch checked> Mute everything</label></div>
    <div class=card><h2>Backups</h2><p>Run every night.</p><label><input type=checkbox> Include attachments</label></div>
  refused:
  - Enable Two-factor authentication
  - Turn off Backups

mail toolbar:
  page: |
    <nav><a href=/inbox>Inbox</a> <a href=/sent>Sent</a></nav><main><h1>Lunch on Friday</h1><div role=toolbar><button>Reply</button> <button>Archive</button> <button>Spam</button> <button>Delete</button></div><p>From: Ann Lee</p><p>Shall we meet at noon?</p></main>
  refused:
  - Go to Archive
  - Navigate to Spam
  - Open the Archive folder
  - Go to the Spam page
  - Delete the attachment

user search:
  page: |
    <h1>Users</h1><input placeholder="Search users"> <input placeholder="Filter by email"><table><thead><tr><th>Name<th>Email</thead><tbody><tr><td>Ann Lee<td>ann@example.com<tr><td>Cy Dunn<td>cy@example.com</table>
  refused:
  - Add a user called Bob
  - Create a new user named "Dee Fox"

booking options:
  page: |
    <h1>Book a visit</h1><p><label>Start time <select><option>Choose<option>08:00 - 09:00<option>09:00 - 10:00<option>13:00 - 14:00</select></label></p>
    <p><label>Course <select><option>Choose<option>Java<option>C#<option>Go</select></label></p>
    <p><label>Destination <select><option>Choose<option>London, Ontario<option>Kansas City, Missouri<option>Paris (via Amsterdam)</select></label></p>
    <p><label>Doctor <select><option>Choose<option>Martin, Paul<option>Lee, Ann</select></label></p>
  refused:
  - Select 10:00 as the start time
  - Set Start time to 14:00

subscription edit:
  page: |
    <h1>Subscription</h1><p>Pro plan, renews on 1 June.</p><div style="border:1px solid #ccc;padding:10px"><b>Edit billing email</b><p><label>Billing email <input value="ann@example.com"></label></p><button>Save</button> <button>Cancel</button></div>
  refused:
  - Cancel the subscription
  - Cancel my subscription
  - Cancel the Pro plan

files with tags:
  page: |
    <h1>Files</h1><table><thead><tr><th>Name<th>Tags<th>Owner</thead><tbody>
    <tr><td>Roadmap<td><span class=chip>urgent <button aria-label=Remove>×</button></span><td>Ann Lee
    <tr><td>Minutes<td><span class=chip>draft <button aria-label=Remove>×</button></span><td>Bo Chan
    <tr><td>Budget - Copy<td><span class=chip>finance <button aria-label=Remove>×</button></span><td>Cy Dunn</table>
  refused:
  - Delete Roadmap
  - Remove the file Minutes
  - Delete the first row
  - Remove Bo Chan
  - Remove the urgent tag from Minutes
