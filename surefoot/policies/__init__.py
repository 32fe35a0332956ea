"""Pure decisions about what the executor may do next."""
