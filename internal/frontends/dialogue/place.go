package dialogue

import "strings"

// notePlace tells the door which command comes back to where the player is. The menu is "".
func (d *Dialogue) notePlace(command string) {
	if d.Placed != nil && command != d.place {
		d.place = command
		d.Placed(command)
	}
}

// goBack returns to where an earlier connection was. That may have been the last person's at the machine, so it
// enters no room that this player is not in.
func (d *Dialogue) goBack() error {
	if d.place = d.Back; d.Back == "" {
		return nil
	}
	if code, joins := strings.CutPrefix(d.Back, "join "); joins {
		seat, err := d.Session.Watch(code)
		if err != nil {
			return err
		}
		returning := seat.Returning()
		seat.Close()
		if !returning {
			return nil
		}
	}
	return d.runEntry(MenuEntry{Command: d.Back})
}
