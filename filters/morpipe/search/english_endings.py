"""Now in `languages/english/endings.py`."""

from morpipe.languages.english.endings import ending_of as ending_of
from morpipe.languages.english.endings import spoken_forms as spoken_forms
