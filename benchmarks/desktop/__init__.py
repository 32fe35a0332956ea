"""Everyday tasks in desktop programs, judged by the files that they store."""
