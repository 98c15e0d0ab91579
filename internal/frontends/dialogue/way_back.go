package dialogue

import (
	"strings"

	"codebreaker/internal/arena"
	"codebreaker/internal/frontends/command"
	"codebreaker/internal/tools/problem"
)

// offer is a command for the player to run later, and the words that lead up to it.
type offer struct{ lead, command string }

// offer prints a line that runs a command as this player. A line with a sign-in code is kept until
// the player leaves, so that the code is not on the screen during play. Only the latest such line
// is printed.
func (d *Dialogue) offer(lead, command string) {
	switch {
	case d.Request.JSON:
	case d.Session.OwnCode() != "":
		d.offerOnLeaving = offer{lead, command}
	default:
		d.Console.Aside("%s: %s", lead, d.Session.OwnInvitation(command))
	}
}

// Leave prints the line that offer has kept. It returns all that the dialogue has printed with a
// sign-in code in it.
func (d *Dialogue) Leave(err error) (printed string) {
	if d.offerOnLeaving == (offer{}) || problem.CodeOf(err) == problem.Banned || d.Session.OwnCode() == "" {
		return d.printed
	}
	line := d.Session.OwnInvitation(d.offerOnLeaving.command).String()
	d.Console.Aside("%s: %s", d.offerOnLeaving.lead, line)
	return d.printed + line
}

// greetGuest says once that a sign-in code has been made. A program gets the code
// at once, as it cannot ask after a drop.
func (d *Dialogue) greetGuest() {
	switch {
	case d.printed != "" || d.Session.GuestCode() == "":
	case d.Request.JSON:
		d.printed = GuestNote(d.Session, "")
		d.Console.Aside("%s", d.printed)
	case !d.guestGreeted:
		d.guestGreeted = true
		d.Console.Aside("You are %s, and need a code to come back. You get it on leaving with Ctrl+D, or now with %s.",
			d.Session.Identity().Name, signInWord)
		if !d.Console.Mode().Terminal {
			d.Console.Aside("Ctrl+C ends ssh before the code can be printed.")
		}
	}
}

// GuestNote tells a guest how to come back with the sign-in code that was made on
// this connection. It does not repeat what has been printed, and may be "".
func GuestNote(session *arena.Session, printed string) string {
	const advice = "\nTo come back as the same player, add --as and that code to any command. Never pass it on."
	switch code, you := session.GuestCode(), "You are "+session.Identity().Name; {
	case code == "", strings.Contains(printed, advice) && strings.Contains(printed, code):
		return ""
	case strings.Contains(printed, code):
		return you + ", and what follows --as in that line is your sign-in code." + advice
	default:
		return you + ". Your sign-in code is " + code + advice
	}
}

// notePlace tells the door where the player is; see command.ParsePlace. The menu is "".
func (d *Dialogue) notePlace(place string) {
	if d.Placed != nil && place != d.place {
		d.place = place
		d.Placed(place)
	}
}

// goBack returns to where an earlier connection was. That may have been the last person's at the machine, so it
// enters no room that this player is not in.
func (d *Dialogue) goBack() error {
	if d.place = d.Back; d.Back == "" {
		return nil
	}
	request, err := command.ParsePlace(d.Back)
	if err != nil {
		return err
	}
	if request.Name == command.Join {
		seat, err := d.Session.Watch(request.Room)
		if err != nil {
			return err
		}
		returning := seat.Returning()
		seat.Close()
		if !returning {
			return nil
		}
	}
	return d.runInMenu(request)
}
