"""`fix-tags`: a lab's rules, the table that holds them, and applying them."""
