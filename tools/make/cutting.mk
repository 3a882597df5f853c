# Cutting typed stories into C-units, and marking their mazes.
.PHONY: check-cutting
check: check-cutting

# Prints a corpus's figures, and fails if the cuts or the mazes fall below $2 and $3, or MLU is off by over $4%.
score_typed = set -o pipefail; $(PY) $(SCORERS)/score_typed.py $(DATA)/clinical/$1 'text2chat {} 2> /dev/null' \
	| awk '{ print "$1:", $$0; met = $$4 >= $2 && $$6 >= $3 && $$10 <= $4 } END { exit !met }'

check-cutting: $(INSTALLED) ## cut children's stories as typed, and compare with their transcribers
	$(call score_typed,enni,94,70,4)
	$(call score_typed,gillam,90,65,5)
	$(PY) $(SCORERS)/check_short_lines.py $(DATA)/chat/eng/brown-eve
