name: Sign in to Django
url: ${ADMIN}/
save_sign_in: ${SIGN_IN}
steps:
  - wait: {focused: Username}
  - use: ../../django/sign-in.yaml
verify:
  - http: ${ADMIN}/auth/user/
    must_change: true
