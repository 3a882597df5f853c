# Checks and benchmarks of the CHAT commands and of the whole pipeline.
.PHONY: check-corpus check-retokenize check-stale fuzz bench-chat
check: check-corpus check-retokenize check-stale
bench: bench-chat

check-corpus: $(INSTALLED) $(JUDGE) ## tag every transcript, validate it, and tag it again
	tools/eval/check_corpus.sh $(JUDGE) $(SCORERS) $(DATA)/chat-reference $(DATA)/chat

check-retokenize: $(INSTALLED) $(JUDGE) ## validate retokenized transcripts
	tools/eval/check_retokenize.sh $(JUDGE) $(SCORERS) $(DATA)/chat-reference $(DATA)/chat/eng/brown-eve-2024

check-stale: $(INSTALLED) ## take tiers for stale when a word was exchanged, and only then
	$(PY) -m tools.eval.check_stale $(DATA)/chat/eng/vercellotti $(DATA)/chat/ud-excerpts

FUZZ_SECONDS ?= 300
fuzz: $(INSTALLED) ## fuzz the transcript reader, then the record reader
	$(PIP) atheris
	for target in transcript records; do \
	    mkdir -p build/fuzz/$$target && $(PY) -m tools.eval.fuzz $$target build/fuzz/$$target \
	        -max_total_time=$(FUZZ_SECONDS) -timeout=10 -artifact_prefix=build/fuzz/ || exit; \
	done

bench-chat: $(INSTALLED) ## time chat-extract, ud2mor and chat-inject
	$(PY) -m tools.bench.bench_chat $(DATA)/chat/eng/brown-sarah
