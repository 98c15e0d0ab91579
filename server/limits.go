package server

import "time"

const (
	maxChannels        = 10
	maxPendingChannels = 256 // channels of any kind that wait for a command, or to be refused
	maxVariables       = 64
	maxVariableBytes   = 1 << 10 // name and value together; TERM too

	// This is twice the SSH window, which stops a client that frames its input sensibly.
	maxBacklog = 4 << 20

	closeGrace  = 50 * time.Millisecond  // for a channel that was just closed to be removed from the count
	hangUpGrace = 250 * time.Millisecond // for a client to hang up first, and so exit cleanly
)

// What only this door refuses: the `reason` label of the refusal metric.
const (
	refusedChannels   = "channels"
	refusedVariables  = "environment"
	refusedSubsystem  = "subsystem"
	refusedForwarding = "forwarding"

	refusedUnlistedKey = "unlisted_key"
)
