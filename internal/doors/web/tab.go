package web

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"unicode"

	tea "charm.land/bubbletea/v2"
	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"codebreaker/internal/doors/admission"
	"codebreaker/internal/doors/dispatch"
	"codebreaker/internal/frontends/command"
	"codebreaker/internal/tools/keyboard"
)

const (
	maxMessageBytes = 32 << 10 // above the 4,000 characters in which the page sends a paste
	longestBurst    = 256      // keys, as from a terminal: a request cannot be ended within a burst
)

// input is a message from the page. An empty one asks for a sign of life.
type input struct {
	Key    string `json:"key"` // as tea names it
	Text   string `json:"text"`
	Tap    rune   `json:"tap"`
	Width  uint32 `json:"width"`
	Height uint32 `json:"height"`
}

// ending is the last message to the page.
type ending struct {
	Failed bool `json:"failed"`
	Retry  bool `json:"retry"` // the page should come back by itself
}

// tab is one WebSocket, and the one request that runs on it. Frames go out as text messages with JSON in them,
// and whatever the request prints goes out as binary ones.
type tab struct {
	socket  *websocket.Conn
	request *admission.Request
	ended   chan struct{}

	terminal *dispatch.Terminal // nil for /lines
	keys     chan []tea.KeyPressMsg
	shown    shown
	typed    *io.PipeWriter // for /lines
}

func (w *response) serveTab() {
	words, known := tabCommand(w.request)
	pass, admitted := w.admit()
	if !admitted {
		return
	} else if !known {
		w.refuse(http.StatusNotFound, "A browser cannot open that.")
		return
	}
	socket, err := websocket.Accept(w, w.request, nil) // answer has checked the origin, and that there is one
	if err != nil {
		return
	}
	socket.SetReadLimit(maxMessageBytes)
	t := &tab{socket: socket, request: w.newRequest(pass, socket), ended: make(chan struct{})}
	client := w.client(words)
	client.Out, client.Err, client.Back = t, t, w.request.Form.Get("place")
	if words == "menu" {
		client.In, t.typed = io.Pipe()
		client.Placed = func(place string) { t.send(map[string]string{"place": place}) }
	} else {
		var width, height uint32
		_, _ = fmt.Sscanf(w.request.Form.Get("size"), "%dx%d", &width, &height) // zero is unknown
		t.terminal, t.keys = dispatch.NewTerminal("xterm-direct", width, height), make(chan []tea.KeyPressMsg)
		t.terminal.Page, t.shown = t, shown{site: w.site(), code: client.Visitor.Code}
		client.In, client.Terminal = http.NoBody, t.terminal
	}

	closed := make(chan struct{})
	go func() {
		defer close(closed)
		defer w.RecoverPanic()
		status := t.run(client)
		t.send(map[string]ending{"end": {Failed: status != 0, Retry: w.door.Stopping.Err() != nil}})
		_ = socket.Close(websocket.StatusNormalClosure, "")
	}()
	t.read()
	t.request.Cancel(admission.ErrClientGone)
	if w.door.Stopping.Err() != nil {
		w.Drop(admission.EndShutdown)
	}
	_ = socket.CloseNow()
	<-closed
}

// tabCommand leaves a place to the front end, which opens it instead of the link.
func tabCommand(r *http.Request) (words string, ok bool) {
	link, place := cmp.Or(r.Form.Get("link"), "/"), r.Form.Get("place")
	if _, err := command.ParsePlace(place); err != nil && place != "" {
		return "", false
	}
	if link == "/lines" {
		return "menu", true
	}
	return commandOf(link)
}

func (t *tab) run(client *dispatch.Client) (status int) {
	defer close(t.ended)
	if t.typed != nil {
		defer t.typed.Close()
	}
	return t.request.Run(client)
}

// read hands on the page's messages until the socket closes. It takes one at a time, so a flood waits in the
// client's own buffers.
func (t *tab) read() {
	for {
		_, message, err := t.socket.Read(context.Background())
		if err != nil {
			return
		}
		var in input
		switch err := json.Unmarshal(message, &in); {
		case err != nil:
			_ = t.socket.Close(websocket.StatusUnsupportedData, "a message must be a JSON object")
			return
		case in == input{}:
			t.send(struct{}{})
		case t.terminal == nil:
			t.request.KeyPressed()
			_, _ = io.WriteString(t.typed, in.Text) // it fails once the request has ended
		case in.Width+in.Height > 0:
			t.terminal.Resize(in.Width, in.Height)
		default:
			t.request.KeyPressed()
			for burst := range slices.Chunk(in.keys(), longestBurst) {
				select {
				case t.keys <- burst:
				case <-t.ended:
				}
			}
		}
	}
}

var namedKeys = map[string]tea.KeyPressMsg{
	"enter": {Code: tea.KeyEnter}, "esc": {Code: tea.KeyEscape}, "tab": {Code: tea.KeyTab},
	"backspace": {Code: tea.KeyBackspace}, "delete": {Code: tea.KeyDelete}, "space": {Code: ' ', Text: " "},
	"up": {Code: tea.KeyUp}, "down": {Code: tea.KeyDown}, "left": {Code: tea.KeyLeft}, "right": {Code: tea.KeyRight},
	"pgup": {Code: tea.KeyPgUp}, "pgdown": {Code: tea.KeyPgDown}, "home": {Code: tea.KeyHome},
	"end": {Code: tea.KeyEnd},
}

// keys spells out a message: its key, its tap, and then its text.
func (in input) keys() (keys []tea.KeyPressMsg) {
	text := in.Text
	if key, named := namedKeys[strings.ToLower(in.Key)]; named {
		keys = append(keys, key)
	} else if letter, chord := strings.CutPrefix(in.Key, "ctrl+"); chord && len(letter) == 1 {
		keys = append(keys, tea.KeyPressMsg{Code: rune(letter[0]), Mod: tea.ModCtrl})
	} else {
		text = in.Key + text
	}
	if in.Tap > unicode.MaxRune && in.Tap != keyboard.UndoEscape {
		keys = append(keys, tea.KeyPressMsg{Code: in.Tap})
	}
	for _, r := range text {
		switch r {
		case '\n':
			keys = append(keys, namedKeys["enter"])
		case '\t':
			keys = append(keys, namedKeys["tab"])
		default:
			keys = append(keys, tea.KeyPressMsg{Code: r, Text: string(r)})
		}
	}
	return keys
}

// Keys implements painter.Page.
func (t *tab) Keys() <-chan []tea.KeyPressMsg { return t.keys }

// Write is the request's stdout and stderr.
func (t *tab) Write(p []byte) (int, error) {
	if err := t.write(websocket.MessageBinary, p); err != nil {
		return 0, err
	}
	return len(p), nil
}

// send reports no failure, since read finds that the socket has closed.
func (t *tab) send(message any) { _ = wsjson.Write(context.Background(), t.socket, message) }

// write needs no context, since the admission's socket has a deadline on every write.
func (t *tab) write(kind websocket.MessageType, message []byte) error {
	if err := t.socket.Write(context.Background(), kind, message); err != nil {
		return fmt.Errorf("%w: %w", admission.ErrClientGone, err)
	}
	return nil
}
