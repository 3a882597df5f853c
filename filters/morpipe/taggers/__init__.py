"""From words to Universal Dependencies: the taggers, and the stage that they share."""
