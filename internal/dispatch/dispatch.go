package dispatch

import (
	"context"
	"fmt"

	"codebreaker/internal/arena"
	"codebreaker/internal/command"
	"codebreaker/internal/console"
	"codebreaker/internal/dialogue"
	"codebreaker/internal/jsonl"
	"codebreaker/internal/line"
	"codebreaker/internal/painter"
	"codebreaker/internal/phrase"
	"codebreaker/internal/problem"
	"codebreaker/internal/report"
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
func Run(ctx context.Context, a *arena.Arena, client Client) Result {
	v, err := enter(ctx, a, &client)
	if err != nil {
		return v.finish(ctx, err)
	}
	defer v.session.Leave()
	if v.Entered != nil {
		v.Entered(v.session)
	}
	return v.finish(v.session.Context(), v.run())
}

// enter returns a visit even with an error, to report it.
//
// It is apart from Run, as prepare and converse are from run, so that their
// copies of large structs are off the stack during a game. Go keeps up to four
// times the stack in use, for every connection.
func enter(ctx context.Context, a *arena.Arena, client *Client) (v *visit, err error) {
	v = &visit{Client: *client}
	if v.request, err = command.Parse(client.Command); err == nil {
		v.session, err = a.Enter(ctx, v.visitor())
	}
	if err != nil {
		v.openConsole(v.display(arena.Settings{}, v.request.Display))
	}
	return v, err
}

// visit is one request under way.
type visit struct {
	Client
	request command.Request
	session *arena.Session // nil if the visitor did not get in
	console *console.Console
	drawn   bool // the full screen has been shown
}

func (v *visit) visitor() arena.Visitor {
	visitor := v.Visitor
	visitor.Code, visitor.Bot, visitor.Activity = v.request.As, v.request.JSON, string(v.request.Name)
	visitor.Passing = !dialogue.Interactive(v.request.Name) && !v.fullScreen(v.request.Display.Plain)
	return visitor
}

func (v *visit) fullScreen(plain bool) bool {
	return v.request.Name.FullScreen() && v.hasScreen() && !plain && !v.request.JSON
}

func (v *visit) openConsole(settings arena.Settings) {
	v.console = console.New(v.In, v.Out, v.Err, console.Mode{Terminal: v.Terminal != nil, Person: !v.request.JSON, ASCII: settings.ASCII})
}

func (v *visit) run() error {
	settings, err := v.prepare()
	if err != nil {
		return err
	}
	if v.fullScreen(settings.Plain) {
		err = tui.Run(v.session, &v.request, settings, v.screen())
		v.afterScreen(settings)
		return err
	}
	v.remark()
	return v.converse()
}

// prepare saves what --save asks for, and returns the display options in force.
func (v *visit) prepare() (settings arena.Settings, err error) {
	if v.request.Save {
		err = v.session.SaveSettings(toSave(v.session.Settings(), v.request))
	}
	settings = v.display(v.session.Settings(), v.request.Display)
	v.openConsole(settings)
	return settings, err
}

func (v *visit) converse() error {
	if !dialogue.Interactive(v.request.Name) {
		call := report.Call{Console: v.console, Session: v.session, Request: v.request, Version: v.Version}
		return call.Run()
	}
	voice := line.New
	if v.request.JSON {
		voice = jsonl.New
	}
	d := dialogue.Dialogue{
		Session: v.session, Request: v.request, Console: v.console,
		Voice: voice(v.console, v.session, v.request),
	}
	return d.Run()
}

func (v *visit) screen() painter.Terminal {
	return painter.Terminal{In: v.In, Out: canvas{v}, Size: v.Terminal.Size, Resized: v.Terminal.Resized, Profile: v.colors()}
}

// canvas is the full screen's way to stdout.
type canvas struct{ visit *visit }

func (c canvas) Write(frame []byte) (int, error) {
	c.visit.drawn = true
	return c.visit.Out.Write(frame)
}

// afterScreen sends all that follows a full screen to stdout. A client may show
// stderr first, and then it would vanish with the screen.
func (v *visit) afterScreen(settings arena.Settings) {
	if v.drawn {
		v.Err = v.Out
		v.openConsole(settings)
	}
	v.remark()
}

// remark says what became of the options that act before the command does.
func (v *visit) remark() {
	r := v.request
	if r.Fitted {
		v.console.Aside("The secret has been fitted to %s: its last digits are kept, or zeros put before it.", phrase.Plural(r.Rules.Length, "digit"))
	}
	switch {
	case !r.Save:
	case r.Display == (command.Display{}) && !r.RulesGiven:
		v.console.Aside("--save has nothing to keep: no display or rule option was given.")
	default:
		v.console.Aside("Saved. settings shows what is kept, and settings --reset clears it.")
	}
}

// finish tells the client how the request ended.
func (v *visit) finish(ctx context.Context, err error) Result {
	gone := false
	if err != nil && ctx.Err() != nil {
		// Whatever failed then, failed for this reason.
		err = context.Cause(ctx)
		gone = problem.CodeOf(err) == problem.Internal
	}
	if err != nil && !gone {
		if v.request.JSON {
			jsonl.Error(v.console, err)
		}
		fmt.Fprintf(v.console.Err, "codebreaker: %s\n", problem.Message(err))
	}
	if v.session != nil && v.session.GuestCode() != "" {
		v.console.Aside("%s", dialogue.GuestNote(v.session))
	}
	if failure := v.console.Flush(); err == nil {
		err = failure
	}

	result := Result{Command: string(v.request.Name), Status: statusFailure, Err: err}
	if result.Command == "" {
		result.Command = "unknown"
	}
	switch problem.CodeOf(err) {
	case "":
		result.Status = statusOK
	case problem.Usage:
		result.Status = statusUsage
	}
	return result
}
