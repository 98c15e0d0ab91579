package server

import (
	"encoding/binary"
	"slices"

	gossh "golang.org/x/crypto/ssh"

	"codebreaker/internal/doors/admission"
)

// disconnectCodes are the reason codes of SSH_MSG_DISCONNECT, from RFC 4253, section 11.1.
var disconnectCodes = map[string]uint32{
	admission.RefusedBanned:      1,  // host not allowed to connect
	admission.RefusedProxyHeader: 2,  // protocol error
	admission.RefusedFull:        12, // too many connections
	admission.RefusedPerAddress:  12,
}

// Refuse frames a disconnect message as RFC 4253, section 6, lays out. It
// needs no key exchange, and clients print its text, where they hide other text.
func (c *connection) Refuse(r *admission.Refusal) {
	payload := gossh.Marshal(struct {
		Code              uint32 `sshtype:"1"`
		Message, Language string
	}{Code: disconnectCodes[r.Reason], Message: r.Message})
	const headerBytes, block, minPadding = 5, 8, 4
	padding := minPadding + (block-(headerBytes+len(payload)+minPadding)%block)%block
	packet := binary.BigEndian.AppendUint32(nil, uint32(1+len(payload)+padding))
	_, _ = c.Conn.Write(slices.Concat(packet, []byte{byte(padding)}, payload, make([]byte, padding)))
}
