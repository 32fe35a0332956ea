"""Operate a user interface and prove that the work got done."""
