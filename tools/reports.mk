.PHONY: check-mlu bench-page pictures
check: check-mlu
bench: bench-page

REPORTS_OUT := build/reports
REPORTS_TAGGER ?= fast-tag
BROWN := brown-eve brown-adam brown-sarah

check-mlu: $(INSTALLED) ## compare the MLU of Brown's three children with that of CLAN's tiers
	mkdir -p $(REPORTS_OUT)
	set -eo pipefail; for child in $(BROWN); do \
	    chat-extract $(DATA)/chat/eng/$$child | grep '"speaker":"CHI"' | $(REPORTS_TAGGER) \
	        | ud2mlu --keep-going > $(REPORTS_OUT)/$$child.csv; \
	done
	$(PY) tools/check_mlu.py $(MEASURES)/legacy_mlu.py $(REPORTS_OUT) $(BROWN:%=$(DATA)/chat/eng/%)

bench-page: $(INSTALLED) ## time the page of a transcript in headless Chromium
	mkdir -p $(REPORTS_OUT)
	set -o pipefail; chat-extract $(DATA)/chat/eng/brown-eve-2024 | fast-tag --confidence \
	    | ud2html > $(REPORTS_OUT)/eve.html
	$(PY) tools/browse_page.py $(REPORTS_OUT)/eve.html

pictures: $(INSTALLED) ## redraw the pictures in docs/
	mkdir -p $(REPORTS_OUT)
	set -o pipefail; cd examples; chat-extract farm.cha | fast-tag --confidence \
	    | ud2html > ../$(REPORTS_OUT)/farm.html
	$(PY) tools/browse_page.py $(REPORTS_OUT)/farm.html docs/page.png
	set -o pipefail; chat-extract examples/corpus | fast-tag | fix-tags examples/fixes.tsv \
	    | ud2mlu --speaker CHI --plot docs/growth.png
