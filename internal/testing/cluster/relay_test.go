package cluster

import (
	"encoding/binary"
	"io"
	"net"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
)

// fault is what a relay does to the next transaction that stores a guess.
type fault int32

const (
	noFault    fault = iota
	loseCommit       // hang up before PostgreSQL sees the COMMIT
	loseAnswer       // hang up once PostgreSQL has committed, without passing that on
)

// relay stands between the nodes and PostgreSQL, as an unreliable network.
type relay struct {
	url                  string
	next                 atomic.Int32 // a fault
	deaf                 bool         // drops notifications, as a transaction pooler does
	droppedNotifications atomic.Int64
}

func startRelay(t testing.TB, database string, deaf bool) *relay {
	t.Helper()
	location, err := url.Parse(database)
	must(t, err)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	target := location.Host
	location.Host = listener.Addr().String()
	r := &relay{url: location.String(), deaf: deaf}

	var running sync.WaitGroup
	running.Go(func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			running.Go(func() { r.carry(conn, target) })
		}
	})
	t.Cleanup(func() {
		listener.Close()
		running.Wait() // the nodes have stopped by now
	})
	return r
}

func (r *relay) carry(node net.Conn, target string) {
	defer node.Close()
	database, err := net.Dial("tcp", target)
	if err != nil {
		return
	}
	var answerDoomed atomic.Bool
	go func() {
		defer database.Close()
		r.carryRequests(node, database, &answerDoomed)
	}()

	for {
		message, body, err := readMessage(database, typeBytes)
		switch {
		case err != nil, message[0] == commandComplete && body == "COMMIT\x00" && answerDoomed.Load():
			return
		case message[0] == notification && r.deaf:
			r.droppedNotifications.Add(1)
		default:
			_, _ = node.Write(message) // the other direction meets any failure too
		}
	}
}

func (r *relay) carryRequests(node, database net.Conn, answerDoomed *atomic.Bool) {
	startup, _, err := readMessage(node, 0)
	if err != nil {
		return
	}
	_, _ = database.Write(startup)

	statements := map[string]string{}
	byPlayer := false // and not one of the node's own transactions
	for {
		message, body, err := readMessage(node, typeBytes)
		if err != nil {
			return
		}
		switch fields := strings.SplitN(body, "\x00", 3); message[0] {
		case parse:
			statements[fields[0]] = fields[1]
		case bind:
			statement := statements[fields[1]]
			byPlayer = byPlayer || strings.HasPrefix(statement, "INSERT INTO moves") || strings.HasPrefix(statement, "UPDATE players")
		case simpleQuery:
			if byPlayer && fields[0] == "commit" {
				switch fault(r.next.Swap(int32(noFault))) {
				case loseCommit:
					return
				case loseAnswer:
					answerDoomed.Store(true)
				}
			}
			byPlayer = false
		}
		_, _ = database.Write(message)
	}
}

// In PostgreSQL's protocol a message is a type, which the first one lacks, a
// length that counts itself, and a body.
const (
	typeBytes   = 1
	lengthBytes = 4

	parse           = 'P' // a statement's name and text
	bind            = 'B' // a portal's name and a statement's
	simpleQuery     = 'Q'
	commandComplete = 'C'
	notification    = 'A'
)

func readMessage(from io.Reader, lengthAt int) (message []byte, body string, err error) {
	header := make([]byte, lengthAt+lengthBytes)
	if _, err := io.ReadFull(from, header); err != nil {
		return nil, "", err
	}
	rest := make([]byte, binary.BigEndian.Uint32(header[lengthAt:])-lengthBytes)
	_, err = io.ReadFull(from, rest)
	return append(header, rest...), string(rest), err
}
