"""What a language can say of itself: a type for each part, and the function that finds it."""
