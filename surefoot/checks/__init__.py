"""Pure judgement of evidence."""
