# The pages, and the pictures of them in the manual.
.PHONY: bench-report bench-page pictures
bench: bench-report bench-page

PAGES_OUT := build/pages

bench-report: $(INSTALLED) ## time chat-report on the example
	mkdir -p $(PAGES_OUT)
	$(PY) -m tools.bench.bench_report $(PAGES_OUT)/report.html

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
	chat-report examples/story.docx --norms enni -o $(PAGES_OUT)/report.html
	$(PY) -m tools.bench.browse_page $(PAGES_OUT)/report.html docs/report.png
	set -o pipefail; chat-extract examples/corpus | fast-tag | fix-tags examples/fixes.tsv \
	    | ud2mlu --speaker CHI --plot docs/growth.png
	set -o pipefail; chat-extract examples/study | fast-tag \
	    | ud2profile --speaker CHI --plot docs/groups.png --column mlu_morphemes,tense > /dev/null
