package web

import (
	"bufio"
	"bytes"
	"fmt"
	"mime"
	"net/http"
	"strings"

	"codebreaker/internal/doors/admission"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/state/views"
)

// download sends what a report prints, as a file.
func (w *response) download() {
	command := w.request.PostForm.Get("command")
	pass, ok := w.admit()
	if !ok {
		return
	}
	if !fileCommand.MatchString(command) {
		w.refuse(http.StatusNotFound, "There is no such file.")
		return
	}
	file := &attachment{response: w, name: views.Invitation{Words: command}.FileName(), out: bufio.NewWriter(w.stream)}
	var complaint bytes.Buffer
	client := w.client(command)
	client.In, client.Out, client.Err = http.NoBody, file, &complaint
	request := w.newRequest(pass, nil)
	defer request.Cancel(admission.ErrClientGone)
	if request.Run(client) == 0 {
		file.finish()
	} else if !w.sent {
		_, reason, _ := strings.Cut(complaint.String(), "codebreaker: ")
		w.refuse(http.StatusForbidden, phrase.Sentence(strings.TrimSpace(reason)))
	}
}

// attachment sends a file in chunks as it is written, since a player's data may be of any size.
// Without finish there is no last chunk, so a browser never takes part of a file for the whole.
type attachment struct {
	response *response
	name     string
	out      *bufio.Writer // keeps the first error
}

func (a *attachment) begin() {
	w := a.response
	if w.sent {
		return
	}
	w.sent = true
	w.header.Set("Content-Type", "application/octet-stream")
	w.header.Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": a.name}))
	fmt.Fprint(a.out, "HTTP/1.1 200 OK\r\nConnection: close\r\nTransfer-Encoding: chunked\r\n")
	_ = w.header.Write(a.out)
	fmt.Fprint(a.out, "\r\n")
}

func (a *attachment) Write(p []byte) (int, error) {
	if len(p) == 0 { // an empty chunk would end the file
		return 0, nil
	}
	a.begin()
	if _, err := fmt.Fprintf(a.out, "%x\r\n%s\r\n", len(p), p); err != nil {
		return 0, fmt.Errorf("%w: %w", admission.ErrClientGone, err)
	}
	return len(p), nil
}

// finish reports no failure, since one has already dropped the socket.
func (a *attachment) finish() {
	a.begin()
	fmt.Fprint(a.out, "0\r\n\r\n")
	_ = a.out.Flush()
}
