#!/usr/bin/env bats
# More cores and more machines give the same files as one process.

bats_require_minimum_version 1.5.0

setup_file() {
    export ROOT=$BATS_TEST_DIRNAME/../.. CORPUS="$BATS_FILE_TMPDIR/corpus" ONE=$BATS_FILE_TMPDIR/one
    mkdir -p "$CORPUS/later"
    cp "$ROOT/examples/farm.cha" "$CORPUS/a.cha"
    sed s/ducks/hens/ "$CORPUS/a.cha" >"$CORPUS/b.cha"
    sed s/ducks/goats/ "$CORPUS/a.cha" >"$CORPUS/later/c.cha"
    morphotag "$CORPUS" -o "$ONE"
}

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    export PARALLEL_HOME=$PWD/.parallel
}

teardown() {
    [ ! -e sshd.pid ] || kill "$(cat sshd.pid)"
}

needs() {
    for program; do command -v "$program" >/dev/null || skip "$program is not installed"; done
}

# An sshd on a free port of 127.0.0.1, with its own keys and home, known as host1 and host2.
start_sshd() {
    ssh-keygen -q -t ed25519 -N '' -f key
    mkdir home
    # The first job to reach host2 has its login killed, as if the machine had died.
    cat >login <<END
#!/bin/sh
export HOME='$PWD/home' PATH='$ROOT/bin:$PATH'
cd "\$HOME"
case \$SSH_ORIGINAL_COMMAND in
    *rsync*) ;;
    *perl*) [ "\$HOST" = host2 ] && mkdir '$PWD/died' 2>/dev/null && kill -KILL \$PPID \$\$ ;;
esac
exec sh -c "\$SSH_ORIGINAL_COMMAND"
END
    chmod +x login
    port=$(python3 -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])')
    /usr/sbin/sshd -f /dev/null -h "$PWD/key" -o "ListenAddress 127.0.0.1:$port" \
        -o "PidFile $PWD/sshd.pid" -o "AuthorizedKeysFile $PWD/key.pub" -o 'StrictModes no' \
        -o 'PasswordAuthentication no' -o 'KbdInteractiveAuthentication no' \
        -o 'AcceptEnv HOST' -o "ForceCommand $PWD/login" 3>&-
    cat >ssh_config <<END
HostName 127.0.0.1
Port $port
IdentityFile $PWD/key
UserKnownHostsFile $PWD/known_hosts
StrictHostKeyChecking accept-new
BatchMode yes
ConnectionAttempts 5
LogLevel error
Host host2
    SetEnv HOST=host2
END
    export PARALLEL_SSH="ssh -F $PWD/ssh_config"
}

@test "parallel --pipe around a tagger" {
    needs parallel
    chat-extract "$CORPUS" | parallel --pipe --keep-order -j2 -N11 fast-tag | ud2mor \
        | chat-inject "$CORPUS" -o tagged
    diff -r "$ONE" tagged
}

@test "make -j2 tags the corpus, and then only what changed" {
    cp -R "$CORPUS" corpus
    make -j2 -f "$ROOT/examples/corpus.mk"
    diff -r "$ONE" tagged
    touch -t 200001010000 corpus/*.cha corpus/later/c.cha tagged/b.cha
    touch corpus/b.cha
    run -0 make --dry-run -f "$ROOT/examples/corpus.mk"
    [ "$(grep -c ^morphotag <<<"$output")" -eq 1 ]
    [[ $output == *corpus/b.cha* ]]
}

@test "two ssh logins, one of them killed, and the run resumed" {
    needs parallel rsync ssh /usr/sbin/sshd
    [ "$(id -u)" != 0 ] || [ -d /run/sshd ] || skip "as root, sshd needs /run/sshd"
    start_sshd
    run ! "$ROOT/examples/spread.sh" "$CORPUS" "my tagged" 1/host1,1/host2
    [ -d died ]
    [ "$(find "my tagged" -name '*.cha' | wc -l)" -eq 2 ]
    "$ROOT/examples/spread.sh" "$CORPUS" "my tagged" 1/host1,1/host2
    diff -r "$ONE" "my tagged"
    [ ! -e "my tagged.jobs" ]
}
