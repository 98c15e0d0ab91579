package web

import (
	"bufio"
	"errors"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"
	"testing/iotest"
)

func TestAFileThatIsCutShortDoesNotPassForAWholeOne(t *testing.T) {
	near, far := net.Pipe()
	defer far.Close()
	go func() {
		defer near.Close()
		file := io.MultiReader(strings.NewReader("the first half"), iotest.ErrReader(errReportFailed))
		(&connection{stream: near}).newResponse().sendBody(file, -1)
	}()
	answer, err := http.ReadResponse(bufio.NewReader(far), nil)
	if err != nil {
		t.Fatal(err)
	}
	defer answer.Body.Close()
	if got, err := io.ReadAll(answer.Body); string(got) != "the first half" || !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("read %q, and then %v", got, err)
	}
}
