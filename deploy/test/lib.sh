# Shared by deploy/check and its scripts: running a server and playing on it.
# shellcheck shell=bash

fail() {
	echo "deploy/check: $*" >&2
	exit 1
}

# start_server COMMAND... runs a server, which must listen on 127.0.0.1, and
# sets server and port. Like play, it keeps its files in the current directory.
start_server() {
	local deadline=$((SECONDS + 60))
	: >stdout
	"$@" >stdout 2>log &
	server=$! port=
	while [[ -z $port ]]; do
		if ! kill -0 "$server" 2>/dev/null || ((SECONDS > deadline)); then
			fail "the server did not start: $(cat log)"
		fi
		sleep 0.1
		port=$(sed -n 's/.*listening on 127\.0\.0\.1:\([0-9]*\).*/\1/p' stdout)
	done
}

stop_server() {
	kill -TERM "$server"
	wait "$server" || fail "the server exited with status $?: $(cat log)"
	server=
}

# play WORD... runs a command through OpenSSH, always as the same player. It
# fails if the host key is not the one that it first saw.
play() {
	[[ -e key ]] || ssh-keygen -q -t ed25519 -N '' -f key
	timeout 60 ssh -F /dev/null -p "$port" -i key -o IdentitiesOnly=yes -o IdentityAgent=none -o BatchMode=yes \
		-o HostKeyAlias=codebreaker -o StrictHostKeyChecking=accept-new -o UserKnownHostsFile=known_hosts \
		player@127.0.0.1 "$@" 2>ssh.log || fail "ssh $*: $(cat ssh.log)"
}

win_a_game() {
	local transcript
	transcript=$(printf '0000\n1234\n' | play mild --secret 1234)
	[[ $transcript == *'SVD=10, HD=4'*'You won!' ]] || fail "the server played this: $transcript"
}
