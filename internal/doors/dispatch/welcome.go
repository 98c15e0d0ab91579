package dispatch

// welcome writes the operator's greeting to stderr. A terminal joins the two
// streams, so there it would spoil JSON and CSV.
func (v *visit) welcome() {
	if v.Terminal != nil && (v.request.JSON || v.request.CSV) {
		return
	}
	for _, line := range v.session.Welcome() {
		v.console.Aside("%s", line)
	}
}
