#!/usr/bin/env bash
# check_install.sh PYTHON TORCH: install the last commit from a wheel, from a git URL and with pipx,
# each in a new environment outside the checkout, and run it there without a network.
set -euo pipefail
python=$1 torch=$2
checkout=$(cd "$(dirname "$0")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
git clone --quiet "$checkout" clone
cp clone/examples/farm.cha .

# On Linux, a namespace of its own has no network at all.
offline=()
if unshare --map-root-user --net true 2>/dev/null; then offline=(unshare --map-root-user --net); fi

try() {
    PATH=$1:/usr/bin:/bin "${offline[@]}" bash -euo pipefail <<'END'
chat-extract farm.cha | stanza-tag --lang en | ud2mor | chat-inject farm.cha | grep -c '^%mor'
morphotag farm.cha | grep -c '^%mor'
chat-extract farm.cha | fast-tag | ud2html | grep -c '</html>'
echo 'It works (offline)!' | tokenize --joiner-annotate | detok
END
}

"$python" -m pip wheel --quiet --no-deps --wheel-dir dist ./clone
for source in dist/*.whl "git+file://$scratch/clone"; do
    echo "== pip install $source"
    "$python" -m venv --clear env
    env/bin/pip install --quiet --no-compile "$torch" "$source"
    try "$scratch/env/bin"
done

echo "== pipx install"
env/bin/pip install --quiet pipx
PIPX_HOME=pipx PIPX_BIN_DIR=pipx/bin PIPX_MAN_DIR=pipx/man \
    env/bin/pipx install --quiet --pip-args=--no-compile --preinstall "$torch" dist/*.whl
try "$scratch/pipx/bin"
