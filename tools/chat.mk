# Checks and benchmarks of the CHAT commands and of the whole pipeline.
.PHONY: check-corpus check-retokenize check-install check-parallel fuzz bench-chat
check: check-corpus check-retokenize check-install check-parallel
bench: bench-chat

check-corpus: $(INSTALLED) $(JUDGE) ## tag every transcript, validate it, and tag it again
	tools/check_corpus.sh $(JUDGE) $(MEASURES) $(DATA)/chat-reference $(DATA)/chat

check-retokenize: $(INSTALLED) $(JUDGE) ## validate retokenized transcripts
	tools/check_retokenize.sh $(JUDGE) $(MEASURES) $(DATA)/chat-reference $(DATA)/chat/eng/brown-eve-2024

check-install: ## install a wheel and a git URL outside the checkout, and run them offline
	tools/check_install.sh $(PYTHON) $(TORCH)

check-parallel: $(INSTALLED) ## compare one process with parallel --pipe and make -j2
	tools/check_parallel.sh $(DATA)/chat/eng/brown-sarah

FUZZ_SECONDS ?= 300
fuzz: $(INSTALLED) ## fuzz the transcript reader, then the record reader
	$(PIP) atheris
	for target in transcript records; do \
	    mkdir -p build/fuzz/$$target && $(PY) tools/fuzz.py $$target build/fuzz/$$target \
	        -max_total_time=$(FUZZ_SECONDS) -timeout=10 -artifact_prefix=build/fuzz/ || exit; \
	done

bench-chat: $(INSTALLED) ## time chat-extract, ud2mor and chat-inject
	$(PY) tools/bench_chat.py $(DATA)/chat/eng/brown-sarah
