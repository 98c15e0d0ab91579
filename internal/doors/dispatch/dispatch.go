package dispatch

import (
	"cmp"
	"context"
	"fmt"

	"codebreaker/internal/arena"
	"codebreaker/internal/frontends/command"
	"codebreaker/internal/frontends/dialogue"
	"codebreaker/internal/frontends/jsonl"
	"codebreaker/internal/frontends/line"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/frontends/report"
	"codebreaker/internal/state/views"
	"codebreaker/internal/tools/console"
	"codebreaker/internal/tools/painter"
	"codebreaker/internal/tools/problem"
	"codebreaker/internal/tools/stack"
	"codebreaker/tui"
)

// The exit statuses.
const (
	statusOK      = 0
	statusFailure = 1
	statusUsage   = 2
)

// Run carries out the client's request, and returns when it is over or ctx
// ends. If ctx's cause is a problem error, the client is shown it; any other
// cause means that the client has gone.
func Run(ctx context.Context, a *arena.Arena, client *Client) Result {
	v := &visit{Client: client, ctx: ctx, arena: a}
	defer v.signOut()
	var err error
	stack.Borrow(func() { err = v.prepare() })
	if err == nil {
		err = v.runFrontEnd()
	}
	return v.finish(err)
}

// visit is one request under way. prepare fills it in.
type visit struct {
	*Client
	ctx     context.Context // the session's, once there is one
	arena   *arena.Arena
	request command.Request
	session *arena.Session // nil if the visitor did not get in
	options views.Settings // the display options in force
	console *console.Console
	drawn   bool   // the full screen has been shown
	printed string // what the front end has printed that may hold a sign-in code
}

// prepare is a request's way to its front end.
func (v *visit) prepare() (err error) {
	if v.onPage() && v.Back != "" {
		v.request, err = command.ParsePlace(v.Back)
	} else {
		v.request, err = command.Parse(v.Command)
	}
	if err != nil {
		return err
	}
	if err := v.askForCode(); err != nil {
		return err
	}
	if err := v.signIn(); err != nil {
		return err
	}
	err = v.save(v.request)
	v.options = v.display(v.session.Settings(), v.request.Display)
	return err
}

func (v *visit) signIn() (err error) {
	visitor := v.Visitor
	visitor.Code = cmp.Or(v.request.As, visitor.Code)
	visitor.Bot, visitor.Activity = v.request.JSON, string(v.request.Name)
	visitor.OneShot = !v.request.Name.Interactive() && !v.fullScreen(v.request.Display.Plain)
	v.session, err = v.arena.Enter(v.ctx, visitor)
	if err != nil {
		return err
	}
	v.ctx = v.session.Context()
	if v.Entered != nil {
		v.Entered(v.session)
	}
	return nil
}

func (v *visit) signOut() {
	if v.session != nil {
		v.session.Leave()
	}
}

func (v *visit) save(request command.Request) error {
	if !request.Save {
		return nil
	}
	return v.session.SaveSettings(toSave(v.session.Settings(), request))
}

func (v *visit) runFrontEnd() error {
	if v.fullScreen(v.options.Plain) {
		return v.runScreen()
	}
	return v.runInLines()
}

func (v *visit) runInLines() error {
	v.openConsole()
	// A terminal joins the two streams, so there the operator's greeting would spoil JSON and CSV.
	if v.Terminal == nil || !v.request.JSON && !v.request.CSV {
		for _, text := range v.session.Welcome() {
			v.console.Aside("%s", text)
		}
	}
	v.noteOptions()
	dialogue.NoteSmallLimit(v.console, v.request)
	if v.request.Name.Interactive() {
		return v.runDialogue()
	}
	return v.runReport(v.request)
}

func (v *visit) fullScreen(plain bool) bool {
	return v.onPage() || // lines have a page of their own
		v.request.Name.FullScreen() && v.hasScreen() && !plain && !v.request.JSON && v.request.Games == 0
}

func (v *visit) onPage() bool { return v.Terminal != nil && v.Terminal.Page != nil }

func (v *visit) openConsole() {
	v.console = console.New(v.In, v.Out, v.Err,
		console.Mode{Terminal: v.Terminal != nil, Person: !v.request.JSON, ASCII: v.options.ASCII})
}

func (v *visit) runReport(request command.Request) error {
	return (&report.Call{Console: v.console, Session: v.session, Request: request, Version: v.Version}).Run()
}

func (v *visit) runDialogue() error {
	voice := line.New
	if v.request.JSON {
		voice = jsonl.New
	}
	d := &dialogue.Dialogue{Session: v.session, Request: v.request, Console: v.console, QuitWord: line.QuitWord}
	d.NewVoice = func(request command.Request) dialogue.Voice { return voice(v.console, v.session, request) }
	d.Voice, d.Report, d.Save = d.NewVoice(v.request), v.runReport, v.save
	d.Placed, d.Back = v.Placed, v.Back
	err := d.Run()
	v.printed = d.Leave(err)
	return err
}

func (v *visit) runScreen() (err error) {
	v.printed, err = tui.Run(v.session, &v.request, v.options, v.screen())
	if v.drawn {
		// A client may show stderr first, and then it would vanish with the screen.
		v.Err = v.Out
	}
	v.openConsole()
	v.noteOptions()
	return err
}

func (v *visit) screen() *painter.Terminal {
	return &painter.Terminal{In: v.In, Out: screenWriter{v}, Size: v.Terminal.Size, Resized: v.Terminal.Resized,
		Profile: v.colors(), Page: v.Terminal.Page}
}

// screenWriter is stdout, and notes that the full screen has written to it.
type screenWriter struct{ visit *visit }

func (w screenWriter) Write(frame []byte) (int, error) {
	w.visit.drawn = true
	return w.visit.Out.Write(frame)
}

// noteOptions says what became of the options that act before the command does.
func (v *visit) noteOptions() {
	r := v.request
	if r.Fitted {
		v.console.Aside("The code has been fitted to %s: its last digits are kept, or zeros put before it.",
			phrase.Plural(r.Rules.Length, "digit"))
	}
	switch {
	case !r.Save:
	case r.Display == (command.Display{}) && !r.RulesGiven && r.Zone == nil:
		v.console.Aside("--save has nothing to keep: no display or rule option was given.")
	default:
		v.console.Aside("Saved. settings shows what is kept, and settings --reset clears it.")
	}
}

// finish tells the client how the request ended.
func (v *visit) finish(err error) Result {
	if v.console == nil { // prepare failed
		v.options = v.display(views.Settings{}, v.request.Display)
		v.openConsole()
	}
	gone := false
	if err != nil && v.ctx.Err() != nil {
		// Whatever failed then, failed for this reason.
		err = context.Cause(v.ctx)
		gone = problem.CodeOf(err) == problem.Internal
	}
	if err != nil && !gone {
		if v.request.JSON {
			jsonl.Error(v.console, err)
		}
		fmt.Fprintf(v.console.Err, "codebreaker: %s\n", problem.Message(err))
	}
	if v.session != nil {
		if note := dialogue.GuestNote(v.session, v.printed); note != "" {
			v.console.Aside("%s", note)
		}
	}
	if failure := v.console.Flush(); err == nil {
		err = failure
	}

	result := Result{Command: cmp.Or(string(v.request.Name), "unknown"), Status: statusFailure, Err: err}
	if v.session != nil {
		result.Player = v.session.Identity().Name
	}
	switch problem.CodeOf(err) {
	case "":
		result.Status = statusOK
	case problem.Usage:
		result.Status = statusUsage
	}
	return result
}
