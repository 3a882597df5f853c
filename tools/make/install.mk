# Checks that the product installs and runs elsewhere.
.PHONY: wheel check-install check-light check-platforms check-pythons check-windows check-arm \
    check-parallel
check: check-install check-light check-platforms check-pythons check-windows check-parallel

# uv can install for a platform other than its own.
UV := build/uv/bin/uv
CONDA := micromamba create --yes --quiet --channel conda-forge
# What the tour needs, for the platform $2, into the folder $1.
install_for = $(UV) pip install --quiet --only-binary :all: --python-version 3.12 \
    --python-platform $2 --target $1 --group light matplotlib

$(UV):
	$(PYTHON) -m venv build/uv
	build/uv/bin/pip install --quiet uv

wheel: $(UV) ## build a wheel in build/wheel, and check its size
	rm -rf build/wheel
	$(UV) build --quiet --wheel --out-dir build/wheel
	@bytes=$$(wc -c < build/wheel/*.whl); echo "the wheel has $$((bytes / 1000000)) MB"; \
	    test $$bytes -lt 95000000

check-install: ## install a wheel and a git URL outside the checkout, and run them offline
	tools/eval/check_install.sh $(PYTHON) $(TORCH)

check-light: wheel ## make the README's light install, weigh it and run it
	tools/eval/check_light.sh $(PYTHON) build/wheel/*.whl

PLATFORMS := x86_64-apple-darwin aarch64-apple-darwin x86_64-pc-windows-msvc \
    aarch64-pc-windows-msvc aarch64-manylinux_2_28 x86_64-manylinux_2_28
check-platforms: $(UV) ## see that every dependency has a wheel for each platform
	@set -eo pipefail; for platform in $(PLATFORMS); do \
	    $(UV) pip compile --quiet --only-binary :all: --python-version 3.12 --python-platform $$platform \
	        pyproject.toml | grep -E '^(onnxruntime|stanza|torch)=' | xargs echo "$$platform:"; \
	done

PYTHONS ?= 3.11 3.14
check-pythons: $(PYTHONS:%=check-python-%) ## run the tests on the oldest and the newest Python

check-python-%: build/python-%/bin/python
	$< -m pip install --quiet --editable '.[dev]'
	$< -m pytest -q -n auto --maxprocesses 4 --dist loadfile

.PRECIOUS: build/python-%/bin/python
build/python-%/bin/python:
	$(CONDA) --prefix build/python-$* python=$* pip pytorch-cpu

WINDOWS := $(CURDIR)/build/windows
# Under a name with an accent, as in a user's home.
WINDOWS_PYTHON := $(WINDOWS)/Zoë
# Wine 8's own C library lacks functions that numpy calls, so Microsoft's is taken from conda.
WINE := env WINEPREFIX=$(WINDOWS)/prefix WINEDEBUG=-all WINEDLLOVERRIDES=ucrtbase=n,b \
    WINEPATH=$(WINDOWS_PYTHON)/Scripts LC_ALL=C.UTF-8

# _wmi calls something that Wine 8 lacks too, and Python does without it.
$(WINDOWS_PYTHON)/python.exe:
	$(CONDA) --prefix $(@D) --platform win-64 python=3.12
	rm $(@D)/DLLs/_wmi.pyd
	$(WINE) winecfg -v win10

# Later builds of safetensors need a DLL that Wine 8 lacks.
check-windows: $(INSTALLED) wheel $(WINDOWS_PYTHON)/python.exe ## run the tour under Wine (Debian's wine and wine64)
	$(call install_for,$(WINDOWS_PYTHON)/Lib/site-packages,x86_64-pc-windows-msvc) pip safetensors==0.4.2
	set -o pipefail; true | $(WINE) wine $(WINDOWS_PYTHON)/python.exe -m pip install --quiet --no-index \
	    --no-deps --force-reinstall --no-warn-script-location build/wheel/*.whl 2>&1 | cat
	$(WINE) $(PY) -m tools.eval.check_tour 'wine $(WINDOWS_PYTHON)/Scripts/{}.exe' --windows

ARM := $(CURDIR)/build/arm
ARM_PACKAGES := $(ARM)/python/lib/python3.12/site-packages

# ONNX Runtime reads /proc/cpuinfo, and would find the host's.
$(ARM)/root/proc/cpuinfo:
	$(CONDA) --prefix $(ARM)/python --platform linux-aarch64 python=3.12
	mkdir -p $(@D)
	ln -sfn /usr/aarch64-linux-gnu/lib $(ARM)/root/lib
	printf 'processor : %s\nFeatures : fp asimd asimddp\nCPU implementer : 0x41\nCPU architecture: 8\nCPU variant : 0x3\nCPU part : 0xd0c\nCPU revision : 1\n\n' \
	    $$(seq 0 $$(($$(nproc --all) - 1))) > $@

# Python takes this script for itself, and so starts its workers under QEMU too.
$(ARM)/python/bin/emulated: $(ARM)/root/proc/cpuinfo
	printf '#!/bin/sh\nexec qemu-aarch64-static -cpu neoverse-n1 -L %s -0 "$$0" %s "$$@"\n' \
	    $(ARM)/root $(@D)/python3.12 > $@
	chmod +x $@

check-arm: $(INSTALLED) wheel $(ARM)/python/bin/emulated ## run the tour on ARM Linux (Debian's qemu-user-static and libstdc++6-arm64-cross)
	$(call install_for,$(ARM_PACKAGES),aarch64-manylinux_2_28)
	$(UV) pip install --quiet --target $(ARM_PACKAGES) --no-deps --reinstall build/wheel/*.whl
	$(PY) -m tools.eval.check_tour '$(ARM)/python/bin/emulated -m morpipe {}'

check-parallel: $(INSTALLED) ## compare one process with parallel --pipe and make -j2
	tools/eval/check_parallel.sh $(DATA)/chat/eng/brown-sarah
