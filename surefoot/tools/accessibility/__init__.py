"""A desktop read through its accessibility tree, on any platform that has a `TreeReader`."""
