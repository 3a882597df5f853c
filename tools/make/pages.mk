# The pages, and the pictures of them in the manual.
.PHONY: bench-page pictures
bench: bench-page

PAGES_OUT := build/pages

bench-page: $(INSTALLED) ## time the page of a transcript in headless Chromium
	mkdir -p $(PAGES_OUT)
	set -o pipefail; chat-extract $(DATA)/chat/eng/brown-eve-2024 | fast-tag --confidence \
	    | ud2html > $(PAGES_OUT)/eve.html
	$(PY) -m tools.bench.browse_page $(PAGES_OUT)/eve.html

pictures: $(INSTALLED) ## redraw the pictures in docs/
	mkdir -p $(PAGES_OUT)
	set -o pipefail; cd examples; chat-extract farm.cha | fast-tag --confidence \
	    | ud2html > ../$(PAGES_OUT)/farm.html
	$(PY) -m tools.bench.browse_page $(PAGES_OUT)/farm.html docs/page.png
	set -o pipefail; chat-extract examples/corpus | fast-tag | fix-tags examples/fixes.tsv \
	    | ud2mlu --speaker CHI --plot docs/growth.png
