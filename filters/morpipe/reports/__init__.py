"""What tagged records are for: the measures, the table and the page."""
