package browser

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"codebreaker/internal/testing/apptest"
)

var chromium struct {
	once    sync.Once
	ctx     context.Context
	stop    func()
	failure error
}

func TestMain(m *testing.M) {
	m.Run()
	if chromium.stop != nil {
		chromium.stop()
	}
}

func startChromium(path string) {
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), // it will not start as root with its sandbox
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))
	allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
	chromium.ctx, _ = chromedp.NewContext(allocator)
	chromium.stop, chromium.failure = stop, chromedp.Do(chromium.ctx)
}

type device struct {
	width, height int64
	touch         bool
}

var phone, tablet, projector = device{390, 844, true}, device{820, 1180, true}, device{1920, 1080, false}

// visitor is a tab in a browser profile of its own.
type visitor struct {
	t      *testing.T
	ctx    context.Context
	site   string
	device device
}

func startServer(t *testing.T, flags ...string) *apptest.Server {
	t.Helper()
	return apptest.Start(t, apptest.Options{Flags: append([]string{"--web-listen", "127.0.0.1:0"}, flags...)})
}

func visit(t *testing.T, server *apptest.Server, on device, path string) *visitor {
	t.Helper()
	program := apptest.Need(t, "chromium")
	chromium.once.Do(func() { startChromium(program) })
	apptest.Must(t, chromium.failure)
	ctx, closeTab := chromedp.NewContext(chromium.ctx, chromedp.WithNewBrowserContext())
	t.Cleanup(closeTab)
	v := &visitor{t: t, ctx: ctx, site: server.WebURL, device: on}
	apptest.Must(t, chromedp.Do(ctx))
	v.failOnScriptErrors()
	options := []chromedp.EmulateViewportOption{}
	if on.touch {
		options = append(options, chromedp.EmulateMobile, chromedp.EmulateTouch, chromedp.EmulateScale(2))
	}
	v.do(chromedp.EmulateViewport(on.width, on.height, options...))
	v.open(path)
	return v
}

func (v *visitor) failOnScriptErrors() {
	ctx, stop := context.WithCancel(v.ctx)
	messages := chromedp.Console(ctx)
	var reading sync.WaitGroup
	reading.Go(func() {
		for message, err := range messages {
			if err == nil && (message.Type == chromedp.ConsoleException || strings.Contains(message.Text, "Security Policy")) {
				v.t.Errorf("the page's console: %s", message.Text)
			}
		}
	})
	v.t.Cleanup(func() { stop(); reading.Wait() })
}

func (v *visitor) do(steps ...chromedp.Action[chromedp.Void]) {
	v.t.Helper()
	ctx, stop := context.WithTimeout(v.ctx, apptest.Patience)
	defer stop()
	apptest.Must(v.t, chromedp.Do(ctx, steps...))
}

func (v *visitor) open(path string) {
	v.t.Helper()
	v.do(chromedp.Navigate(v.site + path))
}

func (v *visitor) setScheme(scheme string) {
	v.t.Helper()
	_, err := chromedp.Call(v.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}},
	})
	apptest.Must(v.t, err)
}

func evaluate[T any](v *visitor, expression string) T {
	v.t.Helper()
	value, err := chromedp.Run(v.ctx, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
	apptest.Must(v.t, err)
	return value
}

// shownText has each row of the grid on a line, and then the rest of the page.
const shownText = `[...document.querySelectorAll('#grid > div')].map(row => row.textContent + '\n').join('') +
	[...document.querySelectorAll('#status, #dock, dialog[open], main:not(#game)')]
		.map(part => part.innerText).join('\n')`

// until waits for an expression to be true, through any reloads.
func (v *visitor) until(expression string) {
	v.t.Helper()
	for giveUp := time.Now().Add(apptest.Patience); time.Now().Before(giveUp); time.Sleep(20 * time.Millisecond) {
		if done, _ := chromedp.Run(v.ctx, chromedp.Evaluate[bool]("Boolean("+expression+")")); done {
			return
		}
	}
	v.t.Fatalf("waited for %s, and the page shows:\n%s", expression[max(len(expression)-100, 0):], v.text())
}

func (v *visitor) text() string { return evaluate[string](v, shownText) }

func (v *visitor) waitFor(text string) {
	v.t.Helper()
	v.until("(" + shownText + ").includes(" + quoted(text) + ")")
}

func quoted(text string) string {
	encoded, _ := json.Marshal(text)
	return string(encoded)
}

// tap touches or clicks the middle of what is labelled so, once it is in view and the layout is still.
func (v *visitor) tap(label string) {
	v.t.Helper()
	find := fmt.Sprintf(`(label => {
		const all = [...document.querySelectorAll('button, a, summary, label')].filter(e => e.checkVisibility());
		const name = e => (e.ariaLabel ?? e.textContent).trim();
		return all.find(e => name(e) === label) ?? all.find(e => name(e).includes(label));
	})(%s)`, quoted(label))
	var at []float64
	for at == nil {
		v.until(find)
		at = evaluate[[]float64](v, `(async () => {
			const middle = () => (box => box && [box.x + box.width / 2, box.y + box.height / 2])(`+find+`?.getBoundingClientRect());
			const before = middle();
			await new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)));
			return before && String(before) === String(middle()) ? before : [];
		})()`)
		if len(at) == 0 {
			at = nil
		}
	}
	if v.device.touch {
		v.do(chromedp.TapXY(at[0], at[1]))
	} else {
		v.do(chromedp.MouseClickXY(at[0], at[1]))
	}
}

// guess taps the pegs and the large key.
func (v *visitor) guess(code string) {
	v.t.Helper()
	v.until(`document.querySelector('#pad .main')`)
	for _, peg := range code {
		v.tap(string(peg))
	}
	v.tap(evaluate[string](v, `document.querySelector('#pad .main').textContent`))
}

func (v *visitor) fill(selector, text string) {
	v.t.Helper()
	v.until("document.querySelector(" + quoted(selector) + ")?.checkVisibility()")
	evaluate[bool](v, "document.querySelector("+quoted(selector)+").focus(), true")
	v.do(chromedp.KeyEvent(text))
}

// field reads one field of a command's first line of JSON.
func field(t *testing.T, output, name string) string {
	t.Helper()
	var fields map[string]any
	apptest.Must(t, json.NewDecoder(strings.NewReader(output)).Decode(&fields))
	if fields[name] == nil {
		t.Fatalf("no %s in %s", name, output)
	}
	return fmt.Sprint(fields[name])
}
