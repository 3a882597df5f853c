"""The report on a child's language sample, for a clinician who will show it to a parent."""
