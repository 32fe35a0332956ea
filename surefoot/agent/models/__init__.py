"""Adapters behind the `Model` protocol. Each imports its SDK only when it is used."""
