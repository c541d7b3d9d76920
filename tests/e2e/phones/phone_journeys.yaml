# Each journey runs on Android-shaped and iOS-shaped screens, unless it names `only` one.
# `steps` must pass, and `did` is what the device must have received, if given.
# Then each step in `fails` must fail, in a test of its own, with those words.
signing in:
  steps:
    - Verify Sign in is disabled
    - Type noor@example.com into Email
    - Fill Password with "wrong"
    - Turn on Remember me and tap the Sign in button
    - Verify "Wrong password" appears
    - Verify the Email field is "noor@example.com" and Remember me is checked
    - Fill Password with "open sesame" and press Enter
    - Verify "Welcome back" appears
    - Verify the title is Pantry
  did:
    android: [tap Remember me, tap Sign in, pressKey 66]
    ios: [tap Remember me, tap Sign in]
fields:
  steps:
    - Type noor into Email
    - Append "@example.com" to Email
    - Verify the keyboard is shown and Email is focused
    - Verify the Email field is "noor@example.com"
    - Clear Email
    - Verify the Email field is empty
    - Type "ab"
    - Copy "Oak" to the clipboard
    - Paste into Email
    - Verify the Email field is "abOak"
    - Hide the keyboard
    - Verify the keyboard is not shown
  did:
    android: [copy Oak, hideKeyboard]
    ios: [copy Oak, tap]
refusals:
  steps: []
  fails:
    Tap the Sign in button: it is disabled
    Fill Email with a-very-long-address-indeed@example.com: did not keep what was typed
    Verify "Welcome back" appears: Expected
    Verify Remember me is checked: Expected
    Verify the keyboard is shown: Expected
    Hover over Email: cannot hover
    Right-click Email: cannot right-click
    Press Ctrl+K: cannot press Control+k
    Reload the page: cannot do "reload"
    Verify there are no console errors: cannot read a web page's console
    Tap at 5000, 10: outside the screen
    "{{appium: mobile: levitate}}": Unsupported execute method
rows:
  sweeps: true
  steps:
    - Open pantry://app/pantry
    - Swipe left on Eggs
    - Tap Delete
    - Verify Eggs is not listed
    - Long press Milk
    - Tap Remove in the dialog
    - Press and hold Flour for 2 seconds
    - Close the dialog
    - Drag Tea to Flour
    - Verify the first item contains Tea
    - Tap Edit next to Flour
    - Verify "Order 1042 for Edit Flour" appears
    - Press the back button
    - Tap Tea
    - Swipe from the left edge
    - Verify the title is Pantry
  did:
    android: ["deepLink pantry://app/pantry", swipe left Eggs, tap Delete, hold 800 Milk, tap Remove,
              hold 2000 Flour, tap Cancel, drag Tea, tap Edit, back, tap Tea, swipe from the edge]
    ios: ["deepLink pantry://app/pantry", swipe left Eggs, tap Delete, hold 800 Milk, tap Remove,
          hold 2000 Flour, tap Cancel, drag Tea, tap Edit, tap Back, tap Tea, swipe from the edge]
going back:
  steps:
    - Open pantry://app/tea
    - Go back
    - Verify the title is Pantry
    - Tap Edit next to Milk
    - Go back
    - Verify the title is Pantry
  did:
    android: ["deepLink pantry://app/tea", back, tap Edit, back]
    ios: ["deepLink pantry://app/tea", swipe from the edge, tap Edit, tap Back]
a message during a wait:
  steps:
    - Open pantry://app/pantry
    - Swipe right on Milk
    - Wait 4 seconds
    - Verify "Sharing failed" appears
  did: ["deepLink pantry://app/pantry", swipe right Milk]
a title that is only a description:
  only: android
  steps: ["Open pantry://app/saffron"]
  fails:
    Verify "Saffron" is not shown: Saffron
hiding the keyboard submits nothing:
  steps:
    - Fill Password with "open sesame"
    - Hide the keyboard
    - Verify the title is Sign in
  did: {android: [hideKeyboard], ios: [tap]}
a popup that takes no focus:
  steps:
    - Open pantry://app/settings
    - Tap Help
    - Verify "Silence lasts an hour" appears
    - Tap Got it
    - Verify "Silence lasts an hour" is not shown
    - Tap Help
  did: ["deepLink pantry://app/settings", tap Help, tap Got it, tap Help]
  fails:
    Verify "Silence lasts an hour" is not shown: Silence lasts an hour
what the system draws:
  steps:
    - Open pantry://app/tea
    - Type ab into Note
    - Verify "Carrier" is not shown
    - Verify "Suggestion" is not shown
  did: ["deepLink pantry://app/tea"]
  fails:
    Tap the Settings tab: covered by the keyboard
