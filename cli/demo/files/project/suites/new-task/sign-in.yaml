test-id: t_the-right-password-turns-our-guest-into-one-known-user
name: Sign in
steps:
  - Open the Account page.
  - Sign in with email noor@example.com and password {{secret:PASSWORD}}.
  - Verify "Signed in as noor@example.com" appears.
