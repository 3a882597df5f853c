"""From Universal Dependencies to the %mor and %gra tiers, and back."""
