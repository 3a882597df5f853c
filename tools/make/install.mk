# Checks that the product installs and runs elsewhere.
.PHONY: check-install check-parallel
check: check-install check-parallel

check-install: ## install a wheel and a git URL outside the checkout, and run them offline
	tools/eval/check_install.sh $(PYTHON) $(TORCH)

check-parallel: $(INSTALLED) ## compare one process with parallel --pipe and make -j2
	tools/eval/check_parallel.sh $(DATA)/chat/eng/brown-sarah
