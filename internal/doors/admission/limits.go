package admission

import (
	"cmp"
	"time"
)

const (
	// The rate counts every byte on the socket, so that floods of resizes and
	// key exchanges are slowed like floods of keys. It allows for the
	// framing around 32 KiB/s of input.
	inputRate = 64 << 10
	// InputBurst is how many bytes a client may send before the rate slows it.
	InputBurst = 128 << 10

	// Left to itself, the kernel holds megabytes for a client that does not read.
	sendBufferBytes = 64 << 10

	reservedDescriptors = 64 // that no client gets: for the database, the secret file and metrics
	spareDescriptors    = 32 // beyond the connections', for arrivals that wait or are refused

	// A person may be asked about the host key, or for a passphrase. OpenSSH's
	// server gives them as long.
	promptTimeout = 120 * time.Second

	maxWaiting    = 1024 // arrivals, for the slots of one network or of the server
	probeTimeout  = 5 * time.Second
	probePause    = 200 * time.Microsecond // for each slot, which bounds the probes a second
	maxProbePause = 3 * time.Second

	maxLingering = 256 // refused sockets kept open at once
	lingerTime   = time.Second
	acceptPause  = 250 * time.Millisecond // after a failure to accept
	dropGrace    = 500 * time.Millisecond // for requests to end once draining has dropped their connections
)

// Timeouts bound every wait for a client. Zero means the default.
type Timeouts struct {
	Idle      time.Duration // without a keystroke; the default is no limit
	Login     time.Duration // to log in; one who has begun by then has two minutes
	Keepalive time.Duration // of silence, before the client is asked for a sign of life
	Stall     time.Duration // for a client to take output, answer, or use a channel it opened
	Unused    time.Duration // for a connection with no request, like a ControlMaster's
	Drain     time.Duration // for players to be told that the server is stopping
}

func (t Timeouts) withDefaults() Timeouts {
	t.Login = cmp.Or(t.Login, 20*time.Second)
	t.Keepalive = cmp.Or(t.Keepalive, 90*time.Second)
	t.Stall = cmp.Or(t.Stall, 30*time.Second)
	t.Unused = cmp.Or(t.Unused, 5*time.Minute)
	t.Drain = cmp.Or(t.Drain, 3*time.Second)
	return t
}

// Why something was refused: the `reason` label of the refusal metric. A door adds reasons of its own.
const (
	RefusedFull        = "server_full"
	RefusedPerAddress  = "address_full"
	RefusedBanned      = "banned"
	RefusedProxyHeader = "proxy_header"
	refusedCommand     = "command_length"
)

// Why a connection ended: `end` in its log line, and the `reason` label of the
// closing metric. A connection that was not admitted ends with its refusal.
const (
	EndClosed       = "closed" // by the client
	EndNoLogin      = "no_login"
	EndStalled      = "stalled"
	EndFlood        = "flood"
	EndUnused       = "unused"
	EndRevoked      = "access_revoked"
	EndShutdown     = "shutdown"
	endLoginTimeout = "login_timeout"
	endUnresponsive = "unresponsive"
	endPanic        = "panic"
)
