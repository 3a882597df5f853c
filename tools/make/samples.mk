# Samples that people type.
.PHONY: check-samples
check: check-samples

check-samples: $(INSTALLED) $(JUDGE) ## send Eve's words and random text through text2chat and the validator
	rm -rf build/samples
	$(PY) -m tools.eval.check_samples $(DATA)/chat/eng/brown-eve build/samples
	$(JUDGE) -m tools.eval.validate_chat build/samples
