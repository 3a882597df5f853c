#!/usr/bin/env bash
# Tags a corpus on several hosts, a transcript to a job, with GNU parallel:
#
#     examples/spread.sh corpus tagged 4/ann@lab1,8/ann@lab2 [MORPHOTAG OPTION...]
#
# Each host needs rsync, and morphotag on the PATH that ssh gives it; no disk need be shared.
# If a host dies, run the same line again: the job log in TAGGED.jobs knows what is left.
set -euo pipefail

if (($# < 3)); then
    echo "usage: spread.sh CORPUS TAGGED LOGIN[,LOGIN...] [MORPHOTAG OPTION...]" >&2
    exit 2
fi
corpus=$(cd "$1" && pwd)
tagged=$(mkdir -p "$2" && cd "$2" && pwd)
logins=$3
shift 3

# Through these links every path is relative, so each job stays in its own scratch folder.
mkdir -p "$tagged.jobs"
cd "$tagged.jobs"
ln -sfn "$corpus" corpus
ln -sfn "$tagged" tagged

# The log knows a job by its number, so a resumed run must have the same list.
if [[ ! -e transcripts ]]; then
    (cd corpus && find -L . -type f -iname '*.cha' ! -path '*/.*') | cut -c3- | sort >found
    # A host cannot see what a copy would be fetched over, so that is checked here.
    taken=$(while IFS= read -r name; do [[ ! -s tagged/$name ]] || echo "$name"; done <found)
    if [[ $taken && " $* " != *" --replace "* ]]; then
        echo "spread.sh: $tagged/${taken%%$'\n'*}: exists; give --replace to write over it" >&2
        rm corpus tagged found
        rmdir "$tagged.jobs"
        exit 2
    fi
    mv found transcripts
fi

parallel --sshlogin "$logins" --joblog log --resume-failed \
    --workdir ... --rsync-opts -rLzR --transferfile 'corpus/{}' --return 'tagged/{}' --cleanup \
    --quote morphotag --jobs 1 --keep-going "$@" 'corpus/{}' -o 'tagged/{}' <transcripts

rm corpus tagged transcripts log
rmdir "$tagged.jobs"
