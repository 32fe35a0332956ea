"""Spans, the stored run, the reports and the viewer."""
