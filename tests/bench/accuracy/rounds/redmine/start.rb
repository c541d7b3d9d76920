# Fills an empty Redmine database with made-up data, then serves it on the given loopback port.
require "/usr/share/redmine/config/boot"
# Debian's Gemfile lists no web server, so WEBrick is loaded from outside the bundle.
$LOAD_PATH.concat(Dir["/usr/share/rubygems-integration/all/gems/webrick-*/lib"])
require "webrick"
require "/usr/share/redmine/config/environment"

ActiveRecord::Migration.verbose = false
ActiveRecord::Base.connection.execute("PRAGMA synchronous = OFF")
ActiveRecord::Base.connection.migration_context.migrate
ActiveRecord::Base.descendants.each(&:reset_column_information)
ActionMailer::Base.perform_deliveries = false
Redmine::DefaultData::Loader.load("en")
Setting.notified_events = []
Setting.app_title = "Larkfield Tracker"
Setting.welcome_text = "Welcome to the Larkfield issue tracker. Releases go out on Thursdays."

PASSWORD = "quiet-harbour-7"
admin = User.find_by!(login: "admin")
admin.update!(password: PASSWORD, must_change_passwd: false)
mira, tobin, odile, hale, _, _, locked = [
  "Mira Quenby", "Tobin Ashgrove", "Odile Farrowby", "Hale Winterbeck", "Suri Pellworth",
  "Bram Oakhollow", "Corin Dravell"
].map do |name|
  first, last = name.split
  User.create!(login: first.downcase, firstname: first, lastname: last, language: "en",
               mail: "#{first.downcase}@example.com", password: PASSWORD)
end
locked.lock!
User.active.each { |user| user.pref.update!(warn_on_leaving_unsaved: "0") }
User.current = admin

shop, depot, help = {
  "Web Shop" => "The online store and its checkout.",
  "Depot App" => "Handheld scanners for the warehouse.",
  "Help Desk" => "Requests from the office staff."
}.map do |name, description|
  project = Project.create!(name: name, identifier: name.parameterize, description: description)
  { mira => "Manager", tobin => "Developer", odile => "Developer",
    hale => "Reporter" }.each do |user, role|
    Member.create!(project: project, principal: user, roles: [Role.find_by!(name: role)])
  end
  project.reload
end

spring = shop.versions.create!(name: "Spring release", effective_date: "2036-04-15",
                               description: "Checkout fixes")
autumn = shop.versions.create!(name: "Autumn release", effective_date: "2036-10-01",
                               description: "Loyalty features")
%w[Checkout Catalogue].each { |name| shop.issue_categories.create!(name: name) }
%w[Scanner Printing].each { |name| depot.issue_categories.create!(name: name) }
IssueCustomField.create!(name: "Customer reported", field_format: "bool", is_for_all: true,
                         edit_tag_style: "check_box", trackers: Tracker.all)

issues = [
  [shop, "Bug", "Cart total ignores discount codes", "In Progress", "High", tobin, spring],
  [shop, "Feature", "Add gift wrapping option", "New", "Normal", odile, autumn],
  [shop, "Bug", "Payment page times out", "New", "Urgent", tobin, spring],
  [shop, "Support", "Export last year's orders", "Feedback", "Low", mira, nil],
  [shop, "Feature", "Wish list sharing", "New", "Low", nil, autumn],
  [shop, "Bug", "Broken image on product page", "Closed", "Normal", odile, spring],
  [shop, "Bug", "Search returns duplicate items", "Resolved", "Normal", odile, spring],
  [shop, "Feature", "Save card for later", "Rejected", "Normal", nil, nil],
  [depot, "Bug", "Scanner freezes on long barcodes", "New", "Normal", tobin, nil],
  [depot, "Feature", "Print pallet labels", "New", "Normal", odile, nil],
  [help, "Support", "Replace meeting room projector", "New", "Normal", nil, nil],
  [help, "Support", "Reset voicemail PIN", "New", "Low", tobin, nil],
  [help, "Support", "Order a standing desk", "New", "Normal", odile, nil],
  [help, "Support", "Duplicate laptop request", "New", "Normal", nil, nil]
].map do |project, tracker, subject, status, priority, assignee, version|
  Issue.create!(project: project, tracker: Tracker.find_by!(name: tracker), subject: subject,
                status: IssueStatus.find_by!(name: status), assigned_to: assignee,
                priority: IssuePriority.find_by!(name: priority), fixed_version: version,
                author: hale, description: "Raised at the weekly review.")
end

[[0, tobin, "2025-03-03", 2.5, "Development", "Traced the rounding"],
 [1, odile, "2025-03-04", 4, "Design", "Wrapping mock-ups"]].each do |i, user, day, hours, kind, text|
  TimeEntry.create!(issue: issues[i], project: shop, user: user, author: user, spent_on: day,
                    hours: hours, activity: TimeEntryActivity.find_by!(name: kind), comments: text)
end
News.create!(project: shop, author: mira, title: "Code freeze next week",
             description: "Only checkout fixes will be merged.")
WikiPage.new(wiki: depot.wiki, title: "Wiki").save_with_content(WikiContent.new(
  author: mira, text: "h1. Depot handbook\n\nCharge every scanner overnight."))
User.current = nil
eval(ENV.fetch("REDMINE_PREPARE", ""))

Rack::Handler::WEBrick.run(Rails.application, Host: "127.0.0.1", Port: ARGV[0].to_i, AccessLog: [])
