name: Sign in to Wagtail
url: ${ADMIN}/
save_sign_in: ${SIGN_IN}
steps:
  - use: ../../wagtail/sign-in.yaml
verify:
  - http: ${ADMIN}/pages/
    must_change: true
