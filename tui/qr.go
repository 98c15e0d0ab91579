package tui

import (
	"rsc.io/qr"

	"codebreaker/internal/tools/recent"
	"codebreaker/tui/internal/layout"
	"codebreaker/tui/internal/look"
)

type qrKey struct {
	look *look.Look
	url  string
}

var qrCodes = recent.New[qrKey, []string](256)

// withQRCode adds the QR code of a room's link beside a body or under it, where the window has space.
func (v *visit) withQRCode(room string, body func(width, height int) []string) func(width, height int) []string {
	url := v.session.Invitation("join " + room).URL()
	if url == "" {
		return body
	}
	code := qrCodes.Get(qrKey{v.look, url}, func() []string {
		encoded, err := qr.Encode(url, qr.L)
		if err != nil { // too long to be scanned
			return nil
		}
		return v.look.Squares(encoded.Size, encoded.Black)
	})
	return func(width, height int) []string {
		const gutter, narrowestBody, lowestBody = "  ", 56, 14
		switch left := width - layout.Widest(code) - len(gutter); {
		case code == nil:
		case left >= narrowestBody && height >= len(code):
			return layout.Beside(body(left, height), left, gutter, code)
		case width >= layout.Widest(code) && height >= len(code)+lowestBody:
			above := height - len(code)
			return append(layout.Fill(body(width, above), above), layout.Center(width, code...)...)
		}
		return body(width, height)
	}
}