scrolling:
  steps:
    - Open pantry://app/pantry
    - Scroll down until Saffron is visible
    - Scroll to Milk
    - Pull to refresh
    - Verify Refreshed appears
    - Swipe up
    - Scroll to the bottom
    - Tap Saffron
    - Verify the title is Saffron
  did: ["deepLink pantry://app/pantry", swipe up, swipe up, swipe up, swipe up, swipe down,
        swipe down, swipe down, swipe down, swipe up, swipe up, swipe up, tap Saffron]
rows out of view:
  steps:
    - Open pantry://app/pantry
    - Scroll down
  fails:
    Verify Saffron is not listed: Saffron
    Verify Milk is not shown: Milk
    Verify there are 9 items: "23"
    Verify the first item contains Jar 2: Milk
a list is scrolled through and back:
  steps:
    - Open pantry://app/pantry
    - Verify Truffles is not listed
    - Verify there are 23 items
    - Verify the last item contains Saffron
    - Verify Refreshed is not shown and scroll to Jar 18
    - Tap Jar 18
    - Verify the title is Jar 18
  did: ["deepLink pantry://app/pantry", tap Jar 18]
  sweeps: true
an absent row:
  steps: ["Open pantry://app/pantry"]
  fails:
    Scroll to Truffles: Scrolling both ways did not bring up Truffles
    Tap Edit: fits
settings:
  steps:
    - Open pantry://app/pantry
    - Open the Settings tab
    - Verify the Settings tab is selected
    - Turn on Reminders
    - Set Volume to 80
    - Choose Euro from Currency
    - Verify Volume is 80 and Currency is Euro
    - Zoom in on the Map
    - Verify "Zoom 250%" appears
    - Pinch to zoom out
    - Tap the Map with two fingers
    - Double-tap the Map
    - Tap at 30, 30
  did:
    android: ["deepLink pantry://app/pantry", tap Settings, tap Currency, tap Euro, pinch Map,
              pinch Map, tap with 2 fingers, double tap, tap]
    ios: ["deepLink pantry://app/pantry", tap Settings, pinch Map, pinch Map, tap with 2 fingers,
          double tap, tap]
a late change:
  steps: ["Open pantry://app/settings", Tap Mute soon]
  fails:
    Verify Reminders is checked: Expected
    Choose Yen from Currency: Yen
the device:
  steps:
    - Rotate the device to landscape
    - Rotate to portrait
    - Press the home button
    - Open the app
    - Press the volume up button
    - Send the app to the background for 2 seconds
    - Restart the app
    - Open com.example.other
    - Open the link https://pantry.example/tea
    - Close the app
    - "{{appium: mobile: deepLink, url: pantry://app/milk}}"
    - {step: Verify the title is Milk, capture: {variable: ORDER, method: regex, pattern: 'Order (\d+)'}}
    - Type {{env:ORDER}} into Note and verify the Note field is 1042
  did:
    android: [LANDSCAPE, PORTRAIT, pressKey 3, activateApp com.example.pantry, pressKey 24,
              backgroundApp 2.0, terminateApp com.example.pantry, activateApp com.example.pantry,
              activateApp com.example.other, "deepLink https://pantry.example/tea com.example.pantry",
              terminateApp com.example.pantry, "deepLink pantry://app/milk"]
    ios: [LANDSCAPE, PORTRAIT, pressButton home, activateApp com.example.pantry, pressButton volumeUp,
          backgroundApp 2.0, terminateApp com.example.pantry, activateApp com.example.pantry,
          activateApp com.example.other, "deepLink https://pantry.example/tea com.example.pantry",
          terminateApp com.example.pantry, "deepLink pantry://app/milk"]
only Android:
  only: android
  steps:
    - Open the notification shade
    - Open quick settings
    - Open recent apps
    - Press keycode 82
  did: [openNotifications, statusBar expandSettings, pressKey 187, pressKey 82]
under a popup:
  only: android
  steps: ["Open pantry://app/settings", Tap Help]
  fails:
    Tap Mute soon: it is covered
nothing to go back to:
  only: ios
  steps: ["Open pantry://app/settings"]
  fails:
    Go back: no back button
a drawer at the edge:
  only: ios
  steps: ["Open pantry://app/saffron"]
  fails:
    Go back: did not go back
a keyboard that stays:
  only: ios
  steps: ["Open pantry://app/pantry", Type Tea into Search]
  fails:
    Hide the keyboard: keyboard stayed after a tap
    Go back: no back button
only iOS:
  only: ios
  steps:
    - Open pantry://app/settings
    - Select the next value in the Currency picker
    - Verify Currency is Euro
    - Open pantry://app/tea
    - Type ab into Note
  fails:
    Open recent apps: iOS cannot use the device button "recent"
    Tap the Settings tab: covered by the keyboard
