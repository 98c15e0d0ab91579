package web

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"mime"
	"net/http"
	"strings"
	"sync"

	"codebreaker/internal/doors/admission"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/state/views"
)

var errReportFailed = errors.New("the report failed")

// download sends what a report prints as a file, while it is printed, since a player's data may be of any size.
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
	var complaint bytes.Buffer
	printed, out := io.Pipe()
	client := w.client(command)
	client.In, client.Out, client.Err = http.NoBody, out, &complaint
	request := w.newRequest(pass, nil)
	defer request.Cancel(admission.ErrClientGone)
	var running sync.WaitGroup
	defer running.Wait()
	defer printed.CloseWithError(admission.ErrClientGone)
	running.Go(func() {
		defer out.CloseWithError(errReportFailed) // only the first close counts
		defer w.RecoverPanic()
		if request.Run(client) == 0 {
			out.Close()
		}
	})

	file := bufio.NewReader(printed)
	if _, err := file.Peek(1); errors.Is(err, errReportFailed) {
		_, reason, _ := strings.Cut(complaint.String(), "codebreaker: ")
		w.refuse(http.StatusForbidden, phrase.Sentence(strings.TrimSpace(reason)))
		return
	}
	name := views.Invitation{Words: command}.FileName()
	w.header.Set("Content-Type", "application/octet-stream")
	w.header.Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
	w.sendBody(file, -1)
}
